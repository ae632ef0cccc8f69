#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/brains/brains.hpp>

#include "support/scenes.hpp"

namespace hackles::testing {

inline constexpr ActorId creature{0};
inline constexpr ActorId player{1};
inline constexpr Vec3 far_away{500, 0, 500};

/// Two halls with two doorways between them, a table in each, a locker at (1.5, 0, 1.5), and a
/// vent.
inline stage::Scenery two_halls_with(const Passage& vent) {
  return scenery_of(
      {{"#######################################", "#..................#..................#",
        "#.....................................#", "#.....................................#",
        "#..................#..................#", "#..................#..................#",
        "#.......oo.........#.........oo.......#", "#..................#..................#",
        "#..................#..................#", "#..................#..................#",
        "#..................#..................#", "#..................#..................#",
        "#.....................................#", "#.....................................#",
        "#######################################"}},
      {.vents = {vent}, .points = {{"locker", {1.5F, 0, 1.5F}, PointKind::hiding}}});
}

/// The vent runs from end to end.
inline const stage::Scenery& two_halls() {
  static const stage::Scenery scenery = two_halls_with({"duct", {1.5F, 0, 8.5F}, {37.5F, 0, 8.5F}});
  return scenery;
}

/// The hunter, facing +x and by default without its director, and a player called "he".
struct Lair {
  /// `members` are those of its brain file, and `script` the lines of a scenario's.
  Lair(const stage::Scenery& scenery, Vec3 its_start, Vec3 his_start, std::string_view members = "",
       bool holds = false, std::string_view script = "")
      : brain(must(brains::load(
            {"it",
             concat(R"({"extends": "hunter")", members.empty() ? "" : ", ", members,
                    !members.contains("director") ? R"(, "director": {"on": false}})" : "}")}))),
        stage(must(stage::Stage::create(
            {scenery,
             {.actors = {{.name = "it", .brain = "it", .at = its_start, .hold = holds},
                         {.name = "he", .at = his_start}},
              .script =
                  production_of(scenery, concat(R"("script": [)", script, ']')).scenario.script},
             {{"it", brain}}}))) {}

  Simulation& ai() { return stage.simulation(); }
  Vec3 feet() const { return stage.figures()[0].pose.feet; }
  std::vector<std::string> states() const { return states_of(stage); }

  float nearest_approach(Vec3 point) const {
    float least = infinity;
    for (const Vec3 step : stage.figures()[0].trails.back()) {
      least = std::min(least, glm::distance(step, point));
    }
    return least;
  }

  /// Runs until `holds()`, and gives the time; or gives infinity after `limit`.
  Seconds run_until(Seconds limit, auto holds) {
    while (!holds()) {
      if (ai().now() >= limit) {
        return std::numeric_limits<Seconds>::infinity();
      }
      stage.frame(1.0 / 30);
    }
    return ai().now();
  }

  bool does(std::string_view act) const { return stage.figures()[0].animation.name == act; }
  bool is_in_vent() const { return stage.figures()[0].pose.hidden; }
  bool has_killed() const { return stage.figures()[1].dead; }

  SharedBrain brain;
  stage::Stage stage;
};

}  // namespace hackles::testing
