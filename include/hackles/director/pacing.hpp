#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/core/fields.hpp>
#include <hackles/core/random.hpp>
#include <hackles/director/cast.hpp>

namespace hackles {

enum class PacingPhase : std::uint8_t { build_up, peak, withdraw, relax };
constexpr std::array<std::string_view, 4> names(PacingPhase /*tag*/) {
  return {"build_up", "peak", "withdraw", "relax"};
}

struct PacingTuning {
  float peak = 0.8F;
  float uneasy = 0.5F;
  float calm = 0.25F;
  float patience = 60.0F;
  float shortest_peak = 3.0F;
  float longest_peak = 5.0F;
  float shortest_relax = 30.0F;
  float longest_relax = 45.0F;
  float longest_retreat = 300.0F;

  static void fields(auto& self, auto& field) {
    field(self.peak, {"peak", "The menace that ends the build-up.", "", 0.01, 1});
    field(self.uneasy, {"uneasy", "The menace that spoils a break.", "", 0.01, 1});
    field(self.calm, {"calm", "The menace below which a break starts.", "", 0.01, 1});
    field(self.patience, {"patience", "The build-up tightens over this time.", "s", 1, 3600});
    field(self.shortest_peak, {"shortest_peak", "The least that a peak lasts.", "s", 0, 3600});
    field(self.longest_peak, {"longest_peak", "The most, if it is not busy.", "s", 0, 3600});
    field(self.shortest_relax, {"shortest_relax", "The shortest break.", "s", 0, 3600});
    field(self.longest_relax, {"longest_relax", "The longest break.", "s", 0, 3600});
    field(self.longest_retreat,
          {"longest_retreat", "After this long it relaxes, calm or not.", "s", 0, 3600});
  }

  Status check() const {
    if (calm > uneasy || uneasy > peak) {
      return fail("calm, uneasy and peak must rise in that order, but are ", calm, ", ", uneasy,
                  " and ", peak);
    }
    if (shortest_peak > longest_peak || shortest_relax > longest_relax) {
      return fail(shortest_peak > longest_peak ? "shortest_peak exceeds longest_peak"
                                               : "shortest_relax exceeds longest_relax");
    }
    return {};
  }
};

/// The cycle of phases, driven by any gauge from 0 to 1. It knows nothing of places.
class Pacing {
 public:
  /// `tuning` must pass `check_fields` and its own `check`, and `dt` be finite and not negative.
  /// Returns whether the phase changed.
  bool update(const PacingTuning& tuning, float menace, bool busy, float dt, Random& random) {
    if (dt <= 0.0F) {
      return false;
    }
    detail::run_timer(elapsed_, dt);
    if (is_backing_off() && !busy) {
      detail::run_timer(retreat_, dt);
    }
    const PacingPhase next = next_phase(tuning, menace, busy);
    if (next == phase_) {
      return false;
    }
    begin(next, tuning, random);
    return true;
  }

  /// Starts a phase now, as for a scripted scene.
  void begin(PacingPhase phase, const PacingTuning& tuning, Random& random) {
    phase_ = phase;
    elapsed_ = 0.0F;
    retreat_ = is_backing_off() ? retreat_ : 0.0F;
    length_ = phase == PacingPhase::peak
                  ? random.between(tuning.shortest_peak, tuning.longest_peak)
                  : random.between(tuning.shortest_relax, tuning.longest_relax);
  }

  PacingPhase phase() const { return phase_; }
  float elapsed() const { return elapsed_; }  ///< In this phase.
  bool is_backing_off() const {
    return phase_ == PacingPhase::withdraw || phase_ == PacingPhase::relax;
  }

  /// Rises from 0 to 1 as a build-up drags on, and is 0 in the other phases.
  float urgency(const PacingTuning& tuning) const {
    return phase_ == PacingPhase::build_up ? (std::min)(1.0F, elapsed_ / tuning.patience) : 0.0F;
  }

  static void state(auto& self, auto& archive) {
    archive(self.phase_, self.elapsed_, self.length_, self.retreat_);
  }

  /// For state that was read from untrusted bytes.
  Status check() const {
    return detail::is_timer(elapsed_) && detail::is_timer(length_) && detail::is_timer(retreat_)
               ? Status{}
               : fail("a timer of the pacing is out of range");
  }

 private:
  PacingPhase next_phase(const PacingTuning& tuning, float menace, bool busy) const {
    // In a tiny level, or with a player at its heels, calm may never come.
    const bool gives_up = retreat_ >= tuning.longest_retreat;
    switch (phase_) {
      case PacingPhase::build_up: {
        // Long unease tires a player as a fright does, so the bar sinks once patience has run out.
        const float overdue = std::clamp(elapsed_ / tuning.patience - 1.0F, 0.0F, 1.0F);
        return menace >= glm::mix(tuning.peak, tuning.uneasy, overdue) ? PacingPhase::peak : phase_;
      }
      case PacingPhase::peak:
        return elapsed_ >= length_ && !busy ? PacingPhase::withdraw : phase_;
      case PacingPhase::withdraw:
        return !busy && (menace < tuning.calm || gives_up) ? PacingPhase::relax : phase_;
      default:
        if (menace >= tuning.uneasy && !gives_up) {
          return PacingPhase::withdraw;
        }
        return elapsed_ >= length_ ? PacingPhase::build_up : phase_;
    }
  }

  PacingPhase phase_ = PacingPhase::build_up;
  float elapsed_ = 0.0F;
  float length_ = 0.0F;   ///< Drawn for this peak or break.
  float retreat_ = 0.0F;  ///< Since the peak, without the time that it was busy.
};

}  // namespace hackles
