#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hackles/perception/sound.hpp>
#include <hackles/perception/sound_earshot.hpp>
#include <hackles/perception/sound_survey.hpp>
#include <hackles/perception/sound_trace.hpp>
#include <hackles/world/probing.hpp>

namespace hackles {

/// Finds who hears what, and by which way. All is in Hackles' own space, the `World` too.
/// Once warm, it allocates nothing.
class Hearing {
 public:
  /// `level` must stay where it is, and outlive the result. Doors start in their `initial` state.
  HACKLES_COLD static Result<Hearing> create(
      const Level& level, const HearingTuning& tuning = {},
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    if (const Status status = check_fields(tuning); !status) {
      return status.error().in("hearing");
    }
    if (const Status status = check(level.surface); !status) {
      return status.error();
    }
    for (const Polygon& polygon : level.surface.polygons) {
      if (polygon.door != DoorId::none && !level.doors.contains(polygon.door)) {
        return fail("a polygon names door ", number(polygon.door), ", which the level lacks");
      }
    }
    return Hearing(level, tuning, memory);
  }

  /// A closed and a locked door muffle alike. An unknown door is ignored.
  void set_door(DoorId door, DoorState state) {
    if (number(door) < door_costs_.size()) {
      door_costs_[number(door)] = state == DoorState::open ? 0.0F : map_.tuning.closed_door;
    }
  }

  /// Looks for the openings that nobody can walk, whichever doors are shut. The first sound within
  /// earshot does so by itself: call this to pay while loading, or after the world has changed.
  void survey(World& world) {
    map_.reset_hops();
    detail::SoundSurvey(map_, locator_, pairs_.get_allocator().resource()).run(world);
    surveyed_ = true;
  }

  /// What was heard, by rising listener and then sound, valid until the next `listen`.
  std::span<const Heard> listen(std::span<const Sound> sounds, std::span<const Listener> listeners,
                                World& world) {
    if (sounds.empty() || listeners.empty()) {
      return {};
    }
    pairs_.clear();
    earshot_.set(listeners);
    for (std::uint32_t s = 0; s < sounds.size(); ++s) {
      if (detail::is_valid(sounds[s])) {
        earshot_.for_each_near(sounds[s], [&](std::uint32_t l) {
          const Pair pair = pair_of(sounds[s], s, listeners[l], l);
          if (pair.heard.distance < pair.range && detail::listens_for(listeners[l], sounds[s])) {
            pairs_.push_back(pair);
          }
        });
      }
    }
    find_ways({sounds, listeners, world});
    return sorted_by_listener(listeners.size());
  }

  /// Explains one pair as `listen` judges it. For an unheard sound, it finds the best way that
  /// misses by up to 100 m. Reusing `out` allocates nothing once warm.
  void trace(const Sound& sound, const Listener& listener, World& world, SoundTrace& out) {
    out = {.points = std::move(out.points)};
    out.points.clear();
    if (!detail::is_valid(sound) || !detail::is_valid(listener)) {
      return;
    }
    out.outcome = SoundOutcome::ignored;
    if (detail::listens_for(listener, sound)) {
      pairs_.assign(1, pair_of(sound, 0, listener, 0));
      pairs_[0].cost += 100.0F;
      find_ways({{&sound, 1}, {&listener, 1}, world});
      describe(pairs_[0], sound, listener, out);
    }
  }

 private:
  using Goal = detail::SoundFlood::Goal;

  struct Scene {
    std::span<const Sound> sounds;
    std::span<const Listener> listeners;
    World& world;
  };

  struct Pair {
    Heard heard{};
    float range = 0.0F;
    float cost = 0.0F;  ///< Of the best way so far; until one is `found`, what it must beat.
    bool found = false;
  };

  /// The pairs of one sound.
  struct Group {
    Run pairs{};
    std::optional<Place> floor{};
  };

  /// A corner that a listener may be able to see.
  struct Glance {
    std::uint32_t pair = 0;
    Vec3 corner{0.0F};
    Vec3 onward{0.0F};
  };

  Hearing(const Level& level, const HearingTuning& tuning, std::pmr::memory_resource* memory)
      : map_(level, tuning, memory),
        locator_(level.surface, memory),
        door_costs_(level.doors.size(), memory),
        earshot_(memory),
        flood_(memory),
        lines_(memory),
        corners_(memory),
        glances_(memory),
        pairs_(memory),
        groups_(memory),
        footings_(memory),
        goals_(memory),
        goal_pairs_(memory),
        starts_(memory),
        heard_(memory) {
    for (const DoorId door : level.doors.ids()) {
      set_door(door, level.doors[door].initial);
    }
  }

  static Pair pair_of(const Sound& sound, std::uint32_t s, const Listener& listener,
                      std::uint32_t l) {
    const float distance = detail::distance_to_upright(sound.at, listener.feet, listener.ear);
    const float range = detail::range_for(listener, sound);
    return {{s, l, 0.0F, distance, sound.at, SoundWay::direct}, range, range};
  }

  Vec3 air() const { return detail::air_above_floor(map_.level->surface); }

  void find_ways(const Scene& scene) {
    if (!surveyed_ && !pairs_.empty()) {
      survey(scene.world);
    }
    trace_straight_lines(scene);
    footings_.assign(scene.listeners.size(), std::nullopt);
    corners_.rays.clear();
    glances_.clear();
    for (const Group& group : groups_) {
      spread(scene, group);
    }
    corners_.trace(scene.world);
    for (std::size_t i = 0; i < glances_.size(); ++i) {
      if (corners_.is_clear(i)) {
        pairs_[glances_[i].pair].heard.from = glances_[i].corner;
        pairs_[glances_[i].pair].heard.onward = glances_[i].onward;
      }
    }
  }

  /// The floor that a sound belongs to: the one under it, or else the nearest.
  std::optional<Place> floor_of(const Sound& sound, World& world) const {
    constexpr float highest = 30.0F;
    constexpr float rough = 0.25F;
    std::optional<Place> floor = locator_.locate(sound.at, {0.0F, map_.level->surface.body.height});
    floor = floor ? floor : locator_.locate(sound.at, {.above = highest});
    if (floor && floor->at.y > sound.at.y + rough) {
      // Either the surface floats here, or the sound hangs under the ceiling of the storey below.
      if (!is_clear(world, {sound.at + up * 0.05F, floor->at + up * rough, sound.source})) {
        return locator_.locate(sound.at, {.above = highest, .below = 0.0F});
      }
    }
    return floor;
  }

  /// Groups the pairs, and casts a ray for each.
  void trace_straight_lines(const Scene& scene) {
    groups_.clear();
    lines_.rays.clear();
    Vec3 start{0.0F};
    for (std::uint32_t i = 0; i < pairs_.size(); ++i) {
      const Sound& sound = scene.sounds[pairs_[i].heard.sound];
      if (i == 0 || pairs_[i - 1].heard.sound != pairs_[i].heard.sound) {
        const std::optional<Place> floor = floor_of(sound, scene.world);
        groups_.push_back({{i, 0}, floor});
        start = sound.at;
        start.y = floor ? (std::max)(start.y, floor->at.y + air().y) : start.y + 0.05F;
      }
      ++groups_.back().pairs.count;
      const Listener& listener = scene.listeners[pairs_[i].heard.listener];
      lines_.rays.push_back({start, listener.ear, sound.source, listener.id});
    }
    lines_.trace(scene.world);
  }

  /// What the way over the floor leaves out, where its ends are not on the surface.
  float off_floor(const Sound& sound, Vec3 start, const Listener& listener, Vec3 end) const {
    const Vec3 head = start + up * map_.level->surface.body.height;
    return detail::distance_to_upright(sound.at, start, head) + flat_distance(listener.feet, end);
  }

  /// Settles the pairs of one sound: through the air, through walls, or by one flood.
  void spread(const Scene& scene, const Group& group) {
    const Sound& sound = scene.sounds[pairs_[group.pairs.first].heard.sound];
    goals_.clear();
    goal_pairs_.clear();
    for (std::uint32_t i = group.pairs.first; i < group.pairs.first + group.pairs.count; ++i) {
      Pair& pair = pairs_[i];
      if (lines_.is_clear(i)) {
        pair = {pair.heard, pair.range, pair.heard.distance, true};
        continue;
      }
      pair.heard.way = SoundWay::through_wall;
      if (sound.range >= map_.tuning.loud_range) {
        pair.cost = (std::min)(pair.cost, cost_through_walls(pair));
        pair.found = true;
      }
      std::optional<Place>& place = footings_[pair.heard.listener];
      place = place ? place : locator_.locate(scene.listeners[pair.heard.listener].feet);
      if (group.floor && place) {
        goals_.push_back({*place, pair.cost});
        goal_pairs_.push_back(i);
      }
    }
    if (goals_.empty()) {
      return;
    }
    flood_.spread(map_, door_costs_, *group.floor, goals_);
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      if (goals_[i].reached()) {
        arrive(scene, goals_[i], goal_pairs_[i]);
      }
    }
  }

  void arrive(const Scene& scene, const Goal& goal, std::uint32_t index) {
    Pair& pair = pairs_[index];
    const Listener& listener = scene.listeners[pair.heard.listener];
    const float extra = (std::max)(off_floor(scene.sounds[pair.heard.sound], flood_.bend(0).at,
                                             listener, goal.place.at),
                                   pair.heard.distance - goal.end.length);
    if (goal.cost + extra >= pair.cost) {
      return;
    }
    pair = {pair.heard, pair.range, goal.cost + extra, true};
    pair.heard.distance = goal.end.length + extra;
    pair.heard.way = goal.passed.vent_metres > 0.0F ? SoundWay::vent : SoundWay::around;
    const std::uint32_t last = goal.end.parent;
    if (last < goal.passed.bends_before_door) {
      pair.heard.from = map_.level->doors[goal.passed.last_door].middle();
    } else if (last != 0) {
      pair.heard.from = flood_.bend(last).at;
    }
    pair.heard.onward = onward(pair.heard.from, last, listener);
    glance_back(goal, listener, index);
  }

  /// Towards the first bend, from `bend` back to the source, that lies aside from `from`. If the
  /// way ends there, it keeps the direction that it had.
  Vec3 onward(Vec3 from, std::uint32_t bend, const Listener& listener) const {
    constexpr float aside = 0.1F;
    while (bend != no_row && flat_distance(flood_.bend(bend).at, from) < aside) {
      bend = flood_.bend(bend).parent;
    }
    const Vec3 step = bend != no_row ? flood_.bend(bend).at - from : from - listener.feet;
    return direction_or(flat(step), Vec3{0.0F});
  }

  /// The floor bends round crates that sound passes over, so an earlier corner in sight is truer.
  void glance_back(const Goal& goal, const Listener& listener, std::uint32_t pair) {
    constexpr float apart = 1.5F;
    const std::size_t most = glances_.size() + 2;
    const std::uint32_t earliest = (std::max)(goal.passed.bends_before_door, 1U);
    const auto* bend = &flood_.bend(goal.end.parent);
    float length = bend->length;
    while (glances_.size() < most && bend->parent != no_row && bend->parent >= earliest) {
      bend = &flood_.bend(bend->parent);
      if (bend->length < length - apart) {
        length = bend->length;
        glances_.push_back({pair, bend->at, onward(bend->at, bend->parent, listener)});
        corners_.rays.push_back({listener.ear, bend->at + air(), listener.id});
      }
    }
  }

  std::span<const Heard> sorted_by_listener(std::size_t listeners) {
    std::erase_if(pairs_, [](const Pair& pair) { return pair.cost >= pair.range; });
    starts_.assign(listeners + 1, 0);
    for (const Pair& pair : pairs_) {
      ++starts_[pair.heard.listener + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    heard_.resize(pairs_.size());
    for (Pair& pair : pairs_) {
      pair.heard.strength = (pair.range - pair.cost) / pair.range;
      heard_[starts_[pair.heard.listener]++] = pair.heard;
    }
    return heard_;
  }

  /// `pair` must be the only one of the last flood.
  void describe(const Pair& pair, const Sound& sound, const Listener& listener,
                SoundTrace& out) const {
    out.range = pair.range;
    out.way = pair.heard.way;
    out.from = pair.heard.from;
    out.points.push_back(listener.feet);
    if (out.way == SoundWay::around || out.way == SoundWay::vent) {
      for (std::uint32_t i = goals_[0].end.parent; i != 0; i = flood_.bend(i).parent) {
        out.points.push_back(flood_.bend(i).at);
      }
      out.lost.doors = goals_[0].passed.doors;
      out.lost.vents = goals_[0].passed.vent_metres * (map_.tuning.vent_metre - 1.0F);
      out.lost.corners =
          (std::max)(pair.cost - pair.heard.distance - out.lost.doors - out.lost.vents, 0.0F);
    }
    out.points.push_back(sound.at);
    std::ranges::reverse(out.points);
    if (!pair.found) {
      out.outcome = SoundOutcome::walled_off;
      return;
    }
    const bool muffled = out.way == SoundWay::through_wall;
    const float cost = muffled ? cost_through_walls(pair) : pair.cost;
    out.lost.distance = pair.heard.distance;
    out.lost.walls = muffled ? cost - pair.heard.distance : 0.0F;
    out.left = pair.range - cost;
    out.outcome = cost < pair.range ? SoundOutcome::heard : SoundOutcome::faded;
  }

  float cost_through_walls(const Pair& pair) const {
    return map_.tuning.wall + map_.tuning.wall_metre * pair.heard.distance;
  }

  detail::SoundMap map_;
  Locator locator_;
  std::pmr::vector<float> door_costs_;
  bool surveyed_ = false;

  detail::Earshot earshot_;
  detail::SoundFlood flood_;
  detail::SoundRays lines_;    ///< One for each pair.
  detail::SoundRays corners_;  ///< One for each glance.
  std::pmr::vector<Glance> glances_;
  std::pmr::vector<Pair> pairs_;  ///< By rising sound.
  std::pmr::vector<Group> groups_;
  std::pmr::vector<std::optional<Place>> footings_;  ///< Of the listeners located so far.
  std::pmr::vector<Goal> goals_;
  std::pmr::vector<std::uint32_t> goal_pairs_;
  std::pmr::vector<std::uint32_t> starts_;
  std::pmr::vector<Heard> heard_;
};

}  // namespace hackles
