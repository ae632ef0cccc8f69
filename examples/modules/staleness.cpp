#include <hackles/staleness/patrol.hpp>

// Any `Routes` will do: a `Router`, a `DetourRoutes`, or the host's own.
struct OpenGround final : hackles::Routes {
  void find_path(hackles::Vec3 from, hackles::Vec3 to, hackles::Abilities /*can*/,
                 hackles::Path& path) override {
    path = {{{from}, {to}}, hackles::Reach::complete, glm::distance(from, to)};
  }
  void find_distances(hackles::Vec3 from, std::span<const hackles::Vec3> to,
                      hackles::Abilities /*can*/, std::span<float> distances) override {
    for (std::size_t i = 0; i < to.size(); ++i) {
      distances[i] = glm::distance(from, to[i]);
    }
  }
};

int main() {
  OpenGround routes;
  hackles::Level level;  // Usually baked; only its areas and zones matter here.
  const hackles::AreaId kitchen = level.areas.add({.centre = {{10, 0, 0}}});
  const hackles::AreaId cellar = level.areas.add({.centre = {{0, -3, 20}}});

  hackles::Staleness staleness(level);
  staleness.see(kitchen, 30.0);

  hackles::PatrolPlanner planner;
  hackles::Random random(1);
  const auto choice = planner.choose(staleness, {.at = {0, 0, 0}}, routes, random, 31.0);
  if (choice) {
    staleness.claim(choice->area, hackles::ActorId{1});
  }
  return choice && choice->area == cellar ? 0 : 1;
}
