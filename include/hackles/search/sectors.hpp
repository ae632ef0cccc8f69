#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <hackles/core/fields.hpp>
#include <hackles/world/level.hpp>

namespace hackles {

enum class SectorId : std::uint32_t { none = no_row };

struct SectorTuning {
  float span = 28.0F;
  float smallest = 130.0F;
  std::uint32_t areas = 9;
  bool area_points = true;

  static void fields(auto& self, auto& field) {
    field(self.span, {"span", "How far apart the areas of one sector may lie.", "m", 0, 1000});
    field(self.smallest, {"smallest", "A smaller room joins a neighbour.", "m2", 0, 100'000});
    field(self.areas, {"areas", "A sector with this many areas is full.", "", 1, 1000});
    field(self.area_points, {"area_points", "Whether unmarked areas get a point at their centre."});
  }
};

/// A circle on one storey.
struct Circle {
  Vec3 centre{0.0F};
  float radius = 0.0F;

  bool holds(Vec3 point) const {
    constexpr float storey = 2.2F;
    return flat_distance(centre, point) < radius && std::abs(point.y - centre.y) < storey;
  }
};

struct SweepPoint {
  Place place{};
  PointKind kind = PointKind::search;
  PointId id = PointId::none;  ///< One of the level's, one from `Sweep::add`, or none if generated.

  static void state(auto& self, auto& archive) { archive(self.place, self.kind, self.id); }
};

/// A place to sweep: a room, a few small ones, or a part of a hall.
struct Sector {
  Box bounds{};  ///< Of its cells' centres.
  std::vector<AreaId> areas{};
  std::vector<SectorId> neighbours{};  ///< On foot or by a link, with every door open.
  std::vector<SweepPoint> points{};    ///< None of them lies in a no-search circle.
};

/// A level's areas grouped into places to sweep. Immutable, and shared by all who sweep the level.
class Sectors {
 public:
  /// `level` must outlive the result.
  static Result<Sectors> create(const Level& level, const SectorTuning& tuning = {}) {
    if (const Status tuned = check_fields(tuning); !tuned) {
      return tuned.error().in("sectors");
    }
    return Sectors(level, tuning);
  }
  static Result<Sectors> create(const Level&& temporary, const SectorTuning& = {}) = delete;

  /// The ids and the place must be the level's.
  const Sector& operator[](SectorId id) const { return sectors_[id]; }
  SectorId of(AreaId area) const { return of_area_[area]; }
  SectorId at(const Place& place) const { return of(level_->area_at(place)); }

  bool contains(SectorId id) const { return sectors_.contains(id); }
  IdRange<SectorId> ids() const { return sectors_.ids(); }
  std::size_t size() const { return sectors_.size(); }
  const Level& level() const { return *level_; }

  /// Whether `point` lies in one of the level's no-search circles.
  bool forbids(Vec3 point) const {
    return std::ranges::any_of(no_search_, [&](const Circle& each) { return each.holds(point); });
  }

 private:
  using Border = std::pair<AreaId, AreaId>;

  /// Areas that have been joined. Only a leader's entry is kept up.
  struct Group {
    AreaId leader = AreaId::none;
    Box centres{};
    float size = 0.0F;
    std::uint32_t areas = 1;
    int joined_in = -1;  ///< The round.
  };

  Sectors(const Level& level, const SectorTuning& tuning)
      : level_(&level), of_area_(level.areas.size(), SectorId::none) {
    const std::vector<Border> borders = find_borders();
    number_sectors(group_areas(borders, tuning));
    find_neighbours(borders);
    place_points(tuning);
  }

  std::vector<Border> find_borders() const {
    std::vector<Border> borders;
    for (const CellId cell : level_->cells.ids()) {
      for (const CellId other : level_->neighbours_of(cell)) {
        if (level_->cells[cell].area < level_->cells[other].area) {
          borders.emplace_back(level_->cells[cell].area, level_->cells[other].area);
        }
      }
    }
    std::ranges::sort(borders);
    borders.erase(std::ranges::unique(borders).begin(), borders.end());
    return borders;
  }

  static AreaId leader_of(const Table<AreaId, Group>& groups, AreaId area) {
    while (groups[area].leader != area) {
      area = groups[area].leader;
    }
    return area;
  }

  static Box both(Box a, const Box& b) {
    a.add(b.low);
    a.add(b.high);
    return a;
  }

  /// Joins groups in pairs, the most compact first, and says whether it joined any.
  static bool join(Table<AreaId, Group>& groups, std::span<const Border> borders, int round,
                   const SectorTuning& limits) {
    // Another storey is further away than it looks.
    const Vec3 stretch{1.0F, 4.0F, 1.0F};
    std::vector<std::tuple<float, AreaId, AreaId>> offers;
    for (const auto& [first, second] : borders) {
      const AreaId a = leader_of(groups, first);
      const AreaId b = leader_of(groups, second);
      const float span = glm::length(both(groups[a].centres, groups[b].centres).size() * stretch);
      if (a != b && span <= limits.span && groups[a].areas + groups[b].areas <= limits.areas &&
          (std::min)(groups[a].size, groups[b].size) < limits.smallest) {
        offers.emplace_back(span, a, b);
      }
    }
    std::ranges::sort(offers);
    for (const auto& [span, a, b] : offers) {
      if (groups[a].joined_in != round && groups[b].joined_in != round) {
        groups[a] = {a, both(groups[a].centres, groups[b].centres), groups[a].size + groups[b].size,
                     groups[a].areas + groups[b].areas, round};
        groups[b] = {.leader = a, .joined_in = round};
      }
    }
    return !offers.empty();
  }

  /// First within each room; then what is small joins a neighbour, and a scrap even a full one.
  Table<AreaId, Group> group_areas(std::span<const Border> borders,
                                   const SectorTuning& tuning) const {
    Table<AreaId, Group> groups;
    for (const AreaId id : level_->areas.ids()) {
      const Area& area = level_->areas[id];
      groups.add({id, {area.centre.at, area.centre.at}, area.size});
    }
    std::vector<Border> inner(borders.begin(), borders.end());
    std::erase_if(inner, [&](Border each) {
      return level_->areas[each.first].room != level_->areas[each.second].room;
    });
    int round = 0;
    const auto join_all = [&](std::span<const Border> across, const SectorTuning& limits) {
      while (join(groups, across, round, limits)) {
        ++round;
      }
    };
    join_all(inner, {tuning.span, infinity, tuning.areas});
    join_all(borders, tuning);
    join_all(borders, {1.5F * tuning.span, 0.25F * tuning.smallest, tuning.areas * 3 / 2});
    return groups;
  }

  void number_sectors(const Table<AreaId, Group>& groups) {
    for (const AreaId area : level_->areas.ids()) {
      SectorId& sector = of_area_[leader_of(groups, area)];
      sector = sector == SectorId::none ? sectors_.add({}) : sector;
      of_area_[area] = sector;
      sectors_[sector].areas.push_back(area);
    }
    for (const Cell& cell : level_->cells) {
      sectors_[of(cell.area)].bounds.add(cell.place.at);
    }
  }

  void find_neighbours(std::span<const Border> borders) {
    const auto lead = [&](SectorId from, SectorId to) {
      std::vector<SectorId>& known = sectors_[from].neighbours;
      if (from != to && !std::ranges::contains(known, to)) {
        known.push_back(to);
      }
    };
    for (const auto& [a, b] : borders) {
      lead(of(a), of(b));
      lead(of(b), of(a));
    }
    for (const Link& link : level_->surface.links) {
      const SectorId from = at({link.from, link.from_polygon});
      const SectorId to = at({link.to, link.to_polygon});
      lead(from, to);
      if (link.two_way) {
        lead(to, from);
      }
    }
  }

  void place_points(const SectorTuning& tuning) {
    for (const Point& point : level_->points) {
      if (point.kind == PointKind::no_search) {
        no_search_.push_back({point.place.at, point.radius});
      }
    }
    std::vector<bool> marked(level_->areas.size(), !tuning.area_points);
    for (const PointId id : level_->points.ids()) {
      const Point& point = level_->points[id];
      if (point.kind != PointKind::no_search && !forbids(point.place.at)) {
        sectors_[at(point.place)].points.push_back({point.place, point.kind, id});
        const std::size_t area = number(level_->area_at(point.place));
        marked[area] = marked[area] || point.kind != PointKind::hiding;
      }
    }
    for (Sector& sector : sectors_) {
      add_area_points(sector, marked);
    }
  }

  /// It stops to look round once in each room.
  void add_area_points(Sector& sector, const std::vector<bool>& marked) const {
    for (const AreaId id : sector.areas) {
      const Area& area = level_->areas[id];
      if (marked[number(id)] || forbids(area.centre.at)) {
        continue;
      }
      const bool stops = std::ranges::any_of(sector.points, [&](const SweepPoint& point) {
        return point.kind == PointKind::spot && level_->room_at(point.place) == area.room;
      });
      sector.points.push_back({area.centre, stops ? PointKind::search : PointKind::spot});
    }
  }

  const Level* level_;
  Table<AreaId, SectorId> of_area_;
  Table<SectorId, Sector> sectors_;
  std::vector<Circle> no_search_;
};

}  // namespace hackles
