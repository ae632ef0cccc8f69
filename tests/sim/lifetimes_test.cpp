#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/squad/cover_map.hpp>

#include "sim/episodes.hpp"

namespace hackles::testing {
namespace {

/// Each actor's state and duty.
std::vector<std::string> doings_of(const stage::Stage& stage) {
  std::vector<std::string> doings;
  for (std::size_t i = 0; i < stage.figures().size(); ++i) {
    const Simulation& ai = stage.simulation();
    doings.push_back(concat(i, ' ', ai.state_of(ActorId{i}), ' ',
                            name_of(ai.orders_of(ActorId{i}).value_or(Orders{}).duty)));
  }
  return doings;
}

void expect_no_trace_of(ActorId id, const Game& game) {
  for (const auto& [other, body] : game.bodies) {
    EXPECT_FALSE(game.ai.belief(other, id) || game.ai.belief(id, other));
  }
  for (const AreaId area : game.ai.level().areas.ids()) {
    EXPECT_NE(game.ai.staleness().claimant(area), id);
  }
  for (const CoverId cover : game.ai.level().cover.ids()) {
    EXPECT_NE(game.ai.cover().claimant(cover), id);
  }
}

void expect_nobody_to_mind(ActorId id, const Game& game) {
  for (const Command& command : game.ai.commands()) {
    EXPECT_NE(target_of(command), id) << "command of kind " << command.order.index();
  }
  for (const Event& event : game.ai.events()) {
    EXPECT_NE(event.target, id) << name_of(event.kind);
  }
  for (const auto& [other, body] : game.bodies) {
    EXPECT_NE(game.ai.orders_of(other).value_or(Orders{}).watcher, id);
  }
}

/// Replaces the actor with someone far away: in one game under his id, in the other under a new
/// one. Nobody may be able to tell the difference.
void replace(ActorId id, const SharedBrain& brain, Game& reusing, Game& control) {
  constexpr ActorId unused{999};
  const Body old = reusing.bodies.at(id);
  for (const auto& [game, heir] : {std::pair(&reusing, id), std::pair(&control, unused)}) {
    ASSERT_TRUE(game->remove(id) && game->add(heir, brain, {500, 0, 500}));
    game->ai.suspend(heir);
  }
  expect_no_trace_of(id, reusing);
  for (int i = 0; i < 60 && !::testing::Test::HasFailure(); ++i) {
    reusing.frame();
    control.frame();
    ASSERT_TRUE(digest_of(reusing.ai, id) == digest_of(control.ai, unused))
        << "after " << i << " steps";
    expect_nobody_to_mind(id, reusing);
  }
  // The heir has commands of his own by the time that the reports come.
  reusing.ai.order(id, {.act = "wave"});
  reusing.frame();
  const std::uint64_t before = reusing.ai.hash();
  for (const Report report : {Report::hit_window, Report::failed, Report::done}) {
    for (const Token token : {old.move, old.act, old.look}) {
      reusing.ai.report(token, report);
    }
  }
  EXPECT_EQ(reusing.ai.hash(), before);
}

class Lifetimes : public ::testing::TestWithParam<Episode> {};

TEST_P(Lifetimes, AnyoneCanGoInAnyStateAndHisIdInheritsNothing) {
  const stage::Production production = GetParam().production();
  const std::vector<SharedBrain> brains = brains_of(production);
  stage::Stage stage = must(stage::Stage::create(production));
  Game reusing(production.scenery);
  Game control(production.scenery);
  std::set<std::string> met;
  bool was_under_way = false;
  for (int frame = 0; frame < 900 && !HasFailure(); ++frame) {
    stage.frame(frame_time);
    bool is_new = GetParam().is_under_way(stage) && !std::exchange(was_under_way, true);
    for (const std::string& doing : doings_of(stage)) {
      is_new = met.insert(doing).second || is_new;
    }
    for (std::size_t i = 0; is_new && i < stage.figures().size(); ++i) {
      SCOPED_TRACE(concat("actor ", i, " among ", ::testing::PrintToString(doings_of(stage))));
      const Bytes save = must(stage.simulation().save());
      ASSERT_TRUE(reusing.load(save, brains) && control.load(save, brains));
      replace(ActorId{i}, stage.figures()[i].options.brain, reusing, control);
    }
  }
  EXPECT_TRUE(was_under_way);
}

INSTANTIATE_TEST_SUITE_P(Each, Lifetimes, ::testing::ValuesIn(episodes),
                         ::testing::PrintToStringParamName());

TEST(Removal, AGrabberWhoseVictimGoesLetsGoAtOnce) {
  const stage::Production production = grab_episode.production();
  Game game(production.scenery);
  ASSERT_TRUE(game.load(must(stage_at(grab_episode, production).simulation().save()),
                        brains_of(production)));
  const Token grab = game.bodies[ActorId{0}].act;
  ASSERT_TRUE(game.bodies[ActorId{0}].lasting.contains(grab));
  ASSERT_TRUE(game.remove(ActorId{1}) &&
              game.add(ActorId{1}, nullptr, game.bodies[ActorId{0}].pose.feet));
  game.frame();
  EXPECT_FALSE(game.bodies[ActorId{0}].lasting.contains(grab));
  EXPECT_EQ(std::ranges::count(game.ai.events(), EventKind::released, &Event::kind), 1);
}

}  // namespace
}  // namespace hackles::testing
