#include <algorithm>

#include <hackles/sim/brain.hpp>

#include "stage/audit_parts.hpp"

namespace hackles::stage::auditing {

Result<Grounds> Grounds::create(const Production& production, const Stage& stage) {
  const Level& level = *production.scenery.level;
  const Result<Router> router = Router::create(level.surface);
  if (!router) {
    return router.error();
  }
  Grounds grounds(level, *router);
  for (const DoorId id : level.doors.ids()) {
    const Door& door = level.doors[id];
    const auto unlocks = [&door](const Direction& direction) {
      return direction.door == door.name && direction.door_state != DoorState::locked;
    };
    if (std::ranges::none_of(production.scenario.script, unlocks)) {
      grounds.shut_.set_door(id, door.initial);
    }
  }
  for (const Figure& figure : stage.figures()) {
    if (figure.options.brain) {
      grounds.can_ = grounds.can_ | figure.options.brain->faculties().can;
    }
  }
  grounds.find_largest_part();
  grounds.reached_ = grounds.largest_;
  for (const Figure& figure : stage.figures()) {
    if (figure.role.at && figure.options.brain && !grounds.reaches(figure.pose.feet)) {
      grounds.anchors_.push_back(figure.pose.feet);
      add_flags(grounds.reached_, grounds.areas_from(figure.pose.feet));
    }
  }
  for (const AreaId area : level.areas.ids()) {
    if (grounds.reaches(area) && !grounds.is_in_play(level.areas[area].island)) {
      grounds.islands_.push_back(level.areas[area].island);
    }
  }
  return grounds;
}

Flags Grounds::areas_from(Vec3 point) {
  std::vector<Vec3> centres;
  centres.reserve(level_->areas.size());
  for (const Area& area : level_->areas) {
    centres.push_back(area.centre.at);
  }
  std::vector<float> distances(centres.size());
  shut_.find_distances(point, centres, can_, distances);
  Flags reached;
  reached.reserve(distances.size());
  for (const float distance : distances) {
    reached.push_back(distance < infinity);
  }
  return reached;
}

void Grounds::find_largest_part() {
  const Table<AreaId, Area>& areas = level_->areas;
  Flags is_placed(areas.size());
  largest_ = is_placed;
  float largest_size = 0.0F;
  for (const AreaId first : areas.ids()) {
    if (is_placed[number(first)] || areas[first].island != IslandId::largest) {
      continue;
    }
    const Flags part = areas_from(areas[first].centre.at);
    float size = 0.0F;
    for (const AreaId area : areas.ids()) {
      size += part[number(area)] ? areas[area].size : 0.0F;
    }
    add_flags(is_placed, part);
    if (size > largest_size) {
      largest_size = size;
      largest_ = part;
      anchors_ = {areas[first].centre.at};
    }
  }
}

bool Grounds::reaches(Vec3 point, Abilities also) {
  return std::ranges::any_of(
      anchors_, [&](Vec3 anchor) { return shut_.reachable(anchor, point, can_ | also); });
}

std::string Grounds::obstacle_to(Vec3 point) {
  Path path;
  for (const Vec3 anchor : anchors_) {
    open_.find_path(anchor, point, can_, path);
    for (const Waypoint& waypoint : path.waypoints) {
      if (path.reach == Reach::complete && waypoint.door != DoorId::none &&
          shut_.door_state(waypoint.door) == DoorState::locked) {
        return concat("the door ", in_quotes(level_->doors[waypoint.door].name), " is locked");
      }
    }
  }
  return reaches(point, Abilities::vents | Abilities::drops)
             ? "only a vent or a drop leads there, which nobody in the cast takes"
             : "no walkable surface leads there";
}

std::string Grounds::name_of_room(RoomId room) const {
  const std::string& name = level_->rooms[room].name;
  return name.empty() ? concat("room ", number(room)) : concat("the room ", in_quotes(name));
}

Vec3 Grounds::nearest_start(Vec3 point) const {
  Vec3 nearest = point;
  float least = infinity;
  for (const AreaId id : level_->areas.ids()) {
    const Vec3 centre = level_->areas[id].centre.at;
    if (largest_[number(id)] && glm::distance(centre, point) < least) {
      least = glm::distance(centre, point);
      nearest = centre;
    }
  }
  return nearest;
}

}  // namespace hackles::stage::auditing
