#include "sim/parts.hpp"

namespace hackles {

void Simulation::view_actors(std::vector<ActorView>& views) const {
  views.clear();
  for (const sim::Actor* actor : parts_->affairs.actors.all()) {
    if (!actor->pose) {
      continue;
    }
    const sim::Journey& journey = actor->journey;
    const bool moves = journey.is_under_way();
    views.push_back({.id = actor->id,
                     .pose = *actor->pose,
                     .height = actor->height,
                     .nature = actor->nature(),
                     .faction = parts_->affairs.factions.name_of(actor->faction),
                     .state = actor->state_name,
                     .reason = actor->reason,
                     .beliefs = actor->memory.beliefs(),
                     .cones = actor->cones,
                     .brain = actor->brain.get(),
                     .mind = actor->mind.get(),
                     .board = actor->mind ? &actor->mind->board() : nullptr,
                     .director = actor->stalker ? director_of(actor->id) : nullptr,
                     .serial = actor->serial,
                     .thinks = actor->senses() && !actor->is_suspended,
                     .move = moves ? journey.token : Token::none,
                     .waypoints = moves ? journey.path.waypoints : std::span<const Waypoint>{},
                     .waypoints_passed = moves ? journey.leg + 1 : 0});
  }
}

std::span<const DoorState> Simulation::doors() const { return parts_->affairs.doors; }

}  // namespace hackles
