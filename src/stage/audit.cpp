// From the notes of all runs to findings.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "stage/audit_parts.hpp"

namespace hackles::stage {
namespace auditing {
namespace {

/// Findings, each with how bad it is.
using Ranked = std::multimap<double, Finding, std::greater<>>;

Inspection inspection_of(std::optional<double> value, float limit, const Ranked& ranked) {
  Inspection inspection{value, static_cast<double>(limit)};
  for (const auto& [badness, finding] : ranked) {
    inspection.findings.push_back(finding);
  }
  return inspection;
}

Inspection count_of(float limit, const Ranked& ranked) {
  return inspection_of(static_cast<double>(ranked.size()), limit, ranked);
}

/// The designer has not ruled it out, and it is no vent.
bool wants_watching(const Grounds& grounds, const Area& area) {
  return grounds.is_in_play(area.island) && area.rate > 0.0F &&
         grounds.level().surface.polygons[area.centre.polygon].needs == Abilities::none;
}

Inspection find_unseen(Grounds& grounds, const Notes& notes, float limit) {
  const Level& level = grounds.level();
  std::map<RoomId, std::vector<AreaId>> by_room;
  double floor = 0.0;
  for (const AreaId id : level.areas.ids()) {
    if (const Area& area = level.areas[id]; wants_watching(grounds, area)) {
      floor += static_cast<double>(area.size);
      if (!notes.seen[number(id)]) {
        by_room[area.room].push_back(id);
      }
    }
  }
  Ranked ranked;
  double unseen = 0.0;
  for (const auto& [room, areas] : by_room) {
    double size = 0.0;
    for (const AreaId id : areas) {
      size += static_cast<double>(level.areas[id].size);
    }
    unseen += size;
    const AreaId largest =
        std::ranges::max(areas, {}, [&level](AreaId id) { return level.areas[id].size; });
    const Vec3 at = level.areas[largest].centre.at;
    ranked.insert(
        {size,
         {at, concat("nobody ever inspects ", Fixed{size, 0}, " of the ",
                     Fixed{level.rooms[room].size, 0}, " m2 of ", grounds.name_of_room(room),
                     grounds.reaches(largest) ? "" : ": " + grounds.obstacle_to(at))}});
  }
  return inspection_of(100.0 * unseen / std::max(floor, 1e-9), limit, ranked);
}

/// The bake makes hiding places too, but gives them no names.
bool is_meant_to_be_visited(const Point& point) {
  return point.kind == PointKind::search || point.kind == PointKind::spot ||
         (point.kind != PointKind::no_search && !point.name.empty());
}

Inspection find_unreachable(Grounds& grounds, float limit) {
  const Level& level = grounds.level();
  Ranked ranked;
  const auto try_to_reach = [&](Vec3 at, std::string_view what, std::string_view name,
                                Abilities also = Abilities::none) {
    if (!grounds.reaches(at, also)) {
      ranked.insert(
          {0.0,
           {at, concat("nobody can reach ", what, name.empty() ? "" : ' ' + in_quotes(name), ": ",
                       grounds.obstacle_to(at))}});
    }
  };
  for (const PatrolRoute& route : level.routes) {
    for (std::size_t i = 0; i < route.stops.size(); ++i) {
      try_to_reach(route.stops[i].at, concat("stop ", i + 1, " of the route"), route.name);
    }
  }
  for (const Zone& zone : level.zones) {
    if (!zone.areas.empty() &&
        std::ranges::none_of(zone.areas, [&grounds](AreaId id) { return grounds.reaches(id); })) {
      try_to_reach(level.areas[zone.areas[0]].centre.at, "the zone", zone.name);
    }
  }
  for (const Point& point : level.points) {
    if (is_meant_to_be_visited(point)) {
      try_to_reach(point.place.at, concat("the ", name_of(point.kind), " point"), point.name);
    }
  }
  for (const Cover& cover : level.cover) {
    if (!cover.name.empty()) {
      try_to_reach(cover.place.at, "the cover", cover.name);
    }
  }
  for (const LinkId id : level.link_names.ids()) {
    if (const Link& link = level.surface.links[id];
        link.needs == Abilities::vents || !level.link_names[id].empty()) {
      try_to_reach(link.from, link.two_way ? "the vent" : "the drop", level.link_names[id],
                   Abilities::vents | Abilities::drops);
    }
  }
  return count_of(limit, ranked);
}

Inspection find_stuck(const Scenario& scenario, const Notes& notes, const AuditOptions& options) {
  // Figures jostle now and then anywhere; a fault of the level shows again and again in one place.
  constexpr float same_place = 2.0F;
  const std::size_t habitual = std::max(3U, options.runs / 2);
  std::vector<std::vector<const Mishap*>> places;
  for (const Mishap& mishap : notes.mishaps) {
    const auto place = std::ranges::find_if(places, [&mishap](const auto& each) {
      return glm::distance(each[0]->at, mishap.at) < same_place;
    });
    (place != places.end() ? *place : places.emplace_back()).push_back(&mishap);
  }
  Ranked ranked;
  for (const std::vector<const Mishap*>& place : places) {
    const Mishap& first = *place[0];
    const std::string name = printable(scenario.actors[number(first.actor)].name);
    const auto count = static_cast<double>(place.size());
    if (first.reason.cause == Cause::nowhere_to_patrol) {
      ranked.insert({count,
                     {first.at, concat(name, " never gets going with seed ", first.seed, ": ",
                                       explain(first.reason))}});
    } else if (place.size() >= habitual) {
      ranked.insert({count,
                     {first.at, concat(place.size(), " moves fail here, the first being ", name,
                                       "'s at ", Fixed{first.time}, " s with seed ", first.seed,
                                       ": ", explain(first.reason))}});
    }
  }
  return count_of(options.max_stuck, ranked);
}

/// A player who has watched one actor, and guesses his area five areas ahead from his last three.
class Guesser {
 public:
  void learn(std::span<const AreaId> areas) {
    for (std::size_t i = 2; i + ahead < areas.size(); ++i) {
      for (const Clue& clue : clues_at(areas, i)) {
        ++learned_[clue][areas[i + ahead]];
      }
    }
  }

  void guess(std::span<const AreaId> areas) {
    for (std::size_t i = 2; i + ahead < areas.size(); ++i) {
      ++guesses;
      for (const Clue& clue : clues_at(areas, i)) {
        if (const auto known = learned_.find(clue); known != learned_.end()) {
          const auto commonest = std::ranges::max_element(known->second, {}, &Count::second);
          right += commonest->first == areas[i + ahead] ? 1 : 0;
          break;
        }
      }
    }
  }

  int guesses = 0;
  int right = 0;

 private:
  static constexpr std::size_t ahead = 5;
  using Clue = std::array<AreaId, 3>;
  using Count = std::pair<const AreaId, int>;

  static std::array<Clue, 3> clues_at(std::span<const AreaId> areas, std::size_t i) {
    return {Clue{areas[i], areas[i - 1], areas[i - 2]}, Clue{areas[i], areas[i - 1], AreaId::none},
            Clue{areas[i], AreaId::none, AreaId::none}};
  }

  std::map<Clue, std::map<AreaId, int>> learned_;
};

Inspection find_predictable(const Level& level, const Scenario& scenario, const Notes& notes,
                            float limit) {
  constexpr int fewest_guesses = 30;
  constexpr std::size_t fewest_areas = 6;  // Among fewer, even a random walk is easy to guess.
  std::map<ActorId, Guesser> guessers;
  std::map<ActorId, std::set<AreaId>> beats;
  for (const bool is_late : {false, true}) {
    for (const Round& round : notes.rounds) {
      if (round.is_late == is_late) {
        is_late ? guessers[round.actor].guess(round.areas)
                : guessers[round.actor].learn(round.areas);
        beats[round.actor].insert(round.areas.begin(), round.areas.end());
      }
    }
  }
  Ranked ranked;
  std::optional<double> worst;
  for (const auto& [actor, guesser] : guessers) {
    const Role& role = scenario.actors[number(actor)];
    if (guesser.guesses < fewest_guesses ||
        (role.route.empty() && beats[actor].size() < fewest_areas)) {
      continue;
    }
    const double percent = 100.0 * guesser.right / guesser.guesses;
    worst = std::max(worst.value_or(0.0), percent);
    if (percent > static_cast<double>(limit)) {
      ranked.insert({percent,
                     {level.areas[*beats[actor].begin()].centre.at,
                      concat("a player guesses where ", printable(role.name), " will be ",
                             Fixed{percent, 0}, "% of the time: ",
                             role.route.empty()
                                 ? concat("his beat has ", beats[actor].size(), " areas")
                                 : concat("he walks the fixed route ", in_quotes(role.route)))}});
    }
  }
  return inspection_of(worst, limit, ranked);
}

/// The rooms with floor that is two metres from their edges, which a corridor lacks.
std::set<RoomId> wide_rooms(const Level& level) {
  const auto room_of = [&level](CellId cell) { return level.room_at(level.cells[cell].place); };
  std::vector<bool> inner(level.cells.size(), true);
  for (auto rims = std::lround(std::max(1.0F, 2.0F / level.cell_size)); rims > 0; --rims) {
    const std::vector<bool> before = inner;
    for (const CellId cell : level.cells.ids()) {
      const auto is_inside = [&](CellId next) {
        return before[number(next)] && room_of(next) == room_of(cell);
      };
      inner[number(cell)] = std::ranges::count_if(level.neighbours_of(cell), is_inside) >= 4;
    }
  }
  std::set<RoomId> rooms;
  for (const CellId cell : level.cells.ids()) {
    if (inner[number(cell)]) {
      rooms.insert(room_of(cell));
    }
  }
  return rooms;
}

/// Every door post is cover, so those say nothing of the room.
bool is_at_a_doorway(const Level& level, const Cover& cover) {
  return std::ranges::any_of(level.rooms[level.room_at(cover.place)].portals, [&](PortalId id) {
    const Portal& portal = level.portals[id];
    const Vec3 nearest = nearest_on_segment(portal.from, portal.to, cover.place.at);
    return portal.link == LinkId::none && flat_distance(nearest, cover.place.at) < 2.0F;
  });
}

Inspection find_bare_rooms(Grounds& grounds, const AuditOptions& options) {
  const Level& level = grounds.level();
  std::set<RoomId> bare = wide_rooms(level);
  std::set<RoomId> with_posts;
  for (const Cover& cover : level.cover) {
    if (cover.height == CoverHeight::high && cover.name.empty() && is_at_a_doorway(level, cover)) {
      with_posts.insert(level.room_at(cover.place));
    } else {
      bare.erase(level.room_at(cover.place));
    }
  }
  Ranked ranked;
  for (const RoomId id : bare) {
    if (const Room& room = level.rooms[id];
        room.size >= options.room_size && grounds.reaches(room.centre.at)) {
      ranked.insert({static_cast<double>(room.size),
                     {room.centre.at,
                      concat(grounds.name_of_room(id), " has no cover in its ", Fixed{room.size, 0},
                             " m2", with_posts.contains(id) ? ", but at a doorway" : "")}});
    }
  }
  return count_of(options.max_bare_rooms, ranked);
}

Inspection find_stretches(const Scenario& scenario, const Notes& notes, float limit) {
  Ranked ranked;
  std::optional<double> longest;
  for (const Stretch& stretch : notes.stretches) {
    longest = std::max(longest.value_or(0.0), stretch.length());
    if (stretch.length() > static_cast<double>(limit)) {
      ranked.insert(
          {stretch.length(),
           {stretch.at, concat(printable(scenario.actors[number(stretch.player)].name),
                               " gets no break for ", Fixed{stretch.length(), 0}, " s, from ",
                               Fixed{stretch.from, 0}, " s with seed ", stretch.seed)}});
    }
  }
  return inspection_of(longest, limit, ranked);
}

Result<Notes> watch_all(const Production& production, const Grounds& grounds,
                        const AuditOptions& options, Workers* workers) {
  Notes all(grounds.level());
  const std::size_t batch = workers != nullptr ? 8 * workers->count() : 1;
  for (std::size_t first = 0; first < options.runs; first += batch) {
    std::vector<Result<Notes>> runs(std::min<std::size_t>(batch, options.runs - first), Error{});
    parallel_for(workers, runs.size(), [&](std::size_t i) {
      runs[i] = watch_run(production, production.scenario.seed + first + i, grounds, options);
    });
    for (const Result<Notes>& run : runs) {
      if (!run) {
        return run.error();
      }
      all.add(*run);
    }
  }
  return all;
}

}  // namespace
}  // namespace auditing

Result<Audit> audit(const Production& production, const AuditOptions& options, Workers* workers) {
  const Scenario& scenario = production.scenario;
  if (const Status status = check_fields(options); !status) {
    return status.error();
  }
  if (const bool lasts = scenario.seconds >= 1.0 && scenario.seconds <= 1e7; !lasts) {
    return fail("a run of an audit must last from 1 to 10000000 s, not ", scenario.seconds);
  }
  if (std::ranges::all_of(scenario.actors, [](const Role& role) { return role.brain.empty(); })) {
    return fail("nobody has a brain, so there is nothing to audit; add guards");
  }
  const Result<Stage> stage = Stage::create(production);
  Result<auditing::Grounds> grounds =
      stage ? auditing::Grounds::create(production, *stage) : stage.error();
  const Result<auditing::Notes> notes =
      grounds ? auditing::watch_all(production, *grounds, options, workers) : grounds.error();
  if (!notes) {
    return notes.error();
  }
  const Level& level = grounds->level();
  Audit audit{production.scenery.level,
              options.runs,
              scenario.seed,
              scenario.seconds,
              scenario.actors.size(),
              {auditing::find_unseen(*grounds, *notes, options.max_unseen),
               auditing::find_unreachable(*grounds, options.max_unreachable),
               auditing::find_stuck(scenario, *notes, options),
               auditing::find_predictable(level, scenario, *notes, options.max_predictability),
               auditing::find_bare_rooms(*grounds, options),
               auditing::find_stretches(scenario, *notes, options.max_stretch)},
              {std::vector<float>{}, notes->traffic, notes->pressure},
              grounds->islands()};
  for (const Cell& cell : level.cells) {
    audit.heat[number(Heat::staleness)].push_back(notes->staleness[number(cell.area)]);
  }
  for (std::vector<float>& heat : audit.heat) {
    for (float& sum : heat) {
      sum /= static_cast<float>(options.runs);
    }
  }
  return audit;
}

}  // namespace hackles::stage
