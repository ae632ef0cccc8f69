#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/search/sweeper.hpp>
#include <hackles/world/routes.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

enum class Swept : std::uint8_t { not_yet, once, for_good };
constexpr std::array<std::string_view, 3> names(Swept /*tag*/) {
  return {"not_yet", "once", "for_good"};
}

/// One creature's search of one place after another.
class Sweep {
 public:
  static constexpr std::size_t most_added = 1024;

  struct Visit {
    SweepPoint point{};
    Swept swept = Swept::not_yet;
    bool current = false;  ///< It is on its way there.
    bool latest = false;   ///< It was there last.

    static void state(auto& self, auto& archive) {
      archive(self.point, self.swept, self.current, self.latest);
    }
  };

  /// `sectors` must outlive this.
  explicit Sweep(const Sectors& sectors,
                 std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : sectors_(&sectors),
        added_(memory),
        visits_(memory),
        candidates_(memory),
        goals_(memory),
        distances_(memory) {
    constexpr std::size_t usual = 64;
    visits_.reserve(usual);
    candidates_.reserve(usual);
    goals_.reserve(usual);
    distances_.reserve(usual);
  }
  explicit Sweep(const Sectors&& temporary, std::pmr::memory_resource* = nullptr) = delete;

  /// Adds a point for this creature; in the sector being swept, it joins that sweep. `radius`
  /// matters to a no-search point.
  Result<PointId> add(const Place& place, PointKind kind, float radius = 0.0F) {
    if (!is_valid(place) || number(kind) >= names(kind).size() || !(radius >= 0.0F)) {
      return fail("sweep: a point needs a place on the level's surface, a known kind and a radius ",
                  "of 0 or more");
    }
    if (added_.size() == most_added) {
      return fail("sweep: ", most_added, " points have been added already; remove some");
    }
    const auto id = static_cast<PointId>(sectors_->level().points.size() + ever_added_++);
    added_.push_back({{place, kind, id}, radius});
    if (sectors_->at(place) == sector_) {
      enlist(added_.back().point);
    }
    return id;
  }

  /// Removes a point that was added, and says whether there was one.
  bool remove(PointId id) {
    if (std::erase_if(added_, [&](const Added& each) { return each.point.id == id; }) == 0) {
      return false;
    }
    std::erase_if(visits_, [&](const Visit& visit) { return visit.point.id == id; });
    return true;
  }

  /// Draws a sector with a point that it may search and can reach, and begins to sweep it. If there
  /// is none, no sweep is under way afterwards.
  std::optional<PlaceChoice> choose_place(const Sweeper& who, const SweepOdds& odds, Routes& routes,
                                          Random& random) {
    stop();
    if (!is_valid(who.feet)) {
      return std::nullopt;
    }
    // A hint about somewhere that it cannot get near is as good as none.
    for (const bool hinted : {true, false}) {
      if (hinted && !sectors_->level().areas.contains(odds.hint)) {
        continue;
      }
      draw_lots(who, odds, hinted, random);
      for (const Candidate& candidate : candidates_) {
        begin(candidate.sector);
        if (const float distance = measure(who, routes); distance < infinity) {
          return PlaceChoice{candidate.sector, candidate.reason, distance};
        }
      }
    }
    stop();
    return std::nullopt;
  }

  /// Begins to sweep `sector`. If it is not one of the level's, no sweep is under way afterwards.
  void begin(SectorId sector) {
    stop();
    if (sectors_->contains(sector)) {
      sector_ = sector;
      enlist_points_of(sector, [](Vec3 /*point*/) { return true; });
    }
  }

  /// Begins to sweep `spot` itself and the points within `radius` of it, as where prey was lost.
  Status begin_round(const Place& spot, float radius) {
    constexpr std::size_t most_sectors = 16;
    if (!is_valid(spot) || !(radius >= 0.0F)) {
      return fail("sweep: it needs a place on the level's surface and a radius of 0 or more");
    }
    stop();
    sector_ = sectors_->at(spot);
    enlist({spot, PointKind::spot});
    const Circle circle{spot.at, radius};
    gather(sector_, most_sectors, [&](const Sector& sector) {
      return circle.holds(glm::clamp(spot.at, sector.bounds.low, sector.bounds.high));
    });
    for (const Candidate& candidate : candidates_) {
      enlist_points_of(candidate.sector, [&](Vec3 point) { return circle.holds(point); });
    }
    return {};
  }

  /// The point to go to, or nothing once all that it may search and can reach are swept. Until
  /// `arrive` is called a point stays unswept, so after an interruption just ask again.
  std::optional<SweepStop> next(const Sweeper& who, World& world, Routes& routes, Random& random) {
    for (Visit& visit : visits_) {
      visit.current = false;
    }
    if (!is_valid(who.feet) || !(measure(who, routes) < infinity)) {
      return std::nullopt;
    }
    const bool may_go_back = std::exchange(may_go_back_, false);
    if (may_go_back && random.chance(who.tuning.double_check)) {
      if (const std::optional<SweepStop> again = go_back(random)) {
        return again;
      }
    }
    return most_visible(who, world, random);
  }

  /// It has got to the point that `next` gave.
  void arrive() {
    const auto reached = std::ranges::find(visits_, true, &Visit::current);
    if (reached == visits_.end()) {
      return;
    }
    for (Visit& visit : visits_) {
      visit.latest = std::exchange(visit.current, false);
    }
    may_go_back_ = reached->swept == Swept::not_yet;
    reached->swept = may_go_back_ ? Swept::once : Swept::for_good;
  }

  /// It could not get to the point that `next` gave, which this sweep will not offer again.
  void give_up() {
    for (Visit& visit : visits_) {
      visit.swept = std::exchange(visit.current, false) ? Swept::for_good : visit.swept;
    }
  }

  /// Drops the sweep that is under way.
  void stop() {
    visits_.clear();
    sector_ = SectorId::none;
    may_go_back_ = false;
  }

  SectorId sector() const { return sector_; }
  std::span<const Visit> visits() const { return visits_; }
  const Sectors& sectors() const { return *sectors_; }

  /// Whether state that was read from untrusted bytes is safe to use with these sectors.
  Status check() const {
    const auto is_placed = [&](const auto& each) { return is_valid(each.point.place); };
    if (sector_ != SectorId::none && !sectors_->contains(sector_)) {
      return fail("sweep: the level has no sector ", number(sector_));
    }
    if (added_.size() > most_added || !std::ranges::all_of(added_, is_placed) ||
        !std::ranges::all_of(visits_, is_placed)) {
      return fail("sweep: a point is not on the level's surface, or there are too many");
    }
    return {};
  }

  static void state(auto& self, auto& archive) {
    archive(self.added_, self.ever_added_, self.sector_, self.visits_, self.may_go_back_);
  }

 private:
  struct Added {
    SweepPoint point{};
    float radius = 0.0F;

    static void state(auto& self, auto& archive) { archive(self.point, self.radius); }
  };

  struct Candidate {
    SectorId sector = SectorId::none;
    int tier = 0;      ///< Lower tiers are tried first,
    float lot = 0.0F;  ///< and within a tier, lower lots.
    PlaceReason reason = PlaceReason::odds;
  };

  bool is_valid(const Place& place) const {
    return sectors_->level().surface.polygons.contains(place.polygon) && is_finite(place.at);
  }

  void enlist(const SweepPoint& point) {
    if (point.kind != PointKind::no_search && !sectors_->forbids(point.place.at)) {
      visits_.push_back({point});
    }
  }

  void enlist_points_of(SectorId sector, auto&& wanted) {
    for (const SweepPoint& point : (*sectors_)[sector].points) {
      if (wanted(point.place.at)) {
        visits_.push_back({point});
      }
    }
    for (const Added& each : added_) {
      if (sectors_->at(each.point.place) == sector && wanted(each.point.place.at)) {
        enlist(each.point);
      }
    }
  }

  bool is_candidate(SectorId sector) const {
    return std::ranges::contains(candidates_, sector, &Candidate::sector);
  }

  /// Lists sectors outwards from `first`, with the number of steps from it as their tier.
  void gather(SectorId first, std::size_t most, auto&& wanted) {
    candidates_.assign(1, {first});
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      for (const SectorId sector : (*sectors_)[candidates_[i].sector].neighbours) {
        if (candidates_.size() < most && !is_candidate(sector) && wanted((*sectors_)[sector])) {
          candidates_.push_back({sector, candidates_[i].tier + 1});
        }
      }
    }
  }

  /// Puts the candidates in a random order, in which each is first in proportion to its shares.
  void draw_lots(const Sweeper& who, const SweepOdds& odds, bool hinted, Random& random) {
    constexpr std::uint32_t most_places = 256;
    constexpr int last_tier = 2 * most_places;
    gather(hinted ? sectors_->of(odds.hint) : sectors_->at(who.feet),
           (std::min)(who.tuning.places, most_places), [](const Sector& /*any*/) { return true; });
    for (const SectorShares& extra : odds.extra) {
      if (!hinted && sectors_->contains(extra.sector) && extra.shares > 0.0F &&
          !is_candidate(extra.sector)) {
        candidates_.push_back({extra.sector});
      }
    }
    for (Candidate& candidate : candidates_) {
      float shares = 1.0F;
      for (const SectorShares& extra : odds.extra) {
        shares += extra.sector == candidate.sector && extra.shares > 0.0F ? extra.shares : 0.0F;
      }
      candidate.lot = -std::log(1.0F - random.unit()) / shares;
      if (!hinted) {
        candidate.tier = 0;
        candidate.reason = shares > 1.0F ? PlaceReason::extra_shares : PlaceReason::odds;
      } else if (candidate.tier == 0) {
        // When the hint misses, its own sector comes after its neighbours, which are of tier 2.
        candidate.tier = random.chance(who.tuning.hint_aim) ? 0 : 3;
        candidate.reason = PlaceReason::hint;
      } else {
        candidate.tier *= 2;
        candidate.reason = PlaceReason::beside_hint;
      }
      candidate.tier = candidate.sector == odds.avoid ? last_tier : candidate.tier;
    }
    std::ranges::sort(candidates_, {}, [](const Candidate& each) {
      return std::tuple(each.tier, each.lot, each.sector);
    });
  }

  bool may_search(const Sweeper& who, const SweepPoint& point) const {
    const auto forbids = [&](const Added& each) {
      return each.point.kind == PointKind::no_search &&
             Circle{each.point.place.at, each.radius}.holds(point.place.at);
    };
    return (who.hiding_places || point.kind != PointKind::hiding) &&
           !who.keep_out.holds(point.place.at) && std::ranges::none_of(added_, forbids);
  }

  /// Finds the way to each visit, `infinity` where it may not search. Returns the shortest to one
  /// that is unswept.
  float measure(const Sweeper& who, Routes& routes) {
    goals_.resize(visits_.size());
    std::ranges::transform(visits_, goals_.begin(),
                           [](const Visit& visit) { return visit.point.place.at; });
    distances_.assign(visits_.size(), infinity);
    if (!visits_.empty()) {
      routes.find_distances(who.feet.at, goals_, who.can, distances_);
    }
    float least = infinity;
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      if (!may_search(who, visits_[i].point)) {
        distances_[i] = infinity;
      } else if (visits_[i].swept == Swept::not_yet) {
        least = (std::min)(least, distances_[i]);
      }
    }
    return least;
  }

  SweepStop head_for(std::size_t index, StopReason reason) {
    visits_[index].current = true;
    return {visits_[index].point, reason, distances_[index]};
  }

  std::optional<SweepStop> go_back(Random& random) {
    std::size_t chosen = 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < visits_.size(); ++i) {
      if (visits_[i].swept == Swept::once && !visits_[i].latest && distances_[i] < infinity &&
          random.below(++count) == 0) {
        chosen = i;
      }
    }
    return count == 0 ? std::nullopt : std::optional(head_for(chosen, StopReason::double_check));
  }

  /// Four rays go to a body standing at each point. Chance decides between equals, never distance.
  SweepStop most_visible(const Sweeper& who, World& world, Random& random) {
    constexpr std::size_t most_points = 32;
    constexpr std::size_t samples = 4;
    std::array<std::size_t, most_points> open{};
    std::array<Ray, most_points * samples> rays{};
    std::array<float, most_points * samples> clear{};
    const Vec3 eye = who.feet.at + up * who.eye_height;
    std::size_t count = 0;
    for (std::size_t i = 0; i < visits_.size() && count < most_points; ++i) {
      if (visits_[i].swept == Swept::not_yet && distances_[i] < infinity) {
        const Vec3 side = 0.25F * glm::cross(up, direction_or(flat(goals_[i] - eye), {}));
        std::size_t ray = count * samples;
        for (const Vec3 offset : {up * 0.4F, up * 1.6F, up + side, up - side}) {
          rays[ray++] = {eye, goals_[i] + offset, who.id};
        }
        open[count++] = i;
      }
    }
    world.trace({rays.data(), count * samples}, {clear.data(), count * samples});
    std::tuple<float, float, std::size_t> best{-1.0F, 0.0F, 0};
    for (std::size_t i = 0; i < count; ++i) {
      float seen = 0.0F;
      for (const float answer : std::span(clear).subspan(i * samples, samples)) {
        seen += trusted_clearness(answer);
      }
      best = (std::max)(best, std::tuple(seen, random.unit(), open[i]));
    }
    return head_for(std::get<2>(best),
                    std::get<0>(best) > 0.0F ? StopReason::most_visible : StopReason::out_of_sight);
  }

  const Sectors* sectors_;
  std::pmr::vector<Added> added_;
  std::uint32_t ever_added_ = 0;
  SectorId sector_ = SectorId::none;
  std::pmr::vector<Visit> visits_;
  bool may_go_back_ = false;  ///< It has just swept a point for the first time.
  std::pmr::vector<Candidate> candidates_;
  std::pmr::vector<Vec3> goals_;
  std::pmr::vector<float> distances_;
};

}  // namespace hackles
