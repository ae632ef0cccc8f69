#include "brains/tracking.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace hackles::brains {
namespace {

struct LookAround {
  float seconds = 2.5F;
  float angle = 140.0F;

  static void fields(auto& self, auto& field) {
    field(self.seconds, {"seconds", "How long he looks.", "s", 0.1, 600});
    field(self.angle, {"angle", "How wide he sweeps his gaze.", "degrees", 0, 360});
  }
};

struct Chase {
  Pace pace{3.6F, Gait::run};
  float keep = 2.5F;

  static void fields(auto& self, auto& field) {
    Pace::fields(self.pace, field);
    field(self.keep, {"keep", "He stops this near the enemy.", "m", 0, 1000});
  }
};

struct SearchOn {
  Pace pace{2.0F, Gait::cautious};
  float distance = 7.0F;

  static void fields(auto& self, auto& field) {
    Pace::fields(self.pace, field);
    field(self.distance,
          {"distance", "How far he goes on, unless a wall comes first.", "m", 0, 1000});
  }
};

Vec3 level_facing(const Agent& agent) {
  return direction_or(flat(agent.pose.facing), Pose{}.facing);
}

/// Whether he sees or touches the target now.
bool is_at_hand(const Tracking& slots, const Thinker& thinker) {
  const Belief* belief = thinker.agent.belief_of(thinker.board.get(slots.target));
  return belief != nullptr && senses_now(thinker.agent, *belief);
}

Reason lead_reason(const Tracking& slots, const Thinker& thinker) {
  const Blackboard& board = thinker.board;
  const Belief* belief = thinker.agent.belief_of(board.get(slots.target));
  Cause cause = Cause::last_known_position;
  if (belief != nullptr && belief->in_sight) {
    const Cause glimpse = belief->nature == Nature::person ? Cause::glimpse : Cause::something_odd;
    cause = board.get(slots.sees_enemy) ? Cause::enemy_in_sight : glimpse;
  } else if (belief != nullptr && belief->source != Source::seen) {
    cause = cause_of(belief->source);
  }
  return {cause, board.get(slots.distance), board.get(slots.lead_age)};
}

// A leaf halts only what it uses, so that another can run beside it.
void stop_walking(Thinker& thinker) { thinker.agent.stop(); }
void stop_looking(Thinker& thinker) { thinker.agent.look_ahead(); }

/// Adds a leaf that fails while there is no lead.
template <class Parameters = NoParameters>
LeafInfo& add_following(Words& words, std::string_view name, const Tracking& slots, auto run,
                        void (*halt)(Thinker&)) {
  const auto guarded = [slots, run, halt](Thinker& thinker, Turn turn, const auto&... parameters) {
    if (thinker.board.get(slots.has_lead)) {
      return run(slots, thinker, turn, parameters...);
    }
    halt(thinker);
    return Outcome::failure;
  };
  return words.action<Parameters>(name, guarded, halt);
}

Outcome watch(const Tracking& slots, Thinker& thinker, Turn /*turn*/) {
  thinker.agent.because(lead_reason(slots, thinker));
  thinker.agent.look_at(chest_at(thinker.board.get(slots.lead_at)));
  return Outcome::running;
}

Outcome go_to_lead(const Tracking& slots, Thinker& thinker, Turn turn, const Pace& pace) {
  if (turn.starting) {
    thinker.agent.because(lead_reason(slots, thinker));
    thinker.agent.go_to(thinker.board.get(slots.lead_at), pace);
  }
  return outcome_of_move(thinker.agent);
}

Outcome patrol(Thinker& thinker, Turn turn, const Pace& pace) {
  if (turn.starting) {
    thinker.agent.patrol(pace);
  }
  return outcome_of_move(thinker.agent);
}

Outcome drop_lead(const Tracking& slots, Thinker& thinker, Turn /*turn*/) {
  constexpr float still_warm = 3.0F;
  if (thinker.board.get(slots.lead_age) < still_warm) {
    return Outcome::success;
  }
  thinker.agent.because({Cause::nothing_found, 0.0F, thinker.board.get(slots.lead_age)});
  slots.forget_lead(thinker.board);
  return Outcome::success;
}

Outcome look_around(const Tracking& slots, Thinker& thinker, Turn turn, const LookAround& how) {
  auto& [agent, board] = thinker;
  if (turn.starting) {
    // Its height, 1 or -1, is the side that he looks to first.
    board.set(slots.heading, level_facing(agent) + up * (agent.random.chance(0.5F) ? 1.0F : -1.0F));
  }
  const float share = static_cast<float>(turn.elapsed) / how.seconds;
  if (share >= 1.0F) {
    agent.look_ahead();
    return Outcome::success;
  }
  const Vec3 heading = board.get(slots.heading);
  const float sweep = std::sin(share * 2.0F * std::numbers::pi_v<float>) * heading.y;
  agent.look_at(agent.eye +
                rotate_about_up(flat(heading), radians(how.angle * 0.5F) * sweep) * 10.0F);
  return Outcome::running;
}

/// As `look_around`, but at a stop of a fixed route he waits and faces as that says.
Outcome inspect(const Tracking& slots, Thinker& thinker, Turn turn, const LookAround& how) {
  Agent& agent = thinker.agent;
  const std::optional<PatrolStop>& stop = agent.briefing.stop;
  if (!stop || agent.move != MoveState::arrived) {
    return look_around(slots, thinker, turn, how);
  }
  if (stop->facing == Vec3{0.0F} && stop->wait > 0.0F) {
    return look_around(slots, thinker, turn, {stop->wait, how.angle});
  }
  if (has_passed(stop->wait, 0.0, turn.elapsed)) {
    agent.look_ahead();
    return Outcome::success;
  }
  agent.look_at(agent.eye + direction_or(stop->facing, agent.pose.facing) * 10.0F);
  return Outcome::running;
}

Outcome chase(const Tracking& slots, Thinker& thinker, Turn turn, const Chase& how) {
  const Vec3 lead = thinker.board.get(slots.lead_at);
  thinker.agent.because(lead_reason(slots, thinker));
  thinker.agent.look_at(chest_at(lead));
  // Out of sight, he goes right up to the corner that the enemy went round.
  slots.keep_after(thinker, turn, lead, is_at_hand(slots, thinker) ? how.keep : 0.0F, how.pace);
  return Outcome::running;
}

Outcome search_on(const Tracking& slots, Thinker& thinker, Turn turn, const SearchOn& how) {
  auto& [agent, board] = thinker;
  if (turn.starting) {
    // First the way that the target was going; after that, a guess.
    const Vec3 velocity = flat(board.get(slots.lead_velocity));
    const Vec3 guess =
        rotate_about_up(level_facing(agent), radians(agent.random.between(-120.0F, 120.0F)));
    board.set(slots.lead_velocity, Vec3{0.0F});
    agent.because({Cause::likely_heading, 0.0F, board.get(slots.lead_age)});
    agent.go_towards(
        agent.pose.feet +
            (glm::length(velocity) > 0.3F ? glm::normalize(velocity) : guess) * how.distance,
        how.pace);
  }
  return outcome_of_move(agent);
}

}  // namespace

void stand_still(Thinker& thinker) {
  thinker.agent.stop();
  thinker.agent.look_ahead();
}

Tracking::Tracking(Schema& schema, bool tires)
    : sees_enemy(schema.add("sees_enemy", false,
                            "He is certain of an enemy, who is in sight or was a moment ago.")),
      glimpses(schema.add("glimpses", false,
                          "Something that he suspects, or is certain of, is in sight.")),
      hears(schema.add(
          "hears", false,
          "Nothing is in sight, but a noise, a beam, a hit or word has just given him a lead.")),
      found_body(
          schema.add("found_body", Signal::quiet, "Raised when he becomes certain of a body.")),
      has_lead(schema.add("has_lead", false, "He knows where someone was last noticed.")),
      lead_is_enemy(schema.add("lead_is_enemy", false, "He was certain of that someone.")),
      awareness(schema.add("awareness", 0.0F, "The meter of whoever matters most.")),
      distance(schema.add("distance", 0.0F, "Metres to the lead, in a straight line.")),
      lead_age(schema.add("lead_age", 0.0F, "Seconds since the lead was fresh.")),
      target(schema.add("target", ActorId::none, "Whom the lead concerns.")),
      lead_at(schema.add("lead_at", Vec3{0.0F}, "Where the lead is.")),
      lead_velocity(schema.add("lead_velocity", Vec3{0.0F}, "How the target was moving there.")),
      lead_has_target(schema.add("lead_has_target", false)),
      clue_age(schema.add("clue_age", infinity)),
      heading(schema.add("heading", Vec3{0.0F})),
      goal(schema.add("goal", Vec3{0.0F})),
      planned_at(schema.add("planned_at", 0.0F)),
      din_age(schema.add("din_age", 0.0F)),
      quiet_age(schema.add("quiet_age", infinity)),
      longest_din(tires ? 30.0F : infinity) {}

/// An alarm that never stops must not hold him for good, nor drown what else he notices.
const Belief* Tracking::focus_over_din(Thinker& thinker) const {
  constexpr float longest_gap = 20.0F;
  auto& [agent, board] = thinker;
  const Belief* noise = agent.belief_of(ActorId::none);
  const bool is_noise = noise != nullptr && noise->source == Source::heard;
  const bool is_heard = is_noise && noise->time == agent.now;
  const float quiet = board.get(quiet_age) + agent.step;
  const float din = quiet < longest_gap ? board.get(din_age) + (is_heard ? quiet : 0.0F) : 0.0F;
  board.set(quiet_age, is_heard ? 0.0F : quiet);
  board.set(din_age, din);
  if (!is_noise || din < longest_din) {
    return agent.focus();
  }
  const auto index = static_cast<std::size_t>(noise - agent.beliefs.data());
  const Belief* before = focus_of(agent.beliefs.first(index), agent.pose.feet);
  const Belief* after = focus_of(agent.beliefs.subspan(index + 1), agent.pose.feet);
  if (before == nullptr || after == nullptr) {
    return before != nullptr ? before : after;
  }
  const std::array both{*before, *after};
  return focus_of(both, agent.pose.feet) == both.data() ? before : after;
}

void Tracking::perceive(Thinker& thinker) const {
  // A pillar or a corner that hides the target for a moment should not change what he does.
  constexpr Seconds glimpse_lasts = 0.6;
  constexpr float clue_lasts = 1.0F;
  constexpr float same_place = 2.0F;
  auto& [agent, board] = thinker;
  if (board.get(lead_has_target) && board.get(target) == ActorId::none) {
    forget_lead(board);  // The target was removed, or died before his eyes.
  }
  const Belief* focus = focus_over_din(thinker);
  const Belief belief = focus != nullptr ? *focus : Belief{};
  const bool is_enemy = belief.awareness == Awareness::certain && belief.nature == Nature::person;
  const bool is_visible = is_enemy || agent.now - belief.seen_at < glimpse_lasts;
  // A steady beam or a repeated noise is one lead, and must not keep him from following it up.
  const bool is_new =
      belief.time == agent.now &&
      (!board.get(has_lead) || glm::distance(belief.at, board.get(lead_at)) > same_place);
  board.set(clue_age, is_new ? 0.0F : board.get(clue_age) + agent.step);
  board.set(glimpses, is_visible);
  board.set(sees_enemy, is_enemy);
  board.set(hears,
            !is_visible && (is_new || board.get(has_lead)) && board.get(clue_age) < clue_lasts);
  board.set(awareness, belief.meter);
  board.set(lead_age, belief.time == agent.now ? 0.0F : board.get(lead_age) + agent.step);
  for (const Belief& each : agent.beliefs) {
    if (each.nature == Nature::body && each.awareness == Awareness::certain) {
      board.raise(found_body);
    }
  }
  if (focus != nullptr && (is_visible || is_new)) {
    board.set(has_lead, true);
    board.set(lead_is_enemy, board.get(lead_is_enemy) || board.get(sees_enemy));
    board.set(target, focus->target);
    board.set(lead_has_target, focus->target != ActorId::none);
    board.set(lead_at, focus->at);
    board.set(lead_velocity, focus->velocity);
    board.set(lead_age, static_cast<float>(agent.now - focus->time));
  }
  board.set(distance,
            board.get(has_lead) ? glm::distance(agent.pose.feet, board.get(lead_at)) : infinity);
}

void Tracking::forget_lead(Blackboard& board) const {
  for (const Slot<bool> flag : {has_lead, lead_is_enemy, lead_has_target}) {
    board.set(flag, false);
  }
}

void Tracking::take_up(Blackboard& board, const Trail& trail, Seconds now) const {
  board.set(has_lead, true);
  board.set(lead_is_enemy, true);
  board.set(target, trail.target);
  board.set(lead_has_target, trail.target != ActorId::none);
  board.set(lead_at, trail.at);
  board.set(lead_velocity, trail.velocity);
  board.set(lead_age, static_cast<float>(now - trail.time));
}

void Tracking::keep_after(Thinker& thinker, Turn turn, Vec3 its_goal, float keep, Pace pace) const {
  constexpr float replan_seconds = 0.4F;
  auto& [agent, board] = thinker;
  const float gap = glm::distance(agent.pose.feet, its_goal);
  const auto elapsed = static_cast<float>(turn.elapsed);
  if (turn.starting) {
    board.set(planned_at, -replan_seconds);
  }
  if (gap <= keep) {
    board.set(goal, agent.pose.feet);
    agent.stop();
    return;
  }
  const float moved = glm::distance(board.get(goal), its_goal);
  const bool is_stale =
      agent.move == MoveState::idle ? gap > keep * 1.2F : moved > 0.3F + 0.15F * gap;
  const float since = elapsed - board.get(planned_at);
  const bool worth_retrying = agent.move == MoveState::failed && since > 5.0F * replan_seconds;
  if (turn.starting || worth_retrying || (is_stale && since >= replan_seconds)) {
    board.set(planned_at, elapsed);
    board.set(goal, its_goal);
    agent.go_to(its_goal, pace);
  }
}

void Tracking::keep_watch(Thinker& thinker, Turn turn) const {
  auto& [agent, board] = thinker;
  if (turn.starting || agent.move == MoveState::moving) {
    board.set(heading, level_facing(agent));
  }
  if (board.get(has_lead) && (board.get(glimpses) || board.get(hears))) {
    agent.look_at(chest_at(board.get(lead_at)));
  } else if (agent.move == MoveState::moving) {
    agent.look_ahead();
  } else {
    const float sweep = radians(110.0F) * std::sin(2.0F * static_cast<float>(turn.elapsed));
    agent.look_at(agent.eye + rotate_about_up(flat(board.get(heading)), sweep) * 10.0F);
  }
}

void Tracking::add_leaves(Words& words) const {
  words.action<Pace>("patrol", patrol, stop_walking)
      .help("Goes to the next stop of his route, or else claims a stale area and goes there.");
  words.action<LookAround>("inspect", std::bind_front(inspect, *this), stop_looking)
      .help("Looks around; at a stop of his route, he waits and faces as that says.");
  words.action<LookAround>("look_around", std::bind_front(look_around, *this), stop_looking)
      .help("Looks to one side and then to the other.");
  add_following(words, "watch", *this, watch, stop_looking)
      .help("Stares at the lead, while there is one.");
  add_following<Chase>(words, "chase", *this, chase, stand_still)
      .help("Keeps after the lead, while there is one.");
  add_following<Pace>(words, "go_to_lead", *this, go_to_lead, stop_walking)
      .help("Goes to the lead. If he cannot, he goes as near as he can, and it fails.");
  add_following<SearchOn>(words, "search_on", *this, search_on, stop_walking)
      .help("Goes on the way that the target was going, or else a random way.");
  words.action("drop_lead", std::bind_front(drop_lead, *this))
      .help("Gives up on the lead, unless a clue renewed it in the last 3 s.");
}

}  // namespace hackles::brains
