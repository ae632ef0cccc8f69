#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <hackles/bake/bake.hpp>
#include <hackles/bake/grid.hpp>
#include <hackles/perception/hearing.hpp>

namespace {

constexpr std::string_view plan =
    "###########"
    "#....#....#"
    "#....#....#"
    "#....#....#"
    "#.........#"
    "###########";

bool is_floor(int column, int row) {
  const int index = row * 11 + column;
  return column >= 0 && column < 11 && row >= 0 && row < 6 &&
         plan[static_cast<std::size_t>(index)] == '.';
}

/// Stands in for a 2D game's ray casts.
struct TileWorld final : hackles::World {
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

bool hears_round_the_wall(const hackles::Level& level, hackles::World& world) {
  auto hearing = hackles::Hearing::create(level);
  if (!hearing) {
    return false;  // hearing.error().message names the cause.
  }
  const std::array sounds{hackles::Sound{.at = {4, 0, 2}, .range = 12}};
  const std::array guards{hackles::Listener{.ear = {7, 1.6F, 2}, .feet = {7, 0, 2}}};

  // Every step:
  const std::span<const hackles::Heard> heard = hearing->listen(sounds, guards, world);

  // To learn why:
  hackles::SoundTrace trace;
  hearing->trace(sounds[0], guards[0], world, trace);
  const std::string why = hackles::explain(trace);
  return heard.size() == 1 && heard[0].from.z > 4 && why.starts_with("heard round about");
}

}  // namespace

int main() {
  TileWorld world;
  const auto surface = hackles::surface_from_grid({.columns = 11, .rows = 6}, is_floor);
  if (!surface) {
    return 1;
  }
  const auto level = hackles::bake_level(*surface, world);
  return level && hears_round_the_wall(*level, world) ? 0 : 1;
}
