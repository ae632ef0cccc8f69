#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace hackles {

/// Game time since the start. A double, so that it is still exact after days of play.
using Seconds = double;

/// Cuts the host's frames into fixed steps.
class Clock {
 public:
  /// A frame longer than `longest_frame` counts as that long, which bounds the catch-up after a
  /// hitch. Both arguments must be positive.
  explicit Clock(Seconds step, Seconds longest_frame)
      : step_(step), longest_frame_((std::max)(step, longest_frame)) {}

  /// Adds a frame's time. Zero, a negative time and a NaN add nothing.
  void add_frame(Seconds dt) {
    if (dt > 0.0) {
      owed_ += (std::min)(dt, longest_frame_);
    }
  }

  /// Moves on by one step if one is due. Call it until it returns false.
  bool next_step() {
    // A frame of one step's length, rounded to a float, must still give one step.
    constexpr double slack = 1e-4;
    if (owed_ < step_ * (1.0 - slack)) {
      return false;
    }
    owed_ -= step_;
    owed_ = std::abs(owed_) < step_ * slack ? 0.0 : owed_;
    ++steps_;
    return true;
  }

  Seconds now() const { return static_cast<Seconds>(steps_) * step_; }
  Seconds step() const { return step_; }
  std::uint64_t steps() const { return steps_; }

  /// Takes over the time of a clock whose steps may be of another length. False, and unchanged, if
  /// that clock came from damaged bytes.
  bool resume_from(const Clock& saved) {
    constexpr double most_steps = 1e15;
    const double steps = std::round(saved.now() / step_);
    const bool is_sound =
        steps >= 0.0 && steps < most_steps && std::abs(saved.owed_) <= saved.step_;
    if (is_sound) {
      steps_ = static_cast<std::uint64_t>(steps);
      owed_ = std::clamp(saved.owed_, -step_, step_);
    }
    return is_sound;
  }

  static void state(auto& self, auto& archive) { archive(self.step_, self.steps_, self.owed_); }

 private:
  Seconds step_;
  Seconds longest_frame_;
  Seconds owed_ = 0.0;
  std::uint64_t steps_ = 0;
};

}  // namespace hackles
