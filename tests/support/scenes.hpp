#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <hackles/json/text.hpp>
#include <hackles/stage/stage.hpp>

#include "support/plans.hpp"

namespace hackles::testing {

/// A baked level for a floor plan; see `stage::FloorPlan`.
inline stage::Scenery scenery_of(std::vector<Rows> storeys, Markers markers = {}) {
  stage::Building building = building_of(std::move(storeys));
  markers.doors.insert(markers.doors.end(), building.doors.begin(), building.doors.end());
  return must(stage::bake({.mesh = std::move(building.mesh), .markers = std::move(markers)}));
}

/// An empty room whose floor runs from 1 to `width + 1` along x, and likewise along z.
inline Rows hall(std::size_t width, std::size_t depth) {
  Rows rows(depth + 2, '#' + std::string(width, '.') + '#');
  rows.front() = rows.back() = std::string(width + 2, '#');
  return rows;
}

/// `members` are those of a scenario, but for its level.
inline stage::Production production_of(const stage::Scenery& scenery, std::string_view members) {
  return {scenery,
          must(json::read<stage::Scenario>(concat(R"({"level": "", )", members, '}'), "s.json"))};
}

inline stage::Stage stage_of(const stage::Scenery& scenery, std::string_view members) {
  return must(stage::Stage::create(production_of(scenery, members)));
}

/// The events of one kind so far, for one actor or for all.
inline std::vector<Event> events_of(const stage::Stage& stage, EventKind kind,
                                    ActorId actor = ActorId::none) {
  std::vector<Event> events;
  for (const auto& [event, name, repeats, way] : stage.log()) {
    if (event.kind == kind && (actor == ActorId::none || event.actor == actor)) {
      events.push_back(event);
    }
  }
  return events;
}

/// The states that an actor has been in, in order.
inline std::vector<std::string> states_of(const stage::Stage& stage, ActorId actor = ActorId{0}) {
  std::vector<std::string> states;
  for (const auto& [event, name, repeats, way] : stage.log()) {
    if (event.kind == EventKind::state && event.actor == actor) {
      states.push_back(name);
    }
  }
  return states;
}

/// A world in which nothing blocks sight, or in which every ray gets another fixed answer.
struct OpenWorld final : World {
  void trace(std::span<const Ray> /*rays*/, std::span<float> clear) override {
    std::ranges::fill(clear, answer);
  }

  float answer = 1.0F;
};

}  // namespace hackles::testing
