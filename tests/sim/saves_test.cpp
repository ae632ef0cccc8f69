#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/squad/cover_map.hpp>

#include "sim/episodes.hpp"
#include "support/errors.hpp"

namespace hackles::testing {
namespace {

using ::testing::HasSubstr;

constexpr ActorId first{0};
constexpr ActorId second{1};
constexpr std::string_view idle_tree = R"("tree": {"state": "resting", "wait": 100})";

/// Saves at each step of the episode, for up to 20 s, and plays on from each save.
void expect_saves_to_go_on(const Episode& episode) {
  constexpr std::size_t afterwards = 600;
  stage::Production production = episode.production();
  stage::Stage original = stage_at(episode, production);
  std::vector<Bytes> saves;
  std::vector<std::uint64_t> hashes;
  std::vector<std::uint64_t> digests;
  for (bool is_on = true; hashes.size() <= saves.size() + afterwards;) {
    is_on = is_on && episode.is_under_way(original) && saves.size() < 600;
    if (is_on) {
      saves.push_back(original.save());
    }
    hashes.push_back(original.hash());
    original.frame(frame_time);
    digests.push_back(digest_of(original.simulation()));
  }
  ASSERT_GT(saves.size(), 30U) << "the episode did not happen";
  ++production.scenario.seed;  // Nothing may be right only because both began alike.
  for (std::size_t from = 0; from < saves.size(); ++from) {
    stage::Stage fresh = must(stage::Stage::create(production));
    ASSERT_EQ(error_of(fresh.load(saves[from])), "(no error)") << "at step " << from;
    ASSERT_EQ(fresh.hash(), hashes[from]) << "at step " << from;
    for (std::size_t at = from; at < from + afterwards; ++at) {
      fresh.frame(frame_time);
      ASSERT_EQ(digest_of(fresh.simulation()), digests[at]) << "from step " << from << " at " << at;
    }
    ASSERT_EQ(fresh.hash(), hashes[from + afterwards]) << "from step " << from;
  }
}

class SavesInAnEpisode : public ::testing::TestWithParam<Episode> {};

TEST_P(SavesInAnEpisode, AtEveryStepGoOnAlikeFor600Steps) { expect_saves_to_go_on(GetParam()); }

INSTANTIATE_TEST_SUITE_P(Each, SavesInAnEpisode, ::testing::ValuesIn(episodes),
                         ::testing::PrintToStringParamName());

void expect_commands_in_force(const Game& before, const Game& after) {
  for (const auto& [id, was] : before.bodies) {
    const Body& is = after.bodies.at(id);
    EXPECT_EQ(is.lasting, was.lasting);
    EXPECT_LT(glm::distance(is.pose.feet, was.pose.feet), 0.5F);
    if (was.lasting.contains(was.look)) {
      EXPECT_LT(glm::distance(is.gaze, was.gaze), 0.001F);
    }
    // The simulation counts a move as over a step before its end.
    if (!was.way.empty() && glm::distance(was.pose.feet, was.way.front()) > 1.0F) {
      ASSERT_EQ(is.move, was.move);
      EXPECT_LT(glm::distance(is.way.front(), was.way.front()), 0.001F);
      EXPECT_NEAR(is.speed, was.speed, 0.001F);
    } else if (was.way.empty()) {
      EXPECT_TRUE(is.way.empty() || glm::distance(was.pose.feet, is.way.front()) < 0.5F);
    }
  }
}

TEST(Saves, ALoadGivesTheCommandsInForceInTheLoadersSpace) {
  Game game(station());
  game.add_crowd(30);
  Game same(station());
  Game other(station(), {.space = Space::unreal()});
  std::set<std::size_t> kinds;
  for (int i = 0; i < 60; ++i) {
    game.run(11);
    for (Game* loader : {&same, &other}) {
      ASSERT_TRUE(loader->load(must(game.ai.save()), stock_brains()));
      EXPECT_TRUE(loader->ai.events().empty());
      expect_commands_in_force(game, *loader);
    }
    for (const Command& command : same.ai.commands()) {
      kinds.insert(command.order.index());
    }
  }
  for (const Command& kind :
       {Command{.order = Move{}}, Command{.order = Look{}}, Command{.order = Act{}},
        Command{.order = Aim{}}, Command{.order = Crouch{}}}) {
    EXPECT_TRUE(kinds.contains(kind.order.index())) << kind.order.index();
  }
}

TEST(Saves, ATuningPatchCarriesOnWithTheNewValues) {
  stage::Production production = search_episode.production();
  stage::Stage original = stage_at(search_episode, production);
  production.brains["guard"] =
      patched("guard", R"("hearing": {"acuity": 0}, "speeds": {"calm": 1})");
  stage::Stage stage = must(stage::Stage::create(production));
  ASSERT_TRUE(stage.load(original.save()));
  for (int i = 0; i < 90; ++i) {
    ASSERT_EQ(stage.hash(), original.hash());
    stage.frame(frame_time);
    original.frame(frame_time);
  }
  for (stage::Stage* each : {&original, &stage}) {
    each->simulation().noise({{8, 1, 3}, "impact"});
    each->frame(frame_time);
    EXPECT_EQ(events_of(*each, EventKind::heard).empty(), each == &stage);
  }
}

TEST(Saves, AChangedTreeRestartsOnlyThatBrainWhichKeepsBeliefsAndUnlocks) {
  stage::Production production = arena();
  stage::Stage original = stage_at(melee_episode, production);
  const ActorId it = must(original.find("it"));
  const ActorId bait = must(original.find("bait"));
  ASSERT_TRUE(original.simulation().set(it, "flank", Lock::open));
  const std::optional<Belief> belief = original.simulation().belief(it, bait);
  ASSERT_TRUE(belief);

  production.brains["hunter"] = patched("hunter", idle_tree);
  stage::Stage stage = must(stage::Stage::create(production));
  ASSERT_EQ(error_of(stage.load(original.save())), "(no error)");
  Simulation& ai = stage.simulation();
  EXPECT_EQ(state_hash(ai.belief(it, bait)), state_hash(belief));
  EXPECT_EQ(must(ai.get<Lock>(it, "flank")), Lock::open);
  EXPECT_FALSE(ai.commands().empty());
  for (const Command& command : ai.commands()) {
    EXPECT_EQ(command.as<Cancel>() != nullptr, command.actor == it);
  }
  stage.frame(frame_time);
  original.frame(frame_time);
  EXPECT_EQ(ai.state_of(it), "resting");
  EXPECT_EQ(digest_of(ai, it), digest_of(original.simulation(), it));
  EXPECT_EQ(ai.print(first), original.simulation().print(first));
}

TEST(Saves, ABrainThatRestartsLetsGoOfAllThatItHeld) {
  stage::Production production = grab_episode.production();
  const stage::Stage grabbing = stage_at(grab_episode, production);
  ASSERT_EQ(grabbing.figures()[1].held_by, first);
  production.brains["zombie"] = patched("zombie", idle_tree);
  stage::Stage stage = must(stage::Stage::create(production));
  ASSERT_TRUE(stage.load(grabbing.save()));
  EXPECT_EQ(stage.figures()[1].held_by, ActorId::none);

  production = bound_episode.production();
  const stage::Stage bounding = stage_at(bound_episode, production);
  production.brains["guard"] = patched("guard", idle_tree);
  stage = must(stage::Stage::create(production));
  ASSERT_TRUE(stage.load(bounding.save()));
  for (const stage::Figure& figure : stage.figures()) {
    EXPECT_FALSE(figure.course.is_under_way() || figure.gaze);
    EXPECT_EQ(figure.pose.stance, Stance::standing);
  }
  for (const CoverId cover : production.scenery.level->cover.ids()) {
    EXPECT_EQ(stage.simulation().cover().claimant(cover), ActorId::none);
  }
}

/// A creature that has learned for good from two fires, and a player who is out of its reach.
void teach_fire(Game& game) {
  game.add(first, stock("hunter"), {3, 0, 4});
  game.add(second, nullptr, {500, 0, 500});
  for (int i = 0; i < 30 && must(game.ai.get<Lock>(first, "hold_off_from_fire")) != Lock::open;
       ++i) {
    game.ai.report_deed(second, "fire");
    game.run(300);
  }
  ASSERT_EQ(must(game.ai.get<Lock>(first, "hold_off_from_fire")), Lock::open);
}

TEST(Saves, PatchedHabitsKeepWhatWasLearnedUnderTheSameName) {
  Game game(arena().scenery);
  teach_fire(game);
  Game later(arena().scenery);
  const std::array patch{patched("hunter", R"("habits": [
    {"name": "new", "trigger": "deed", "deed": "fire", "reward": {"opens": "cut_off"}},
    {"name": "fire", "trigger": "deed", "deed": "fire", "reward": {"opens": "flank"}}])")};
  ASSERT_EQ(error_of(later.take_over(game, patch)), "(no error)");
  EXPECT_EQ(must(later.ai.get<Lock>(first, "flank")), Lock::open);
  EXPECT_EQ(must(later.ai.get<Lock>(first, "hold_off_from_fire")), Lock::open);
  EXPECT_EQ(must(later.ai.get<Lock>(first, "cut_off")), Lock::closed);
}

TEST(Saves, HabitsThatAreSavedApartOutliveACheckpoint) {
  Game game(arena().scenery);
  game.add(first, stock("hunter"), {3, 0, 4});
  const Bytes checkpoint = must(game.ai.save());
  teach_fire(game);
  const Bytes habits = must(game.ai.save_habits(first));
  ASSERT_TRUE(game.load(checkpoint));
  EXPECT_EQ(must(game.ai.get<Lock>(first, "hold_off_from_fire")), Lock::closed);
  const std::uint64_t before = game.ai.hash();
  EXPECT_THAT(error_of(game.ai.load_habits(first, std::span(habits).first(40))),
              HasSubstr("truncated"));
  EXPECT_THAT(error_of(game.ai.load_habits(first, checkpoint)), HasSubstr("not a Hackles habit"));
  EXPECT_EQ(game.ai.hash(), before);
  ASSERT_TRUE(game.ai.load_habits(first, habits));
  EXPECT_EQ(must(game.ai.get<Lock>(first, "hold_off_from_fire")), Lock::open);
}

TEST(Saves, AnotherStepRateKeepsTheTimeAndTheTimers) {
  Game game(arena().scenery);
  game.add(first, stock("guard"), {3, 0, 4});
  game.run(60);
  game.ai.knock_out(first, 3.0);
  game.run(30);
  for (const double rate : {10.0, 60.0, 144.0}) {
    Game other(arena().scenery, {.steps_per_second = rate});
    ASSERT_TRUE(other.take_over(game));
    EXPECT_NEAR(other.ai.now(), 3.0, 0.5 / rate);
    other.run(54);
    EXPECT_EQ(other.ai.state_of(first), "unconscious");
    other.run(15);
    EXPECT_EQ(other.ai.state_of(first), "alerted_patrol");
  }
}

TEST(Saves, ADistantActorCanBeSavedAgainAfterALoadAtAnotherStepRate) {
  Game game(arena().scenery);
  game.add_crowd(4);
  for (const auto& [id, body] : game.bodies) {
    game.ai.set_detail(id, Detail::distant);
    game.ai.suspend(id);
  }
  game.run(40);
  Game other(arena().scenery, {.steps_per_second = 36});
  Game third(arena().scenery);
  ASSERT_TRUE(other.take_over(game));
  for (int i = 0; i < 16; ++i) {
    other.frame();
    ASSERT_EQ(error_of(third.take_over(other)), "(no error)");
  }
}

TEST(Saves, BrainsAreFoundByName) {
  const SharedBrain slow = patched("guard", R"("speeds": {"calm": 0.5})");
  const SharedBrain fast = patched("guard", R"("speeds": {"calm": 3})");
  Game game(arena().scenery);
  game.add(first, stock("guard"), {3, 0, 4});
  game.show_poses();
  const Bytes save = must(game.ai.save());
  const auto brain_after = [](Game& loader, const Bytes& bytes, std::vector<SharedBrain> offered) {
    std::vector<ActorView> actors;
    EXPECT_EQ(error_of(loader.load(bytes, offered)), "(no error)");
    loader.ai.view_actors(actors);
    return actors.empty() ? nullptr : actors.back().brain;
  };
  Game fresh(arena().scenery);
  EXPECT_THAT(error_of(fresh.load(save)), HasSubstr(R"(needs the brain "guard"; pass it to load)"));
  EXPECT_THAT(error_of(fresh.load(save, std::array{slow, fast})),
              HasSubstr("several have that name"));
  EXPECT_EQ(brain_after(fresh, save, {slow, nullptr, stock("guard")}), stock("guard").get());
  EXPECT_EQ(brain_after(fresh, save, {}), stock("guard").get()) << "it has had that one";
  EXPECT_EQ(brain_after(fresh, save, {stock("zombie"), slow}), slow.get());

  // Of two namesakes in one save, each keeps his own.
  game.add(second, slow, {5, 0, 4});
  game.show_poses();
  const Bytes both = must(game.ai.save());
  EXPECT_EQ(brain_after(game, both, {stock("guard")}), slow.get());
  EXPECT_EQ(brain_after(game, both, {stock("guard"), fast}), fast.get());
  Game merged(arena().scenery);
  EXPECT_EQ(brain_after(merged, both, {stock("guard")}), stock("guard").get());

  // A reload counts, also while nobody has that brain.
  Game emptied(arena().scenery);
  ASSERT_TRUE(emptied.load(save, stock_brains()) && emptied.remove(first));
  emptied.ai.reload(stock("guard"), fast);
  emptied.frame();
  EXPECT_EQ(brain_after(emptied, save, {}), fast.get());
}

TEST(Saves, ABadSaveIsRefusedWithItsCauseAndChangesNothing) {
  Game game(arena().scenery);
  Game witness(arena().scenery);
  game.add_crowd(8);
  game.run(90);
  const Bytes good = must(game.ai.save());
  game.run(30);
  ASSERT_TRUE(witness.take_over(game));
  const std::uint64_t digest = digest_of(game.ai);
  const auto refusal_of = [&](std::span<const std::byte> bytes) {
    std::string error = error_of(game.ai.load(bytes));
    EXPECT_EQ(game.ai.hash(), witness.ai.hash()) << error;
    return error;
  };
  const auto changed = [&good](std::size_t at, std::byte bits) {
    Bytes bytes = good;
    bytes[at] ^= bits;
    return bytes;
  };
  EXPECT_EQ(refusal_of({}), "the save is empty");
  EXPECT_EQ(refusal_of(stored_bytes("v1.hlevel")), "this is not a Hackles save");
  EXPECT_THAT(refusal_of(changed(9, std::byte{1})), HasSubstr("newer than this build's"));
  EXPECT_THAT(refusal_of(must(Game(station()).ai.save())), HasSubstr("from another level"));
  for (std::size_t size = envelope_size; size < good.size(); size += 37) {
    EXPECT_THAT(refusal_of(changed(size, std::byte{4})), HasSubstr("corrupt: its checksum"));
    EXPECT_THAT(refusal_of(std::span(good).first(size)), HasSubstr("truncated"));
    // With a checksum that fits, the load gets as far as the cut.
    EXPECT_THAT(refusal_of(resealed(std::span(good).first(size))), HasSubstr("corrupt"));
  }
  EXPECT_EQ(digest_of(game.ai), digest);
  game.run(300);
  witness.run(300);
  EXPECT_EQ(game.ai.hash(), witness.ai.hash());
}

TEST(Saves, NoCallCanMakeAStateThatCannotBeLoaded) {
  Game game(arena().scenery);
  game.add_crowd(5);
  game.run(30);
  EXPECT_THAT(error_of(game.ai.set_pose(first, {.stance = Stance{9}})), HasSubstr("stance"));
  EXPECT_THAT(error_of(game.ai.set_pose(first, {.held = Held{9}})), HasSubstr("holds"));
  EXPECT_THAT(error_of(game.ai.set_relation("security", "intruder", Relation{9})),
              HasSubstr("relation"));
  EXPECT_FALSE(game.ai.order(first, {.go_to = Vec3{3, 0, 3}, .pace = {.gait = Gait{9}}}));
  EXPECT_EQ(error_of(game.ai.load(must(game.ai.save()))), "(no error)");
}

}  // namespace
}  // namespace hackles::testing
