#include "sim/parts.hpp"

namespace hackles {

void Simulation::view_actors(std::vector<ActorView>& views) const {
  views.clear();
  for (const sim::Actor* actor : parts_->affairs.actors.all()) {
    if (actor->pose) {
      views.push_back({actor->id, *actor->pose, actor->height, actor->nature(),
                       parts_->affairs.factions.name_of(actor->faction), actor->state_name,
                       actor->reason, actor->memory.beliefs(), actor->cones, actor->brain.get(),
                       actor->mind.get()});
    }
  }
}

}  // namespace hackles
