// A program of its own, so that the thread sanitizer has little to build.

#include <vector>

#include <gmock/gmock.h>

#include <hackles/brains/thinker.hpp>
#include <hackles/stage/thread_pool.hpp>

#include "support/game.hpp"

namespace hackles::testing {
namespace {

/// Runs the pieces here, the last first.
struct Backwards final : Workers {
  std::size_t count() const override { return 5; }

  void run(std::size_t pieces, Task& task) override {
    most_pieces = std::max(most_pieces, pieces);
    while (pieces > 0) {
      task.run(--pieces);
    }
  }

  std::size_t most_pieces = 0;
};

using Story = std::vector<std::uint64_t>;

/// `tell(Workers*)` must give the same story whoever does the work.
void expect_one_story(auto tell) {
  const Story expected = tell(nullptr);
  Backwards backwards;
  EXPECT_EQ(tell(&backwards), expected) << "backwards";
  EXPECT_GT(backwards.most_pieces, 1U);
  for (const std::size_t threads : {1U, 2U, 3U, 8U}) {
    stage::ThreadPool pool(threads);
    EXPECT_EQ(tell(&pool), expected) << threads << " threads";
  }
}

/// Each step's commands and events, and now and then the hash.
void play(Game& game, int frames, Story& story) {
  for (int frame = 1; frame <= frames; ++frame) {
    game.frame();
    story.push_back(digest_of(game.ai));
    if (frame % 30 == 0) {
      story.push_back(game.ai.hash());
    }
  }
}

Story story_of_a_crowd(Workers* workers, bool own_routes) {
  Game game(station(), {.workers = workers});
  game.has_own_routes = own_routes;
  game.add_crowd(260);  // Enough for eight lanes.
  Random random(3);
  for (const auto& [id, body] : game.bodies) {
    game.ai.set_detail(id, static_cast<Detail>(number(id) % 7 % 3));
    if (random.chance(0.2F)) {
      game.ai.knock_out(id, random.between(0, 5));
    }
  }
  Story story;
  play(game, 90, story);
  // The enemies vanish, and so the hunts begin.
  for (auto& [id, body] : game.bodies) {
    if (!game.ai.get<bool>(id, "alerted")) {
      game.ai.suspend(id);
      body = {{.feet = {500, 0, 500}}};
    }
  }
  play(game, 270, story);
  EXPECT_EQ(game.routes_asked > 0, own_routes);
  return story;
}

TEST(Threads, ChangeNoCommandEventOrHash) {
  expect_one_story([](Workers* workers) { return story_of_a_crowd(workers, false); });
}

TEST(Threads, ChangeNothingWithTheHostsOwnRoutes) {
  expect_one_story([](Workers* workers) { return story_of_a_crowd(workers, true); });
}

TEST(Threads, LeavesMayRemoveAndReloadAtOnce) {
  constexpr std::uint64_t count = 256;
  const std::array heirs{patched("guard", R"("tree": {"state": "odd", "wait": 100})"),
                         patched("guard", R"("tree": {"state": "even", "wait": 100})")};
  expect_one_story([&heirs](Workers* workers) {
    Game game(arena().scenery, {.workers = workers});
    SharedBrain brain;
    const auto extend = [&](brains::Words& words) {
      words.action("meddle", [&](brains::Thinker& thinker, Turn /*turn*/) {
        const std::uint64_t id = number(thinker.agent.id);
        EXPECT_TRUE(game.ai.remove(ActorId{id / 2 * 2}));
        // The first lane and the others ask for different brains.
        EXPECT_TRUE(game.ai.reload(brain, heirs[id < 20 ? 0 : 1]));
        EXPECT_FALSE(game.ai.save());
        return Outcome::running;
      });
    };
    brain = must(brains::load({"meddler", R"({"extends": "guard", "tree": {"do": "meddle"}})"},
                              {.extend = extend}));
    for (std::uint64_t id = 0; id < count; ++id) {
      game.add(ActorId{id}, brain, {3, 0, 4});
    }
    Story story;
    play(game, 30, story);
    std::vector<ActorView> left;
    game.ai.view_actors(left);
    EXPECT_EQ(left.size(), count / 2);
    EXPECT_THAT(left.at(0).state, ::testing::AnyOf("odd", "even"));
    return story;
  });
}

TEST(Threads, TheStageEndsOnTheSameHash) {
  stage::Production production = with_stock_brains({station()});
  for (std::size_t i = 0; i < 70; ++i) {
    const std::string_view brain = i < 4 ? brains::stock_names()[i] : "guard";
    production.scenario.actors.push_back(
        {.name = concat(i), .brain = std::string(i < 64 ? brain : ""), .roams = i >= 64});
  }
  expect_one_story([&production](Workers* workers) {
    stage::Stage stage = must(stage::Stage::create(production, {.workers = workers}));
    stage.run(10);
    return Story{stage.hash()};
  });
}

TEST(ThreadPool, RunsEachPieceOnceWhateverTheirNumber) {
  stage::ThreadPool pool(3);
  for (std::size_t pieces = 0; pieces < 40; ++pieces) {
    std::vector<int> runs(pieces);
    parallel_for(&pool, pieces, [&runs](std::size_t piece) { ++runs[piece]; });
    EXPECT_EQ(runs, std::vector(pieces, 1));
  }
}

}  // namespace
}  // namespace hackles::testing
