#pragma once

#include <string>
#include <string_view>

#include <hackles/brains/brains.hpp>

#include "support/levels.hpp"
#include "support/scenes.hpp"

namespace hackles::testing {

inline stage::Production example(std::string_view name) {
  return must(stage::open_production(source_folder /
                                     concat("examples/scenarios/", name, ".scenario.json")));
}

/// The level of the patrol, hunt and fear examples.
inline const stage::Scenery& depot() {
  static const stage::Scenery scenery = example("patrol").scenery;
  return scenery;
}

/// A stage on which the brain "tuned" is the stock guard with `changes`.
inline stage::Stage tuned_stage(const stage::Scenery& scenery, std::string_view changes,
                                std::string_view members) {
  stage::Production production = production_of(scenery, members);
  production.brains["tuned"] =
      must(brains::load({"tuned.json", concat(R"({"extends": "guard", )", changes, '}')}));
  return must(stage::Stage::create(production));
}

/// Runs frames until `is_done`, and says whether that came in time.
bool run_until(stage::Stage& stage, Seconds seconds, auto is_done) {
  for (const Seconds end = stage.simulation().now() + seconds; stage.simulation().now() < end;) {
    stage.frame(1.0 / 30);
    if (is_done()) {
      return true;
    }
  }
  return false;
}

/// Calls `check` after each frame.
void run_checking(stage::Stage& stage, Seconds seconds, auto check) {
  run_until(stage, seconds, [&check] {
    check();
    return false;
  });
}

inline Vec3 feet_of(const stage::Stage& stage, ActorId id) {
  return stage.figures()[number(id)].pose.feet;
}

}  // namespace hackles::testing
