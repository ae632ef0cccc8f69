#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/world/level_file.hpp>

namespace {

constexpr std::string_view plan =
    "###############"
    "#......#......#"
    "#......#......#"
    "#.............#"
    "#......#......#"
    "#......#......#"
    "###############";

bool is_floor(int column, int row) {
  const int index = row * 15 + column;
  return column >= 0 && column < 15 && row >= 0 && row < 7 &&
         plan[static_cast<std::size_t>(index)] == '.';
}

/// Stands in for the engine's ray casts.
struct PlanWorld final : hackles::World {
  void trace(std::span<const hackles::Ray> rays, std::span<float> clear) override {
    std::ranges::transform(rays, clear.begin(), [](const hackles::Ray& ray) {
      for (int step = 0; step <= 100; ++step) {
        const hackles::Vec3 at = glm::mix(ray.from, ray.to, static_cast<float>(step) / 100.0F);
        if (!is_floor(static_cast<int>(at.x), static_cast<int>(at.z))) {
          return 0.0F;
        }
      }
      return 1.0F;
    });
  }
};

}  // namespace

int main() {
  PlanWorld world;
  const auto surface = hackles::surface_from_grid({.columns = 15, .rows = 7}, is_floor);
  if (!surface) {
    return 1;
  }
  hackles::BakeOptions options;
  options.markers.doors.push_back({.name = "lab", .from = {7.5F, 0, 3}, .to = {7.5F, 0, 4}});
  const auto level = hackles::bake_level(*surface, world, options);
  if (!level) {
    return 1;  // level.error().message names the cause.
  }
  const auto loaded = hackles::read_level(hackles::write_level(*level));
  const bool worked = loaded && loaded->level.rooms.size() == 2 && !loaded->level.cover.empty();
  return worked ? 0 : 1;
}
