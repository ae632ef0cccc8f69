// Vectors of pixels. Like a kernel file, this is compiled once for each instruction set.
#if defined(HACKLES_CRT_PIXELS) == defined(HWY_TARGET_TOGGLE)
#ifdef HACKLES_CRT_PIXELS
#undef HACKLES_CRT_PIXELS
#else
#define HACKLES_CRT_PIXELS
#endif

#include <hwy/highway.h>

#include "crt/rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace hackles::crt::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A lane is a pixel, or a pair of 16-bit numbers: two of its channels, with room to multiply.
using PixelTag = hn::CappedTag<Pixel, widest_vector>;
using Pixels = hn::Vec<PixelTag>;

HWY_INLINE std::size_t lane_count() { return hn::Lanes(PixelTag{}); }
HWY_INLINE Pixels all(std::uint32_t value) { return hn::Set(PixelTag{}, value); }
HWY_INLINE Pixels pairs(std::uint32_t low, std::uint32_t high) { return all(low | high << 16U); }
HWY_INLINE Pixels pairs(std::uint32_t both) { return pairs(both, both); }
HWY_INLINE Pixels load(const Pixel* from) { return hn::LoadU(PixelTag{}, from); }
HWY_INLINE void store(Pixels value, Pixel* to) { hn::StoreU(value, PixelTag{}, to); }

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Pixels load(const std::byte* from) {
  Pixel pixel = 0;
  std::memcpy(&pixel, from, sizeof pixel);
  return all(pixel);
}

HWY_INLINE void store(Pixels value, std::byte* to) {
  const Pixel pixel = hn::GetLane(value);
  std::memcpy(to, &pixel, sizeof pixel);
}

/// This target cannot split its one lane, so the parts take turns.
template <class Part>
HWY_INLINE Pixels by_parts(Pixels a, Pixels b, auto operation) {
  const hn::CappedTag<Part, 1> tag;
  Pixel result = 0;
  for (std::size_t bit = 0; bit < 32; bit += 8 * sizeof(Part)) {
    const auto part = operation(hn::Set(tag, static_cast<Part>(hn::GetLane(a) >> bit)),
                                hn::Set(tag, static_cast<Part>(hn::GetLane(b) >> bit)));
    result |= Pixel{hn::GetLane(part)} << bit;
  }
  return all(result);
}

#else

using ByteTag = hn::Repartition<std::uint8_t, PixelTag>;

HWY_INLINE Pixels load(const std::byte* from) {
  return hn::BitCast(PixelTag{}, hn::LoadU(ByteTag{}, reinterpret_cast<const std::uint8_t*>(from)));
}

HWY_INLINE void store(Pixels value, std::byte* to) {
  hn::StoreU(hn::BitCast(ByteTag{}, value), ByteTag{}, reinterpret_cast<std::uint8_t*>(to));
}

/// Does `operation` to the bytes or to the halves of each lane.
template <class Part>
HWY_INLINE Pixels by_parts(Pixels a, Pixels b, auto operation) {
  const hn::Repartition<Part, PixelTag> tag;
  return hn::BitCast(PixelTag{}, operation(hn::BitCast(tag, a), hn::BitCast(tag, b)));
}

#endif

HWY_INLINE Pixels add_levels(Pixels a, Pixels b) {
  return by_parts<std::uint8_t>(a, b,
                                [](auto p, auto q) HWY_ATTR { return hn::SaturatedAdd(p, q); });
}

HWY_INLINE Pixels subtract_levels(Pixels a, Pixels b) {
  return by_parts<std::uint8_t>(a, b,
                                [](auto p, auto q) HWY_ATTR { return hn::SaturatedSub(p, q); });
}

HWY_INLINE Pixels higher_levels(Pixels a, Pixels b) {
  return by_parts<std::uint8_t>(a, b, [](auto p, auto q) HWY_ATTR { return hn::Max(p, q); });
}

HWY_INLINE Pixels lower_pairs(Pixels a, Pixels b) {
  return by_parts<std::uint16_t>(a, b, [](auto p, auto q) HWY_ATTR { return hn::Min(p, q); });
}

HWY_INLINE Pixels multiply_pairs(Pixels a, Pixels b) {
  return by_parts<std::uint16_t>(a, b, [](auto p, auto q) HWY_ATTR { return hn::Mul(p, q); });
}

/// The products over 65,536, rounded down.
HWY_INLINE Pixels scale_pairs(Pixels a, Pixels b) {
  return by_parts<std::uint16_t>(a, b, [](auto p, auto q) HWY_ATTR { return hn::MulHigh(p, q); });
}

template <int Bits>
HWY_INLINE Pixels shift_pairs_right(Pixels a) {
  return by_parts<std::uint16_t>(
      a, a, [](auto p, auto /*same*/) HWY_ATTR { return hn::ShiftRight<Bits>(p); });
}

/// The first and the third channel.
HWY_INLINE Pixels even_pairs(Pixels pixels) { return hn::And(pixels, pairs(0xFF)); }

/// The second channel and alpha.
HWY_INLINE Pixels odd_pairs(Pixels pixels) { return shift_pairs_right<8>(pixels); }

HWY_INLINE Pixels join_pairs(Pixels even, Pixels odd) {
  return hn::Or(even, hn::ShiftLeft<8>(odd));
}

/// `colours`, with the alpha of `pixels`.
HWY_INLINE Pixels recolour(Pixels pixels, Pixels colours) {
  return hn::Or(hn::AndNot(all(colour_bits), pixels), hn::And(all(colour_bits), colours));
}

/// Hands `visit` the x and the bytes of each vector from `from` up to `to`. Where the row ends
/// inside a vector, those are a copy with black beyond the end.
HWY_INLINE void visit_vectors(Row row, std::size_t from, std::size_t to, auto visit) {
  const std::size_t end = (std::min)(to, row.width);
  std::size_t x = from;
  for (; x + lane_count() <= end; x += lane_count()) {
    visit(x, row.at(x));
  }
  if (x < end) {
    std::array<std::byte, widest_vector * sizeof(Pixel)> tail{};
    std::memcpy(tail.data(), row.at(x), (end - x) * sizeof(Pixel));
    visit(x, tail.data());
    std::memcpy(row.at(x), tail.data(), (end - x) * sizeof(Pixel));
  }
}

/// Replaces each vector of the row by `change(x, pixels)`.
HWY_INLINE void change_row(Row row, auto change) {
  visit_vectors(row, 0, row.width, [change](std::size_t x, std::byte* bytes) HWY_ATTR {
    store(change(x, load(bytes)), bytes);
  });
}

}  // namespace hackles::crt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
