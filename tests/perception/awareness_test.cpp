#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/perception/account.hpp>
#include <hackles/perception/factions.hpp>
#include <hackles/perception/memory.hpp>
#include <hackles/perception/vision.hpp>

#include "support/plans.hpp"
#include "support/scatter.hpp"

namespace hackles {
namespace {

/// Feeds one memory, and writes down its events.
struct Recollection {
  void pass(Seconds time, const std::vector<Clue>& clues = {}) {
    for (const Seconds end = now + time; now < end - 1e-6;) {
      now += 0.1;
      memory.update(clues, tuning, {now, 0.1F}, [this](const Event& event) {
        story += concat(name_of(event.kind), '@', Fixed{now}, ' ');
      });
    }
  }

  const Belief& belief() const { return memory.beliefs().front(); }

  AwarenessTuning tuning;
  Memory memory;
  Seconds now = 0.0;
  std::string story;
};

constexpr ActorId quarry{2};

TEST(Meter, FillsThroughSuspiciousHoldsDrainsAndIsForgotten) {
  Recollection ann;
  ann.pass(2.5, {{.target = quarry, .amount = 0.52F}});
  ann.pass(2);
  EXPECT_EQ(ann.belief().meter, 1.0F);
  ann.pass(57);
  EXPECT_THAT(ann.story,
              ::testing::MatchesRegex("suspected@0.6 saw@2.0 lost@5.[78] dismissed@11.[34] "));
  EXPECT_NEAR(ann.belief().confidence, 1.0F / 60, 0.01F);
  ann.pass(1.1);
  EXPECT_TRUE(ann.memory.beliefs().empty());
}

TEST(Meter, HoveringAtAThresholdCrossesItOnce) {
  Recollection ann;
  ann.tuning.hold_seconds = 0.0F;
  ann.pass(1, {{.target = quarry, .amount = 0.31F}});
  for (int i = 0; i < 20; ++i) {
    ann.pass(0.4);
    ann.pass(0.1, {{.target = quarry, .amount = 0.5F}});
  }
  EXPECT_EQ(ann.story, "suspected@1.0 ");
}

TEST(Meter, OnlySightAndTouchMakeCertainOrKeepSo) {
  for (const Source source :
       {Source::beam, Source::heard, Source::hurt, Source::told, Source::hinted}) {
    Recollection ann;
    ann.pass(10, {{quarry, source, {5, 0, 0}, 1.0F}});
    EXPECT_EQ(ann.belief().awareness, Awareness::suspicious);
    EXPECT_EQ(ann.belief().source, source);
    ann.pass(0.1, {{quarry, Source::touched}});
    ann.pass(10, {{quarry, source, {5, 0, 0}, 1.0F}});
    EXPECT_THAT(ann.story, ::testing::MatchesRegex("suspected@0.[13] felt@10.1 lost@13.[34] "));
  }
}

TEST(Meter, OneLongFrameIsNeverEnough) {
  Memory memory;
  const std::array clue{Clue{.target = quarry, .amount = 100.0F}};
  for (int step = 1; step <= 8; ++step) {
    memory.update(clue, {}, {step * 0.1, 0.1F, step == 1 || step == 8}, [](const Event&) {});
    EXPECT_EQ(memory.beliefs()[0].awareness, step < 8 ? Awareness::suspicious : Awareness::certain);
  }
}

TEST(Belief, SightKnowsThePlaceAndVelocityBetterThanSound) {
  Recollection ann;
  for (int step = 0; step < 20; ++step) {
    ann.pass(0.1, {{quarry, Source::seen, {0.3F * static_cast<float>(step), 0, 0}, 1.0F},
                   {quarry, Source::heard, {0, 0, 9}, 0.1F, 0.0F, 0.2F}});
  }
  EXPECT_EQ(ann.belief().at.z, 0.0F);
  EXPECT_NEAR(ann.belief().velocity.x, 3.0F, 0.01F);
  EXPECT_EQ(ann.belief().confidence, 1.0F);
}

TEST(Belief, AThingIsFoundOnce) {
  Recollection ann;
  ann.pass(20, {{.target = quarry, .amount = 1.01F, .nature = Nature::thing}});
  EXPECT_EQ(ann.story, "suspected@0.3 found@1.0 ");
  ann.memory.forget(quarry);
  EXPECT_FALSE(ann.memory.has_found(quarry));
}

TEST(Belief, InACrowdTheFaintestMakesRoomForATouch) {
  Recollection ann;
  std::vector<Clue> crowd;
  for (std::uint64_t id = 10; id < 30; ++id) {
    crowd.push_back({.target = ActorId{id}, .amount = 0.01F * static_cast<float>(id)});
  }
  ann.pass(1, crowd);
  ann.pass(0.1, {{quarry, Source::touched}});
  EXPECT_EQ(ann.memory.beliefs().size(), Memory::most_beliefs);
  EXPECT_NE(ann.memory.find(quarry), nullptr);
  EXPECT_NE(ann.memory.find(ActorId{29}), nullptr);
}

TEST(Factions, AreFriendlyWithinAndHostileBetweenUntilSetOtherwise) {
  Factions factions;
  const FactionId red = *factions.named("red");
  const FactionId blue = *factions.named("blue");
  EXPECT_EQ(factions.relation(red, red), Relation::friendly);
  factions.set(red, blue, Relation::neutral);
  EXPECT_EQ(factions.relation(red, blue), Relation::neutral);
  EXPECT_EQ(factions.relation(blue, red), Relation::hostile);
  for (std::size_t i = 2; i <= Factions::most_factions; ++i) {
    EXPECT_EQ(static_cast<bool>(factions.named(concat(i))), i < Factions::most_factions);
  }
}

/// One guard looking along +x, and a crate that reaches from x = 5 to 6 and z = 3 to 5.
class Lookout : public ::testing::Test {
 protected:
  static MeshWorld make_world() {
    TriangleMesh mesh;
    mesh.add_box({{5, 0, 3}, {6, 1.4F, 5}});
    return testing::must(MeshWorld::create(mesh));
  }

  SightAccount account(const Subject& subject, bool primed = false) {
    return account_for(guard, subject, {}, primed, lighting, world);
  }
  float rate(const Subject& subject, bool primed = false) {
    return account(subject, primed).factors.value_or(Factors{}).rate();
  }

  const ConeSet cones = *ConeSet::create(
      std::array{Cone{.range = 20},
                 Cone{.range = 1.5F, .horizontal_angle = 180, .vertical_angle = 180, .yaw = 180}});
  const Observer guard{ActorId{1}, {0, 1.65F, 0}, {1, 0, 0}, &cones};
  const Subject plain{quarry, {.feet = {8, 0, 0}}};
  MeshWorld world = make_world();
  Lighting lighting;
};

TEST_F(Lookout, EachFactorSpeedsOrSlowsTheMeter) {
  const float usual = rate(plain);
  EXPECT_NEAR(usual, 1.0F / 1.5F, 0.001F);
  EXPECT_GT(rate({quarry, {.feet = {3, 0, 0}}}), 1.5F * usual);
  EXPECT_NEAR(rate({quarry, {.feet = {8, 0, 0}, .stance = Stance::crouching}}), 0.6F * usual,
              0.01F);
  EXPECT_FLOAT_EQ(rate({.id = quarry, .pose = plain.pose, .speed = 6}), 1.6F * usual);
  EXPECT_FLOAT_EQ(rate(plain, true), 1.5F * usual);
  EXPECT_NEAR(rate({quarry, {.feet = {6.5F, 0, 4.6F}}}), usual / 3, 0.01F);
  EXPECT_EQ(rate({quarry, {.feet = {8, 0, 0}, .hidden = true}}), 0.0F);
  lighting.add(Smoke{.at = {4, 1.45F, 0}, .radius = 1, .density = 0.5F});
  EXPECT_NEAR(rate(plain), 0.25F * usual, 0.01F);
}

TEST_F(Lookout, DarknessHidesSomeoneFarAwayButNotHisFlashlight) {
  const LightId lamp = lighting.add(Light{.at = {8, 3, 0}, .range = 6});
  EXPECT_NEAR(account(plain).factors->light, 0.92F, 0.01F);
  EXPECT_TRUE(account({quarry, {.feet = {16, 0, 0}}}).factors->too_faint);
  EXPECT_EQ(account({quarry, {.feet = {16, 0, 0}, .flashlight = true}}).factors->light, 1.0F);
  ASSERT_TRUE(lighting.set(lamp, false));
  EXPECT_FLOAT_EQ(account(plain).factors->light, 0.1F);
  lighting.set_beams(std::array{Beam{guard.id, guard.eye, guard.facing}});
  EXPECT_GT(account(plain).factors->light, 0.7F);
  EXPECT_FALSE(lighting.set(LightId{1}, true));
}

TEST_F(Lookout, ALampLightsNothingThroughAWallOrOutsideItsBeam) {
  lighting.add(Light{.at = {5.5F, 0.5F, 6}});
  lighting.add(Light{.at = {5.5F, 2, 0}, .direction = {0, 0, -1}, .angle = 60});
  const std::array<Vec3, 3> points{{{5.5F, 0.5F, 2}, {5.5F, 0.5F, 8}, {5.5F, 2, -4}}};
  std::array<float, 3> light{};
  lighting.measure(points, world, light);
  EXPECT_THAT(light, ::testing::ElementsAre(0.0F, 0.9375F, 0.75F));
}

TEST_F(Lookout, TheHostsLightWinsAndNonsenseIsDark) {
  struct Lit final : World {
    void trace(std::span<const Ray> /*rays*/, std::span<float> /*clear*/) override {
      ADD_FAILURE();
    }
    bool light(std::span<const Vec3> /*points*/, std::span<float> light) override {
      std::ranges::copy(std::array{0.4F, 7.0F, std::nanf(""), -1.0F}, light.begin());
      return true;
    }
  } host;
  std::array<float, 5> light{1, 1, 1, 1, 1};
  lighting.measure(std::array<Vec3, 5>{}, host, light);
  EXPECT_THAT(light, ::testing::ElementsAre(0.4F, 1.0F, 0.0F, 0.0F, 0.0F));
}

TEST_F(Lookout, SaysWhySomeoneIsOrIsNotSeen) {
  using ::testing::HasSubstr;
  EXPECT_THAT(explain(account(plain)),
              HasSubstr("in view in cone 0, 8.0 m away and 3 degrees off centre; the meter fills "
                        "in 1.5 s: 0.67 a second"));
  EXPECT_THAT(explain(account({quarry, {.feet = {-0.8F, 0, 0}}})), HasSubstr("in view in cone 1"));
  EXPECT_THAT(explain(account({quarry, {.feet = {6.5F, 0, 4.6F}, .stance = Stance::prone}})),
              ::testing::AllOf(HasSubstr("not seen: in a cone"),
                               HasSubstr("hips blocked 6.2 m from the eye")));
  EXPECT_THAT(explain(account({quarry, {.feet = {0, 0, 5}}})),
              HasSubstr("90 degrees off centre, which is in no cone"));
  EXPECT_THAT(explain(account({quarry, {.feet = {30, 0, 0}}})),
              HasSubstr("no cone reaches past 20 m"));
}

TEST_F(Lookout, ABatchedLookAgreesWithEachPointTestedAlone) {
  Random random(1);
  lighting.add(Light{.at = {4, 3, 2}, .range = 12});
  std::vector<Observer> observers;
  std::vector<Subject> subjects;
  for (std::uint64_t id = 0; id < 60; ++id) {
    const Vec3 feet = testing::scatter(random, {9, 0, 9}) + Vec3{5, 0, 4};
    observers.push_back(
        {ActorId{id}, feet + up * 1.2F, testing::scatter(random, {1, 0.2F, 1}), &cones});
    subjects.push_back(
        {ActorId{id}, {.feet = feet, .stance = static_cast<Stance>(random.below(3))}});
  }
  std::vector<std::tuple<std::uint32_t, std::uint32_t, float>> expected;
  for (std::uint32_t i = 0; i < 3600; ++i) {
    const Observer& observer = observers[i / 60];
    float visible = 0.0F;
    for (std::size_t point = 0; point < body_points.size() && i / 60 != i % 60; ++point) {
      const Vec3 at = subjects[i % 60].point(point);
      const bool inside = std::ranges::any_of(cones.cones(), [&](const Cone& cone) {
        return contains(cone, observer.eye, observer.facing, at);
      });
      visible += inside && is_clear(world, {observer.eye, at}) ? 1.0F : 0.0F;
    }
    expected.insert(expected.end(), visible > 0.0F ? 1 : 0, {i / 60, i % 60, visible / 3});
  }
  decltype(expected) actual;
  Vision vision;
  for (const View& view : vision.look(observers, subjects, lighting, world)) {
    actual.emplace_back(view.observer, view.subject, view.exposure);
  }
  EXPECT_GT(expected.size(), 300U);
  EXPECT_EQ(actual, expected);
}

TEST_F(Lookout, UnderARayBudgetNoTargetStarvesAndNoneIsSeenUntested) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed);
    std::vector<Target> targets{{guard.id, {1, 1.6F, 0}}};
    for (std::uint64_t id = 10; id < 70; ++id) {
      targets.push_back({ActorId{id}, Vec3{10, 1, 4} + testing::scatter(random, {4, 1, 8})});
    }
    targets.push_back({quarry, {3, 1.6F, 0}});
    Sight sight;
    sight.set_targets(targets);
    const auto seen_by = [&](const Observer& observer, std::set<std::uint32_t>& seen) {
      for (const Sighting& sighting : sight.look({&observer, 1}, world)) {
        seen.insert(sighting.target);
      }
      return sight.rays_cast();
    };
    std::set<std::uint32_t> visible;
    const std::size_t in_cones = seen_by(guard, visible);
    RayBudget budget{.rays = 2 + random.below(9), .first = quarry, .next = random.below(100)};
    Observer rationed = guard;
    rationed.budget = &budget;
    std::set<std::uint32_t> seen;
    for (std::size_t tested = 1; tested < in_cones; tested += budget.rays - 1) {
      seen.erase(61);
      EXPECT_EQ(seen_by(rationed, seen), budget.rays);
      EXPECT_TRUE(seen.contains(61)) << "the first target never waits";
    }
    EXPECT_EQ(seen, visible);
  }
}

}  // namespace
}  // namespace hackles
