#include "sandbox/cones.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace hackles::sandbox {
namespace {

std::uint64_t stir(std::uint64_t hash, std::initializer_list<float> values) {
  for (const float value : values) {
    hash = (hash ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001B3U;
  }
  return hash;
}

}  // namespace

void Cones::update(std::span<const RecordedActor* const> actors, ActorId selected,
                   std::span<const DoorState> doors, World& world) {
  struct Due {
    std::uint64_t since;
    const RecordedActor* actor;
    std::span<const Cone> cones;
    std::uint64_t cause;
  };
  std::uint64_t of_doors = 1;
  for (const DoorState door : doors) {
    of_doors = of_doors * 31 + number(door);
  }
  std::vector<Due> due;
  for (const RecordedActor* actor : actors) {
    const bool shows_all = actors.size() <= crowd || actor->id == selected || actor->cones.empty();
    const auto cones = std::span(actor->cones).first(shows_all ? actor->cones.size() : 1);
    const Vec3 eye = actor->pose.eye(actor->height);
    const Vec3 facing = actor->pose.facing;
    std::uint64_t cause = stir(of_doors, {eye.x, eye.y, eye.z, facing.x, facing.y, facing.z});
    for (const Cone& cone : cones) {
      cause = stir(cause, {cone.range, cone.horizontal_angle, cone.yaw, cone.pitch});
    }
    if (const View& view = views_[actor->id]; view.cause != cause) {
      due.push_back({actor->id == selected ? 0 : view.frame + 1, actor, cones, cause});
    }
  }
  std::ranges::sort(due, {},
                    [](const Due& each) { return std::tuple(each.since, each.actor->id); });
  ++frame_;
  std::size_t renewed = 0;
  for (auto next = due.begin(); next != due.end() && renewed < renewed_a_frame; ++next) {
    const Pose& pose = next->actor->pose;
    View& view = views_[next->actor->id];
    view.cause = next->cause;
    view.frame = frame_;
    view.fans.clear();
    for (const Cone& cone : next->cones) {
      draw_cone(view.fans, world, pose.eye(next->actor->height), pose.facing, cone, {Layer::cones});
    }
    renewed += next->cones.size();
  }
}

}  // namespace hackles::sandbox
