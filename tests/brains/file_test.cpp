#include <map>
#include <string>

#include <gmock/gmock.h>

#include <hackles/brains/brains.hpp>
#include <hackles/brains/thinker.hpp>
#include <hackles/sim/brain.hpp>

#include "support/errors.hpp"
#include "support/scenes.hpp"

namespace hackles::brains {
namespace {

using ::testing::HasSubstr;
using testing::must;
using Folder = std::map<std::string, std::string, std::less<>>;

Result<SharedBrain> load_from(const Folder& folder, const std::string& name) {
  const auto fetch = [&folder](std::string_view /*referrer*/,
                               std::string_view extends) -> Result<File> {
    const auto found = folder.find(extends);
    return found == folder.end() ? Result<File>(fail("no such file"))
                                 : File{found->first, found->second};
  };
  return load({name, folder.at(name)}, {.fetch = fetch});
}

Result<SharedBrain> load_guard(std::string_view members, const LoadOptions& options = {}) {
  return load({"g.json", concat("{\"extends\": \"guard\",\n", members, '}')}, options);
}

TEST(BrainFile, WhatInitPrintsLoadsAsTheStockBrain) {
  for (const auto& [name, stock] : {std::pair("guard", guard()), std::pair("zombie", zombie())}) {
    EXPECT_EQ(must(load({"mine.json", std::string(*stock_text(name))}))->fingerprint(),
              stock->fingerprint());
  }
}

TEST(BrainFile, AFileOverridesAFewFieldsOfTheOneItExtends) {
  const Folder folder{
      {"hard.json",
       R"({"extends": "guard", "events": ["one"], "awareness": {"far_seconds": 1}, "sight": {"cones": {"1": {"range": 14}}}})"},
      {"harder.json",
       R"({"extends": "hard.json", "events": ["two"], "awareness": {"hold_seconds": 9}})"}};
  const SharedBrain brain = must(load_from(folder, "harder.json"));
  const Faculties& faculties = brain->faculties();
  EXPECT_EQ(faculties.awareness.far_seconds, 1.0F);
  EXPECT_EQ(faculties.awareness.hold_seconds, 9.0F);
  ASSERT_EQ(faculties.cones.cones().size(), guard()->faculties().cones.cones().size());
  EXPECT_EQ(faculties.cones.cones()[1].range, 14.0F);
  EXPECT_EQ(faculties.cones.cones()[1].gain, 0.5F);
  EXPECT_TRUE(brain->schema().find<Signal>("one") && brain->schema().find<Signal>("two"));
  EXPECT_EQ(brain->fingerprint(), guard()->fingerprint());
}

TEST(BrainFile, AFaultNamesTheFileThatItIsIn) {
  const Folder folder{
      {"base.json", "{\"extends\": \"guard\",\n\"sight\": {\"cones\": [{},\n{\"rnage\": 3}]}}"},
      {"top.json", R"({"extends": "base.json", "sight": {"inspection": {"range": 3}}})"},
      {"a.json", R"({"extends": "b.json"})"},
      {"b.json", R"({"extends": "a.json"})"},
      {"lost.json", R"({"extends": "gone.json"})"}};
  EXPECT_EQ(testing::error_of(load_from(folder, "top.json")),
            R"(base.json:3: sight.cones[1].rnage: unknown field; did you mean "range"?)");
  EXPECT_EQ(testing::error_of(load_from(folder, "a.json")),
            "b.json:1: extends: the file extends itself: a.json -> b.json -> a.json");
  EXPECT_EQ(testing::error_of(load_from(folder, "lost.json")),
            "lost.json:1: extends: no such file");
}

TEST(BrainFile, EachKindOfFaultGivesItsPlaceAndCause) {
  for (
      const auto& [members, message] : std::vector<std::pair<std::string, std::string>>{
          {R"("awareness": {"far_seconds": )", "g.json:2: not valid UTF-8 JSON"},
          {R"("awareness": {"far_seconds": "3"})",
           "g.json:2: awareness.far_seconds: expected a number, found a string"},
          {R"("sihgt": {})", R"(g.json:2: sihgt: unknown field; did you mean "sight"?)"},
          {R"("sight": {"cones": [{"range": -1}]})",
           "g.json:2: sight.cones[0].range: -1 is out of range"},
          {R"("sight": {"cones": {"7": {}}})",
           "g.json:2: sight.cones.7: expected the number of one of the array's 3 elements"},
          {R"("sight": {"cones": [{}, {}, {}, {}, {}, {}, {}, {}, {}]})",
           "g.json:2: sight: cones: there are 9"},
          {R"("tree": {"do": "patorl"})",
           R"(g.json:2: tree.do: unknown action "patorl"; did you mean "patrol"?)"},
          {R"("subtrees": {"round": {"wait": 1}})",
           R"(subtrees.round: nothing uses it; did you mean "rounds"?)"},
          {R"("subtrees": {"nap": {"state": "nap", "do": "patrl"}})",
           "subtrees.nap.do: unknown action"},
          {R"("tree": {"wait": 1, "weight": 2})", "tree.weight: only a child of"},
          {R"("can": {"doors": true,})", "is there a comma too many?"},
          {R"("tree": null)", "g.json:2: tree: expected an object, found null"},
          {R"("tree": {"wait": 1}, "machine": {})", "g.json:2: machine: a brain runs a"},
          {R"("slots": {"distance": 1})",
           R"(g.json:2: slots.distance: the name "distance" is taken)"},
          {R"("slots": {"mood": "sad"})", "g.json:2: slots.mood: expected a number"},
          {R"("subtrees": {"patrol": {"wait": 1}})",
           R"(g.json:2: subtrees.patrol: the name "patrol" is taken)"},
          {R"("subtrees": {"spare": {"wiat": 1}})",
           R"(g.json:2: subtrees.spare.wiat: unknown node)"},
          {R"("subtrees": {"loop": {"do": "m"}}, "machines": {"m": {"states": {"s": {"do": "loop"}}}}, "tree": {"do": "m"})",
           "it runs itself: m -> loop -> m"}}) {
    EXPECT_THAT(testing::error_of(load_guard(members)), HasSubstr(message));
  }
  EXPECT_THAT(testing::error_of(load({"g.json", R"({"extends": "gaurd"})"})),
              HasSubstr(R"(did you mean "guard"?)"));
  EXPECT_THAT(
      testing::error_of(load({"g.json", R"({"extends": "zombie", "health": {"least": 60}})"})),
      HasSubstr("g.json:1: health: least is above most"));
}

class Reload : public ::testing::Test {
 protected:
  static constexpr ActorId ann{0};

  void start(const SharedBrain& brain) {
    auto production = testing::production_of(
        testing::scenery_of({testing::hall(40, 6)}),
        R"("actors": [{"name": "ann", "brain": "mine.json", "at": [2, 0, 3]}, {"name": "bob", "at": [99, 0, 0]}])");
    production.brains["mine.json"] = brain;
    stage.emplace(must(stage::Stage::create(production)));
    stage->run(1);
  }

  Simulation& ai() { return stage->simulation(); }

  std::optional<stage::Stage> stage;
};

TEST_F(Reload, NewTuningDisturbsNothing) {
  const SharedBrain old = guard();
  start(old);
  stage->run(5);
  const std::uint64_t undisturbed = stage->hash();
  start(old);
  ASSERT_TRUE(ai().reload(old, must(load_guard(R"("awareness": {"far_seconds": 9})"))));
  stage->run(5);
  EXPECT_EQ(stage->hash(), undisturbed);
}

TEST_F(Reload, ANewTreeCancelsTheOldMoveAndKeepsSlotsAndLocks) {
  const SharedBrain old = must(load_guard(R"("locks": {"nap": "closed"})"));
  start(old);
  const Token move = stage->figures()[0].course.token;
  ASSERT_TRUE(ai().set(ann, "nap", Lock::open));
  ASSERT_TRUE(ai().set(ann, "alerted", true));
  ai().reload(old, must(load_guard(R"("slots": {"new": 1}, "locks": {"nap": "closed"},
    "tree": {"state": "napping", "lock": "nap", "sequence": [{"if": "alerted"}, {"wait": 99}]})")));
  stage->frame(1.0 / 30);
  ASSERT_EQ(ai().commands().size(), 1U);
  EXPECT_TRUE(ai().commands()[0].token == move && ai().commands()[0].as<Cancel>() != nullptr);
  EXPECT_EQ(ai().state_of(ann), "napping");
  EXPECT_THAT(ai().print(ann), HasSubstr("[lock nap: open]"));
}

TEST_F(Reload, ALeafMayAskForItAndItWaitsForTheNextStep) {
  std::weak_ptr<const Brain> old;
  const auto extend = [&](Words& words) {
    words.action("rebuild", [&](Thinker& /*thinker*/, Turn /*turn*/) {
      ai().reload(old.lock(), must(load_guard(R"("tree": {"state": "reborn", "wait": 99})")));
      return Outcome::running;
    });
  };
  {
    const SharedBrain brain =
        must(load_guard(R"("tree": {"state": "first", "do": "rebuild"})", {.extend = extend}));
    old = brain;
    start(brain);
  }
  EXPECT_THAT(testing::states_of(*stage), ::testing::ElementsAre("first", "reborn"));
}

TEST_F(Reload, ALeafMayRemoveItsOwnActorAndItWaitsForTheEndOfTheStep) {
  int runs = 0;
  const auto extend = [&](Words& words) {
    words.action("vanish", [&](Thinker& thinker, Turn /*turn*/) {
      runs += ai().remove(thinker.agent.id) && !ai().add(ActorId{7}) ? 1 : 0;
      thinker.agent.patrol({});
      return Outcome::running;
    });
  };
  start(must(load_guard(R"("tree": {"state": "leaving", "do": "vanish"})", {.extend = extend})));
  EXPECT_EQ(runs, 1);
  EXPECT_FALSE(ai().remove(ann));
  for (const AreaId area : ai().level().areas.ids()) {
    EXPECT_EQ(ai().staleness().claimant(area), ActorId::none);
  }
}

TEST_F(Reload, HeTakesTheNewFactionAndIsStillTraced) {
  const SharedBrain old = guard();
  start(old);
  ai().trace(ann, true);
  ai().reload(old, must(load_guard(R"("faction": "intruder")")));
  stage->run(1);
  EXPECT_EQ(ai().why(ann, ActorId{1}, stage->world())->relation, Relation::friendly);
  EXPECT_THAT(ai().print(ann), HasSubstr("if in_contact -> failure"));
}

TEST_F(Reload, ALeafThatIsHaltedLeavesItsSiblingsMoveAloneAndAnUnnamedBranchEndsAState) {
  start(must(load_guard(R"("tree": {"sequence": [{"state": "waking", "wait": 0.5}, {"parallel": [
    {"do": "patrol", "with": {"speed": 0.2}}, {"retry": 0, "child": {"timeout": 1, "child": {"do": "look_around"}}}]}]})")));
  stage->run(5);
  EXPECT_EQ(testing::events_of(*stage, EventKind::patrol).size(), 1U);
  EXPECT_THAT(testing::states_of(*stage), ::testing::ElementsAre("waking", "active"));
}

TEST_F(Reload, TheHostRaisesEventsThatAFileDeclares) {
  start(must(load_guard(R"("events": ["alarm"], "machine": {"states": {
    "asleep": {"transitions": [{"to": "awake", "on": "alarm"}]}, "awake": {"do": "patrol"}}})")));
  EXPECT_THAT(testing::error_of(ai().set(ann, "alram", Signal::raised)),
              HasSubstr(R"(did you mean "alarm"?)"));
  ai().set(ann, "alarm", Signal::raised);
  stage->run(3);
  EXPECT_THAT(testing::states_of(*stage), ::testing::ElementsAre("asleep", "awake"));
  EXPECT_GT(stage->figures()[0].walked, 3.0F);
}

}  // namespace
}  // namespace hackles::brains
