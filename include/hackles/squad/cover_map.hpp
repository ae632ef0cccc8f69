#pragma once

#include <algorithm>
#include <memory_resource>
#include <vector>

#include <hackles/route/point_grid.hpp>

namespace hackles {

/// Where a level's cover is, and who has claimed which.
class CoverMap {
 public:
  /// Cover points this near each other have room for one guard between them.
  static constexpr float elbow_room = 1.0F;

  /// `level` must outlive this. Every `CoverId` passed in must be one of its own.
  explicit CoverMap(const Level& level,
                    std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : level_(&level), grid_(8.0F, memory), claims_(level.cover.size(), ActorId::none, memory) {
    std::vector<Spot> spots;
    spots.reserve(level.cover.size());
    for (const CoverId id : level.cover.ids()) {
      spots.push_back({level.cover[id].place.at, id});
    }
    grid_.assign(spots);
  }

  /// Calls `visit(CoverId)` for each cover within `radius` of `point`.
  void for_each_near(Vec3 point, float radius, auto&& visit) const {
    grid_.for_each_near(point, radius, [&visit](const Spot& spot) { visit(spot.cover); });
  }

  /// Whether nobody else has claimed it, or a cover right beside it.
  bool is_free_for(CoverId cover, ActorId actor) const {
    bool is_free = true;
    for_each_near(level_->cover[cover].place.at, elbow_room, [&](CoverId other) {
      is_free = is_free && (claimant(other) == ActorId::none || claimant(other) == actor);
    });
    return is_free;
  }

  /// `ActorId::none` frees it.
  void claim(CoverId cover, ActorId by) { claims_[number(cover)] = by; }
  ActorId claimant(CoverId cover) const { return claims_[number(cover)]; }
  void free_all() { std::ranges::fill(claims_, ActorId::none); }

  const Level& level() const { return *level_; }

 private:
  struct Spot {
    Vec3 at{0.0F};
    CoverId cover = CoverId::none;
  };

  const Level* level_;
  PointGrid<Spot> grid_;
  std::pmr::vector<ActorId> claims_;  ///< No state of its own: each squad keeps its claims.
};

}  // namespace hackles
