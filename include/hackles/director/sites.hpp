#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <tuple>
#include <vector>

#include <hackles/director/hint.hpp>

namespace hackles::detail {

/// Somewhere that a hint can name: an area's centre, or a vent's mouth.
struct HintSite {
  Place place{};
  AreaId area = AreaId::none;
  LinkId vent = LinkId::none;
};

/// Finds the sites nearest to a point, through an implicit k-d tree (Bentley, 1975).
class HintSites {
 public:
  HintSites(const Level& level, std::pmr::memory_resource* memory)
      : sites_(memory), found_(memory) {
    sites_.reserve(level.areas.size());
    for (const AreaId area : level.areas.ids()) {
      sites_.push_back({place_of(level, area), area});
    }
    for (const LinkId id : level.surface.links.ids()) {
      const Link& link = level.surface.links[id];
      if (allows(link.needs, Abilities::vents)) {
        const AreaId entry = level.area_at({link.from, link.from_polygon});
        const AreaId exit = level.area_at({link.to, link.to_polygon});
        sites_.push_back({place_of(level, entry, id), entry, id});
        if (link.two_way && exit != entry) {
          sites_.push_back({place_of(level, exit, id), exit, id});
        }
      }
    }
    arrange(sites_, 0);
  }

  struct Found {
    HintSite site{};
    float distance = 0.0F;

    auto key() const { return std::tuple(distance, site.area, site.vent); }
  };

  /// Up to `count` of the sites that `accept` takes, nearest first. Valid until the next call.
  std::span<const Found> nearest(Vec3 point, std::size_t count, auto accept) {
    found_.clear();
    search(sites_, 0, point, count, accept);
    std::ranges::sort(found_, {}, &Found::key);
    return found_;
  }

  void reserve(std::size_t count) { found_.reserve(count + 1); }

 private:
  static void arrange(std::span<HintSite> sites, int axis) {
    if (sites.size() > 1) {
      const std::size_t half = sites.size() / 2;
      std::ranges::nth_element(sites, sites.subspan(half).begin(), {},
                               [axis](const HintSite& site) { return site.place.at[axis]; });
      arrange(sites.first(half), 2 - axis);
      arrange(sites.subspan(half + 1), 2 - axis);
    }
  }

  void search(std::span<const HintSite> sites, int axis, Vec3 point, std::size_t count,
              auto& accept) {
    if (sites.empty()) {
      return;
    }
    const std::size_t half = sites.size() / 2;
    const Vec3 offset = point - sites[half].place.at;
    const auto low = sites.first(half);
    const auto high = sites.subspan(half + 1);
    search(offset[axis] < 0.0F ? low : high, 2 - axis, point, count, accept);
    if (found_.size() == count && std::abs(offset[axis]) > found_.front().distance) {
      return;
    }
    if (accept(sites[half])) {
      const Vec3 stretch{1.0F, 3.0F, 1.0F};  // Another storey is further away than it looks.
      found_.push_back({sites[half], glm::length(offset * stretch)});
      std::ranges::push_heap(found_, {}, &Found::key);
      if (found_.size() > count) {
        std::ranges::pop_heap(found_, {}, &Found::key);
        found_.pop_back();
      }
    }
    search(offset[axis] < 0.0F ? high : low, 2 - axis, point, count, accept);
  }

  std::pmr::vector<HintSite> sites_;
  std::pmr::vector<Found> found_;  ///< During a search, a heap with the furthest on top.
};

}  // namespace hackles::detail
