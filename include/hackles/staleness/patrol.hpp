#pragma once

#include <algorithm>
#include <cmath>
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
  float distance = 0.0F;  ///< On foot, by way of `via`.
  /// The centre of another stale area, to pass without stopping. The way by it can be walked.
  std::optional<Vec3> via{};
};

/// Chooses the next area to inspect, and the way there: stale, near, away from the others' goals,
/// and not always what a player would expect. It holds only scratch space.
class PatrolPlanner {
 public:
  explicit PatrolPlanner(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : candidates_(memory),
        shortlist_(memory),
        goals_(memory),
        points_(memory),
        distances_(memory) {}

  /// An unclaimed area that he can reach and is not standing in the middle of, if there is one.
  /// Zones that the level does not have count as empty.
  std::optional<PatrolChoice> choose(const Staleness& staleness, const Patroller& who,
                                     Routes& routes, Random& random, Seconds now) {
    // On a large level he looks further afield only if there is nothing nearer.
    for (const float horizon : {4.0F * who.tuning.reach, infinity}) {
      gather(staleness, who, horizon, random, now);
      shorten(who, routes);
      if (!shortlist_.empty()) {
        return way_by(best(who.tuning), who, routes);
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
    Vec3 at;
    float appeal;
    float rank;  ///< Its appeal, weighed against a straight line.
    float distance = infinity;
  };

  static constexpr std::size_t shortlist_size = 16;
  static constexpr float shortest_walk = 1.5F;

  static float nearness(float distance, const PatrolTuning& tuning) {
    return tuning.reach / (tuning.reach + distance);
  }

  /// Another storey is further away than it looks.
  static float squared_gap(Vec3 a, Vec3 b) {
    const Vec3 gap = (b - a) * Vec3{1.0F, 4.0F, 1.0F};
    return glm::dot(gap, gap);
  }

  void gather(const Staleness& staleness, const Patroller& who, float horizon, Random& random,
              Seconds now) {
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
        const float appeal = ((std::max)(0.0F, staleness.urgency(id, now)) + 1.0F) * luck;
        if (const float rank = appeal * nearness(distance, who.tuning); rank > 0.0F) {
          candidates_.push_back({id, area.centre.at, appeal, rank});
        }
      }
    };
    if (who.zones.empty()) {
      staleness.for_each_near(who.at, horizon, consider);
    }
    for (const ZoneId zone : who.zones) {
      if (level.zones.contains(zone)) {
        std::ranges::for_each(level.zones[zone].areas, consider);
      }
    }
  }

  /// Sets `distances_` to the walks from `from` to each of `to`.
  void measure(Vec3 from, std::span<const Candidate> to, Abilities can, Routes& routes) {
    points_.resize(to.size());
    std::ranges::transform(to, points_.begin(), &Candidate::at);
    distances_.assign(to.size(), infinity);
    routes.find_distances(from, points_, can, distances_);
  }

  /// Shortlists the best ranked that he can reach. What he cannot reach is the stalest of all, so
  /// if that crowds out the rest he tries a larger batch, and goes on while he has found nothing.
  void shorten(const Patroller& who, Routes& routes) {
    const auto order = [](const Candidate& each) { return std::pair(-each.rank, each.area); };
    shortlist_.clear();
    std::span<Candidate> rest = candidates_;
    for (std::size_t count = shortlist_size; !rest.empty(); count *= 4) {
      const std::span<Candidate> batch = rest.first((std::min)(count, rest.size()));
      std::ranges::partial_sort(rest, batch.end(), {}, order);
      rest = rest.subspan(batch.size());
      measure(who.at, batch, who.can, routes);
      for (std::size_t i = 0; i < batch.size() && shortlist_.size() < shortlist_size; ++i) {
        if (distances_[i] < infinity) {
          Candidate& listed = shortlist_.emplace_back(batch[i]);
          listed.distance = distances_[i];
          listed.appeal *= elbow_room(listed, who.tuning);
        }
      }
      if (shortlist_.size() >= (count == shortlist_size ? shortlist_size / 2 : 1)) {
        return;
      }
    }
  }

  /// 1 for an area far from every claimed one, falling to a tenth beside one. The longer his own
  /// walk, the wider the berth, so that guards share a level out and do not cross it in a bunch.
  float elbow_room(const Candidate& candidate, const PatrolTuning& tuning) const {
    const float berth = tuning.spacing * (1.0F + 2.0F * candidate.distance / tuning.reach);
    float least = berth * berth;
    for (const Vec3 goal : goals_) {
      least = (std::min)(least, squared_gap(goal, candidate.at));
    }
    return least < berth * berth ? 0.1F + 0.9F * std::sqrt(least) / berth : 1.0F;
  }

  /// An area is worth the walk for its own sake, and for the stale ones round it.
  const Candidate& best(const PatrolTuning& tuning) const {
    constexpr float company = 20.0F;
    const Candidate* best = &shortlist_.front();
    float most = 0.0F;
    for (const Candidate& candidate : shortlist_) {
      float appeal = 0.0F;
      for (const Candidate& other : shortlist_) {
        const float gap = std::sqrt(squared_gap(candidate.at, other.at));
        // If the walks to them differ by more, a wall lies between.
        if (gap < company && std::abs(candidate.distance - other.distance) < company) {
          appeal += other.appeal * (1.0F - gap / company);
        }
      }
      if (const float score = appeal * nearness(candidate.distance, tuning); score > most) {
        most = score;
        best = &candidate;
      }
    }
    return *best;
  }

  /// The walk to `chosen`, with another area before or after it if that is worth the detour.
  PatrolChoice way_by(const Candidate& chosen, const Patroller& who, Routes& routes) {
    const PatrolChoice direct{chosen.area, chosen.distance};
    PatrolChoice choice = direct;
    float most = chosen.appeal * nearness(chosen.distance, who.tuning);
    const auto consider = [&](const Candidate& first, const Candidate& second, float between) {
      const float distance = first.distance + between;
      const float score = (first.appeal + second.appeal) * nearness(distance, who.tuning);
      if (score > most && between > shortest_walk && distance <= 1.5F * second.distance + 10.0F) {
        most = score;
        choice = {second.area, distance, first.at};
      }
    };
    measure(chosen.at, shortlist_, who.can, routes);
    for (std::size_t i = 0; i < shortlist_.size(); ++i) {
      consider(shortlist_[i], chosen, distances_[i]);
      consider(chosen, shortlist_[i], distances_[i]);
    }
    // That leg was measured backwards, and a drop leads only one way.
    if (choice.via && choice.area == chosen.area) {
      measure(*choice.via, {&chosen, 1}, who.can, routes);
      return distances_[0] <= choice.distance ? choice : direct;
    }
    return choice;
  }

  std::pmr::vector<Candidate> candidates_;
  std::pmr::vector<Candidate> shortlist_;
  std::pmr::vector<Vec3> goals_;
  std::pmr::vector<Vec3> points_;
  std::pmr::vector<float> distances_;
};

}  // namespace hackles
