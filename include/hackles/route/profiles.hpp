#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

#include <hackles/route/metric.hpp>
#include <hackles/route/route_map.hpp>

namespace hackles::detail {

/// The states of the doors, and a metric for each movement profile that has been asked for.
class Profiles {
 public:
  /// With more profiles than this in use, they take turns in the last metric.
  static constexpr std::size_t most_metrics = 16;

  Profiles(const RouteMap& map, std::pmr::memory_resource* memory)
      : map_(&map), thresholds_(memory), profiles_(memory) {
    for (std::uint32_t tract = 0; tract < map.gates.polygons; ++tract) {
      if (const DoorId door = map.gates.tracts[tract].door; door != DoorId::none) {
        thresholds_.push_back({door, tract});
      }
    }
    std::ranges::sort(thresholds_, {},
                      [](const Threshold& at) { return std::pair{at.door, at.tract}; });
  }

  void set_door(DoorId door, DoorState state) {
    for (Threshold& threshold : std::ranges::equal_range(thresholds_, door, {}, &Threshold::door)) {
      threshold.state = state;
      for (Profile& profile : profiles_) {
        apply(threshold, profile);
      }
    }
  }

  DoorState door_state(DoorId door) const {
    const auto found = std::ranges::lower_bound(thresholds_, door, {}, &Threshold::door);
    return found != thresholds_.end() && found->door == door ? found->state : DoorState::open;
  }

  /// Up to date, and valid until the next call.
  const Metric& metric_for(Abilities can) {
    const auto telling = static_cast<Abilities>(number(can) & number(map_->gates.asked));
    const auto found = std::ranges::find(profiles_, telling, &Profile::can);
    Metric& metric = found == profiles_.end() ? add(telling) : found->metric;
    metric.refresh();
    return metric;
  }

 private:
  struct Threshold {
    DoorId door = DoorId::none;
    std::uint32_t tract = 0;
    DoorState state = DoorState::open;
  };

  struct Profile {
    Abilities can;
    Metric metric;
  };

  void apply(const Threshold& threshold, Profile& profile) const {
    const bool open = can_pass(threshold.state, profile.can) &&
                      allows(profile.can, map_->gates.tracts[threshold.tract].needs);
    profile.metric.set_blocked(threshold.tract, !open);
  }

  Metric& add(Abilities can) {
    if (profiles_.size() < most_metrics) {
      profiles_.push_back(
          {can, {map_->gates, map_->hierarchy, profiles_.get_allocator().resource()}});
    }
    Profile& profile = profiles_.back();
    profile.can = can;
    for (std::uint32_t tract = 0; tract < map_->gates.tracts.size(); ++tract) {
      profile.metric.set_blocked(tract, !allows(can, map_->gates.tracts[tract].needs));
    }
    for (const Threshold& threshold : thresholds_) {
      apply(threshold, profile);
    }
    return profile.metric;
  }

  const RouteMap* map_;
  std::pmr::vector<Threshold> thresholds_;  ///< By door.
  std::pmr::vector<Profile> profiles_;
};

}  // namespace hackles::detail
