#include <vector>

#include <gmock/gmock.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/perception/cone.hpp>

#include "support/plans.hpp"
#include "support/scatter.hpp"

namespace hackles {
namespace {

bool in_cone_along_x(const Cone& cone, Vec3 point) {
  return contains(cone, {0, 0, 0}, {1, 0, 0}, point);
}

struct FanSink final : DrawSink {
  std::vector<Vec3> fan;

  void line(std::span<const Vec3> /*points*/, Style /*style*/) override {}
  void fill(std::span<const Vec3> corners, Style /*style*/) override {
    fan.assign(corners.begin(), corners.end());
  }
  void dot(Vec3 /*at*/, Style /*style*/) override {}
  void label(Vec3 /*at*/, std::string_view /*text*/, Style /*style*/) override {}
};

TEST(Cone, AnglesAreFullAnglesAndRangeIsADistance) {
  const Cone cone{.range = 10, .horizontal_angle = 90, .vertical_angle = 20};
  EXPECT_TRUE(in_cone_along_x(cone, {9.9F, 0, 0}));
  EXPECT_FALSE(in_cone_along_x(cone, {9, 0, 5}));
  EXPECT_TRUE(in_cone_along_x(cone, {5, 0, -4.9F}));
  EXPECT_FALSE(in_cone_along_x(cone, {5, 0, -5.1F}));
  EXPECT_TRUE(in_cone_along_x(cone, {5, 0.85F, 0}));
  EXPECT_FALSE(in_cone_along_x(cone, {5, 0.92F, 0}));
  EXPECT_FALSE(in_cone_along_x(cone, {-5, 0, 0}));
}

TEST(Cone, YawTurnsItLeftAndPitchTiltsItUp) {
  EXPECT_TRUE(in_cone_along_x({.yaw = 180}, {-1, 0, 0}));
  EXPECT_FALSE(in_cone_along_x({.yaw = 180}, {1, 0, 0}));
  EXPECT_TRUE(in_cone_along_x({.yaw = 90}, {0, 0, -1}));
  EXPECT_FALSE(in_cone_along_x({.yaw = 90}, {0, 0, 1}));
  EXPECT_TRUE(in_cone_along_x({.yaw = 180, .pitch = 60}, {-1, 2, 0}));
  EXPECT_FALSE(in_cone_along_x({.yaw = 180, .pitch = 60}, {-1, 0, 0}));
}

TEST(Cone, TheWidestLeavesNoBlindSpot) {
  const Cone all_round{.horizontal_angle = 360, .vertical_angle = 180};
  for (int i = 0; i < 27; ++i) {
    EXPECT_TRUE(in_cone_along_x(all_round, {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}));
  }
}

TEST(Cone, KeepsItsShapeWhenLookingSteeplyOrStraightDown) {
  const Cone cone{.horizontal_angle = 40, .vertical_angle = 40};
  for (const Vec3 facing : {Vec3{0.05F, -1, 0}, Vec3{0, -1, 0}, Vec3{0, -1, -1e-9F}}) {
    for (const Vec3 aside : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
      EXPECT_TRUE(contains(cone, up * 5.0F, facing, aside));
      EXPECT_FALSE(contains(cone, up * 5.0F, facing, aside * 3.0F));
    }
  }
}

TEST(Cone, AgreesWithMeasuringTheAngles) {
  Random random{1};
  for (int i = 0; i < 20'000; ++i) {
    const Cone cone{20, random.between(1, 360), random.between(1, 180)};
    const float heading = random.between(-3, 3);
    const float tilt = random.between(-1.5F, 1.5F);
    const auto in_world = [&](float aside, float rise) {
      const Vec3 v = rotate_about_up({std::cos(rise), std::sin(rise), 0}, aside);
      return rotate_about_up({v.x * std::cos(tilt) - v.y * std::sin(tilt),
                              v.x * std::sin(tilt) + v.y * std::cos(tilt), v.z},
                             heading);
    };
    const float aside = random.between(-180, 180);
    const float rise = random.between(-89, 89);
    const float slack = std::min(cone.horizontal_angle / 2 - std::abs(aside),
                                 cone.vertical_angle / 2 - std::abs(rise));
    if (std::abs(slack) > 0.05F) {
      const Vec3 point = in_world(radians(aside), radians(rise)) * 7.0F;
      ASSERT_EQ(contains(cone, {0, 0, 0}, in_world(0, 0) * 3.0F, point), slack > 0.0F);
    }
  }
}

TEST(ConeSet, RefusesTooManyConesAndNamesABadField) {
  EXPECT_THAT(ConeSet::create(std::vector<Cone>(9)).error().message,
              ::testing::HasSubstr("the limit is 8"));
  EXPECT_THAT(ConeSet::create(std::vector<Cone>{{}, {.vertical_angle = 200}}).error().message,
              ::testing::HasSubstr("cones[1]: vertical_angle"));
}

TEST(Cone, ItsDrawingStopsAtAWallAndElseAtItsRange) {
  TriangleMesh mesh;
  mesh.add_box({{4, 0, 0.01F}, {5, 3, 20}});
  MeshWorld world = testing::must(MeshWorld::create(mesh));
  FanSink sink;
  draw_cone(sink, world, up, {1, 0, 0}, {.range = 10}, {});
  ASSERT_GT(sink.fan.size(), 10U);
  EXPECT_EQ(sink.fan[0], up);
  for (const Vec3 corner : std::span{sink.fan}.subspan(1)) {
    const bool walled = corner.z > 0.02F;
    EXPECT_NEAR(walled ? corner.x : glm::distance(corner, up), walled ? 4 : 10, 0.02);
  }
}

}  // namespace
}  // namespace hackles
