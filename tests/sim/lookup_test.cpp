#include <gmock/gmock.h>

#include <hackles/world/lookup.hpp>

#include "support/plans.hpp"

namespace hackles {
namespace {

TEST(Lookup, FindsMarkersByNameAndSuggestsOneForATypo) {
  Level level;
  EXPECT_EQ(find_door(level, "lab").error().message, "unknown door \"lab\"; the level has none");
  level.doors.add({.name = "store"});
  const DoorId lab = level.doors.add({.name = "lab"});
  level.lights.add({});
  const LightId lamp = level.lights.add({.marker = {.name = "lamp"}});
  level.link_names.add("");  // One of the host's own off-mesh links.
  const LinkId duct = level.link_names.add("duct");

  EXPECT_EQ(testing::must(find_door(level, "lab")), lab);
  EXPECT_EQ(testing::must(find_light(level, "lamp")), lamp);
  EXPECT_EQ(testing::must(find_link(level, "duct")), duct);
  EXPECT_FALSE(find_link(level, ""));
  EXPECT_EQ(find_door(level, "stoer").error().message,
            "unknown door \"stoer\"; did you mean \"store\"?");
}

TEST(Lookup, TellsAVentFromADropAndFromAWalk) {
  Level level;
  EXPECT_TRUE(is_vent(level, level.surface.links.add({.needs = Abilities::vents})));
  EXPECT_FALSE(is_vent(level, level.surface.links.add({.needs = Abilities::drops})));
  EXPECT_FALSE(is_vent(level, Waypoint{}.link));
}

}  // namespace
}  // namespace hackles
