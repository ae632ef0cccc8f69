#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <hackles/stage/replay.hpp>

#include "support/scenes.hpp"

namespace hackles::testing {

inline const stage::Scenery& two_rooms() {
  static const stage::Scenery scenery = scenery_of({{"##########################",  //
                                                     "#..............#.........#",  //
                                                     "#..............D.........#",  //
                                                     "#..............D....oo...#",  //
                                                     "#...oo.........#.........#",  //
                                                     "#.........oo...#.........#",  //
                                                     "#..............#..OO.....#",  //
                                                     "#........................#",  //
                                                     "#........................#",  //
                                                     "##########################"}});
  return scenery;
}

/// A scenario in `two_rooms`, recorded as it runs.
struct Take {
  explicit Take(const stage::Production& production)
      : stage(must(stage::Stage::create(production))),
        recorder(must(recorder_for(stage, {.mesh = &two_rooms().collision}))) {
    keep(recorder.take());
  }
  explicit Take(std::string_view members) : Take(production_of(two_rooms(), members)) {}

  void run(Seconds seconds) {
    for (auto frames = std::lround(seconds * 30.0); frames > 0; --frames) {
      stage.frame(1.0 / 30.0);
      recorder.capture(stage.simulation());
      keep(recorder.take());
    }
  }

  Recording finish() {
    keep(recorder.finish());
    return must(Recording::read(bytes));
  }

  void keep(std::span<const std::byte> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
  }

  stage::Stage stage;
  Recorder recorder;
  std::vector<std::byte> bytes;
};

}  // namespace hackles::testing
