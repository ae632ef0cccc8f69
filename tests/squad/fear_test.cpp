#include <vector>

#include <gmock/gmock.h>

#include <hackles/route/router.hpp>
#include <hackles/squad/fear.hpp>
#include <hackles/squad/following.hpp>

#include "support/scenes.hpp"

namespace hackles {
namespace {

TEST(Morale, ABodyCountsOnceUntilItWakesAndSightingsCloseTogetherAreOne) {
  Morale morale;
  EXPECT_TRUE(morale.found_body(ActorId{5}));
  EXPECT_FALSE(morale.found_body(ActorId{5}));
  morale.found_body(ActorId{2});
  morale.woke(ActorId{5});
  morale.woke(ActorId{9});
  EXPECT_EQ(morale.frights().bodies, 1U);
  morale.forget(ActorId{2});
  EXPECT_EQ(morale.frights().bodies, 1U);
  for (const Seconds time : {0.0, 4.0, 12.0, 30.0}) {
    morale.spotted_enemy(time);
  }
  EXPECT_EQ(morale.frights().sightings, 2U);
}

TEST(Fear, StaysBetweenTenForEachBodyAndAHundred) {
  EXPECT_EQ(fear_after(0, 1, 0, 0, {}), 0.0F);
  EXPECT_EQ(fear_after(50, 1000, 0, 3, {}), 30.0F);
  EXPECT_EQ(fear_after(90, 0, 1, 0, {}), 100.0F);
  EXPECT_EQ(fear_after(0, 0, 0, 12, {}), 100.0F);
}

TEST(Fear, ABandIsEnteredAtItsThresholdAndLeftOnlyBelowIt) {
  EXPECT_FALSE(is_in_band(32.9F, 33, false, {}));
  EXPECT_TRUE(is_in_band(33.0F, 33, false, {}));
  EXPECT_TRUE(is_in_band(31.0F, 33, true, {}));
  EXPECT_FALSE(is_in_band(30.0F, 33, true, {}));
}

TEST(FollowingProperty, InAnyOrderAllButOneFollowAndNobodyInACircle) {
  const stage::Scenery scenery = testing::scenery_of({testing::hall(20, 20)});
  Router router = testing::must(Router::create(scenery.level->surface));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::vector<Ally> crowd(2 + random.below(12));
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      crowd[i] = {{random.between(2, 20), 0, random.between(2, 20)}, ActorId{i}};
    }
    std::vector<ActorId> leaders(crowd.size(), ActorId::none);
    for (const Ally& follower : std::vector(crowd)) {
      leaders[number(follower.id)] = choose_leader(follower, crowd, 40, Abilities::doors, router,
                                                   [&](ActorId id) { return leaders[number(id)]; });
    }
    EXPECT_EQ(std::ranges::count(leaders, ActorId::none), 1);
    for (ActorId id : leaders) {
      for (std::size_t i = 0; i < leaders.size() && id != ActorId::none; ++i) {
        id = leaders[number(id)];
      }
      EXPECT_EQ(id, ActorId::none);
    }
  }
}

}  // namespace
}  // namespace hackles
