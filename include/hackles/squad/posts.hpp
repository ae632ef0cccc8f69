#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include <hackles/influence/influence_map.hpp>
#include <hackles/route/locator.hpp>
#include <hackles/route/walk.hpp>
#include <hackles/squad/cover_map.hpp>
#include <hackles/squad/orders.hpp>
#include <hackles/world/routes.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

/// What a fight takes place in, all in Hackles' own space.
struct Battlefield {
  const CoverMap& cover;
  const Locator& locator;
  World& world;
  Routes& routes;
  const InfluenceMap* influence = nullptr;  ///< If given, posts are shunned by their `danger`.
  LayerId danger = LayerId::none;
};

/// A place to fight from: behind cover, or in the open.
struct Post {
  Vec3 hide{0.0F};
  Vec3 peek{0.0F};
  CoverId cover = CoverId::none;

  static void state(auto& self, auto& archive) { archive(self.hide, self.peek, self.cover); }
};

/// The two lines that tell what a post is worth. The first must be blocked, and the second clear.
inline std::array<Ray, 2> test_rays(const Post& post, const Soldier& soldier, Vec3 threat) {
  const Vec3 shoulders = Pose{threat}.body_point(soldier.height, 0.8F);
  return {{{Pose{threat}.eye(soldier.height),
            Pose{.feet = post.hide, .stance = Stance::crouching}.body_point(soldier.height, 0.7F)},
           {soldier.eye_at(post.peek), shoulders}}};
}

/// Finds places from which to fight. It holds only scratch space.
class PostFinder {
 public:
  /// Which posts will do. Of those, the best has the least `walk + pull * distance to the magnet`.
  struct Query {
    Vec3 from{0.0F};
    float walk = 0.0F;     ///< The longest.
    float nearest = 0.0F;  ///< To the threat.
    Vec3 magnet{0.0F};
    float radius = infinity;  ///< Round the magnet.
    float pull = 0.0F;
  };

  struct Found {
    Post post{};
    float walk = 0.0F;
    float cost = 0.0F;
  };

  /// What every query of one soldier has in common.
  struct Scene {
    const Battlefield& field;
    const Soldier& soldier;
    Vec3 threat;
    std::span<const Vec3> taken;  ///< He keeps his distance from these.
  };

  explicit PostFinder(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : found_(memory) {
    found_.reserve(256);
  }

  /// Free cover that shields him from the threat and has a view of it, the best first. It is valid
  /// until the next search.
  std::span<const Found> in_cover(const Scene& scene, const Query& query) {
    const CoverMap& map = scene.field.cover;
    found_.clear();
    map.for_each_near(query.from, query.walk, [&](CoverId id) {
      const Cover& cover = map.level().cover[id];
      const Vec3 to_threat = direction_or(flat(scene.threat - cover.place.at), Vec3{0.0F});
      if (glm::dot(cover.facing, to_threat) > 0.4F) {
        consider(scene, query, {cover.place.at, cover.peek.at, id}, cover.place);
      }
    });
    return sift(scene, query);
  }

  /// Likewise, spots on the floor with a view of the threat.
  std::span<const Found> in_the_open(const Scene& scene, const Query& query) {
    constexpr int directions = 12;
    const Surface& surface = scene.field.cover.level().surface;
    const auto is_plain = [&](PolygonId id) {
      const Polygon& polygon = surface.polygons[id];
      return polygon.door == DoorId::none && allows(scene.soldier.can, polygon.needs);
    };
    const auto try_at = [&](const Place& place) {
      if (is_plain(place.polygon)) {
        consider(scene, query, {place.at, place.at}, place);
      }
    };
    found_.clear();
    if (const std::optional<Place> start = scene.field.locator.locate(query.from)) {
      try_at(*start);
      const Vec3 ahead = direction_or(flat(scene.threat - start->at), Pose{}.facing) * query.walk;
      for (int i = 0; i < 2 * directions; ++i) {
        const Vec3 offset = rotate_about_up(ahead * (i < directions ? 0.25F : 0.5F),
                                            radians(360.0F / directions) * static_cast<float>(i));
        try_at(walk_straight(surface, *start, start->at + offset, is_plain).end);
      }
    }
    return sift(scene, query);
  }

 private:
  static constexpr std::size_t shortlist = 12;

  void consider(const Scene& scene, const Query& query, const Post& post, const Place& place) {
    constexpr float metres_per_danger = 6.0F;
    const float range = glm::distance(post.hide, scene.threat);
    const float from_magnet = glm::distance(post.hide, query.magnet);
    // He does not run past the enemy to get there.
    const float passes =
        glm::distance(nearest_on_segment(query.from, post.hide, scene.threat), scene.threat);
    if (range < query.nearest || range > scene.soldier.tuning.furthest ||
        from_magnet > query.radius ||
        passes < (std::min)(3.0F, 0.9F * glm::distance(query.from, scene.threat))) {
      return;
    }
    const InfluenceMap* influence = scene.field.influence;
    const float danger = influence != nullptr ? influence->get(scene.field.danger, place) : 0.0F;
    const float walk = glm::distance(query.from, post.hide);
    found_.push_back({post, walk, walk + query.pull * from_magnet + metres_per_danger * danger});
  }

  static bool is_free(const Scene& scene, const Post& post) {
    constexpr float room = 1.2F * CoverMap::elbow_room;
    return std::ranges::none_of(scene.taken,
                                [&post](Vec3 other) {
                                  return glm::distance(other, post.hide) < room ||
                                         glm::distance(other, post.peek) < room;
                                }) &&
           (post.cover == CoverId::none ||
            scene.field.cover.is_free_for(post.cover, scene.soldier.id));
  }

  static void sort(std::span<Found> posts) {
    std::ranges::sort(posts, {}, [](const Found& each) {
      return std::tuple(each.cost, each.post.cover, each.post.hide.x, each.post.hide.z);
    });
  }

  /// Straight lines rank the candidates. The best that pass their rays get a walking distance.
  std::span<const Found> sift(const Scene& scene, const Query& query) {
    sort(found_);
    std::size_t kept = 0;
    for (std::size_t next = 0; next < found_.size() && kept < shortlist / 2;) {
      std::size_t end = kept;
      for (; next < found_.size() && end < shortlist; ++next) {
        if (is_free(scene, found_[next].post)) {
          found_[end++] = found_[next];
        }
      }
      kept += keep_sound(scene, std::span(found_).subspan(kept, end - kept));
    }
    std::array<Vec3, shortlist> points{};
    std::array<float, shortlist> walks{};
    found_.resize(kept);
    std::ranges::transform(found_, points.begin(), [](auto& each) { return each.post.hide; });
    if (kept > 0) {
      scene.field.routes.find_distances(query.from, {points.data(), kept}, scene.soldier.can,
                                        {walks.data(), kept});
    }
    for (std::size_t i = 0; i < kept; ++i) {
      found_[i] = {found_[i].post, walks[i], found_[i].cost + walks[i] - found_[i].walk};
    }
    std::erase_if(found_, [&query](const Found& each) { return !(each.walk <= query.walk); });
    sort(found_);
    return found_;
  }

  /// Moves the posts that pass their rays to the front, and says how many they are.
  static std::size_t keep_sound(const Scene& scene, std::span<Found> posts) {
    std::array<Ray, 2 * shortlist> rays{};
    std::array<float, 2 * shortlist> clear{};
    for (std::size_t i = 0; i < posts.size(); ++i) {
      std::ranges::copy(test_rays(posts[i].post, scene.soldier, scene.threat), &rays[2 * i]);
    }
    if (!posts.empty()) {
      scene.field.world.trace({rays.data(), 2 * posts.size()}, {clear.data(), 2 * posts.size()});
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < posts.size(); ++i) {
      const bool is_open = posts[i].post.cover == CoverId::none;
      if ((is_open || trusted_clearness(clear[2 * i]) == 0.0F) &&
          trusted_clearness(clear[2 * i + 1]) > 0.0F) {
        posts[kept++] = posts[i];
      }
    }
    return kept;
  }

  std::pmr::vector<Found> found_;
};

}  // namespace hackles
