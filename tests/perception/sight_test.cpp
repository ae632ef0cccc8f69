#include <algorithm>
#include <tuple>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/perception/sight.hpp>

#include "support/counting_memory.hpp"
#include "support/plans.hpp"
#include "support/scatter.hpp"
#include "support/simd.hpp"

namespace hackles {
namespace {

/// Answers the rays in turn from a list, and leaves the rest unanswered.
struct ListedAnswers final : World {
  std::vector<float> answers;
  std::vector<Ray> asked;

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    asked.assign(rays.begin(), rays.end());
    std::ranges::copy(answers, clear.begin());
  }
};

class SightTest : public ::testing::Test {
 protected:
  static ConeSet set_of(const std::vector<Cone>& cones) {
    return testing::must(ConeSet::create(cones));
  }

  std::vector<Sighting> look(const std::vector<Observer>& observers, World& world) {
    const std::span<const Sighting> seen = sight.look(observers, world);
    return {seen.begin(), seen.end()};
  }

  /// The indices of the targets seen, sorted.
  std::vector<std::uint32_t> seen_by(const std::vector<Observer>& observers, World& world) {
    std::vector<std::uint32_t> seen;
    for (const Sighting& sighting : sight.look(observers, world)) {
      seen.push_back(sighting.target);
    }
    std::ranges::sort(seen);
    return seen;
  }

  void place(const std::vector<Target>& targets) { sight.set_targets(targets); }

  using Indices = std::vector<std::uint32_t>;

  Sight sight;
  MeshWorld open_air = testing::must(MeshWorld::create({}));
  ConeSet cones = set_of({{.range = 20}, {.range = 2, .horizontal_angle = 360}});
  Observer ann{ActorId{1}, {0, 0, 0}, {1, 0, 0}, &cones};
};

/// Every pair, cone by cone and ray by ray.
std::vector<Sighting> plain_look(std::span<const Observer> observers,
                                 std::span<const Target> targets, World& world) {
  std::vector<Sighting> seen;
  for (std::uint32_t o = 0; o < observers.size(); ++o) {
    for (std::uint32_t t = 0; t < targets.size(); ++t) {
      const auto& [id, eye, facing, cones, sees, budget] = observers[o];
      const Target& target = targets[t];
      unsigned mask = 0;
      for (std::size_t i = 0; i < cones->cones().size(); ++i) {
        mask |= contains(cones->cones()[i], eye, facing, target.point) ? 1U << i : 0U;
      }
      if (mask != 0 && (sees & target.kind) != 0 && (id != target.id || id == ActorId::none)) {
        const Ray ray{eye, target.point};
        float clear = 0.0F;
        world.trace({&ray, 1}, {&clear, 1});
        seen.push_back({o, t, static_cast<ConeMask>(mask), glm::distance(eye, ray.to), clear});
      }
    }
  }
  std::erase_if(seen, [](const Sighting& sighting) { return sighting.clear == 0.0F; });
  return seen;
}

Cone any_cone(Random& random, float range) {
  const float turned = random.chance(0.5F) ? 1.0F : 0.0F;
  const float wide = random.chance(0.5F) ? 1.0F : 0.3F;
  return {random.between(0, range), random.between(1, 360) * wide, random.between(1, 180) * wide,
          random.between(-180, 180) * turned * wide, random.between(-90, 90) * turned * wide};
}

TEST_F(SightTest, ReportsConesDistanceAndIndices) {
  place({{ActorId{7}, {-5, 0, 0}}, {ActorId{7}, {1, 0, 0}}, {ActorId{8}, {-1.5F, 0, 0}}});
  EXPECT_THAT(look({{}, ann}, open_air),
              ::testing::UnorderedElementsAre(Sighting{1, 1, 0b11, 1.0F, 1.0F},
                                              Sighting{1, 2, 0b10, 1.5F, 1.0F}));
  EXPECT_EQ(sight.rays_cast(), 2U);
}

TEST_F(SightTest, TargetsStayUntilSetAgain) {
  EXPECT_EQ(seen_by({ann}, open_air), Indices{});
  place({{ActorId{7}, {5, 0, 0}}});
  EXPECT_EQ(seen_by({ann}, open_air), Indices{0});
  EXPECT_EQ(seen_by({ann}, open_air), Indices{0});
  place({});
  EXPECT_EQ(seen_by({ann}, open_air), Indices{});
  EXPECT_EQ(sight.rays_cast(), 0U);
}

TEST_F(SightTest, SkipsItselfAndKindsThatItDoesNotLookFor) {
  place({{ann.id, {1, 0, 0}}, {ActorId::none, {2, 0, 0}, 2}, {ActorId{7}, {3, 0, 0}, 4}});
  ann.sees = 3;
  EXPECT_EQ(seen_by({ann}, open_air), Indices{1});
  ann.id = ActorId::none;
  EXPECT_EQ(seen_by({ann}, open_air), (Indices{0, 1}));
}

TEST_F(SightTest, TrustsOnlyAnswersFromZeroToOne) {
  place(std::vector<Target>(6, {ActorId{7}, {5, 0, 0}}));
  ListedAnswers host;
  host.answers.assign(6, 1.0F);
  EXPECT_EQ(look({ann}, host).size(), 6U);
  host.answers = {0.0F, 2.0F, 0.25F, -1.0F, std::nanf("")};
  EXPECT_THAT(look({ann}, host), ::testing::ElementsAre(Sighting{0, 2, 1, 5.0F, 0.25F}));
  EXPECT_EQ(host.asked[0].caster, ann.id);
  EXPECT_EQ(host.asked[0].target, ActorId{7});
}

TEST_F(SightTest, BrokenObserversAndTargetsDisturbNobody) {
  for (const float bad : {std::nanf(""), infinity, -3e38F}) {
    for (const std::size_t count : {3U, 100U}) {
      std::vector<Target> targets(count, {ActorId{7}, {bad, 0, 0}});
      targets[1].point = {5, 0, 0};
      targets[2].point = {5, bad, bad};
      place(targets);
      std::vector<Observer> observers(6, ann);
      observers[0].eye.y = bad;
      observers[1].facing.z = bad;
      observers[2].facing = Vec3{0.0F};
      observers[3].cones = nullptr;
      observers[4].eye.z = bad;
      EXPECT_THAT(look(observers, open_air), ::testing::ElementsAre(Sighting{5, 1, 1, 5, 1}));
    }
  }
}

TEST_F(SightTest, AShutDoorHidesWhatIsRightBehindItFromEveryCone) {
  const stage::Building building = testing::building_of({{"..#..",  //
                                                          "..D..",  //
                                                          "..#.."}});
  MeshWorld world = testing::must(MeshWorld::create(building.mesh, building.doors));
  place({{ActorId{7}, {3, 1.6F, 1.5F}}, {ActorId::none, {3, 1, 1.5F}}});
  ann.eye = {2, 1.6F, 1.5F};
  Observer turned_away = ann;
  turned_away.facing = -ann.facing;
  EXPECT_EQ(seen_by({ann, turned_away}, world), Indices{});
  ASSERT_TRUE(world.set_door(DoorId{0}, DoorState::open));
  EXPECT_EQ(seen_by({ann, turned_away}, world), (Indices{0, 0, 1, 1}));
}

TEST_F(SightTest, SeesNothingThroughAFloor) {
  MeshWorld world =
      testing::must(MeshWorld::create(testing::building_of({{"...."}, {".. ."}}).mesh));
  place({{ActorId{7}, {0.5F, 4, 0.5F}}, {ActorId{8}, {2.5F, 4, 0.5F}}});
  EXPECT_EQ(seen_by({{ann.id, {0.5F, 1.6F, 0.5F}, up, &cones}}, world), Indices{});
  EXPECT_EQ(sight.rays_cast(), 2U);
  EXPECT_EQ(seen_by({{ann.id, {2.5F, 1.6F, 0.5F}, up, &cones}}, world), Indices{1});
}

TEST_F(SightTest, AllocatesNothingOnceWarm) {
  testing::CountingMemory memory;
  Sight counted{&memory};
  Random random{2};
  std::vector<Target> targets(500);
  const std::vector<Observer> observers(20, ann);
  std::size_t when_warm = 0;
  for (const float spread : {5.0F, 20.0F, 3000.0F, 10.0F}) {
    for (Target& target : targets) {
      target.point = testing::scatter(random, spread);
    }
    counted.set_targets(targets);
    counted.look(observers, open_air);
    when_warm = when_warm == 0 ? memory.allocations : when_warm;
  }
  EXPECT_GT(when_warm, 0U);
  EXPECT_EQ(memory.allocations, when_warm);
}

TEST_F(SightTest, MissesNoPointOfALoneBodyAtAnyAngle) {
  Random random{3};
  for (int scene = 0; scene < 300; ++scene) {
    cones = set_of({any_cone(random, 12)});
    const Vec3 centre = testing::scatter(random, scene % 2 == 0 ? 0.0F : 20'000.0F);
    std::vector<Target> body(1 + random.below(3));
    for (Target& part : body) {
      part.point = centre + testing::scatter(random, 1.0F);
    }
    std::vector<Observer> observers(200, ann);
    for (Observer& observer : observers) {
      observer.eye = centre + testing::scatter(random, 5.0F);
      observer.facing = testing::scatter(random, 3.0F);
    }
    place(body);
    ASSERT_TRUE(look(observers, open_air) == plain_look(observers, body, open_air));
  }
}

TEST_F(SightTest, AgreesWithTryingEveryPairOnEveryProcessor) {
  Random random{1};
  std::size_t total = 0;
  for (const std::size_t count : {1U, 2U, 7U, 8U, 9U, 31U, 32U, 33U, 64U, 257U, 1000U, 1500U}) {
    const Vec3 centre = testing::scatter(random, count % 2 == 0 ? 0.0F : 20'000.0F);
    const float size = count == 1500 ? 10.0F : 3.0F * std::sqrt(static_cast<float>(count));
    const auto anywhere = [&] { return centre + testing::scatter(random, {size, 8, size}); };
    const auto any_id = [&] { return ActorId{std::uint64_t{random.below(6)} - 1}; };
    TriangleMesh mesh;
    std::vector<ConeSet> sets;
    for (std::size_t i = 0; i < 16; ++i) {
      const Vec3 at = anywhere();
      mesh.add_box({at, at + size * 0.2F});
      std::vector<Cone> some(i < 9 ? i : 1);
      std::ranges::generate(some, [&] { return any_cone(random, size * 2); });
      sets.push_back(set_of(some));
    }
    std::vector<Target> targets(count);
    std::ranges::generate(targets, [&] { return Target{any_id(), anywhere(), random.below(8)}; });
    targets[0].point.x += count > 8 ? 1e12F : 0.0F;
    std::vector<Observer> observers(64);
    for (std::size_t i = 0; i < observers.size(); ++i) {
      observers[i] = {any_id(), anywhere(), testing::scatter(random, 2.0F), &sets[i % sets.size()],
                      1 + random.below(7)};
    }
    MeshWorld world = testing::must(MeshWorld::create(mesh));
    place(targets);
    std::vector<Sighting> seen = look(observers, world);
    testing::on_every_simd_target([&] { EXPECT_TRUE(look(observers, world) == seen); });
    EXPECT_TRUE(std::ranges::is_sorted(seen, {}, &Sighting::observer));
    std::ranges::sort(seen, {}, [](const Sighting& s) { return std::tie(s.observer, s.target); });
    EXPECT_TRUE(seen == plain_look(observers, targets, world)) << count << " targets";
    total += seen.size();
  }
  EXPECT_GT(total, 5000U);
}

}  // namespace
}  // namespace hackles
