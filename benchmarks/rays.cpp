// Any-hit segments of 2 to 30 m at eye height, each from a place of its own and with no caster.
#include <functional>
#include <numeric>
#include <vector>

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <benchmark/benchmark.h>

#include <hackles/mesh/mesh_world.hpp>

#include "cases.hpp"
#include "crowd.hpp"
#include "embree_world.hpp"

namespace hackles::bench {
namespace {

/// Asks Bullet's triangle tree directly, without the cost of a collision world.
class BulletWorld final : public World {
 public:
  explicit BulletWorld(const TriangleMesh& mesh) {
    for (const auto& [a, b, c] : mesh.triangles) {
      triangles_.addTriangle(vector(mesh.vertices[a]), vector(mesh.vertices[b]),
                             vector(mesh.vertices[c]));
    }
    shape_ = std::make_unique<btBvhTriangleMeshShape>(&triangles_, true);
  }

  void trace(std::span<const Ray> rays, std::span<float> clear) override {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      AnyHit hit{vector(rays[i].from), vector(rays[i].to)};
      shape_->performRaycast(&hit, hit.m_from, hit.m_to);
      clear[i] = hit.m_hitFraction;
    }
  }

 private:
  /// Bullet cannot stop at the first hit, but a fraction of zero rejects later triangles early.
  struct AnyHit final : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;
    btScalar reportHit(const btVector3& /*normal*/, btScalar /*fraction*/, int /*part*/,
                       int /*triangle*/) override {
      return 0.0F;
    }
  };

  static btVector3 vector(Vec3 v) { return {v.x, v.y, v.z}; }

  btTriangleMesh triangles_;
  std::unique_ptr<btBvhTriangleMeshShape> shape_;
};

std::vector<Ray> eye_level_rays(const Venue& venue) {
  Random random{1};
  std::vector<Ray> rays(20'000);
  for (Ray& ray : rays) {
    ray.from = venue.anywhere(random).at + eye_height;
    const Vec3 heading = any_heading(random);
    ray.to = ray.from + heading * random.between(2.0F, 30.0F);
  }
  return rays;
}

void time_rays(benchmark::State& state, const Venue& venue, World& world, World& referee) {
  const std::vector<Ray> rays = eye_level_rays(venue);
  std::vector<float> clear(rays.size());
  std::vector<float> expected(rays.size());
  referee.trace(rays, expected);
  while (state.KeepRunning()) {
    world.trace(rays, clear);
  }
  const std::size_t differing =
      std::inner_product(clear.begin(), clear.end(), expected.begin(), std::size_t{0}, std::plus{},
                         std::not_equal_to{});
  if (!only_grazes_differ(differing, rays.size())) {
    state.SkipWithError(concat(differing, " answers differ").c_str());
  }
  state.counters["rays"] = static_cast<double>(rays.size());
  state.counters["clear"] = std::accumulate(clear.begin(), clear.end(), 0.0);
  state.counters["differing"] = static_cast<double>(differing);
}

void time_our_rays(benchmark::State& state, const VenueCase* level) {
  const Venue& venue = level->get();
  MeshWorld ours = testing::must(MeshWorld::create(venue.mesh));
  EmbreeWorld referee{venue.mesh};
  time_rays(state, venue, ours, referee);
}

template <class Peer>
void time_peer_rays(benchmark::State& state, const VenueCase* level) {
  const Venue& venue = level->get();
  Peer peer{venue.mesh};
  MeshWorld referee = testing::must(MeshWorld::create(venue.mesh));
  time_rays(state, venue, peer, referee);
}

void register_rays() {
  for (const VenueCase& level : venue_cases()) {
    const auto add = [&level](const char* contender, auto run) {
      benchmark::RegisterBenchmark(concat("rays/", level.name, '/', contender).c_str(), run,
                                   &level);
    };
    add("hackles", time_our_rays);
    add("embree", time_peer_rays<EmbreeWorld>);
    add("bullet", time_peer_rays<BulletWorld>);
  }
}

const Workload rays_workload{register_rays};

}  // namespace
}  // namespace hackles::bench
