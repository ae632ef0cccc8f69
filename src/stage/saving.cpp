#include <algorithm>
#include <cmath>
#include <utility>

#include <hackles/core/envelope.hpp>

#include "stage/set.hpp"

namespace hackles::stage {
namespace {

constexpr Format stage_format{"\x89HKG\r\n\x1A\n", 1, "save", "load an earlier one"};

struct Snapshot {
  std::vector<std::byte> simulation{};
  Random random{};
  Seconds now = 0.0;
  Seconds script_done = 0.0;
  std::vector<Role> roles{};
  std::vector<Figure> figures{};
  std::vector<Doorway> doors{};

  static void state(auto& self, auto& archive) {
    archive(self.simulation, self.random, self.now, self.script_done, self.roles, self.figures,
            self.doors);
  }
};

bool fits(const Figure& figure, const Snapshot& snapshot, const Level& level) {
  const auto is_a_figure = [&snapshot](ActorId id) {
    return id == ActorId::none || number(id) < snapshot.figures.size();
  };
  const auto has_a_known_door = [&level](const Waypoint& each) {
    return each.door == DoorId::none || level.doors.contains(each.door);
  };
  return (figure.polygon == PolygonId::none || level.surface.polygons.contains(figure.polygon)) &&
         is_a_figure(figure.held_by) && is_a_figure(figure.animation.target) &&
         figure.course.speed >= 0.0F && figure.course.speed < 1e3F &&
         std::ranges::all_of(figure.course.waypoints, has_a_known_door);
}

/// Gives each figure its role, and what follows from that.
Status recast(Set& set, Snapshot& snapshot) {
  if (snapshot.roles.size() != snapshot.figures.size() || !(std::abs(snapshot.now) < 1e12)) {
    return corrupt(stage_format, "its figures or its time make no sense");
  }
  for (std::size_t i = 0; i < snapshot.figures.size(); ++i) {
    Figure& figure = snapshot.figures[i];
    const Result<ActorOptions> options = options_for(set, snapshot.roles[i]);
    if (!options) {
      return fail("actor ", in_quotes(snapshot.roles[i].name), ": ", options.error().message,
                  "; load it with the scenario that it was saved from");
    }
    figure.role = snapshot.roles[i];
    figure.options = *options;
    figure.trails = {{figure.pose.feet}};
  }
  return {};
}

/// The figures have their commands from the save, but a brain that restarts takes its own back.
void take_back(Set& set, Figure& figure, Token token) {
  if (token == figure.course.token) {
    figure.course = {};
  } else if (token == figure.gaze_token) {
    figure.gaze.reset();
  } else if (token == figure.crouch_token) {
    figure.pose.stance = Stance::standing;
  } else if (token == figure.animation.token) {
    const ActorId target = std::exchange(figure.animation, {}).target;
    if (target != ActorId::none && set.figure(target).held_by == set.id_of(figure)) {
      set.figure(target).held_by = ActorId::none;
    }
  }
}

}  // namespace

std::vector<std::byte> save_set(const Set& set) {
  Snapshot snapshot{
      *set.simulation.save(), set.random, set.now, set.script_done, {}, {}, set.doors};
  for (const Figure& figure : set.figures) {
    snapshot.roles.push_back(figure.role);
    snapshot.figures.push_back(figure);
  }
  Writer writer;
  writer(snapshot);
  return seal(stage_format, writer.bytes());
}

Status load_set(Set& set, std::span<const std::byte> bytes) {
  const auto payload = unseal(stage_format, bytes);
  if (!payload) {
    return payload.error();
  }
  Reader reader(*payload);
  Snapshot snapshot;
  reader(snapshot);
  Status status = reader.ok() && reader.rest().empty()
                      ? recast(set, snapshot)
                      : corrupt(stage_format, "its data do not follow the format");
  if (status && (snapshot.doors.size() != set.doors.size() ||
                 !std::ranges::all_of(snapshot.figures, [&](const Figure& figure) {
                   return fits(figure, snapshot, *set.level);
                 }))) {
    return fail("the save is from another level, or from another bake of this one");
  }
  std::vector<SharedBrain> brains;
  brains.reserve(set.brains.size());
  for (const auto& [name, brain] : set.brains) {
    brains.push_back(brain);
  }
  if (status = status ? set.simulation.load(snapshot.simulation, brains) : status; !status) {
    return status;
  }
  set.random = snapshot.random;
  set.now = snapshot.now;
  set.script_done = snapshot.script_done;
  set.figures = std::move(snapshot.figures);
  for (const DoorId door : set.level->doors.ids()) {
    set_door(set, door, snapshot.doors[number(door)].status);
  }
  set.doors = std::move(snapshot.doors);
  for (const Command& command : set.simulation.commands()) {
    if (command.as<Cancel>() != nullptr && set.if_ours(command.actor) != ActorId::none) {
      take_back(set, set.figure(command.actor), command.token);
    }
  }
  set.log.clear();
  set.menace.clear();
  set.last_heard.clear();
  return {};
}

}  // namespace hackles::stage
