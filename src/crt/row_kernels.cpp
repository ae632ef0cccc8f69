#include <algorithm>

#include "crt/rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crt/row_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "crt/pixels.hpp"

// Kernels are flattened, so that their lambdas and all that those call end up in one loop.
HWY_BEFORE_NAMESPACE();
namespace hackles::crt::HWY_NAMESPACE {
namespace {

HWY_INLINE Pixels bits_at(std::size_t x, Scatter scatter, std::uint32_t row_key) {
  return hn::Mul(load(scatter.column_keys + x), all(row_key));
}

/// `changed` in the lanes that `bits` picks, and `pixels` in the others.
HWY_INLINE Pixels where_picked(Pixels bits, Scatter scatter, Pixels changed, Pixels pixels) {
  return hn::IfThenElse(hn::Gt(bits, all(scatter.highest)), pixels, changed);
}

/// Each channel times `kept`, plus `even` or `odd`, over `whole`.
HWY_INLINE Pixels mix(Pixels pixels, Pixels kept, Pixels even, Pixels odd) {
  even = hn::Add(multiply_pairs(even_pairs(pixels), kept), hn::Add(even, pairs(whole / 2)));
  odd = hn::Add(multiply_pairs(odd_pairs(pixels), kept), hn::Add(odd, pairs(whole / 2)));
  return recolour(pixels, hn::Or(odd_pairs(even), hn::And(odd, all(0xFF00))));
}

/// The low half of each lane, in both halves.
HWY_INLINE Pixels twice(Pixels low) { return hn::Or(low, hn::ShiftLeft<16>(low)); }

HWY_FLATTEN void speckle(Row row, Scatter scatter) {
  change_row(row, [=](std::size_t x, Pixels pixels) HWY_ATTR {
    const Pixels bits = bits_at(x, scatter, scatter.row_key);
    const Pixels level = hn::Or(hn::And(odd_pairs(bits), all(grey_choice)), all(darkest_grey));
    const Pixels grey = join_pairs(twice(level), level);
    return where_picked(bits, scatter, recolour(pixels, grey), pixels);
  });
}

HWY_FLATTEN void distort(Row row, Scatter scatter, ChannelKeys keys, std::uint32_t levels) {
  change_row(row, [=](std::size_t x, Pixels pixels) HWY_ATTR {
    const Pixels even = hn::Or(hn::ShiftRight<16>(bits_at(x, scatter, keys[0])),
                               hn::And(bits_at(x, scatter, keys[2]), pairs(0, 0xFFFF)));
    const Pixels odd = hn::ShiftRight<16>(bits_at(x, scatter, keys[1]));
    const Pixels choices = pairs(2 * levels + 1);
    const Pixels choice = join_pairs(scale_pairs(even, choices), scale_pairs(odd, choices));
    const Pixels middle = all(levels * each_channel);
    const Pixels changed = subtract_levels(add_levels(pixels, subtract_levels(choice, middle)),
                                           subtract_levels(middle, choice));
    return where_picked(bits_at(x, scatter, scatter.row_key), scatter, changed, pixels);
  });
}

HWY_FLATTEN void overlay(Row row, Pixel colour, std::uint32_t opacity) {
  change_row(row, [=](std::size_t /*x*/, Pixels pixels) HWY_ATTR {
    return mix(pixels, pairs(whole - opacity),
               multiply_pairs(even_pairs(all(colour)), pairs(opacity)),
               multiply_pairs(odd_pairs(all(colour)), pairs(opacity)));
  });
}

HWY_FLATTEN void take_colours(Row row, const Pixel* from) {
  change_row(
      row, [=](std::size_t x, Pixels pixels) HWY_ATTR { return recolour(pixels, load(from + x)); });
}

HWY_FLATTEN void tint(Row row, const Tint& how) {
  change_row(row, [how](std::size_t /*x*/, Pixels pixels) HWY_ATTR {
    const Pixels parts =
        hn::Add(multiply_pairs(even_pairs(pixels), pairs(how.luma[0], how.luma[2])),
                multiply_pairs(odd_pairs(pixels), pairs(how.luma[1], 0)));
    const Pixels sum = hn::Add(hn::Add(parts, hn::ShiftLeft<16>(parts)), pairs(0, whole / 2));
    const Pixels luma = twice(hn::ShiftRight<24>(sum));
    return mix(pixels, pairs(how.kept), multiply_pairs(luma, pairs(how.colour[0], how.colour[2])),
               multiply_pairs(luma, pairs(how.colour[1], 0)));
  });
}

HWY_FLATTEN void persist(Row row, Pixel* afterglow, std::uint32_t kept, std::uint32_t ticks) {
  change_row(row, [=](std::size_t x, Pixels pixels) HWY_ATTR {
    Pixels even = even_pairs(load(afterglow + x));
    Pixels odd = odd_pairs(load(afterglow + x));
    // Tick by tick, so that the rounding is the same at every frame rate.
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
      even = scale_pairs(even, pairs(kept));
      odd = scale_pairs(odd, pairs(kept));
    }
    const Pixels brighter = higher_levels(pixels, join_pairs(even, odd));
    store(hn::And(brighter, all(colour_bits)), afterglow + x);
    return brighter;
  });
}

HWY_FLATTEN void dim(Row row, std::uint32_t gain, const std::uint32_t* column_gains) {
  change_row(row, [=](std::size_t x, Pixels pixels) HWY_ATTR {
    const Pixels product = hn::Add(hn::Mul(load(column_gains + x), all(gain)), all(whole / 2));
    return mix(pixels, twice(hn::ShiftRight<8>(product)), all(0), all(0));
  });
}

template <BloomMode Mode>
HWY_INLINE Pixels keep_bright(Pixels pixels, std::uint32_t threshold) {
  const Pixels colours = hn::And(pixels, all(colour_bits));
  if constexpr (Mode == BloomMode::all_channels) {
    const Pixels lack = subtract_levels(all((threshold + 1) * each_channel), colours);
    return hn::IfThenElseZero(hn::Eq(lack, all(0)), colours);
  } else {
    const Pixels excess = subtract_levels(colours, all(threshold * each_channel));
    return hn::IfThenZeroElse(hn::Eq(excess, all(0)), colours);
  }
}

template <BloomMode Mode>
HWY_INLINE void find_bright_by(Row row, std::uint32_t threshold, BrightRow& bright) {
  Pixel* const kept = bright.pixels;
  std::uint64_t lit = 0;
  for (std::size_t start = 0; start < row.width; start += BrightRow::block) {
    Pixels any = all(0);
    visit_vectors(row, start, start + BrightRow::block,
                  [&](std::size_t x, const std::byte* bytes) HWY_ATTR {
                    const Pixels glowing = keep_bright<Mode>(load(bytes), threshold);
                    store(glowing, kept + x);
                    any = hn::Or(any, glowing);
                  });
    const bool is_dark = hn::AllTrue(PixelTag{}, hn::Eq(any, all(0)));
    lit |= std::uint64_t{is_dark ? 0U : 1U} << (start / BrightRow::block);
  }
  bright.lit = lit;
}

HWY_FLATTEN void find_bright(Row row, const BloomTuning& tuning, BrightRow& bright) {
  const auto threshold = static_cast<std::uint32_t>(tuning.threshold);
  if (tuning.mode == BloomMode::all_channels) {
    find_bright_by<BloomMode::all_channels>(row, threshold, bright);
  } else {
    find_bright_by<BloomMode::brightest_channel>(row, threshold, bright);
  }
}

HWY_INLINE void filter_down(std::ptrdiff_t from, std::ptrdiff_t to, const Down& down,
                            std::size_t taps, Sums sums) {
  // Copies that no store can alias stay in registers.
  Down own;
  HWY_UNROLL(4)
  for (std::size_t tap = 0; tap < taps; ++tap) {
    own.rows[tap] = down.rows[tap];
    own.weights[tap] = down.weights[tap];
  }
  for (std::ptrdiff_t x = from; x < to; x += static_cast<std::ptrdiff_t>(lane_count())) {
    Pixels even = all(0);
    Pixels odd = all(0);
    HWY_UNROLL(4)
    for (std::size_t tap = 0; tap < taps; ++tap) {
      const Pixels pixels = load(own.rows[tap] + x);
      even = hn::Add(even, multiply_pairs(even_pairs(pixels), all(own.weights[tap])));
      odd = hn::Add(odd, multiply_pairs(odd_pairs(pixels), all(own.weights[tap])));
    }
    store(even, sums.even + x);
    store(odd, sums.odd + x);
  }
}

HWY_INLINE void filter_across(Row row, std::size_t from, std::size_t to, const Across& across,
                              std::size_t taps, Sums sums) {
  const std::uint32_t* const evens = sums.even - taps / 2;
  const std::uint32_t* const odds = sums.odd - taps / 2;
  // A half rounds the sum, and each tap loses half a unit on average.
  const auto start = static_cast<std::uint32_t>(((1U << Across::fraction_bits) + taps) / 2);
  // Where a vector spans whole phases, its weights are always the same and stay in registers.
  const std::size_t phase_mask = lane_count() < phases ? phases - 1 : 0;
  alignas(64) std::array<std::array<std::uint32_t, widest_vector>, most_taps> own;
  HWY_UNROLL(5)
  for (std::size_t tap = 0; tap < taps; ++tap) {
    own[tap] = across.weights[tap];
  }
  visit_vectors(row, from, to, [=, &own](std::size_t x, std::byte* bytes) HWY_ATTR {
    Pixels even = pairs(start);
    Pixels odd = even;
    HWY_UNROLL(5)
    for (std::size_t tap = 0; tap < taps; ++tap) {
      const Pixels weights = load(&own[tap][x & phase_mask]);
      even = hn::Add(even, scale_pairs(load(evens + x + tap), weights));
      odd = hn::Add(odd, scale_pairs(load(odds + x + tap), weights));
    }
    even = lower_pairs(shift_pairs_right<Across::fraction_bits>(even), pairs(0xFF));
    odd = lower_pairs(shift_pairs_right<Across::fraction_bits>(odd), pairs(0xFF));
    store(add_levels(load(bytes), join_pairs(even, odd)), bytes);
  });
}

HWY_FLATTEN void glow(Row row, std::size_t from, std::size_t to, const Down& down,
                      const Across& across, Sums sums) {
  const auto first = static_cast<std::ptrdiff_t>(from) - std::ptrdiff_t{widest_vector};
  const auto end = static_cast<std::ptrdiff_t>(to + widest_vector);
  // The counts of the smallest radius are spelt out, so that its loops are unrolled.
  if (down.taps == 3) {
    filter_down(first, end, down, 3, sums);
  } else if (down.taps == 4) {
    filter_down(first, end, down, 4, sums);
  } else {
    filter_down(first, end, down, down.taps, sums);
  }
  if (across.taps == 5) {
    filter_across(row, from, to, across, 5, sums);
  } else {
    filter_across(row, from, to, across, across.taps, sums);
  }
}

const Kernels* kernel_table() {
  static constexpr Kernels table{speckle, distort,     overlay, take_colours, tint,
                                 persist, find_bright, glow,    dim};
  return &table;
}

}  // namespace
}  // namespace hackles::crt::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hackles::crt {

HWY_EXPORT(kernel_table);

const Kernels& best_kernels() { return *HWY_DYNAMIC_DISPATCH(kernel_table)(); }

}  // namespace hackles::crt
#endif
