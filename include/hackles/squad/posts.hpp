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
#include <hackles/squad/overwatch.hpp>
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

/// Whether someone at `ally` is in the way of a shot from `shooter` at `threat`; all three are
/// feet.
inline bool is_in_line(Vec3 shooter, Vec3 threat, Vec3 ally) {
  constexpr float half_width = 0.5F;
  const Vec3 shot = threat - shooter;
  const Vec3 offset = ally - shooter;
  const float range_squared = glm::dot(shot, shot);
  const float along = glm::dot(offset, shot);
  // The test that nearly always fails comes first, which a processor can predict.
  return (glm::dot(offset, offset) - half_width * half_width) * range_squared < along * along &&
         along > 0.0F && along < range_squared;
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

  /// Likewise, spots on the floor with a view of the threat: round him, or else along `way`.
  std::span<const Found> in_the_open(const Scene& scene, const Query& query,
                                     std::span<const Waypoint> way = {}) {
    constexpr int directions = 12;
    constexpr float stride = 1.3F;
    found_.clear();
    if (const auto start = way.empty() ? scene.field.locator.locate(query.from) : std::nullopt) {
      consider_beside(scene, query, *start, Vec3{0.0F});
      const Vec3 ahead = direction_or(flat(scene.threat - start->at), Pose{}.facing) * query.walk;
      for (int i = 0; i < 2 * directions; ++i) {
        consider_beside(scene, query, *start,
                        rotate_about_up(ahead * (i < directions ? 0.25F : 0.5F),
                                        radians(360.0F / directions) * static_cast<float>(i)));
      }
    }
    for_each_point(way, stride, [&](const PathPoint& point) {
      if (const auto place = scene.field.locator.locate(point.at)) {
        const Vec3 aside = rotate_about_up(
            direction_or(flat(scene.threat - point.at), Pose{}.facing), radians(90.0F));
        for (const float strides : {-3.0F, -2.0F, -1.0F, 0.0F, 1.0F, 2.0F, 3.0F}) {
          consider_beside(scene, query, *place, aside * (strides * stride));
        }
      }
      return point.along < query.walk;
    });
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
    const float walk = glm::distance(query.from, post.hide);
    if (walk > query.walk || range < query.nearest || range > scene.soldier.tuning.furthest ||
        from_magnet > query.radius ||
        passes < (std::min)(3.0F, 0.9F * glm::distance(query.from, scene.threat))) {
      return;
    }
    const InfluenceMap* influence = scene.field.influence;
    const float danger = influence != nullptr ? influence->get(scene.field.danger, place) : 0.0F;
    found_.push_back({post, walk, walk + query.pull * from_magnet + metres_per_danger * danger});
  }

  /// Nobody fights from a doorway or a vent.
  void consider_beside(const Scene& scene, const Query& query, const Place& place, Vec3 offset) {
    const Surface& surface = scene.field.cover.level().surface;
    const auto is_plain = [&](PolygonId id) {
      const Polygon& polygon = surface.polygons[id];
      return polygon.door == DoorId::none && allows(scene.soldier.can, polygon.needs);
    };
    const Place end = walk_straight(surface, place, place.at + offset, is_plain).end;
    const auto is_same = [&end](const Found& each) {
      return glm::distance(each.post.hide, end.at) < 0.3F;
    };
    if (is_plain(end.polygon) && (found_.empty() || !is_same(found_.back()))) {
      consider(scene, query, {end.at, end.at}, end);
    }
  }

  /// Whether he would stand in an ally's line of fire there, or an ally in his.
  static bool crosses_fire(const Scene& scene, const Post& post) {
    return std::ranges::any_of(scene.taken, [&](Vec3 other) {
      return is_in_line(post.peek, scene.threat, other) ||
             is_in_line(other, scene.threat, post.peek);
    });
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
    constexpr float metres_per_crossing = 4.0F;
    sort(found_);
    std::size_t kept = 0;
    for (std::size_t next = 0; next < found_.size() && kept < shortlist / 2;) {
      std::size_t end = kept;
      for (; next < found_.size() && end < shortlist; ++next) {
        if (is_free(scene, found_[next].post)) {
          found_[end++] = found_[next];
        }
      }
      const std::span<Found> batch = std::span(found_).subspan(kept, end - kept);
      kept += keep_near(scene, query, batch.first(keep_sound(scene, batch)));
    }
    found_.resize(kept);
    for (Found& each : found_) {
      each.cost += crosses_fire(scene, each.post) ? metres_per_crossing : 0.0F;
    }
    sort(found_);
    return found_;
  }

  /// Moves the posts that are near enough on foot to the front, and says how many they are.
  static std::size_t keep_near(const Scene& scene, const Query& query, std::span<Found> posts) {
    std::array<Vec3, shortlist> points{};
    std::array<float, shortlist> walks{};
    std::ranges::transform(posts, points.begin(), [](auto& each) { return each.post.hide; });
    if (!posts.empty()) {
      scene.field.routes.find_distances(query.from, {points.data(), posts.size()},
                                        scene.soldier.can, {walks.data(), posts.size()});
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < posts.size(); ++i) {
      if (walks[i] <= query.walk) {
        posts[kept++] = {posts[i].post, walks[i], posts[i].cost + walks[i] - posts[i].walk};
      }
    }
    return kept;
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
