#include "brains/fearful.hpp"

#include <memory>

namespace hackles::brains {
namespace {

struct Follow {
  Pace pace{2.6F, Gait::cautious};
  float keep = 2.0F;

  static void fields(auto& self, auto& field) {
    Pace::fields(self.pace, field);
    field(self.keep, {"keep", "He stops this near his leader.", "m", 0, 1000});
  }
};

class Fearful {
 public:
  Fearful(const FearfulFile& file, const Tracking& tracking, Schema& schema)
      : tracking_(tracking),
        tuning_(file.fear),
        light_range_(file.light_range),
        follow_range_(file.follow_range),
        fear_(schema.add("fear", 0.0F, "From 0 to 100. The host may set it.")),
        scared_(schema.add("scared", Signal::quiet, "Raised when his side spots an enemy.")),
        afraid_(schema.add("afraid", false, "His fear is in the band for light, or above it.")),
        terrified_(schema.add("terrified", false, "His fear is in the band for company.")),
        has_light_(schema.add("has_light", false, "He is afraid, and knows of light in range.")),
        has_leader_(schema.add("has_leader", false, "He is terrified, and has an ally to follow.")),
        sightings_(schema.add("sightings", -1)),
        in_the_dark_(schema.add("in_the_dark", 0.0F)) {}

  void perceive(Thinker& thinker) const {
    auto& [agent, board] = thinker;
    // What happened before he came does not frighten him anew.
    const auto known = static_cast<std::uint32_t>(board.get(sightings_));
    const std::uint32_t fresh =
        known < agent.frights.sightings ? agent.frights.sightings - known : 0;
    board.set(sightings_, static_cast<int>(agent.frights.sightings));
    board.set(scared_, fresh > 0 ? Signal::raised : Signal::quiet);
    // The bands go by the fear before it has calmed, so that a host can set it to a threshold.
    const float before = board.get(fear_);
    const float fear = fear_after(before, agent.step, fresh, agent.frights.bodies, tuning_);
    const float felt = std::max(before, fear);
    board.set(fear_, fear);
    board.set(afraid_, is_in_band(felt, tuning_.light_from, board.get(afraid_), tuning_));
    board.set(terrified_, is_in_band(felt, tuning_.follow_from, board.get(terrified_), tuning_));
    agent.wishes.needs.light_range = board.get(afraid_) ? light_range_ : 0.0F;
    agent.wishes.needs.leader_range = board.get(terrified_) ? follow_range_ : 0.0F;
    board.set(has_light_, board.get(afraid_) && agent.briefing.light.has_value());
    board.set(has_leader_, board.get(terrified_) && agent.briefing.leader != ActorId::none);
    admit_darkness(thinker);
  }

  Outcome follow(Thinker& thinker, Turn turn, const Follow& how) const {
    const Briefing& briefing = thinker.agent.briefing;
    if (briefing.leader == ActorId::none) {
      stand_still(thinker);
      return Outcome::failure;
    }
    thinker.agent.because(reason(thinker, Cause::follows, briefing.leader_at));
    tracking_.keep_after(thinker, turn, briefing.leader_at, how.keep, how.pace);
    tracking_.keep_watch(thinker, turn);
    return Outcome::running;
  }

  Outcome seek_light(Thinker& thinker, Turn turn, const Pace& pace) const {
    auto& [agent, board] = thinker;
    const std::optional<Vec3>& light = agent.briefing.light;
    if (!light) {
      stand_still(thinker);
      return Outcome::failure;
    }
    agent.because(reason(thinker, Cause::seeks_light, *light));
    if (turn.starting || *light != board.get(tracking_.goal)) {
      board.set(tracking_.goal, *light);
      agent.go_to(*light, pace);
    }
    tracking_.keep_watch(thinker, turn);
    return Outcome::running;
  }

 private:
  std::uint32_t rounded_fear(const Blackboard& board) const {
    return static_cast<std::uint32_t>(std::lround(board.get(fear_)));
  }

  Reason reason(const Thinker& thinker, Cause cause, Vec3 refuge) const {
    return {cause, glm::distance(thinker.agent.pose.feet, refuge), 0.0F,
            rounded_fear(thinker.board)};
  }

  /// Says once why he is afraid and yet patrols.
  void admit_darkness(Thinker& thinker) const {
    constexpr float long_enough = 1.5F;
    auto& [agent, board] = thinker;
    const bool is_lost = board.get(afraid_) && !board.get(has_light_) && !board.get(has_leader_);
    const float before = board.get(in_the_dark_);
    board.set(in_the_dark_, is_lost ? before + agent.step : 0.0F);
    if (before < long_enough && board.get(in_the_dark_) >= long_enough) {
      agent.tell({.kind = EventKind::held_back,
                  .at = agent.pose.feet,
                  .reason = {Cause::no_light, light_range_, 0.0F, rounded_fear(board)}});
    }
  }

  Tracking tracking_;
  FearTuning tuning_;
  float light_range_;
  float follow_range_;
  Slot<float> fear_;
  Slot<Signal> scared_;
  Slot<bool> afraid_;
  Slot<bool> terrified_;
  Slot<bool> has_light_;
  Slot<bool> has_leader_;
  Slot<int> sightings_;  ///< Of his side, when he last thought; -1 at first.
  Slot<float> in_the_dark_;
};

}  // namespace

Character define(const FearfulFile& file, Words& words) {
  const Tracking tracking(words.schema);
  Character character = define_guard(file, tracking, words);
  const auto fearful = std::make_shared<const Fearful>(file, tracking, words.schema);
  words.action<Follow>("follow", std::bind_front(&Fearful::follow, fearful), stand_still)
      .help("Keeps close to another guard, while he has one to follow.");
  words.action<Pace>("seek_light", std::bind_front(&Fearful::seek_light, fearful), stand_still)
      .help("Goes to the nearest light and stays there, while he knows of one.");
  character.perceive = [as_guard = std::move(character.perceive), fearful](Thinker& thinker) {
    as_guard(thinker);
    fearful->perceive(thinker);
  };
  return character;
}

}  // namespace hackles::brains
