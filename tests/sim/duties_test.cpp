#include <gmock/gmock.h>

#include <hackles/actor/duties.hpp>
#include <hackles/core/archive.hpp>

namespace hackles {
namespace {

const std::array<Waypoint, 3> way_by_a_vent{
    {{{0, 0, 0}}, {.at = {4, 0, 0}, .link = LinkId{2}}, {{4, 0, 6}}}};

Duties duties_of_every_kind() {
  Duties duties;
  duties.take({.token = Token{1}, .order = Move{way_by_a_vent, 2.5F, Gait::run}});
  duties.take({.token = Token{2}, .order = Look{{1, 2, 3}}});
  duties.take({.token = Token{3}, .order = Act{"tend", ActorId{7}}});
  duties.take({.token = Token{4}, .order = Aim{}});
  duties.take({.token = Token{5}, .order = Crouch{}});
  return duties;
}

std::vector<bool> in_force(const Duties& duties) {
  return {duties.leg().has_value(), duties.look_at().has_value(), duties.act() != nullptr,
          duties.aims(), duties.crouches()};
}

TEST(Duties, AMoveIsWalkedLegByLegAndANewOneStartsAtItsFirst) {
  Duties duties = duties_of_every_kind();
  EXPECT_EQ(duties.leg()->to, Vec3(4, 0, 0));
  EXPECT_EQ(duties.leg()->from.link, LinkId::none);
  duties.finish_leg();
  EXPECT_EQ(duties.leg()->to, Vec3(4, 0, 6));
  EXPECT_EQ(duties.leg()->from.link, LinkId{2});
  EXPECT_EQ(duties.leg()->speed, 2.5F);
  duties.finish_leg();
  EXPECT_FALSE(duties.leg());
  duties.take({.token = Token{6}, .order = Move{way_by_a_vent, 1.0F}});
  EXPECT_EQ(duties.leg()->to, Vec3(4, 0, 0));
  duties.take({.token = Token{7}, .order = Move{}});
  EXPECT_FALSE(duties.leg());
}

TEST(Duties, ACancelEndsOnlyTheCommandWithItsToken) {
  EXPECT_EQ(in_force(Duties{}), std::vector(5, false));
  for (std::size_t token = 1; token <= 6; ++token) {
    Duties duties = duties_of_every_kind();
    duties.take({.token = Token{1}, .order = Fire{}});
    duties.take({.token = Token{token}, .order = Cancel{}});
    EXPECT_EQ(in_force(duties),
              (std::vector{token != 1, token != 2, token != 3, token != 4, token != 5}));
  }
}

TEST(Duties, SurviveASaveInTheMiddleOfAMove) {
  Duties saved = duties_of_every_kind();
  saved.finish_leg();
  Writer writer;
  writer(saved);
  Duties loaded;
  Reader reader(writer.bytes());
  reader(loaded);
  ASSERT_TRUE(reader.ok());
  ASSERT_EQ(in_force(loaded), std::vector(5, true));
  EXPECT_EQ(loaded.leg()->to, Vec3(4, 0, 6));
  EXPECT_EQ(loaded.leg()->gait, Gait::run);
  EXPECT_EQ(loaded.look_at(), Vec3(1, 2, 3));
  EXPECT_EQ(loaded.act()->name, "tend");
  EXPECT_EQ(loaded.act()->target, ActorId{7});
}

}  // namespace
}  // namespace hackles
