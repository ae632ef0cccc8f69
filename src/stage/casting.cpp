#include <algorithm>
#include <utility>

#include <hackles/brains/brains.hpp>

#include "stage/set.hpp"

namespace hackles::stage {

Result<ActorOptions> options_for(Set& set, const Role& role) {
  if (!role.brain.empty() && !set.brains.contains(role.brain)) {
    const Result<std::string_view> text = brains::stock_text(role.brain);
    const Result<SharedBrain> brain =
        text ? brains::load({role.brain, std::string(*text)}) : text.error();
    if (!brain) {
      return brain.error();
    }
    set.brains[role.brain] = *brain;
  }
  if (role.name.empty()) {
    return fail("the name is empty");
  }
  if (role.roams && !role.brain.empty()) {
    return fail("only an actor without a brain roams");
  }
  if (role.style != PlayStyle::none && !role.roams) {
    return fail(R"(only an actor who "roams" has a style)");
  }
  return ActorOptions{.brain = role.brain.empty() ? nullptr : set.brains[role.brain],
                      .faction = role.faction,
                      .zones = role.zones,
                      .height = role.thing ? 0.5F : std::min(1.8F, set.level->surface.body.height),
                      .thing = role.thing,
                      .route = role.route};
}

Status add_figure(Set& set, const Role& role) {
  const Result<ActorOptions> options = options_for(set, role);
  if (!options) {
    return options.error();
  }
  Figure figure{.role = role,
                .options = *options,
                .pose = {.facing = role.facing,
                         .stance = role.stance,
                         .held = role.held,
                         .flashlight = role.flashlight},
                .health = role.health.value_or(Figure::full_health)};
  teleport(set, figure, role.at ? *role.at : quiet_spot(set));
  const ActorId id{set.figures.size()};
  Status status = check_spot(set, role, figure.pose.feet);
  status = status ? set.simulation.add(id, figure.options) : status;
  status = status ? set.simulation.set_pose(id, figure.pose) : status;
  status = status ? set.simulation.set_detail(id, role.detail) : status;
  status = status ? set.simulation.check_beat(id) : status;
  set.figures.push_back(std::move(figure));
  return status;
}

}  // namespace hackles::stage
