#pragma once

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hackles/core/fields.hpp>
#include <hackles/staleness/staleness.hpp>
#include <hackles/world/routes.hpp>

namespace hackles {

struct PatrolTuning {
  float reach = 25.0F;
  float variety = 0.85F;
  float spacing = 15.0F;

  static void fields(auto& self, auto& field) {
    field(self.reach, {"reach", "A walk this long halves an area's appeal.", "m", 1, 10'000});
    field(self.variety, {"variety", "How much chance sways the choice.", "", 0, 0.99});
    field(self.spacing, {"spacing", "Areas this near another's goal appeal less.", "m", 0, 1000});
  }
};

/// Who wants somewhere to go.
struct Patroller {
  Vec3 at{0.0F};
  Abilities can = Abilities::doors;
  std::span<const ZoneId> zones{};   ///< If there are any, he keeps to them.
  IslandId island = IslandId::none;  ///< If given, areas on other islands are not even tried.
  PatrolTuning tuning{};
};

struct PatrolChoice {
  AreaId area = AreaId::none;
  float distance = 0.0F;  ///< On foot.
};

/// Chooses the next area to inspect: stale, near, away from the others' goals, and not always the
/// one that a player would expect. It holds only scratch space.
class PatrolPlanner {
 public:
  explicit PatrolPlanner(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : candidates_(memory), goals_(memory), points_(memory), distances_(memory) {}

  /// An unclaimed area that he can reach and is not standing in the middle of, if there is one.
  std::optional<PatrolChoice> choose(const Staleness& staleness, const Patroller& who,
                                     Routes& routes, Random& random, Seconds now) {
    // On a large level he looks further afield only if there is nothing nearer.
    for (const float horizon : {4.0F * who.tuning.reach, infinity}) {
      gather(staleness, who, horizon, random, now);
      if (const auto choice = best_reachable(staleness.level(), who, routes)) {
        return choice;
      }
      if (!who.zones.empty()) {
        break;
      }
    }
    return std::nullopt;
  }

 private:
  struct Candidate {
    AreaId area;
    float appeal;
    float rank;
  };

  static float nearness(float distance, const PatrolTuning& tuning) {
    return tuning.reach / (tuning.reach + distance);
  }

  void gather(const Staleness& staleness, const Patroller& who, float horizon, Random& random,
              Seconds now) {
    constexpr float shortest_walk = 1.5F;
    const Level& level = staleness.level();
    candidates_.clear();
    goals_.clear();
    const auto consider = [&](AreaId id) {
      const Area& area = level.areas[id];
      const float distance = glm::distance(who.at, area.centre.at);
      if (staleness.claimant(id) != ActorId::none) {
        goals_.push_back(area.centre.at);
      } else if (distance > shortest_walk && area.rate > 0.0F &&
                 (who.island == IslandId::none || who.island == area.island)) {
        const float luck = 1.0F / (1.0F - who.tuning.variety * random.unit());
        const float appeal = (staleness.urgency(id, now) + 1.0F) * luck;
        candidates_.push_back({id, appeal, appeal * nearness(distance, who.tuning)});
      }
    };
    if (who.zones.empty()) {
      staleness.for_each_near(who.at, horizon, consider);
    }
    for (const ZoneId zone : who.zones) {
      std::ranges::for_each(level.zones[zone].areas, consider);
    }
  }

  /// Straight lines rank the candidates; the way on foot is found only for the best few, and for
  /// more if none of those can be reached.
  std::optional<PatrolChoice> best_reachable(const Level& level, const Patroller& who,
                                             Routes& routes) {
    std::span<Candidate> rest = candidates_;
    for (std::size_t count = 16; !rest.empty(); count *= 4) {
      const std::span<Candidate> best = rest.first((std::min)(count, rest.size()));
      std::ranges::partial_sort(rest, best.end(), {}, [](const Candidate& each) {
        return std::pair(-each.rank, each.area);
      });
      if (const auto choice = best_on_foot(best, level, who, routes)) {
        return choice;
      }
      rest = rest.subspan(best.size());
    }
    return std::nullopt;
  }

  /// 1 for a point far from every claimed area, falling to a quarter beside one.
  float elbow_room(Vec3 point, float spacing) const {
    // Another storey is further away than it looks.
    constexpr Vec3 stretch{1.0F, 4.0F, 1.0F};
    float least = spacing;
    for (const Vec3 goal : goals_) {
      least = (std::min)(least, glm::length((goal - point) * stretch));
    }
    return least < spacing ? 0.25F + 0.75F * least / spacing : 1.0F;
  }

  std::optional<PatrolChoice> best_on_foot(std::span<const Candidate> shortlist, const Level& level,
                                           const Patroller& who, Routes& routes) {
    points_.clear();
    for (const Candidate& candidate : shortlist) {
      points_.push_back(level.areas[candidate.area].centre.at);
    }
    distances_.assign(points_.size(), infinity);
    routes.find_distances(who.at, points_, who.can, distances_);
    std::optional<PatrolChoice> choice;
    float best = 0.0F;
    for (std::size_t i = 0; i < shortlist.size(); ++i) {
      const float score = shortlist[i].appeal * nearness(distances_[i], who.tuning) *
                          elbow_room(points_[i], who.tuning.spacing);
      if (score > best) {
        best = score;
        choice = {shortlist[i].area, distances_[i]};
      }
    }
    return choice;
  }

  std::pmr::vector<Candidate> candidates_;
  std::pmr::vector<Vec3> goals_;
  std::pmr::vector<Vec3> points_;
  std::pmr::vector<float> distances_;
};

}  // namespace hackles
