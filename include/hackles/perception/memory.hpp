#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <tuple>
#include <vector>

#include <hackles/actor/belief.hpp>
#include <hackles/actor/event.hpp>
#include <hackles/perception/awareness.hpp>

namespace hackles {

/// What one sense says of one target in one step.
struct Clue {
  ActorId target = ActorId::none;
  Source source = Source::seen;
  Vec3 at{0.0F};
  /// What it adds to the meter: per second for `seen` and `beam`, and otherwise at once, on top of
  /// `suspicious`. A touch fills the meter.
  float amount = 0.0F;
  float distance = 0.0F;
  float confidence = 1.0F;
  Vec3 heading{0.0F};  ///< The target's likely velocity, where it cannot be watched.
  Held held = Held::nothing;
  Nature nature = Nature::person;

  static void state(auto& self, auto& archive) {
    archive(self.target, self.source, self.at, self.amount, self.distance, self.confidence,
            self.heading, self.held, self.nature);
  }
};

struct Moment {
  Seconds now = 0.0;  ///< The end of the step.
  float dt = 0.0F;
  bool fresh = true;  ///< False if the poses are those of the step before, as in a catch-up.
};

/// One observer's beliefs, each with one meter that all senses fill, and that holds and then
/// drains.
class Memory {
 public:
  /// Beyond this, the weakest belief makes room for a more striking target.
  static constexpr std::size_t most_beliefs = 8;

  explicit Memory(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : beliefs_(memory), grounds_(memory), found_(memory) {
    beliefs_.reserve(most_beliefs);
    grounds_.reserve(most_beliefs);
    found_.reserve(most_beliefs);
  }

  /// Takes in one step, with at most one `seen` clue for a target, ahead of its other clues. Calls
  /// `tell(const Event&)` for each threshold crossed.
  void update(std::span<const Clue> clues, const AwarenessTuning& tuning, Moment moment,
              auto&& tell) {
    shelve_finds();
    for (const Clue& clue : clues) {
      if (clue.source == Source::heard) {
        heard_at_ = moment.now;
      }
      if (const std::size_t index = index_for(clue, moment, tuning, tell);
          index < beliefs_.size()) {
        take_in(clue, beliefs_[index], grounds_[index], tuning, moment);
      }
    }
    for (std::size_t i = beliefs_.size(); i-- > 0;) {
      age(beliefs_[i], grounds_[i], tuning, moment);
      cross_thresholds(i, tuning, moment.now, tell);
      if (beliefs_[i].meter == 0.0F && beliefs_[i].confidence == 0.0F) {
        erase(i);
      }
    }
  }

  /// Also that the target was ever found.
  void forget(ActorId target) {
    if (const Belief* belief = find(target)) {
      erase(static_cast<std::size_t>(belief - beliefs_.data()));
    }
    std::erase(found_, target);
  }

  /// Drops every belief, but not what he has found.
  void clear() {
    beliefs_.clear();
    grounds_.clear();
  }

  const Belief* find(ActorId target) const {
    const auto found = std::ranges::find_if(
        beliefs_, [target](const Belief& each) { return each.target == target; });
    return found == beliefs_.end() ? nullptr : &*found;
  }

  std::span<const Belief> beliefs() const { return beliefs_; }

  /// A body or thing is believed in until the step in which he is certain of it, and is then old
  /// news.
  bool has_found(ActorId target) const { return std::ranges::binary_search(found_, target); }

  /// Whether he has lately heard a noise, so that a glimpse counts for more.
  bool is_primed(const AwarenessTuning& tuning, Seconds now) const {
    return now - heard_at_ < tuning.primed_seconds;
  }

  static void state(auto& self, auto& archive) {
    archive(self.beliefs_, self.grounds_, self.found_, self.heard_at_);
  }

  /// Whether state that was read from untrusted bytes is safe to use.
  bool is_sound() const {
    return beliefs_.size() == grounds_.size() && beliefs_.size() <= most_beliefs;
  }

 private:
  /// What a belief rests on.
  struct Grounds {
    float seconds_in_view = 0.0F;
    float distance = 0.0F;
    float confidence = 0.0F;   ///< When it was fresh.
    std::uint8_t samples = 0;  ///< Frames in which it was seen, up to two.

    static void state(auto& self, auto& archive) {
      archive(self.seconds_in_view, self.distance, self.confidence, self.samples);
    }
  };

  static bool is_gradual(Source source) { return source == Source::seen || source == Source::beam; }

  void erase(std::size_t index) {
    beliefs_.erase(beliefs_.begin() + static_cast<std::ptrdiff_t>(index));
    grounds_.erase(grounds_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  void shelve_finds() {
    for (std::size_t i = beliefs_.size(); i-- > 0;) {
      if (beliefs_[i].nature != Nature::person && beliefs_[i].awareness == Awareness::certain) {
        found_.insert(std::ranges::upper_bound(found_, beliefs_[i].target), beliefs_[i].target);
        erase(i);
      }
    }
  }

  /// Where the clue's belief is or now goes; past the end if it is of no interest.
  std::size_t index_for(const Clue& clue, Moment moment, const AwarenessTuning& tuning,
                        auto& tell) {
    if (const Belief* known = find(clue.target)) {
      return static_cast<std::size_t>(known - beliefs_.data());
    }
    if (has_found(clue.target)) {
      return most_beliefs;
    }
    if (beliefs_.size() == most_beliefs) {
      const auto weakest = std::ranges::min_element(beliefs_, [](auto& a, auto& b) {
        return std::tie(a.in_sight, a.meter) < std::tie(b.in_sight, b.meter);
      });
      if (weakest->in_sight && is_gradual(clue.source) &&
          weakest->meter >= clue.amount * moment.dt) {
        return most_beliefs;
      }
      const auto index = static_cast<std::size_t>(weakest - beliefs_.begin());
      weakest->meter = 0.0F;
      weakest->in_sight = false;
      cross_thresholds(index, tuning, moment.now, tell);
      erase(index);
    }
    beliefs_.push_back({.target = clue.target, .at = clue.at});
    grounds_.emplace_back();
    return beliefs_.size() - 1;
  }

  static void take_in(const Clue& clue, Belief& belief, Grounds& grounds,
                      const AwarenessTuning& tuning, Moment moment) {
    if (clue.source == Source::seen) {
      watch(clue, belief, grounds, moment);
    } else if (clue.source == Source::touched) {
      belief.meter = 1.0F;
    } else {
      const float raised = is_gradual(clue.source)
                               ? belief.meter + clue.amount * moment.dt
                               : (std::max)(belief.meter, tuning.suspicious) + clue.amount;
      belief.meter = (std::max)(belief.meter, (std::min)(raised, tuning.unsure_limit()));
    }
    belief.called_at = clue.source == Source::called ? moment.now : belief.called_at;
    const bool is_watched = belief.seen_at == moment.now && belief.source == Source::seen;
    if (is_watched) {
      return;  // No other sense knows better where it is.
    }
    belief.velocity = clue.source == Source::seen ? belief.velocity : clue.heading;
    belief.in_sight = clue.source == Source::seen;
    if (clue.source == Source::seen || clue.source == Source::touched) {
      belief.seen_at = moment.now;
      belief.held = clue.held;
    }
    belief.at = clue.at;
    belief.time = moment.now;
    belief.source = clue.source;
    belief.nature = clue.nature;
    grounds.distance = clue.distance;
    grounds.confidence = clue.confidence;
  }

  static void watch(const Clue& clue, Belief& belief, Grounds& grounds, Moment moment) {
    // Smoothed, since a host's frames and our steps do not keep time with each other.
    constexpr float smoothing_seconds = 0.25F;
    const float blend = (std::min)(1.0F, moment.dt / smoothing_seconds);
    belief.velocity = belief.in_sight
                          ? glm::mix(belief.velocity, (clue.at - belief.at) / moment.dt, blend)
                          : Vec3{0.0F};
    grounds.seconds_in_view += moment.dt;
    if (grounds.samples == 0 || (moment.fresh && grounds.samples < 2)) {
      ++grounds.samples;
    }
    // One frame, however long it took, is never enough to be certain.
    const float most = grounds.samples < 2 ? 0.99F : 1.0F;
    belief.meter =
        (std::max)(belief.meter, (std::min)(most, belief.meter + clue.amount * moment.dt));
  }

  static void age(Belief& belief, Grounds& grounds, const AwarenessTuning& tuning, Moment moment) {
    const auto age = static_cast<float>(moment.now - belief.time);
    belief.in_sight = belief.in_sight && age == 0.0F;
    belief.confidence = grounds.confidence * (std::max)(0.0F, 1.0F - age / tuning.memory_seconds);
    if (moment.now - belief.seen_at > tuning.hold_seconds) {
      // Sounds keep him suspicious, but not certain.
      const float least =
          age > tuning.hold_seconds ? 0.0F : (std::min)(belief.meter, tuning.unsure_limit());
      belief.meter = (std::max)(least, belief.meter - moment.dt / tuning.drain_seconds);
      grounds.seconds_in_view = 0.0F;
      grounds.samples = 0;
    }
  }

  Reason reason_for(std::size_t index, EventKind kind, Seconds now) const {
    const Belief& belief = beliefs_[index];
    if (kind == EventKind::lost) {
      return {Cause::out_of_view, 0.0F, static_cast<float>(now - belief.seen_at)};
    }
    if (kind == EventKind::dismissed) {
      return {Cause::nothing_found, 0.0F, static_cast<float>(now - belief.time)};
    }
    return {cause_of(belief.source), grounds_[index].distance, grounds_[index].seconds_in_view};
  }

  void cross_thresholds(std::size_t index, const AwarenessTuning& tuning, Seconds now, auto& tell) {
    Belief& belief = beliefs_[index];
    const auto move = [&](Awareness from, bool due, Awareness to, EventKind kind) {
      if (belief.awareness == from && due) {
        belief.awareness = to;
        tell(Event{.kind = kind,
                   .target = belief.target,
                   .time = now,
                   .at = belief.at,
                   .reason = reason_for(index, kind, now)});
      }
    };
    const auto under = [&](float threshold) {
      return belief.meter < threshold - tuning.hysteresis || belief.meter == 0.0F;
    };
    const EventKind sure = belief.source == Source::seen ? EventKind::saw : EventKind::felt;
    using enum Awareness;
    move(unaware, belief.meter >= tuning.suspicious, suspicious, EventKind::suspected);
    move(suspicious, belief.meter >= 1.0F, certain,
         belief.nature == Nature::person ? sure : EventKind::found);
    move(certain, under(1.0F), suspicious, EventKind::lost);
    move(suspicious, under(tuning.suspicious), unaware, EventKind::dismissed);
  }

  std::pmr::vector<Belief> beliefs_;
  std::pmr::vector<Grounds> grounds_;
  std::pmr::vector<ActorId> found_;  ///< Sorted.
  Seconds heard_at_ = -1e9;
};

}  // namespace hackles
