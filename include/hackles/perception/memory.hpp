#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/actor/belief.hpp>
#include <hackles/actor/event.hpp>
#include <hackles/core/fields.hpp>

namespace hackles {

/// How quickly an observer grows sure of what it sees, and how slowly it lets go.
struct AwarenessTuning {
  float near_seconds = 0.5F;
  float far_seconds = 3.0F;
  float suspicious = 0.3F;
  float hysteresis = 0.15F;
  float hold_seconds = 2.0F;
  float drain_seconds = 8.0F;
  float memory_seconds = 60.0F;

  static void fields(auto& self, auto& field) {
    field(self.near_seconds, {"near_seconds", "Time to certain at arm's length.", "s", 0.1, 600});
    field(self.far_seconds, {"far_seconds", "Time to certain at a cone's end.", "s", 0.1, 600});
    field(self.suspicious, {"suspicious", "The meter at which he grows suspicious.", "", 0.01, 1});
    field(self.hysteresis,
          {"hysteresis", "How far under a threshold the meter must fall.", "", 0, 1});
    field(self.hold_seconds,
          {"hold_seconds", "How long the meter holds out of sight.", "s", 0, 3600});
    field(self.drain_seconds, {"drain_seconds", "How long a full meter drains.", "s", 0.1, 3600});
    field(self.memory_seconds, {"memory_seconds", "How long a belief is kept.", "s", 0, 36'000});
  }

  /// How much of the meter a second fills, for a target at `share` of a cone's range.
  float rate_at(float share) const { return 1.0F / std::lerp(near_seconds, far_seconds, share); }
};

/// A target that is in view in this step.
struct Glimpse {
  ActorId target = ActorId::none;
  Vec3 at{0.0F};
  float rate = 0.0F;  ///< Of the meter, per second.
  float distance = 0.0F;
  Held held = Held::nothing;
};

/// One observer's beliefs, each with a meter that fills in view, holds, and then drains.
class Memory {
 public:
  /// Beyond this, the weakest belief makes room for a more striking target.
  static constexpr std::size_t most_beliefs = 8;

  explicit Memory(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : beliefs_(memory), viewings_(memory) {
    beliefs_.reserve(most_beliefs);
    viewings_.reserve(most_beliefs);
  }

  /// Takes in one step of `dt` that ends at `now`, with at most one glimpse per target, and calls
  /// `tell(const Event&)` for each threshold crossed.
  void update(std::span<const Glimpse> glimpses, const AwarenessTuning& tuning, Seconds now,
              float dt, auto&& tell) {
    for (const Glimpse& glimpse : glimpses) {
      const std::size_t index = index_for(glimpse, dt);
      if (index < beliefs_.size()) {
        take_in(glimpse, beliefs_[index], viewings_[index], now, dt);
      }
    }
    for (std::size_t i = beliefs_.size(); i-- > 0;) {
      Belief& belief = beliefs_[i];
      const auto unseen = static_cast<float>(now - belief.time);
      belief.in_sight = belief.time == now;
      if (unseen > tuning.hold_seconds) {
        belief.meter = (std::max)(0.0F, belief.meter - dt / tuning.drain_seconds);
        viewings_[i].seconds = 0.0F;
      }
      const Reason seen{Cause::in_view, viewings_[i].distance, viewings_[i].seconds};
      const Reason reason = belief.in_sight ? seen : Reason{Cause::out_of_view, 0.0F, unseen};
      cross_thresholds(belief, tuning, [&](EventKind kind) {
        tell(Event{
            .kind = kind, .target = belief.target, .time = now, .at = belief.at, .reason = reason});
      });
      if (belief.meter == 0.0F && unseen > tuning.memory_seconds) {
        forget(belief.target);
      }
    }
  }

  void forget(ActorId target) {
    if (const Belief* belief = find(target)) {
      viewings_.erase(viewings_.begin() + (belief - beliefs_.data()));
      beliefs_.erase(beliefs_.begin() + (belief - beliefs_.data()));
    }
  }

  const Belief* find(ActorId target) const {
    const auto found = std::find_if(beliefs_.begin(), beliefs_.end(),
                                    [target](const Belief& each) { return each.target == target; });
    return found == beliefs_.end() ? nullptr : &*found;
  }

  std::span<const Belief> beliefs() const { return beliefs_; }

  static void state(auto& self, auto& archive) { archive(self.beliefs_, self.viewings_); }

 private:
  /// What the reasons of events are made from.
  struct Viewing {
    float seconds = 0.0F;
    float distance = 0.0F;

    static void state(auto& self, auto& archive) { archive(self.seconds, self.distance); }
  };

  /// Where the glimpse's belief is or now goes; past the end if there is no room.
  std::size_t index_for(const Glimpse& glimpse, float dt) {
    if (const Belief* known = find(glimpse.target)) {
      return static_cast<std::size_t>(known - beliefs_.data());
    }
    if (beliefs_.size() == most_beliefs) {
      const auto weakest = std::min_element(beliefs_.begin(), beliefs_.end(), [](auto& a, auto& b) {
        return std::pair(a.in_sight, a.meter) < std::pair(b.in_sight, b.meter);
      });
      if (weakest->in_sight && weakest->meter >= glimpse.rate * dt) {
        return most_beliefs;
      }
      forget(weakest->target);
    }
    beliefs_.push_back({.target = glimpse.target, .at = glimpse.at});
    viewings_.emplace_back();
    return beliefs_.size() - 1;
  }

  static void take_in(const Glimpse& glimpse, Belief& belief, Viewing& viewing, Seconds now,
                      float dt) {
    // Smoothed, since a host's frames and our steps do not keep time with each other.
    constexpr float smoothing_seconds = 0.25F;
    const Vec3 velocity = (glimpse.at - belief.at) / dt;
    const float blend = (std::min)(1.0F, dt / smoothing_seconds);
    belief.velocity = belief.in_sight ? glm::mix(belief.velocity, velocity, blend) : Vec3{0.0F};
    belief.at = glimpse.at;
    belief.time = now;
    belief.meter = (std::min)(1.0F, belief.meter + glimpse.rate * dt);
    belief.in_sight = true;
    belief.held = glimpse.held;
    viewing = {viewing.seconds + dt, glimpse.distance};
  }

  static void cross_thresholds(Belief& belief, const AwarenessTuning& tuning, auto&& tell) {
    const auto move = [&](Awareness from, bool due, Awareness to, EventKind kind) {
      if (belief.awareness == from && due) {
        belief.awareness = to;
        tell(kind);
      }
    };
    const auto under = [&](float threshold) {
      return belief.meter < threshold - tuning.hysteresis || belief.meter == 0.0F;
    };
    using enum Awareness;
    move(unaware, belief.meter >= tuning.suspicious, suspicious, EventKind::suspected);
    move(suspicious, belief.meter >= 1.0F, certain, EventKind::saw);
    move(certain, under(1.0F), suspicious, EventKind::lost);
    move(suspicious, under(tuning.suspicious), unaware, EventKind::dismissed);
  }

  std::pmr::vector<Belief> beliefs_;
  std::pmr::vector<Viewing> viewings_;
};

}  // namespace hackles
