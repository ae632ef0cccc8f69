#include <cstring>
#include <set>

#include <gmock/gmock.h>

#include <hackles/world/level_draw.hpp>
#include <hackles/world/level_file.hpp>

#include "bake/baked.hpp"

namespace hackles::testing {
namespace {

using ::testing::HasSubstr;
using Bytes = std::vector<std::byte>;

constexpr std::size_t version_at = 8;
constexpr std::size_t checksum_at = 20;
constexpr std::size_t payload_at = 28;

/// It has a row in every table.
Level furnished_level() {
  const Volume west{{0, 0, 0}, {4, 2, 9}};
  const Markers markers{.zones = {{"west", {west}}},
                        .doors = {{"hatch", {7.5F, 0, 3}, {7.5F, 0, 4}}},
                        .vents = {{"duct", {2, 0, 2}, {12, 0, 2}}},
                        .lights = {{"lamp", {3, 2, 3}}},
                        .smoke = {{"steam", {10, 1, 3}}},
                        .routes = {{"beat", {{{2, 0, 2}}, {{12, 0, 4}}}}},
                        .points = {{"desk", {5, 0, 5}}}};
  return grid_site_of(two_rooms).bake({.markers = markers});
}

struct Tally final : DrawSink {
  void line(std::span<const Vec3> /*points*/, Style style) override { layers.insert(style.layer); }
  void fill(std::span<const Vec3> /*corners*/, Style style) override { layers.insert(style.layer); }
  void dot(Vec3 /*at*/, Style style) override { layers.insert(style.layer); }
  void label(Vec3 /*at*/, std::string_view text, Style /*style*/) override { labels.emplace(text); }

  std::set<Layer> layers;
  std::set<std::string> labels;
};

TEST(LevelDrawing, ShowsEveryLayerAndNamesTheMarkers) {
  Tally tally;
  draw(furnished_level(), tally);
  EXPECT_THAT(tally.layers,
              ::testing::ElementsAre(Layer::floor, Layer::rooms, Layer::areas, Layer::walls,
                                     Layer::portals, Layer::cover, Layer::markers));
  EXPECT_THAT(tally.labels, ::testing::IsSupersetOf({"west", "lamp", "beat", "desk"}));
}

TEST(LevelFiles, HoldTheWholeLevelAndItsMeshIfAsked) {
  const Level level = furnished_level();
  const TriangleMesh mesh = building_of({two_rooms}).mesh;
  const LevelFile bare = must(read_level(write_level(level)));
  EXPECT_EQ(state_hash(bare.level), state_hash(level));
  EXPECT_EQ(bare.level.lights[LightId{0}].marker.name, "lamp");
  EXPECT_FALSE(bare.mesh);
  const LevelFile full = must(read_level(write_level(level, &mesh)));
  ASSERT_TRUE(full.mesh);
  EXPECT_EQ(full.mesh->vertices, mesh.vertices);
  EXPECT_EQ(full.mesh->triangles, mesh.triangles);
}

TEST(LevelFiles, AreTheSameForTheSameInput) {
  EXPECT_EQ(write_level(furnished_level()), write_level(furnished_level()));
}

TEST(LevelFiles, CutShortAnywhereAreRefusedAsTruncated) {
  const Bytes bytes = write_level(furnished_level());
  for (std::size_t size = version_at; size < bytes.size(); ++size) {
    ASSERT_THAT(refusal(read_level(std::span(bytes).first(size))), HasSubstr("truncated")) << size;
  }
}

TEST(LevelFiles, ThatAreForeignNewerOrDamagedAreRefusedWithTheCause) {
  const Bytes bytes = write_level(furnished_level());
  const auto with_byte = [&bytes](std::size_t at, std::byte value) {
    Bytes changed = bytes;
    changed.resize(std::max(at + 1, bytes.size()));
    changed[at] = value;
    return changed;
  };
  EXPECT_TRUE(looks_like(level_format, bytes));
  EXPECT_FALSE(looks_like(level_format, with_byte(0, std::byte{'{'})));
  EXPECT_THAT(refusal(read_level({})), HasSubstr("empty"));
  EXPECT_THAT(refusal(read_level(with_byte(0, std::byte{'{'}))), HasSubstr("not a baked"));
  EXPECT_THAT(refusal(read_level(with_byte(version_at, std::byte{2}))),
              HasSubstr("version 2, newer"));
  EXPECT_THAT(refusal(read_level(with_byte(900, ~bytes[900]))), HasSubstr("checksum"));
  EXPECT_THAT(refusal(read_level(with_byte(bytes.size(), {}))), HasSubstr("stray"));
}

TEST(LevelFiles, WithABadIdAreRefusedThoughTheChecksumIsRight) {
  Level level = furnished_level();
  level.cells[CellId{3}].area = AreaId{999};
  EXPECT_THAT(refusal(read_level(write_level(level))), HasSubstr("corrupt: cells[3]"));
}

/// Follows every id, with checked access where the library itself has no use for it.
void use_all_of(const Level& level) {
  Tally tally;
  draw(level, tally);
  const Locator locator(level.surface);
  const auto visit = [&](const Place& place) {
    ASSERT_TRUE(level.surface.polygons.contains(place.polygon));
    ASSERT_TRUE(level.areas.contains(level.area_at(place)));
    ASSERT_TRUE(level.rooms.contains(level.room_at(place)));
  };
  for (const Cell& cell : level.cells) {
    visit(cell.place);
  }
  for (const Area& area : level.areas) {
    visit(area.centre);
    visit(locator.locate(area.centre.at).value_or(area.centre));
    visit(walk_straight(level.surface, area.centre, {12, 0, 3}).end);
  }
  for (const Cover& cover : level.cover) {
    visit(cover.place);
    visit(cover.peek);
  }
  for (const Portal& portal : level.portals) {
    ASSERT_TRUE(portal.door == DoorId::none || level.doors.contains(portal.door));
    ASSERT_TRUE(portal.link == LinkId::none || level.link_names.contains(portal.link));
  }
}

TEST(LevelFiles, MutatedAndSummedAgainAreRefusedOrSafeToUse) {
  const Bytes original = write_level(furnished_level());
  constexpr std::array<std::uint32_t, 8> words{0,          1,          7,          200,
                                               0x7F7FFFFF, 0x7F800000, 0x80000000, 0xFFFFFFFF};
  Random random(5);
  int accepted = 0;
  constexpr int rounds = 6000;
  for (int round = 0; round < rounds; ++round) {
    Bytes bytes = original;
    const std::size_t at = payload_at + random.below(bytes.size() - payload_at - 3);
    if (random.chance(0.5F)) {
      std::memcpy(&bytes[at], &words[random.below(words.size())], 4);
    } else {
      bytes[at] ^= std::byte{1} << random.below(8);
    }
    const std::uint64_t sum = checksum(std::span(bytes).subspan(payload_at));
    std::memcpy(&bytes[checksum_at], &sum, sizeof sum);
    if (const Result<LevelFile> file = read_level(bytes)) {
      ++accepted;
      use_all_of(file->level);
    }
  }
  EXPECT_GT(accepted, rounds / 20);
  EXPECT_LT(accepted, rounds * 3 / 4);
}

}  // namespace
}  // namespace hackles::testing
