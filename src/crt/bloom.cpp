#include "crt/bloom.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

namespace hackles::crt {
namespace {

/// Linear scaling to 0.75 and back, with pixel centres aligned, as one filter. In 48ths.
constexpr std::array<std::array<int, 5>, phases> there_and_back{
    {{1, 5, 35, 7, 0}, {0, 15, 18, 15, 0}, {0, 15, 18, 15, 0}, {0, 7, 35, 5, 1}}};

/// Wider glows fall off in a straight line.
int weight_of(int radius, std::size_t phase, std::size_t tap) {
  return radius == BloomTuning::smallest_radius
             ? there_and_back[phase][tap]
             : radius + 1 - std::abs(static_cast<int>(tap) - radius);
}

std::uint32_t held_twice(long weight) { return static_cast<std::uint32_t>(weight) * 0x0001'0001U; }

}  // namespace

void Bloom::tune(const BloomTuning& tuning) {
  tuning_ = tuning;
  across_.taps = 2 * static_cast<std::size_t>(tuning.radius) + 1;
  int total = 0;
  for (std::size_t tap = 0; tap < across_.taps; ++tap) {
    total += weight_of(tuning.radius, 0, tap);
  }
  // The first filter is exact and fills 16 bits; the second divides by what both add up to.
  const long boost = long{whole} / total;
  const double scale = std::ldexp(double{tuning.strength}, 16 + Across::fraction_bits) /
                       static_cast<double>(boost * total * total);
  for (std::size_t tap = 0; tap < across_.taps; ++tap) {
    for (std::size_t x = 0; x < across_.weights[tap].size(); ++x) {
      const int weight = weight_of(tuning.radius, x % phases, tap);
      down_[x % phases][tap] = held_twice(weight * boost);
      across_.weights[tap][x] = held_twice(std::lround(weight * scale));
    }
  }
}

void Bloom::prepare(std::size_t width, std::size_t bands) {
  rows_.resize(bands * slots_in_band());
  // Rows and sums trade places when the count of either changes, so the margins are cleared.
  const std::size_t padded = round_up(width, widest_vector);
  sheet_.resize(padded + 2 * BrightRow::margin, rows_.size() + 2 * bands);
  for (std::size_t slot = 0; slot < rows_.size(); ++slot) {
    Pixel* const pixels = sheet_.row(slot) + BrightRow::margin;
    std::fill(sheet_.row(slot), pixels, 0);
    std::fill(pixels + width, pixels + padded + BrightRow::margin, 0);
    rows_[slot].pixels = pixels;
  }
}

std::size_t Bloom::slot_of(const Band& band, int y) const {
  const int edge = reach();
  const int from_first = y - band.first;
  const int from_end = band.end - 1 - y;
  int slot = 2 * edge + from_first % (2 * edge + 1);
  if (from_first < edge) {
    slot = from_first;
  } else if (from_end < edge) {
    slot = edge + from_end;
  }
  return band.index * slots_in_band() + static_cast<std::size_t>(slot);
}

/// Null beyond the frame.
const BrightRow* Bloom::bright_row(const Band& band, int y) const {
  if (y < 0) {
    return nullptr;
  }
  // Of a neighbour, only the near end matters.
  Band owner = band;
  if (y < band.first) {
    owner = {band.index - 1, band.first - 2 * reach(), band.first};
  } else if (y >= band.end) {
    owner = {band.index + 1, band.end, band.end + 2 * reach()};
  }
  const std::size_t slot = slot_of(owner, y);
  return slot < rows_.size() ? &rows_[slot] : nullptr;
}

void Bloom::note_bright(const Kernels& kernels, Row row, const Band& band, int y) {
  kernels.find_bright(row, tuning_, rows_[slot_of(band, y)]);
}

void Bloom::add_glow(const Kernels& kernels, Row row, const Band& band, int y) const {
  const auto& weights = down_[static_cast<std::size_t>(y) % phases];
  Down down;
  std::uint64_t lit = 0;
  for (std::size_t tap = 0; tap < across_.taps; ++tap) {
    const BrightRow* source =
        weights[tap] == 0 ? nullptr : bright_row(band, y - reach() + static_cast<int>(tap));
    if (source != nullptr && source->lit != 0) {
      down.rows[down.taps] = source->pixels;
      down.weights[down.taps++] = weights[tap];
      lit |= source->lit;
    }
  }
  const std::size_t first_sum = rows_.size() + 2 * band.index;
  const Sums sums{sheet_.row(first_sum) + BrightRow::margin,
                  sheet_.row(first_sum + 1) + BrightRow::margin};
  const std::size_t padded = round_up(row.width, widest_vector);
  // A glow spills by less than a vector, so those of two runs never meet in the dark block between.
  while (lit != 0) {
    const auto first = static_cast<std::size_t>(std::countr_zero(lit));
    const auto count = static_cast<std::size_t>(std::countr_one(lit >> first));
    const std::size_t from = std::max(first * BrightRow::block, widest_vector) - widest_vector;
    const std::size_t to = std::min((first + count) * BrightRow::block + widest_vector, padded);
    kernels.glow(row, from, to, down, across_, sums);
    lit &= lit + (std::uint64_t{1} << first);  // The carry clears the run.
  }
}

}  // namespace hackles::crt
