#include "crt/painter.hpp"

#include <algorithm>
#include <cmath>

namespace hackles::crt {
namespace {

/// A band of fewer rows is not worth handing out. It is more than twice the bloom's reach.
constexpr int fewest_rows_in_band = 32;
static_assert(fewest_rows_in_band >= 2 * BloomTuning::largest_radius);

/// Each tick takes a level or more from the afterglow, so after this many it is black.
constexpr std::uint64_t ticks_to_black = 255;

std::uint32_t fixed(float share, std::uint32_t unit = whole) {
  return static_cast<std::uint32_t>(std::llrint(double{share} * unit));
}

std::uint32_t odd_key(Random& random) { return static_cast<std::uint32_t>(random.bits()) | 1U; }

std::size_t shift_of(const Moment& moment, int width) {
  const long shift = std::lround(moment.shift * static_cast<float>(width));
  return static_cast<std::size_t>((shift + width) % width);
}

Pixel pixel_of(Hue hue, PixelOrder order) {
  const Pixel blue = order == PixelOrder::rgba ? 0xFF'0000 : 0xFF;
  return std::array<Pixel, 4>{0, blue, 0xFF00, colour_bits}[number(hue)];
}

Tint tint_of(const PhosphorTuning& tuning, PixelOrder order) {
  const std::uint32_t amount = fixed(tuning.tint);
  Tint tint{.kept = whole - amount,
            .luma = {77, 150, 29},  // ITU-R BT.601.
            .colour = {fixed(tuning.colour.x, amount), fixed(tuning.colour.y, amount),
                       fixed(tuning.colour.z, amount)}};
  if (order == PixelOrder::bgra) {
    std::ranges::reverse(tint.luma);
    std::ranges::reverse(tint.colour);
  }
  return tint;
}

/// The share of the light that the vignette leaves to a row or a column.
float vignette_gain(float vignette, int place, int count) {
  const float offset = static_cast<float>(2 * place + 1 - count) / static_cast<float>(count);
  return 1.0F - vignette * offset * offset;
}

}  // namespace

/// What all the rows of a frame share.
struct Painter::Job {
  const Frame& frame;
  const Tuning& tuning;
  const Moment& moment;
  const Kernels& kernels = best_kernels();
  std::size_t width = static_cast<std::size_t>(frame.width);
  Tint tint = tint_of(tuning.phosphor, frame.order);
  std::size_t bands = 1;
  std::size_t shift = shift_of(moment, frame.width);  ///< To the right, and below the width.
  std::uint32_t afterglow_kept = 0;
  std::uint32_t afterglow_ticks = 0;

  Row row(int y) const { return {frame.pixels.data() + frame.row_start(y), width}; }

  Band band(std::size_t index) const {
    const auto start = [this](std::size_t of) {
      return static_cast<int>(static_cast<std::size_t>(frame.height) * of / bands);
    };
    return {index, start(index), start(index + 1)};
  }
};

void Painter::tune(const Tuning& tuning) {
  bloom_.tune(tuning.bloom);
  streaks_.tune(tuning.static_noise);
}

void Painter::paint(const Frame& frame, const Tuning& tuning, const Moment& moment,
                    Workers* workers) {
  Job job{frame, tuning, moment};
  if (workers != nullptr) {
    const auto most = static_cast<std::size_t>(frame.height / fewest_rows_in_band);
    job.bands = std::max<std::size_t>(std::min(workers->count(), most), 1);
  }
  shifted_.resize(job.width, job.bands);
  prepare_afterglow(job);
  prepare_columns(job);
  if (const int reach = bloom_.reach(); reach > 0) {
    bloom_.prepare(job.width, job.bands);
    // Neighbours need the rows at a band's ends before it adds any glow to them.
    parallel_for(workers, job.bands, [&](std::size_t index) {
      const Band band = job.band(index);
      for (int y = band.first; y < band.end; ++y) {
        if (y < band.first + reach || y >= band.end - reach) {
          start_row(job, band, y);
        }
      }
    });
  }
  parallel_for(workers, job.bands, [&](std::size_t index) { paint_band(job, job.band(index)); });
}

void Painter::prepare_afterglow(Job& job) {
  const float half_life = job.tuning.phosphor.persistence;
  afterglow_.resize(job.width, half_life > 0.0F ? static_cast<std::size_t>(job.frame.height) : 0);
  if (half_life > 0.0F) {
    job.afterglow_kept =
        fixed(std::exp2(-1.0F / (half_life * Signal::ticks_per_second)), 1U << 16U);
    job.afterglow_ticks = static_cast<std::uint32_t>(job.moment.tick - afterglow_tick_);
    if (job.moment.tick - afterglow_tick_ >= ticks_to_black) {
      job.afterglow_kept = 0;
      job.afterglow_ticks = 1;
    }
  }
  afterglow_tick_ = job.moment.tick;
}

void Painter::prepare_columns(const Job& job) {
  const int width = job.frame.width;
  column_keys_.resize(job.width, 1);
  if (job.moment.density > 0.0F || job.moment.distorted) {
    Random random(job.moment.grain, longest_side);  // A stream that no row has.
    std::generate_n(column_keys_.row(0), width, [&random] { return odd_key(random); });
  }
  column_gains_.resize(job.width, 1);
  if (job.tuning.vignette > 0.0F || job.tuning.scanlines.darkness > 0.0F) {
    for (int x = 0; x < width; ++x) {
      column_gains_.row(0)[x] = fixed(vignette_gain(job.tuning.vignette, x, width));
    }
  }
}

void Painter::paint_band(const Job& job, const Band& band) {
  const int reach = bloom_.reach();
  for (int y = band.first; y < band.end; ++y) {
    if (y + reach < band.end - reach) {
      start_row(job, band, y + reach);
    }
    finish_row(job, band, y);
  }
}

/// The effects that come before the bloom.
void Painter::start_row(const Job& job, const Band& band, int y) {
  disturb_row(job, band, y);
  const Row row = job.row(y);
  if (job.tint.kept < whole) {
    job.kernels.tint(row, job.tint);
  }
  if (job.tuning.phosphor.persistence > 0.0F) {
    job.kernels.persist(row, afterglow_.row(static_cast<std::size_t>(y)), job.afterglow_kept,
                        job.afterglow_ticks);
  }
  if (bloom_.reach() > 0) {
    bloom_.note_bright(job.kernels, row, band, y);
  }
}

Scatter Painter::scatter(float share, Random& random) const {
  return {column_keys_.row(0), odd_key(random), fixed(share, ~std::uint32_t{0})};
}

void Painter::disturb_row(const Job& job, const Band& band, int y) const {
  const Row row = job.row(y);
  const Moment& moment = job.moment;
  if (moment.density > 0.0F) {
    Random random(moment.grain, static_cast<std::uint64_t>(y));
    // The specks that start a streak are drawn with it.
    const float streaking = moment.density * job.tuning.static_noise.streak_share;
    const float plain = (moment.density - streaking) / (1.0F - streaking);
    job.kernels.speckle(row, scatter(plain, random));
    streaks_.draw(row, streaking * static_cast<float>(row.width), random);
  }
  for (const TrackingBand& tracking : moment.bands) {
    const auto top = static_cast<int>(tracking.top * static_cast<float>(job.frame.height));
    if (y >= top && y < top + tracking.height) {
      job.kernels.overlay(row, pixel_of(tracking.hue, job.frame.order),
                          fixed(job.tuning.tracking.opacity));
    }
  }
  if (job.shift != 0) {
    Pixel* const shifted = shifted_.row(band.index);
    std::memcpy(shifted, row.at(row.width - job.shift), job.shift * sizeof(Pixel));
    std::memcpy(shifted + job.shift, row.bytes, (row.width - job.shift) * sizeof(Pixel));
    job.kernels.take_colours(row, shifted);
  }
  if (moment.distorted) {
    const DistortionTuning& distortion = job.tuning.distortion;
    Random random(~moment.grain, static_cast<std::uint64_t>(y));
    ChannelKeys keys{odd_key(random), odd_key(random), odd_key(random)};
    if (job.frame.order == PixelOrder::bgra) {
      std::ranges::reverse(keys);
    }
    job.kernels.distort(row, scatter(distortion.share, random), keys,
                        static_cast<std::uint32_t>(distortion.levels));
  }
  if (moment.flash) {
    job.kernels.overlay(row, pixel_of(moment.flash->hue, job.frame.order),
                        fixed(static_cast<float>(moment.flash->alpha) / 255.0F));
  }
}

/// The bloom, and the effects that come after it.
void Painter::finish_row(const Job& job, const Band& band, int y) const {
  if (bloom_.reach() > 0) {
    bloom_.add_glow(job.kernels, job.row(y), band, y);
  }
  const ScanlineTuning& lines = job.tuning.scanlines;
  const float darkness = 2 * (y % lines.period) >= lines.period ? lines.darkness : 0.0F;
  if (darkness > 0.0F || job.tuning.vignette > 0.0F) {
    const float gain = (1.0F - darkness) * vignette_gain(job.tuning.vignette, y, job.frame.height);
    job.kernels.dim(job.row(y), fixed(gain), column_gains_.row(0));
  }
}

}  // namespace hackles::crt
