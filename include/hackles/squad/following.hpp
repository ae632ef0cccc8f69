#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include <hackles/world/routes.hpp>

namespace hackles {

struct Ally {
  Vec3 at{0.0F};
  ActorId id = ActorId::none;
};

/// Whether following `leader` would bring `follower` round to following himself. `leader_of(id)`
/// gives whom someone follows, or `none`.
bool would_circle(ActorId follower, ActorId leader, auto&& leader_of) {
  constexpr int longest_file = 256;
  for (int i = 0; i < longest_file && leader != follower && leader != ActorId::none; ++i) {
    leader = leader_of(leader);
  }
  return leader != ActorId::none;
}

/// The ally who is nearest on foot, within `range`, and whom he can follow without a circle; or
/// `none`. It reorders `allies`.
ActorId choose_leader(const Ally& follower, std::span<Ally> allies, float range, Abilities can,
                      Routes& routes, auto&& leader_of) {
  constexpr std::size_t shortlist = 8;
  std::ranges::sort(allies, {}, [&follower](const Ally& each) {
    return std::pair(glm::distance(each.at, follower.at), each.id);
  });
  std::array<Vec3, shortlist> points{};
  std::array<ActorId, shortlist> ids{};
  std::size_t count = 0;
  for (const Ally& ally : allies) {
    if (count < shortlist && !would_circle(follower.id, ally.id, leader_of)) {
      points[count] = ally.at;
      ids[count++] = ally.id;
    }
  }
  std::array<float, shortlist> walks{};
  walks.fill(infinity);
  routes.find_distances(follower.at, {points.data(), count}, can, {walks.data(), count});
  const auto best = static_cast<std::size_t>(std::ranges::min_element(walks) - walks.begin());
  return best < count && walks[best] <= range ? ids[best] : ActorId::none;
}

}  // namespace hackles
