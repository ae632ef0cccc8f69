#include "sim/soundness.hpp"

#include <algorithm>
#include <cmath>

namespace hackles::sim {
namespace {

template <class Id, class Row>
bool is_none_or_in(const Table<Id, Row>& table, Id id) {
  return id == Id::none || table.contains(id);
}

bool is_sound(const Journey& journey, const Level& level) {
  const auto& waypoints = journey.path.waypoints;
  return (!journey.is_under_way() || journey.leg + std::size_t{1} < waypoints.size() ||
          (journey.leg == 0 && waypoints.size() == 1)) &&
         is_none_or_in(level.areas, journey.claim) && is_none_or_in(level.doors, journey.door) &&
         (journey.door_token == Token::none || journey.door != DoorId::none) &&
         std::ranges::all_of(waypoints, [&level](const Waypoint& each) {
           return is_none_or_in(level.doors, each.door);
         });
}

bool is_sound(const Beat& beat, const Level& level) {
  return std::ranges::all_of(beat.zones,
                             [&level](ZoneId zone) {
                               return level.zones.contains(zone) &&
                                      !level.zones[zone].areas.empty();
                             }) &&
         (beat.route == RouteId::none ||
          (level.routes.contains(beat.route) && !level.routes[beat.route].stops.empty()));
}

}  // namespace

Status check(const Affairs& affairs) {
  const Level& level = *affairs.level;
  if (affairs.factions.count() > Factions::most_factions ||
      affairs.doors.size() != level.doors.size() ||
      affairs.lighting.lamp_count() != level.lights.size() || !affairs.noises.is_sound()) {
    return fail("its factions, doors, lights or noises do not fit");
  }
  const auto is_known = [](const Change& each) { return each.kind <= Change::Kind::resume; };
  return std::ranges::all_of(affairs.changes, is_known) ? affairs.staleness.check()
                                                        : fail("a change is of an unknown kind");
}

Status check(const Team& team, const Affairs& affairs) {
  if (number(team.faction) >= affairs.factions.count()) {
    return fail("a squad is of an unknown faction");
  }
  const Status status = team.squad.check(*affairs.level);
  return status && team.is_hunting ? team.pursuit.check() : status;
}

bool is_sound(const Actor& actor, const Affairs& affairs) {
  // Turns come within 16 steps, but each load at another step rate can put one off.
  constexpr std::uint32_t longest_idle = 1000;
  const bool is_busy = actor.journey.status == MoveState::moving || actor.journey.is_waiting ||
                       actor.team != TeamId::none;
  return number(actor.faction) < affairs.factions.count() && actor.serial > 0 &&
         actor.serial <= affairs.serials && actor.height > 0.0F && actor.height <= 50.0F &&
         actor.steps_idle <= longest_idle && (!is_busy || actor.senses()) &&
         (!actor.pose || std::isfinite(glm::length(actor.pose->feet))) &&
         (actor.team == TeamId::none) == (actor.needs.teamwork == Needs::Teamwork::none) &&
         std::isfinite(glm::length(actor.needs.trail.at)) &&
         std::isfinite(actor.needs.trail.time) &&
         (!actor.chore || check_fields(actor.chore->errand)) && actor.memory.is_sound() &&
         is_sound(actor.journey, *affairs.level) && is_sound(actor.beat, *affairs.level);
}

}  // namespace hackles::sim
