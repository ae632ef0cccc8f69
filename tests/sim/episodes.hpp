#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "support/game.hpp"
#include "support/scenes.hpp"

namespace hackles::testing {

/// A scenario in which something delicate happens.
struct Episode {
  std::string name{};
  stage::Production (*production)() = nullptr;
  bool (*is_under_way)(const stage::Stage&) = nullptr;

  friend void PrintTo(const Episode& episode, std::ostream* out) {  // NOLINT(*-identifier-naming)
    *out << episode.name;
  }
};

inline stage::Production in_arena(std::string_view members) {
  return with_stock_brains(production_of(arena().scenery, members));
}

inline bool first_is(const stage::Stage& stage, std::string_view state) {
  return stage.simulation().state_of(ActorId{0}) == state;
}

inline const Episode bound_episode{
    "Bound",
    [] {
      return with_stock_brains(must(
          stage::open_production(source_folder / "examples/scenarios/bounding.scenario.json")));
    },
    [](const stage::Stage& stage) {
      return std::ranges::any_of(std::array{0U, 1U, 2U, 3U}, [&stage](unsigned id) {
        return stage.simulation().orders_of(ActorId{id}).value_or(Orders{}).duty == Duty::bound;
      });
    }};

inline const Episode search_episode{
    "Search",
    [] {
      return in_arena(R"("actors": [
      {"name": "a", "brain": "guard", "at": [5, 0, 3]}, {"name": "b", "brain": "guard", "at": [5, 0, 2]},
      {"name": "he", "at": [8, 0, 4]}], "script": [{"time": 2, "actor": "he", "hidden": true},
      {"time": 2, "actor": "he", "teleport": [20.5, 0, 5.5]}])");
    },
    [](const stage::Stage& stage) { return first_is(stage, "hunting"); }};

inline const Episode grab_episode{
    "Grab",
    [] {
      stage::Production production = in_arena(R"("actors": [
        {"name": "z", "brain": "zombie", "at": [4.5, 0, 3]},
        {"name": "he", "at": [8, 0, 3], "held": "ranged", "health": 1000}])");
      production.brains["zombie"] = patched("zombie", R"("lunge_chance": {"ranged": 1})");
      return production;
    },
    [](const stage::Stage& stage) { return first_is(stage, "grab"); }};

inline const Episode errand_episode{
    "Errand",
    [] {
      return in_arena(R"("actors": [{"name": "a", "brain": "guard", "at": [11, 0, 3]},
        {"name": "b", "brain": "guard", "at": [2, 0, 7]}], "script": [{"time": 0.5, "actor": "a",
        "order": {"go_to": [15, 0, 3], "look_at": [15, 1, 1], "act": "salute", "then_resume": true}}])");
    },
    [](const stage::Stage& stage) { return first_is(stage, "scripted"); }};

/// Half way along, the creature is handed back to its brain, whose first move has to wait.
inline const Episode vent_episode{
    "Vent",
    [] {
      return in_arena(R"("actors": [{"name": "it", "brain": "hunter", "at": [2, 0, 1.6]},
        {"name": "he", "at": [15, 0, 4]}], "script": [
        {"time": 0, "door": "door_0_3_13", "state": "locked"},
        {"time": 0, "actor": "it", "order": {"go_to": [20.5, 0, 2], "speed": 4}},
        {"time": 2, "actor": "it", "resume": true}, {"time": 2.5, "noise": "gunshot", "actor": "he"}])");
    },
    [](const stage::Stage& stage) {
      const stage::Course& course = stage.figures()[0].course;
      return course.is_under_way() && course.next > 0 &&
             course.waypoints[course.next - 1].link != LinkId::none;
    }};

inline const Episode following_episode{
    "Following",
    [] {
      return in_arena(R"("actors": [{"name": "a", "brain": "fearful", "at": [2, 0, 6]},
        {"name": "b", "brain": "guard", "at": [8, 0, 3]}],
        "script": [{"time": 0, "actor": "a", "set": "fear", "to": 67}])");
    },
    [](const stage::Stage& stage) { return first_is(stage, "following"); }};

inline const Episode melee_episode{"Melee", [] { return arena(); },
                                   [](const stage::Stage& stage) {
                                     return first_is(stage, "fighting") &&
                                            stage.simulation().now() < 15.0;
                                   }};

inline const std::vector<Episode> episodes{bound_episode,  search_episode, grab_episode,
                                           errand_episode, vent_episode,   following_episode,
                                           melee_episode};

/// A stage on the episode's first step, or a minute in if that never comes.
inline stage::Stage stage_at(const Episode& episode, const stage::Production& production) {
  stage::Stage stage = must(stage::Stage::create(production));
  while (!episode.is_under_way(stage) && stage.simulation().now() < 60.0) {
    stage.frame(frame_time);
  }
  return stage;
}

inline std::vector<SharedBrain> brains_of(const stage::Production& production) {
  std::vector<SharedBrain> all;
  all.reserve(production.brains.size());
  for (const auto& [name, brain] : production.brains) {
    all.push_back(brain);
  }
  return all;
}

}  // namespace hackles::testing
