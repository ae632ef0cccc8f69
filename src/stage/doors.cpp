#include "stage/set.hpp"

namespace hackles::stage {

void set_door(Set& set, DoorId door, DoorState status) {
  set.doors[number(door)].status = status;
  set.doors[number(door)].opens_at = -1.0;
  set.doors[number(door)].last_used = set.now;
  set.world.set_door(door, status);
  set.router.set_door(door, status);
  set.simulation.set_door(door, status);
}

void start_opening(Set& set, DoorId door) {
  constexpr Seconds opening_time = 0.4;
  Doorway& doorway = set.doors[number(door)];
  if (doorway.status == DoorState::closed && doorway.opens_at < 0.0) {
    doorway.opens_at = set.now + opening_time;
    doorway.swings_shut = true;
  }
}

/// A door that someone opened shuts again once nobody has been near it for a while.
void swing_doors(Set& set) {
  constexpr Seconds stays_open = 4.0;
  for (const DoorId id : set.level->doors.ids()) {
    Doorway& doorway = set.doors[number(id)];
    if (doorway.opens_at >= 0.0 && set.now >= doorway.opens_at) {
      set_door(set, id, DoorState::open);
    }
    if (doorway.status != DoorState::open || !doorway.swings_shut ||
        set.now < doorway.last_used + stays_open) {
      continue;
    }
    const Door& door = set.level->doors[id];
    doorway.last_used = set.now;
    if (std::ranges::none_of(set.figures, [&door](const Figure& figure) {
          return glm::distance(nearest_on_segment(door.from, door.to, figure.pose.feet),
                               figure.pose.feet) < 2.0F;
        })) {
      set_door(set, id, DoorState::closed);
    }
  }
}

}  // namespace hackles::stage
