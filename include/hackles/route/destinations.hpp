#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hackles/route/route_map.hpp>
#include <hackles/route/search.hpp>

namespace hackles {

/// Points whose travel distances are wanted again and again, by movers with the same abilities. The
/// router does their half of the search at the first use, and again after a door changed for them.
class Destinations {
 public:
  Destinations(std::span<const Vec3> points, Abilities can,
               std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : points_(points.begin(), points.end(), memory),
        can_(can),
        places_(memory),
        found_(memory),
        buckets_(memory) {}

  std::size_t size() const { return points_.size(); }

 private:
  friend class Router;

  /// What it costs to go from a node down to a destination.
  struct Descent {
    std::uint32_t destination = 0;
    float cost = 0.0F;
  };

  /// The buckets of Knopp, Sanders, Schultes, Schulz and Wagner, 2007.
  void prepare(const std::shared_ptr<const detail::RouteMap>& map, const detail::Metric& metric,
               detail::Sweep& backward) {
    if (map_ == map && fingerprint_ == metric.fingerprint()) {
      return;
    }
    map_ = map;
    fingerprint_ = metric.fingerprint();
    places_.clear();
    found_.clear();
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
      const Place place = places_.emplace_back(map->locator.locate(points_[i]).value_or(Place{}));
      if (place.polygon != PolygonId::none && !metric.is_blocked(number(place.polygon))) {
        backward.run(metric, place,
                     [&](std::uint32_t node, float cost) { found_.push_back({node, {i, cost}}); });
      }
    }
    buckets_.fill(map->hierarchy.nodes.size(), [this](auto add) {
      for (const auto& [node, descent] : found_) {
        add(node, descent);
      }
    });
  }

  std::pmr::vector<Vec3> points_;
  Abilities can_;
  std::shared_ptr<const detail::RouteMap> map_;
  std::uint64_t fingerprint_ = 0;
  std::pmr::vector<Place> places_;
  std::pmr::vector<std::pair<std::uint32_t, Descent>> found_;
  detail::Buckets<Descent> buckets_;  ///< Per node.
};

}  // namespace hackles
