#include "brains/prowling.hpp"

#include <algorithm>

#include <hackles/route/locator.hpp>

namespace hackles::brains {
namespace {

struct Choosing {
  bool ask = false;

  static void fields(auto& self, auto& field) {
    field(self.ask, {"ask", "Whether it is done with the hint, and asks for another."});
  }
};

struct Circling {
  float radius = 10.0F;

  static void fields(auto& self, auto& field) {
    field(self.radius, {"radius", "How far round itself.", "m", 0, 1000});
  }
};

struct Stopping {
  bool hiding_places = false;

  static void fields(auto& self, auto& field) {
    field(self.hiding_places, {"hiding_places", "Whether those count as points."});
  }
};

struct Going {
  Pace pace{2.0F, Gait::cautious};
  std::optional<float> far_speed{};
  std::optional<float> urgent_speed{};
  bool vents = false;

  static void fields(auto& self, auto& field) {
    Pace::fields(self.pace, field);
    field(self.far_speed, {"far_speed", "In its place, from 12 m away.", "m/s", 0.05, 100});
    field(self.urgent_speed,
          {"urgent_speed", "What that grows to with the hint's urgency.", "m/s", 0.05, 100});
    field(self.vents, {"vents", "Whether it may take vents on the way."});
  }
};

Sweeper sweeper_of(const Prowling& slots, const Agent& agent, bool hiding_places) {
  return {.feet = agent.around.locator.locate(agent.pose.feet).value_or(Place{}),
          .eye_height = agent.eye.y - agent.pose.feet.y,
          .can = without(agent.can, Abilities::drops),
          .hiding_places = hiding_places,
          .id = agent.id,
          .tuning = slots.tuning};
}

Outcome choose_place(const Prowling& slots, Thinker& thinker, Turn /*turn*/, const Choosing& how) {
  constexpr std::array causes{Cause::by_odds, Cause::by_haunt, Cause::by_hint, Cause::beside_hint};
  auto& [agent, board] = thinker;
  Stalk& stalk = *agent.stalk;
  stalk.wants_hint = how.ask;
  const SweepOdds odds{stalk.haunts,
                       stalk.hint.kind == HintKind::sweep ? stalk.hint.area : AreaId::none,
                       how.ask ? stalk.sweep.sector() : SectorId::none};
  const std::optional<PlaceChoice> choice = stalk.sweep.choose_place(
      sweeper_of(slots, agent, false), odds, agent.around.routes, agent.random);
  board.set(slots.needs_a_place, false);
  board.set(slots.has_stops, choice.has_value());
  if (!choice) {
    const bool is_stranded = !agent.around.locator.locate(agent.pose.feet);
    agent.because({is_stranded ? Cause::off_the_surface : Cause::nowhere_to_go});
    if (is_stranded) {
      agent.tell(
          {.kind = EventKind::stuck, .at = agent.pose.feet, .reason = {Cause::off_the_surface}});
    }
    return Outcome::failure;
  }
  const Reason reason{causes[number(choice->reason)], choice->distance, 0.0F,
                      number(choice->sector)};
  agent.because(reason);
  agent.tell({.kind = EventKind::sweeping,
              .at = stalk.sweep.sectors()[choice->sector].bounds.centre(),
              .reason = reason});
  return Outcome::success;
}

Outcome sweep_round(const Prowling& slots, Thinker& thinker, Turn /*turn*/, const Circling& how) {
  auto& [agent, board] = thinker;
  const std::optional<Place> place = agent.around.locator.locate(agent.pose.feet);
  const bool has_begun = place && agent.stalk->sweep.begin_round(*place, how.radius);
  board.set(slots.has_stops, has_begun);
  return has_begun ? Outcome::success : Outcome::failure;
}

Outcome next_stop(const Prowling& slots, Thinker& thinker, Turn /*turn*/, const Stopping& how) {
  constexpr std::array causes{Cause::most_visible, Cause::out_of_sight, Cause::double_check};
  auto& [agent, board] = thinker;
  const std::optional<SweepStop> stop =
      agent.stalk->sweep.next(sweeper_of(slots, agent, how.hiding_places), agent.around.world,
                              agent.around.routes, agent.random);
  board.set(slots.has_stops, stop.has_value());
  if (!stop) {
    return Outcome::failure;
  }
  board.set(slots.spot, stop->point.place.at);
  board.set(slots.stop_is_a_spot, stop->point.kind == PointKind::spot);
  board.set(slots.stop_is_a_hiding_place, stop->point.kind == PointKind::hiding);
  agent.because({causes[number(stop->reason)], stop->distance});
  return Outcome::success;
}

Outcome tick_off(Thinker& thinker, Turn /*turn*/) {
  const bool has_arrived = thinker.agent.move == MoveState::arrived;
  if (has_arrived) {
    thinker.agent.stalk->sweep.arrive();
  } else {
    thinker.agent.stalk->sweep.give_up();
  }
  return has_arrived ? Outcome::success : Outcome::failure;
}

Outcome go_to_spot(const Prowling& slots, Thinker& thinker, Turn turn, const Going& how) {
  constexpr float far_off = 12.0F;
  auto& [agent, board] = thinker;
  if (turn.starting) {
    const Vec3 spot = board.get(slots.spot);
    const float brisk = how.far_speed.value_or(how.pace.speed);
    const float speed =
        glm::distance(spot, agent.pose.feet) < far_off
            ? how.pace.speed
            : std::lerp(brisk, how.urgent_speed.value_or(brisk), agent.stalk->hint.urgency);
    agent.go_to(spot, {speed, how.pace.gait});
    agent.shun(to_shun(agent, spot, how.vents));
  }
  const Outcome outcome = outcome_of_move(agent);
  if (outcome == Outcome::success) {
    agent.because({Cause::arrived});
  }
  return outcome;
}

Outcome lurk(const Prowling& slots, Thinker& thinker, Turn turn) {
  auto& [agent, board] = thinker;
  if (turn.starting) {
    // It watches the room, whichever way the duct runs.
    const Level& level = agent.around.level;
    const std::optional<Place> mouth = agent.around.locator.locate(agent.pose.feet);
    const Vec3 middle = mouth ? level.areas[level.area_at(*mouth)].centre.at : agent.pose.feet;
    const Vec3 out = direction_or(flat(middle - agent.pose.feet), agent.pose.facing);
    agent.act("lurk");
    agent.look_at(agent.eye + out * 10.0F);
    board.set(slots.lurking, true);
  }
  return Outcome::running;
}

}  // namespace

Abilities to_shun(const Agent& agent, Vec3 goal, bool takes_vents) {
  float way_back = 0.0F;
  if (allows(agent.can, Abilities::drops) && !agent.around.level.surface.links.empty()) {
    agent.around.routes.find_distances(goal, {&agent.pose.feet, 1}, agent.can, {&way_back, 1});
  }
  return (takes_vents ? Abilities::none : Abilities::vents) |
         (way_back < infinity ? Abilities::none : Abilities::drops);
}

Prowling::Prowling(const SweepTuning& its_tuning, Schema& schema)
    : tuning(its_tuning),
      new_hint(
          schema.add("new_hint", Signal::quiet, "Raised when the director names a new place.")),
      told_to_withdraw(
          schema.add("told_to_withdraw", false, "The hint is to withdraw, or to wait.")),
      told_to_ambush(schema.add("told_to_ambush", false, "The hint is to ambush from a vent.")),
      hint_is_a_vent(schema.add("hint_is_a_vent", false, "The hint names a vent.")),
      needs_a_place(
          schema.add("needs_a_place", true, "It is hinted to sweep another place than its own.")),
      has_stops(schema.add("has_stops", false, "Its sweep has points left.")),
      stop_is_a_spot(
          schema.add("stop_is_a_spot", false, "Its latest point is one to look round at.")),
      stop_is_a_hiding_place(
          schema.add("stop_is_a_hiding_place", false, "Its latest point is a hiding place.")),
      lurking(schema.add("lurking", false, "It lies in a vent's mouth.")),
      spot(schema.add("spot", Vec3{0.0F}, "Where `go_to_spot` goes.")),
      beyond(schema.add("beyond", Vec3{0.0F})),
      hint_serial(schema.add("hint_serial", 0)) {}

void Prowling::perceive(Thinker& thinker) const {
  Blackboard& board = thinker.board;
  const Stalk& stalk = *thinker.agent.stalk;
  const Hint& hint = stalk.hint;
  if (const auto serial = static_cast<int>(hint.serial); serial != board.get(hint_serial)) {
    board.set(hint_serial, serial);
    board.raise(new_hint);
    board.set(needs_a_place, hint.kind == HintKind::sweep &&
                                 stalk.sweep.sectors().of(hint.area) != stalk.sweep.sector());
  }
  board.set(told_to_withdraw, hint.kind == HintKind::withdraw || hint.kind == HintKind::wait);
  board.set(told_to_ambush, hint.kind == HintKind::ambush);
  board.set(hint_is_a_vent, hint.vent != LinkId::none);
}

void Prowling::add_leaves(Words& words) const {
  words.action<Choosing>("choose_place", std::bind_front(choose_place, *this))
      .help("Begins to sweep a place that the hint and the odds choose.");
  words.action<Circling>("sweep_round", std::bind_front(sweep_round, *this))
      .help("Begins to sweep the points round itself.");
  words.action<Stopping>("next_stop", std::bind_front(next_stop, *this))
      .help("Makes the sweep's next point its spot, and fails if none is left.");
  words.action("tick_off", tick_off)
      .help("Is done with that point, and fails if it did not get there.");
  words.action<Going>("go_to_spot", std::bind_front(go_to_spot, *this), stand_still)
      .help("Goes to its spot.");
  words
      .action("lurk", std::bind_front(lurk, *this),
              [flag = lurking](Thinker& thinker) {
                thinker.board.set(flag, false);
                thinker.agent.end_act();
                thinker.agent.look_ahead();
              })
      .help(R"(Holds the act "lurk" in the vent's mouth that it has come to.)");
}

}  // namespace hackles::brains
