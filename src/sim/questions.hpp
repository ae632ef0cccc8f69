#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <utility>

#include <hackles/route/router.hpp>
#include <hackles/world/converted_world.hpp>

#include "sim/host_routes.hpp"
#include "sim/turnstile.hpp"

namespace hackles::sim {

/// One thread's way to ask for rays and routes in Hackles' own space. It counts them.
class Questions final : public World, public Routes {
 public:
  /// All who ask the same host share `host_is_busy`, so that its routes get one call at a time.
  Questions(Router its_router, const Level& level, Space space, std::atomic_flag& host_is_busy,
            std::pmr::memory_resource* memory)
      : router(std::move(its_router)),
        host_routes_(level, space, memory),
        space_(space),
        host_is_busy_(&host_is_busy) {}

  /// `routes` is null if the host answers none.
  void put_to(World& host, Routes* routes) {
    world_.emplace(host, space_);
    host_ = routes != nullptr ? &host_routes_.through(*routes) : nullptr;
  }

  void trace(std::span<const Ray> asked, std::span<float> clear) override {
    rays += asked.size();
    world_->trace(asked, clear);
  }

  bool light(std::span<const Vec3> points, std::span<float> light) override {
    return world_->light(points, light);
  }

  void find_path(Vec3 from, Vec3 to, Abilities can, Path& path) override {
    ask([&](auto& routes) { routes.find_path(from, to, can, path); });
  }

  void find_distances(Vec3 from, std::span<const Vec3> to, Abilities can,
                      std::span<float> distances) override {
    ask([&](auto& routes) { routes.find_distances(from, to, can, distances); });
  }

  bool has_host_routes() const { return host_ != nullptr; }
  const Locator& locator() const { return router.locator(); }

  Router router;
  std::size_t rays = 0;
  std::size_t paths = 0;

 private:
  void ask(auto question) {
    ++paths;
    if (host_ == nullptr) {
      question(router);
    } else {
      const Turnstile turn(*host_is_busy_);
      question(*host_);
    }
  }

  HostRoutes host_routes_;
  Space space_;
  std::atomic_flag* host_is_busy_;
  std::optional<ConvertedWorld> world_;
  Routes* host_ = nullptr;
};

}  // namespace hackles::sim
