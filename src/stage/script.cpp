#include <algorithm>
#include <utility>
#include <vector>

#include <hackles/sim/brain.hpp>
#include <hackles/sim/stalk.hpp>

#include "stage/set.hpp"

namespace hackles::stage {
namespace {

/// Sets `id` to the index of the row called `name`, unless that is empty.
template <class Id>
Status look_up(Id& id, const auto& rows, auto name_of_row, std::string_view sort,
               std::string_view name) {
  std::vector<std::string_view> known;
  for (const auto& row : rows) {
    if (name_of_row(row) == name && !name.empty()) {
      id = static_cast<Id>(known.size());
      return {};
    }
    known.emplace_back(name_of_row(row));
  }
  return name.empty() ? Status{}
                      : fail("unknown ", sort, ' ', in_quotes(name), suggest(name, known));
}

Status look_up_figure(ActorId& id, const Set& set, std::string_view name) {
  return look_up(
      id, set.figures, [](const Figure& each) -> auto& { return each.role.name; }, "actor", name);
}

Status check_noise(const Direction& direction) {
  if (direction.noise.empty()) {
    return direction.at ? fail(R"("at" is for a "noise"; to move an actor, use "teleport")")
                        : Status{};
  }
  if (!direction.at && direction.actor.empty()) {
    return fail(R"(a noise needs "at" or "actor")");
  }
  std::size_t kind = 0;
  return look_up(
      kind, stock_noises, [](const NoiseKind& each) { return each.name; }, "noise",
      direction.noise);
}

/// Sets the slot that the direction names, whatever its type; or only checks that it could.
Status set_slot(Simulation* simulation, const Figure& figure, ActorId id,
                const Direction& direction) {
  const Schema& schema = figure.options.brain->schema();
  std::vector<std::string_view> known;
  for (const Schema::Entry& entry : schema.entries()) {
    if (entry.type == SlotType::real || entry.type == SlotType::flag ||
        entry.type == SlotType::lock) {
      known.emplace_back(entry.name);
    }
  }
  if (!std::ranges::contains(known, direction.set)) {
    return fail("unknown number, flag or lock ", in_quotes(direction.set),
                suggest(direction.set, known));
  }
  if (simulation == nullptr) {
    return {};
  }
  const bool is_on = direction.to != 0.0;
  switch (schema.entry(direction.set)->type) {
    case SlotType::flag:
      return simulation->set(id, direction.set, is_on);
    case SlotType::lock:
      return simulation->set(id, direction.set, is_on ? Lock::open : Lock::closed);
    default:
      return simulation->set(id, direction.set, static_cast<float>(direction.to));
  }
}

void direct_brain(Set& set, const Cue& cue) {
  const Direction& direction = cue.direction;
  Simulation& simulation = set.simulation;
  if (direction.suspend) {
    simulation.suspend(cue.actor);
  }
  if (direction.order) {
    simulation.order(cue.actor, *direction.order);
  }
  if (direction.resume) {
    simulation.resume(cue.actor);
  }
  if (cue.enemy != ActorId::none) {
    simulation.tell(cue.actor, cue.enemy, set.figure(cue.enemy).pose.feet, Source::called);
  }
  if (!direction.set.empty() && set.figure(cue.actor).options.brain) {
    set_slot(&simulation, set.figure(cue.actor), cue.actor, direction);
  }
}

Status check_deed(const Set& set, const Cue& cue) {
  const Direction& direction = cue.direction;
  if (!direction.concerns_an_actor()) {
    const bool is_idle =
        direction.door.empty() && direction.light.empty() && direction.noise.empty();
    return is_idle ? fail("this line does nothing") : Status{};
  }
  if (cue.actor == ActorId::none) {
    return fail(R"("actor" is missing)");
  }
  const Role& role = set.figures[number(cue.actor)].role;
  if (direction.walk_to && !role.brain.empty()) {
    return fail(R"(only an actor without a brain can "walk_to")");
  }
  for (const Figure& figure : direction.deed.empty() ? std::span<const Figure>{} : set.figures) {
    if (const auto* stalking =
            figure.options.brain ? figure.options.brain->faculties().stalking.get() : nullptr) {
      if (Status status = stalking->habits.check_deed(direction.deed); !status) {
        return status;
      }
    }
  }
  if (const SharedBrain& brain = set.figures[number(cue.actor)].options.brain;
      direction.kill && brain && !brain->faculties().is_mortal) {
    return fail(in_quotes(role.name), " cannot be killed");
  }
  if (direction.concerns_a_brain() && role.brain.empty()) {
    return fail(in_quotes(role.name), " has no brain to direct");
  }
  if (!direction.set.empty()) {
    if (Status status = set_slot(nullptr, set.figures[number(cue.actor)], cue.actor, direction);
        !status) {
      return status;
    }
  }
  if (direction.facing && direction_or(*direction.facing, Vec3{0.0F}) == Vec3{0.0F}) {
    return fail("the facing is zero");
  }
  return direction.teleport ? check_spot(set, role, *direction.teleport) : Status{};
}

void direct(Set& set, Figure& figure, const Direction& direction) {
  if (direction.teleport) {
    teleport(set, figure, *direction.teleport);
    set.simulation.report(std::exchange(figure.course, {}).token, Report::failed);
  }
  if (direction.walk_to) {
    walk_to(set, figure, *direction.walk_to, direction.speed);
  }
  Pose& pose = figure.pose;
  pose = {pose.feet,
          direction.facing.value_or(pose.facing),
          direction.stance.value_or(pose.stance),
          direction.held.value_or(pose.held),
          direction.flashlight.value_or(pose.flashlight),
          direction.hidden.value_or(pose.hidden)};
  if (direction.hit) {
    hurt(set, figure, *direction.hit, ActorId::none);
  }
  if (direction.kill) {
    kill(set, figure);
  }
  if (direction.knock_out) {
    set.simulation.knock_out(set.id_of(figure), *direction.knock_out);
  }
  if (!direction.deed.empty()) {
    set.simulation.report_deed(set.id_of(figure), direction.deed);
  }
  if (direction.wake) {
    set.simulation.wake(set.id_of(figure));
  }
}

}  // namespace

Result<ActorId> figure_named(const Set& set, std::string_view name) {
  ActorId id = ActorId::none;
  const Status status = name.empty() ? fail("the name is empty") : look_up_figure(id, set, name);
  return status ? Result<ActorId>(id) : status.error();
}

Status check_spot(const Set& set, const Role& role, Vec3 at) {
  if (role.brain.empty() || set.router.locator().locate(at)) {
    return {};
  }
  return fail(in_quotes(role.name), " would stand at ", at,
              ", off the walkable surface; positions are in metres, with Y up");
}

Result<Cue> make_cue(const Set& set, const Direction& direction) {
  Cue cue{direction};
  const auto door_name = [](const Door& each) -> auto& { return each.name; };
  const auto light_name = [](const Placed<Light>& each) -> auto& { return each.marker.name; };
  Status status = look_up_figure(cue.actor, set, direction.actor);
  status = status ? look_up_figure(cue.enemy, set, direction.alert_to) : status;
  status = status ? look_up(cue.door, set.level->doors, door_name, "door", direction.door) : status;
  status =
      status ? look_up(cue.light, set.level->lights, light_name, "light", direction.light) : status;
  status = status ? check_noise(direction) : status;
  status = status ? check_deed(set, cue) : status;
  return status ? Result<Cue>(cue) : status.error();
}

void perform(Set& set, const Cue& cue) {
  const Direction& direction = cue.direction;
  // A save may have brought other actors than those whom the script was checked for.
  for (const auto& [id, name] :
       {std::pair(cue.actor, &direction.actor), std::pair(cue.enemy, &direction.alert_to)}) {
    if (id != ActorId::none &&
        (set.if_ours(id) == ActorId::none || set.figure(id).role.name != *name)) {
      return;
    }
  }
  if (cue.door != DoorId::none) {
    set_door(set, cue.door, direction.door_state);
    set.doors[number(cue.door)].swings_shut = false;
  }
  if (cue.light != LightId::none) {
    set.simulation.set_light(cue.light, direction.on);
  }
  if (cue.actor != ActorId::none) {
    direct(set, set.figure(cue.actor), direction);
    direct_brain(set, cue);
  }
  if (!direction.noise.empty()) {
    const Vec3 at = direction.at ? *direction.at : set.figure(cue.actor).pose.feet;
    set.simulation.noise({at, direction.noise, cue.actor, direction.loudness});
  }
}

}  // namespace hackles::stage
