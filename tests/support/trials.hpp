#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <hackles/json/text.hpp>
#include <hackles/world/level_file.hpp>

#include "support/stored.hpp"

/// Each trial hands bytes to one of our readers, and uses whatever it accepts. It says whether they
/// were accepted. The fuzzers run these, and so do the tests.
namespace hackles::testing {

struct NoSink final : DrawSink {
  void line(std::span<const Vec3> /*points*/, Style /*style*/) override {}
  void fill(std::span<const Vec3> /*corners*/, Style /*style*/) override {}
  void dot(Vec3 /*at*/, Style /*style*/) override {}
  void label(Vec3 /*at*/, std::string_view /*text*/, Style /*style*/) override {}
};

inline void play_and_question(stage::Stage& stage) {
  stage.run(0.6, 10);
  Simulation& ai = stage.simulation();
  NoSink sink;
  ai.draw(sink, stage.world());
  for (std::size_t i = 0; i < std::min<std::size_t>(stage.figures().size(), 8); ++i) {
    static_cast<void>(ai.print(ActorId{i}) + explain(ai.reason_of(ActorId{i})));
  }
  static_cast<void>(ai.remove(ActorId{0}) && ai.save());
}

/// A simulation's save, a stage's or a habit file, all of the stored arena.
inline bool try_save(std::span<const std::byte> file) {
  static const Bytes start = stored_bytes("v1.hstage");
  static stage::Stage stage = must(stage::Stage::create(stored_arena()));
  static bool is_at_start = false;
  is_at_start = is_at_start || stage.load(start);
  Simulation& ai = stage.simulation();
  const Bytes bytes = resealed(file);
  if (!ai.load(bytes) && !stage.load(bytes) && !ai.load_habits(must(stage.find("it")), bytes)) {
    return false;
  }
  is_at_start = false;
  ai.tick(0.1, stage.world());  // With the poses of the save, before the stage sets its own.
  play_and_question(stage);
  return true;
}

inline bool try_scenery(const stage::Scenery& scenery) {
  const stage::Scenario scenario{
      .actors = {{.name = "a", .brain = "guard"},
                 {.name = "b", .brain = "fearful"},
                 {.name = "c", .brain = "zombie"},
                 {.name = "d", .brain = "hunter"},
                 {.name = "e", .roams = true}},
      .script = {{.actor = "a", .alert_to = "e"}, {.actor = "e", .noise = "gunshot"}}};
  Result<stage::Stage> stage = stage::Stage::create(with_stock_brains({scenery, scenario}));
  if (stage) {
    play_and_question(*stage);
  }
  return static_cast<bool>(stage);
}

inline bool try_level(std::span<const std::byte> file) {
  Result<LevelFile> read = read_level(resealed(file));
  return read && try_scenery({std::make_shared<const Level>(std::move(read->level)),
                              std::move(read->mesh).value_or(TriangleMesh{})});
}

/// A level description. Only a small one is baked: a large one may fairly take minutes.
inline bool try_plan(std::string_view text) {
  static const Scratch scratch;
  const Result<Value> document = json::parse(text, "plan");
  if (!document || document->find("mesh") != nullptr) {
    return false;  // A mesh is another file, for a reader that is not ours.
  }
  Result<stage::LevelSource> source = stage::read_level_source(scratch.write("a.level.json", text));
  const auto is_close = [](Vec3 corner) { return glm::length(corner) < 30.0F; };
  if (!source || !std::ranges::all_of(source->mesh.vertices, is_close)) {
    return false;
  }
  const Result<stage::Scenery> scenery = stage::bake(*std::move(source));
  return scenery && try_scenery(*scenery);
}

/// A brain file. In the middle of the stored fight, it takes the place of each stock brain.
inline bool try_brain(std::string_view text) {
  const Result<SharedBrain> brain = brains::load({"brain.json", std::string(text)});
  if (!brain) {
    return false;
  }
  static const Bytes start = stored_bytes("v1.hstage");
  stage::Stage stage = must(stage::Stage::create(stored_arena()));
  if (!stage.load(start)) {
    return false;
  }
  for (const SharedBrain& old : stock_brains()) {
    stage.simulation().reload(old, *brain);
  }
  play_and_question(stage);
  return true;
}

}  // namespace hackles::testing
