// What kernels share. Like a kernel file, this is compiled once for each instruction set.
#if defined(HACKLES_CORE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef HACKLES_CORE_LANES
#undef HACKLES_CORE_LANES
#else
#define HACKLES_CORE_LANES
#endif

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hackles::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Kernels work on eight numbers at a time, or on as many of them as the processor takes.
inline constexpr std::size_t most_lanes = 8;

using FloatTag = hn::CappedTag<float, most_lanes>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
using Truths = hn::Mask<FloatTag>;

HWY_INLINE std::size_t lane_count() { return hn::Lanes(FloatTag{}); }
HWY_INLINE Floats all(float value) { return hn::Set(FloatTag{}, value); }
HWY_INLINE Words all(std::uint32_t value) { return hn::Set(WordTag{}, value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag{}, from); }
HWY_INLINE Words load(const std::uint32_t* from) { return hn::LoadU(WordTag{}, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, FloatTag{}, to); }
HWY_INLINE void store(Words value, std::uint32_t* to) { hn::StoreU(value, WordTag{}, to); }

/// `value` in the lanes that are true, and zero in the others.
HWY_INLINE Words where(Truths truths, Words value) {
  return hn::IfThenElseZero(hn::RebindMask(WordTag{}, truths), value);
}

HWY_INLINE std::uint32_t bits_of(Truths truths) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(FloatTag{}, truths, bytes.data());
  return bytes[0];
}

/// For each byte, the numbers of its set bits. Highway 1.0's `Compress` has such a table too, but
/// GCC copies that one to the stack at every use.
alignas(32) inline constexpr auto set_bits = [] {
  std::array<std::array<std::uint32_t, most_lanes>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    std::size_t count = 0;
    for (unsigned rest = byte; rest != 0; rest &= rest - 1) {
      table[byte][count++] = static_cast<std::uint32_t>(std::countr_zero(rest));
    }
  }
  return table;
}();

/// Writes `base` plus the number of each set bit of `byte`, without a branch, and returns the new
/// end. There must be room for eight.
HWY_INLINE std::uint32_t* append_set_bits(std::uint32_t byte, std::uint32_t base,
                                          std::uint32_t* end) {
  for (std::size_t lane = 0; lane < most_lanes; lane += lane_count()) {
    store(hn::Add(load(&set_bits[byte][lane]), all(base)), end + lane);
  }
  return end + hwy::PopCount(byte);
}

}  // namespace hackles::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
