#pragma once

#include <hackles/core/workers.hpp>
#include <hackles/crt/signal.hpp>

#include "crt/bloom.hpp"
#include "crt/streaks.hpp"

namespace hackles::crt {

/// Takes a frame through all the effects in one sweep: a row gets each of them while it is in the
/// cache, with those from the bloom on a few rows behind.
class Painter {
 public:
  explicit Painter(std::pmr::memory_resource* memory)
      : bloom_(memory),
        shifted_(memory),
        afterglow_(memory),
        column_keys_(memory),
        column_gains_(memory) {}

  void tune(const Tuning& tuning);

  /// The frame has been checked, and the tuning is that of the last `tune`.
  void paint(const Frame& frame, const Tuning& tuning, const Moment& moment, Workers* workers);

 private:
  struct Job;

  void prepare_afterglow(Job& job);
  void prepare_columns(const Job& job);
  void paint_band(const Job& job, const Band& band);
  void start_row(const Job& job, const Band& band, int y);
  Scatter scatter(float share, Random& random) const;
  void disturb_row(const Job& job, const Band& band, int y) const;
  void finish_row(const Job& job, const Band& band, int y) const;

  Bloom bloom_;
  Streaks streaks_;
  Sheet shifted_;  ///< A row for each band.
  Sheet afterglow_;
  std::uint64_t afterglow_tick_ = 0;
  Sheet column_keys_;
  Sheet column_gains_;
};

}  // namespace hackles::crt
