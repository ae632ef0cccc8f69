#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include <hackles/director/sites.hpp>
#include <hackles/director/tuning.hpp>
#include <hackles/route/locator.hpp>

namespace hackles::detail {

/// From `point` to the nearest player, in a straight line.
inline float gap_to(std::span<const Prey> players, Vec3 point) {
  float least = infinity;
  for (const Prey& player : players) {
    least = (std::min)(least, glm::distance(player.pose.feet, point));
  }
  return least;
}

/// What one choice of a site depends on.
struct Outlook {
  const Creature& creature;
  std::span<const Prey> players;
  const Prey& focus;  ///< The player whom it stalks.
  Vec3 velocity;      ///< His, over the last few seconds.
  float travel;       ///< From the creature to him.
  float urgency;
  std::span<const AreaId> recent;
  const HintTuning& tuning;
  Routes& routes;
  Random& random;

  /// Where he will be if he keeps straight on.
  Vec3 lead() const { return focus.pose.feet + velocity * tuning.lead_seconds; }
};

struct ScoutedSite {
  HintSite site{};
  HintCause cause = HintCause::near_player;
  float travel = 0.0F;  ///< From the creature.
};

/// Chooses where hints lead. Straight lines draw up a shortlist of bounded length, travel distances
/// rank it, and every cost is in metres. It holds only scratch space.
class Scout {
 public:
  Scout(const Level& level, const Locator& locator, std::pmr::memory_resource* memory)
      : level_(&level),
        locator_(&locator),
        sites_(level, memory),
        path_{std::pmr::vector<Waypoint>(memory)} {
    sites_.reserve(longest_list);
    path_.waypoints.reserve(longest_list);
  }

  /// Near the player and his way ahead, but outside the exclusion radius.
  std::optional<ScoutedSite> close_in(const Outlook& outlook) {
    const HintTuning& tuning = outlook.tuning;
    const Vec3 feet = outlook.focus.pose.feet;
    const std::optional<Vec3> meeting = meeting_point(outlook);
    const Vec3 lead = meeting.value_or(outlook.lead());
    const bool ambush = outlook.creature.ambushes && outlook.random.chance(tuning.ambush_chance);
    const float radius = tuning.exclusion(outlook.urgency);
    // An area is about a room, so to name his own is nearly to name his hiding place.
    std::array<AreaId, Prey::most> spared{};
    spared.fill(AreaId::none);
    for (std::size_t i = 0; i < outlook.players.size() && outlook.urgency < 1.0F; ++i) {
      const std::optional<Place> place = locator_->locate(outlook.players[i].pose.feet);
      spared[i] = place ? level_->area_at(*place) : AreaId::none;
    }
    const auto accept = [&](const HintSite& site) {
      return (site.vent == LinkId::none || ambush) &&
             gap_to(outlook.players, site.place.at) >= radius &&
             !std::ranges::contains(spared, site.area);
    };
    const float trust = meeting ? 0.8F : 0.5F;
    const auto cost = [&](const HintSite& site, float from_creature, float from_player) {
      const Vec3 at = site.place.at;
      const float way = from_player < infinity ? from_player : glm::distance(feet, at) + cut_off;
      return glm::mix(way, glm::distance(at, lead), trust) + 0.15F * from_creature;
    };
    const std::span<const Prey> focus(&outlook.focus, 1);
    const Vec3 middle = meeting.value_or((feet + lead) * 0.5F);
    std::optional<ScoutedSite> best = cheapest(outlook, middle, shortlist, focus, accept, cost);
    if (!best) {
      best = cheapest(outlook, middle, longest_list, focus, accept, cost);
    }
    if (!best) {
      best = cheapest(outlook, outlook.creature.pose.feet, shortlist, focus, accept, cost);
    }
    if (best && outlook.travel == infinity) {
      best->cause = HintCause::player_out_of_reach;
    } else if (best && glm::distance(best->site.place.at, lead) + 1.0F <
                           glm::distance(best->site.place.at, feet)) {
      best->cause = HintCause::ahead_of_player;
    }
    return best;
  }

  /// Out of the players' way: in another room or a vent, and not by way of them.
  std::optional<ScoutedSite> back_off(const Outlook& outlook) {
    const float wanted = outlook.tuning.withdraw_distance;
    const std::optional<Place> feet = locator_->locate(outlook.focus.pose.feet);
    Way his_way{};
    his_way.fill(outlook.lead());
    his_way = way_ahead(outlook).value_or(his_way);
    const RoomId his_room = feet ? level_->room_at(*feet) : RoomId::none;
    const auto cost = [&](const HintSite& site, float from_creature, float from_players) {
      const Vec3 at = site.place.at;
      float gap = gap_to(outlook.players, at);
      for (const Vec3 point : his_way) {
        gap = (std::min)(gap, glm::distance(at, point));
      }
      const float clearance = (std::min)(from_players, 1.5F * gap);
      const bool same_room = site.vent == LinkId::none && level_->room_at(site.place) == his_room;
      return 3.0F * (std::max)(0.0F, wanted - clearance) + 0.3F * from_creature +
             2.0F * (std::max)(0.0F, from_creature - from_players) + (same_room ? cut_off : 0.0F);
    };
    // A small level has nowhere that far away.
    for (const float share : {0.6F, 0.3F, 0.0F}) {
      const auto accept = [&](const HintSite& site) {
        return gap_to(outlook.players, site.place.at) >=
               (std::max)(share * wanted, outlook.tuning.tightest_exclusion);
      };
      if (auto best = cheapest(outlook, outlook.creature.pose.feet, longest_list / 2,
                               outlook.players, accept, cost)) {
        return best;
      }
    }
    return std::nullopt;
  }

  /// Near the stalked player's objective, if no player is near it or in the way there.
  std::optional<ScoutedSite> lie_in_wait(const Outlook& outlook) {
    const HintTuning& tuning = outlook.tuning;
    const std::optional<Vec3> objective = outlook.focus.objective;
    if (!objective || gap_to(outlook.players, *objective) < tuning.personal_space) {
      return std::nullopt;
    }
    const auto accept = [&](const HintSite& site) {
      return glm::distance(site.place.at, *objective) >= tuning.tightest_exclusion;
    };
    const auto cost = [&](const HintSite& site, float from_creature, float from_players) {
      const float distance = glm::distance(site.place.at, *objective);
      const float detour_by_him = outlook.travel + from_players - from_creature;
      const bool suits = distance < tuning.personal_space &&
                         gap_to(outlook.players, site.place.at) >= tuning.personal_space &&
                         from_players >= tuning.withdraw_distance &&
                         detour_by_him >= tuning.withdraw_distance;
      return suits ? distance : infinity;
    };
    return cheapest(outlook, *objective, shortlist / 3, outlook.players, accept, cost);
  }

 private:
  static constexpr std::size_t shortlist = 24;
  static constexpr std::size_t longest_list = 96;
  static constexpr float cut_off = 30.0F;  ///< The cost of a site that is only a last resort.
  static constexpr float just_visited = 8.0F;
  static constexpr float vent_appeal = 8.0F;

  using Distances = std::array<float, longest_list>;

  using Way = std::array<Vec3, 8>;

  /// If he is making for his objective: where he will be at even intervals, from `lead_seconds` to
  /// `foresight_seconds` from now.
  std::optional<Way> way_ahead(const Outlook& outlook) {
    constexpr float slowest_walk = 0.7F;
    const Vec3 feet = outlook.focus.pose.feet;
    const float speed = glm::length(outlook.velocity);
    if (!outlook.focus.objective || speed < slowest_walk) {
      return std::nullopt;
    }
    outlook.routes.find_path(feet, *outlook.focus.objective, Abilities::doors, path_);
    if (path_.reach != Reach::complete || path_.waypoints.empty() ||
        glm::dot(direction_or(along_path(3.0F) - feet, up), outlook.velocity) < 0.5F * speed) {
      return std::nullopt;
    }
    Way way{};
    for (std::size_t i = 0; i < way.size(); ++i) {
      way[i] = along_path(speed * seconds_to(i, outlook.tuning));
    }
    return std::ranges::all_of(way, is_finite) ? std::optional(way) : std::nullopt;
  }

  static float seconds_to(std::size_t point, const HintTuning& tuning) {
    return glm::mix(tuning.lead_seconds, tuning.foresight_seconds,
                    static_cast<float>(point) / static_cast<float>(std::tuple_size_v<Way> - 1));
  }

  /// The first point of that way which the creature can get to in time, or else the last.
  std::optional<Vec3> meeting_point(const Outlook& outlook) {
    const std::optional<Way> way = way_ahead(outlook);
    if (!way) {
      return std::nullopt;
    }
    const Creature& creature = outlook.creature;
    const float stalking_speed = 0.6F * creature.speed;
    std::array<float, std::tuple_size_v<Way>> travel{};
    outlook.routes.find_distances(creature.pose.feet, *way, creature.can, travel);
    std::size_t i = 0;
    while (i + 1 < way->size() && travel[i] > stalking_speed * seconds_to(i, outlook.tuning)) {
      ++i;
    }
    return (*way)[i];
  }

  Vec3 along_path(float metres) const {
    Vec3 at = path_.waypoints.front().at;
    for (const Waypoint& next : path_.waypoints) {
      const float length = glm::distance(at, next.at);
      if (length > metres) {
        return glm::mix(at, next.at, metres / length);
      }
      metres -= length;
      at = next.at;
    }
    return at;
  }

  /// Of the `count` accepted sites nearest to `around`, the cheapest that the creature can reach.
  /// `cost` gets the travel distances from the creature and from the nearest of `players`.
  std::optional<ScoutedSite> cheapest(const Outlook& outlook, Vec3 around, std::size_t count,
                                      std::span<const Prey> players, auto accept, auto cost) {
    const Abilities can = outlook.creature.can;
    const auto found = sites_.nearest(around, count, [&](const HintSite& site) {
      return (site.vent == LinkId::none || allows(can, level_->surface.links[site.vent].needs)) &&
             accept(site);
    });
    std::array<Vec3, longest_list> points{};
    std::ranges::transform(found, points.begin(), [](auto& each) { return each.site.place.at; });
    const auto travel_from = [&](Vec3 from) {
      Distances distances{};
      distances.fill(infinity);
      outlook.routes.find_distances(from, std::span(points).first(found.size()), can,
                                    std::span(distances).first(found.size()));
      return distances;
    };
    const Distances from_creature = travel_from(outlook.creature.pose.feet);
    Distances from_players{};
    from_players.fill(infinity);
    for (const Prey& player : players) {
      std::ranges::transform(from_players, travel_from(player.pose.feet), from_players.begin(),
                             [](float a, float b) { return (std::min)(a, b); });
    }
    std::optional<ScoutedSite> best;
    float least = infinity;
    for (std::size_t i = 0; i < found.size(); ++i) {
      const HintSite& site = found[i].site;
      if (!is_between(from_creature[i], 0.0F, longest_timer)) {
        continue;
      }
      const float total =
          cost(site, from_creature[i], from_players[i]) +
          outlook.tuning.variety * outlook.random.unit() +
          just_visited * static_cast<float>(std::ranges::count(outlook.recent, site.area)) -
          (site.vent != LinkId::none ? vent_appeal : 0.0F);
      if (total < least) {
        least = total;
        best = {.site = site, .travel = from_creature[i]};
      }
    }
    return best;
  }

  const Level* level_;
  const Locator* locator_;
  HintSites sites_;
  Path path_;
};

}  // namespace hackles::detail
