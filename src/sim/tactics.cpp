#include "sim/tactics.hpp"

#include <algorithm>
#include <cmath>

namespace hackles::sim {
namespace {

bool fights(const Actor& actor) { return actor.needs.teamwork == Needs::Teamwork::fight; }

bool has_failed_to_reach(const Actor& actor, Vec3 goal) {
  return actor.journey.status == MoveState::failed && actor.journey.goal == goal;
}

Searchlight searchlight_of(const Actor& actor) {
  Searchlight light{.eye = actor.eye(), .facing = actor.pose->facing, .searcher = actor.id};
  const Cone cone = actor.cones->cones().empty() ? Cone{.range = 0.0F} : actor.cones->cones()[0];
  light.range = std::min(light.range, cone.range);
  light.angle = cone.horizontal_angle;
  return light;
}

void leave_team(Affairs& affairs, CoverMap& cover, Actor& actor) {
  Team& team = affairs.team_of(actor);
  std::erase(team.members, &actor);
  team.squad.dismiss(actor.id);
  team.squad.claim(cover);
  team.pursuit.release(actor.id);
  team.in_contact = team.in_contact && !team.members.empty();
  team.is_hunting = team.is_hunting && !team.members.empty();
  actor.team = TeamId::none;
  actor.briefing.orders = {};
  actor.briefing.search_spot.reset();
  actor.briefing.hunt_is_over = false;
}

/// Hunts for nobody in particular are one only if they are near each other.
bool suits(const Team& team, const Actor& actor) {
  constexpr float same_hunt = 30.0F;
  const Trail& trail = actor.needs.trail;
  return !team.members.empty() && team.target == trail.target && team.faction == actor.faction &&
         (trail.target != ActorId::none ||
          glm::distance(team.members.front()->needs.trail.at, trail.at) < same_hunt);
}

}  // namespace

void change_team(Affairs& affairs, CoverMap& cover, Actor& actor) {
  if (actor.team != TeamId::none) {
    leave_team(affairs, cover, actor);
  }
  if (actor.needs.teamwork == Needs::Teamwork::none) {
    return;
  }
  auto& teams = affairs.teams;
  auto team = std::ranges::find_if(teams, [&](const Team& each) { return suits(each, actor); });
  if (team == teams.end()) {
    team = std::ranges::find_if(teams, [](const Team& each) { return each.members.empty(); });
    if (team == teams.end()) {
      teams.emplace_back(*affairs.level, teams.get_allocator().resource());
      team = teams.end() - 1;
    }
    team->faction = actor.faction;
    team->target = actor.needs.trail.target;
    team->random = Random(actor.random.bits());
  }
  team->members.insert(std::ranges::upper_bound(team->members, actor.id, {}, &Actor::id), &actor);
  actor.team = static_cast<TeamId>(team - teams.begin());
}

Tactics::Tactics(const Affairs& affairs, const CoverMap& cover, const Maps& maps,
                 Questions& questions, Outbox& outbox, std::pmr::memory_resource* memory)
    : affairs_(&affairs),
      cover_(&cover),
      maps_(&maps),
      questions_(&questions),
      outbox_(&outbox),
      scratch_(memory),
      soldiers_(memory),
      hunters_(memory) {
  soldiers_.reserve(32);
  hunters_.reserve(32);
}

void Tactics::brief(Team& team) {
  soldiers_.clear();
  hunters_.clear();
  for (Actor* actor : team.members) {
    Briefing& briefing = actor->briefing;
    if (fights(*actor)) {
      soldiers_.push_back({actor->id, *actor->pose, actor->height, actor->faculties->can,
                           actor->needs.trail.in_sight,
                           has_failed_to_reach(*actor, briefing.orders.post), actor->speed,
                           actor->faculties->squad});
      briefing.search_spot.reset();
      briefing.hunt_is_over = false;
    } else {
      hunters_.push_back(actor);
      briefing.orders = {};
    }
  }
  fight(team);
  hunt(team);
}

void Tactics::fight(Team& team) {
  if (soldiers_.empty() && team.squad.members().empty()) {
    return;
  }
  const Actor* witness = nullptr;
  for (const Actor* actor : team.members) {
    if (fights(*actor) &&
        (witness == nullptr || actor->needs.trail.time > witness->needs.trail.time)) {
      witness = actor;
    }
  }
  const Trail trail = witness != nullptr ? witness->needs.trail : Trail{};
  if (trail.in_sight && !std::exchange(team.in_contact, true)) {
    tell(EventKind::contact, team, *witness, trail.at,
         {Cause::enemy_in_sight, glm::distance(witness->pose->feet, trail.at)});
  }
  const Battlefield field{*cover_,     questions_->locator(), *questions_,
                          *questions_, &maps_->map,           maps_->danger_of(team.faction)};
  team.squad.update(soldiers_, trail.at, field, scratch_, team.random, affairs_->now());
  for (const Event& event : scratch_.events) {
    outbox_->tell(event);
  }
  pass_orders(team);
}

void Tactics::pass_orders(Team& team) {
  std::span<const squad::Member> members = team.squad.members();
  for (Actor* actor : team.members) {
    if (!members.empty() && members.front().id == actor->id) {
      actor->briefing.orders = members.front().orders;
      members = members.subspan(1);
    }
  }
}

void Tactics::hunt(Team& team) {
  constexpr Seconds same_clue = 1.5;
  if (hunters_.empty()) {
    team.is_hunting = false;
    return;
  }
  const Actor& witness = **std::ranges::max_element(
      hunters_, {}, [](const Actor* actor) { return actor->needs.trail.time; });
  const Trail& trail = witness.needs.trail;
  const Belief* belief = witness.memory.find(trail.target);
  const bool sees_him_again = belief != nullptr && belief->in_sight;
  if (soldiers_.empty() && !sees_him_again && std::exchange(team.in_contact, false)) {
    tell(EventKind::lost_him, team, witness, trail.at,
         {Cause::out_of_view, 0.0F, static_cast<float>(affairs_->now() - trail.time)});
  }
  if (!team.is_hunting || trail.time > team.trail.time + same_clue) {
    start_hunt(team, trail);
  }
  if (team.is_hunting) {
    team.pursuit.advance(affairs_->now(), affairs_->doors);
  }
  for (Actor* hunter : hunters_) {
    hunter->briefing.hunt_is_over = hunter->briefing.hunt_is_over || !team.is_hunting;
    if (team.is_hunting &&
        is_turn_of(hunter->id, affairs_->clock, steps_in(0.25, affairs_->clock))) {
      team.pursuit.look(searchlight_of(*hunter), *questions_);
      direct(team, *hunter);
    }
  }
}

/// The nearest goes to where the trail ends. The others wait a moment for the odds to spread.
void Tactics::start_hunt(Team& team, const Trail& trail) {
  const std::optional<Place> place =
      questions_->locator().locate(trail.at, {.sideways = 3.0F, .above = 3.0F, .below = 0.75F});
  Actor& first = **std::ranges::min_element(hunters_, {}, [&trail](const Actor* each) {
    return glm::distance(each->pose->feet, trail.at);
  });
  team.trail = trail;
  team.is_hunting =
      place && team.pursuit.start(*place, trail.velocity, trail.time, first.faculties->pursuit);
  for (Actor* hunter : hunters_) {
    hunter->briefing.search_spot.reset();
    hunter->briefing.hunt_is_over = false;
    hunter->briefed_until = affairs_->now() + 0.4;
  }
  if (team.is_hunting) {
    first.briefing.search_spot = place->at;
    first.reason = {Cause::last_known_position, glm::distance(first.pose->feet, place->at),
                    static_cast<float>(affairs_->now() - trail.time)};
  }
}

/// Gives him a new spot when he has looked round at his last, or has no more reason to go there.
void Tactics::direct(Team& team, Actor& hunter) {
  constexpr Seconds look_round = 1.5;
  constexpr Seconds shortest_leg = 4.0;
  constexpr Seconds shortest_hunt = 12.0;
  const Seconds now = affairs_->now();
  Briefing& briefing = hunter.briefing;
  Pursuit& pursuit = team.pursuit;
  if (briefing.search_spot && has_failed_to_reach(hunter, *briefing.search_spot)) {
    pursuit.give_up(hunter.id);
  } else if (briefing.search_spot &&
             glm::distance(*briefing.search_spot, hunter.pose->feet) > 1.0F) {
    const bool is_first =
        !std::ranges::contains(pursuit.claims(), hunter.id, &Pursuit::Claim::searcher);
    // The odds shift all the time, and a guard who turns with each shift gets nowhere.
    const bool is_committed = now - hunter.journey.started < shortest_leg;
    if (is_first || is_committed || pursuit.worth_going(hunter.id)) {
      hunter.briefed_until = now + look_round;
      return;
    }
    hunter.briefed_until = std::min(hunter.briefed_until, now + 0.3);
  }
  if (now < hunter.briefed_until) {
    return;
  }
  const std::optional<Lead> lead =
      pursuit.choose(hunter.id, hunter.pose->feet, hunter.faculties->can, *questions_);
  hunter.briefed_until = now + look_round;
  briefing.search_spot.reset();
  if (now - team.trail.time > shortest_hunt && (!lead || pursuit.remaining() < 0.02F)) {
    briefing.hunt_is_over = true;
    hunter.reason = {Cause::searched_all, 0.0F, static_cast<float>(now - team.trail.time)};
  } else if (lead) {
    briefing.search_spot = lead->place.at;
    hunter.reason = {Cause::likely_place, lead->distance, 0.0F,
                     static_cast<std::uint32_t>(std::ceil(100.0F * lead->share))};
    tell(EventKind::searching, team, hunter, lead->place.at, hunter.reason);
  }
}

void Tactics::tell(EventKind kind, const Team& team, const Actor& actor, Vec3 at,
                   const Reason& reason) {
  outbox_->tell({.kind = kind,
                 .actor = actor.id,
                 .target = team.target,
                 .time = affairs_->now(),
                 .at = at,
                 .reason = reason});
}

}  // namespace hackles::sim
