#include <map>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/brains/brains.hpp>

#include "support/scenes.hpp"

namespace hackles {
namespace {

using ::testing::ElementsAre;
using testing::must;

/// One zombie and one player, face to face, and a host that moves nobody and animates nothing.
class Encounter {
 public:
  static constexpr ActorId zombie{1};
  static constexpr ActorId player{2};

  explicit Encounter(std::uint64_t seed, double frames_per_second = 30)
      : ai(must(Simulation::create(shared().first, {.seed = seed}))), dt_(1.0 / frames_per_second) {
    ai.add(zombie, {.brain = shared().second});
    ai.add(player);
    ai.set_pose(zombie, {.feet = {2, 0, 3}});
  }

  void stand_at(float distance, Held held = Held::nothing) {
    ai.set_pose(player, {.feet = {2 + distance, 0, 3}, .held = held});
  }

  void pass(Seconds time) {
    for (const Seconds end = ai.now() + time; ai.now() < end;) {
      ai.tick(dt_, world_);
      for (const Command& command : ai.commands()) {
        if (command.as<Act>() != nullptr ||
            (command.token == act && command.as<Cancel>() != nullptr)) {
          act = command.as<Act>() != nullptr ? command.token : Token::none;
        }
      }
      for (const Event& event : ai.events()) {
        ++told[event.kind];
        ++entered[std::string(event.name)];
      }
    }
  }

  /// Ends in a grab.
  void get_grabbed() {
    while (state() != "lunge") {
      stand_at(8, Held::ranged);
      pass(2);
      stand_at(3, Held::ranged);
      pass(0.2);
    }
    stand_at(1);
    ai.report(act, Report::hit_window);
    pass(0.1);
  }

  std::string_view state() const { return ai.state_of(zombie); }

  Simulation ai;
  Token act = Token::none;
  std::map<EventKind, int> told;
  std::map<std::string, int> entered;

 private:
  static const std::pair<std::shared_ptr<const Level>, SharedBrain>& shared() {
    static const auto both =
        std::pair(testing::scenery_of({testing::hall(12, 4)}).level, brains::zombie());
    return both;
  }

  testing::OpenWorld world_;
  Seconds dt_;
};

TEST(Zombie, HealthIsDrawnFromTenToFifty) {
  std::vector<float> healths;
  healths.reserve(500);
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    healths.push_back(*Encounter(seed).ai.get<float>(Encounter::zombie, "health"));
  }
  std::ranges::sort(healths);
  EXPECT_THAT(healths, ::testing::Each(::testing::AllOf(::testing::Ge(10), ::testing::Le(50))));
  EXPECT_NEAR(healths[50], 14, 2);
  EXPECT_NEAR(healths[450], 46, 2);
}

TEST(Zombie, LungesByWhatThePlayerHoldsOncePerOpportunityAtAnyFrameRate) {
  constexpr int runs = 600;
  std::uint64_t seed = 0;
  for (const double rate : {20.0, 60.0, 144.0}) {
    for (const auto& [held, chance] : {std::pair(Held::nothing, 0.1), std::pair(Held::melee, 0.2),
                                       std::pair(Held::ranged, 0.8)}) {
      int lunged = 0;
      for (int run = 0; run < runs; ++run) {
        Encounter encounter(++seed, rate);
        // He hovers at the edge of its range.
        for (const float distance : {3.4F, 3.4F, 3.6F, 3.4F}) {
          encounter.stand_at(distance, held);
          encounter.pass(0.4);
        }
        lunged += encounter.entered["lunge"];
      }
      EXPECT_NEAR(lunged, runs * chance, 3.5 * std::sqrt(runs * chance * (1 - chance)))
          << rate << ' ' << name_of(held);
    }
  }
}

TEST(Zombie, HalfOfAllHitsStaggerItAtAnyFrameRate) {
  std::uint64_t seed = 0;
  for (const double rate : {20.0, 144.0}) {
    int staggered = 0;
    for (int run = 0; run < 1000; ++run) {
      Encounter encounter(++seed, rate);
      encounter.ai.hit(Encounter::zombie, 1);
      encounter.pass(0.5);
      staggered += encounter.entered["hit"];
    }
    EXPECT_NEAR(staggered, 500, 55);
  }
}

TEST(Zombie, StrikesOnlyInAHitWindowWithThePlayerInReach) {
  Encounter encounter(1);
  encounter.stand_at(1);
  encounter.pass(1);
  ASSERT_EQ(encounter.state(), "attack");
  EXPECT_EQ(encounter.told[EventKind::struck], 0);
  encounter.ai.report(encounter.act, Report::hit_window);
  encounter.pass(0.1);
  EXPECT_EQ(encounter.told[EventKind::struck], 1);
  encounter.stand_at(9);
  encounter.ai.report(encounter.act, Report::hit_window);
  encounter.ai.report(encounter.act, Report::done);
  encounter.pass(0.1);
  EXPECT_EQ(encounter.told[EventKind::struck], 1);
  EXPECT_EQ(encounter.state(), "pursue");
}

TEST(Zombie, AnAttackEndsEvenIfTheHostNeverSaysSo) {
  Encounter encounter(1);
  encounter.stand_at(1);
  encounter.pass(1);
  encounter.stand_at(9);
  encounter.pass(2.5);
  EXPECT_EQ(encounter.state(), "pursue");
  EXPECT_EQ(encounter.act, Token::none);
}

TEST(Zombie, ALungeThatLandsBecomesAGrabWhichCanBeEscaped) {
  Encounter encounter(1);
  encounter.get_grabbed();
  EXPECT_EQ(encounter.state(), "grab");
  EXPECT_EQ(encounter.told[EventKind::grabbed], 1);
  encounter.ai.report(encounter.act, Report::failed);
  encounter.pass(0.1);
  EXPECT_EQ(encounter.told[EventKind::released], 1);
  EXPECT_EQ(encounter.state(), "hit");
}

TEST(Zombie, DeathReleasesAGrabAndEndsEverything) {
  Encounter encounter(1);
  encounter.get_grabbed();
  encounter.ai.hit(Encounter::zombie, 50);
  encounter.pass(0.1);
  EXPECT_EQ(encounter.state(), "death");
  EXPECT_EQ(encounter.told[EventKind::released], 1);
  EXPECT_EQ(encounter.act, Token::none);
  const auto before = encounter.told;
  encounter.ai.hit(Encounter::zombie, 50);
  encounter.pass(10);
  EXPECT_EQ(encounter.told, before);
  EXPECT_EQ(encounter.told[EventKind::died], 1);
}

TEST(Zombie, LetsGoOfAVictimWhoIsRemovedEvenIfHisIdIsUsedAgain) {
  Encounter encounter(1);
  encounter.get_grabbed();
  encounter.ai.remove(Encounter::player);
  encounter.ai.add(Encounter::player);
  encounter.stand_at(1);
  encounter.pass(0.1);
  EXPECT_EQ(encounter.told[EventKind::released], 1);
}

TEST(Zombie, DeathInterruptsEveryState) {
  const auto scenery = testing::scenery_of({testing::hall(20, 8)});
  std::set<std::string> interrupted;
  for (int frames = 1; frames < 400; frames += 5) {
    auto stage = testing::stage_of(
        scenery, concat(R"("seed": )", frames,
                        R"(, "actors": [{"name": "z", "brain": "zombie", "at": [2, 0, 4]},
      {"name": "bob", "at": [9, 0, 4], "held": "ranged"}], "script": [{"time": 1, "actor": "z", "hit": 1}])"));
    stage.run(frames / 30.0);
    interrupted.emplace(stage.simulation().state_of(ActorId{0}));
    stage.simulation().kill(ActorId{0});
    stage.run(1.0 / 30);
    EXPECT_EQ(stage.simulation().state_of(ActorId{0}), "death");
    EXPECT_EQ(stage.figures()[1].held_by, ActorId::none);
  }
  EXPECT_THAT(interrupted, ElementsAre("attack", "grab", "hit", "idle", "lunge", "pursue"));
}

}  // namespace
}  // namespace hackles
