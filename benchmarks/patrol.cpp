// How fresh guards keep a level, and how well a player who has watched one can tell where he will
// be. Both contenders walk, look and pause alike: they differ only in what they choose.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <numbers>
#include <optional>
#include <vector>

#include <benchmark/benchmark.h>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/perception/cone.hpp>
#include <hackles/route/router.hpp>
#include <hackles/stage/baking.hpp>
#include <hackles/staleness/patrol.hpp>

#include "cases.hpp"

namespace hackles::bench {
namespace {

constexpr std::uint64_t patrol_seeds = 30;

/// A baked level, and the areas that a guard can walk to and back from in its largest part.
/// Doors stay as they start, so a closed one blocks sight though guards pass it.
struct Beat {
  explicit Beat(const stage::Scenery& scenery)
      : level(scenery.level),
        router(testing::must(Router::create(level->surface))),
        world(testing::must(
            MeshWorld::create(scenery.collision, {level->doors.begin(), level->doors.end()}))) {
    for (const DoorId door : level->doors.ids()) {
      router.set_door(door, level->doors[door].initial);
    }
    const Area& hub = *std::ranges::max_element(level->areas, {}, [](const Area& area) {
      return area.island == IslandId::largest ? area.size : 0.0F;
    });
    for (const AreaId area : level->areas.ids()) {
      if (router.reachable(hub.centre.at, centre_of(area), Abilities::doors) &&
          router.reachable(centre_of(area), hub.centre.at, Abilities::doors)) {
        areas.push_back(area);
      }
    }
  }

  static Beat& of(const LevelCase& source) {
    static std::map<std::string, Beat> baked;
    if (!baked.contains(source.name)) {
      baked.try_emplace(source.name, testing::must(stage::bake(source.read())));
    }
    return baked.at(source.name);
  }

  Vec3 centre_of(AreaId area) const { return level->areas[area].centre.at; }

  std::shared_ptr<const Level> level;
  Router router;
  MeshWorld world;
  std::vector<AreaId> areas;
};

enum class Policy : std::uint8_t { hackles, stalest };

/// Guards who walk, look and pause as the stock guard does on a calm patrol.
class Watch {
 public:
  Watch(Beat& beat, Policy policy, std::uint32_t guards, std::uint64_t seed)
      : beat_(&beat), policy_(policy), staleness_(*beat.level), walkers_(guards) {
    for (std::uint32_t i = 0; i < guards; ++i) {
      Walker& walker = walkers_[i];
      walker.id = ActorId{i};
      walker.random = Random(seed, i);
      walker.at = beat.centre_of(beat.areas[walker.random.below(beat.areas.size())]);
    }
  }

  /// The staleness of the beat's areas, averaged over them and over the second half of the run.
  double mean_staleness(Seconds seconds) {
    constexpr Seconds between_samples = 10.0;
    double sum = 0.0;
    double samples = 0.0;
    run_until(seconds / 2);
    while (now_ < seconds) {
      run_until(now_ + between_samples);
      for (const AreaId area : beat_->areas) {
        sum += staleness_.of(area, now_);
        ++samples;
      }
    }
    return sum / samples;
  }

  /// The areas that the first guard walks into, in order.
  std::vector<AreaId> trail(Seconds seconds) {
    std::vector<AreaId> areas;
    while (now_ < seconds) {
      run_until(now_ + step);
      if (const auto place = beat_->router.locator().locate(walkers_[0].at)) {
        const AreaId area = beat_->level->area_at(*place);
        if (areas.empty() || areas.back() != area) {
          areas.push_back(area);
        }
      }
    }
    return areas;
  }

 private:
  static constexpr float step = 0.25F;
  static constexpr float speed = 1.4F;
  static constexpr float pause = 3.0F;
  static constexpr float sweep = radians(80.0F);  ///< To either side, while he pauses.
  static constexpr Cone inspection{.range = 10.0F, .horizontal_angle = 120.0F};

  struct Walker {
    ActorId id = ActorId::none;
    Random random{};
    Vec3 at{0.0F};
    Vec3 heading{1.0F, 0.0F, 0.0F};
    AreaId goal = AreaId::none;
    std::vector<Vec3> ahead{};  ///< The next waypoint comes last.
    float paused = pause;
  };

  void run_until(Seconds end) {
    while (now_ < end) {
      now_ += step;
      for (Walker& walker : walkers_) {
        if (walker.goal == AreaId::none && walker.paused >= pause) {
          set_out(walker);
        }
        if (walker.goal == AreaId::none) {
          walker.paused += step;
          const float phase = 2.0F * std::numbers::pi_v<float> * walker.paused / pause;
          look(walker, rotate_about_up(walker.heading, sweep * std::sin(phase)));
        } else {
          walk(walker);
          look(walker, walker.heading);
        }
      }
    }
  }

  std::optional<PatrolChoice> choose(Walker& walker) {
    if (policy_ == Policy::hackles) {
      return planner_.choose(staleness_, {.at = walker.at, .island = IslandId::largest},
                             beat_->router, walker.random, now_);
    }
    // Of equally stale areas, the nearest as the crow flies.
    return PatrolChoice{std::ranges::max(beat_->areas, {}, [&](AreaId area) {
      return std::pair(staleness_.of(area, now_),
                       -glm::distance(walker.at, beat_->centre_of(area)));
    })};
  }

  void set_out(Walker& walker) {
    walker.paused = 0.0F;
    if (const std::optional<PatrolChoice> choice = choose(walker)) {
      walker.goal = choice->area;
      staleness_.claim(walker.goal, walker.id);
      add_leg(walker, choice->via.value_or(walker.at), beat_->centre_of(walker.goal));
      if (choice->via) {
        add_leg(walker, walker.at, *choice->via);
      }
    }
  }

  void add_leg(Walker& walker, Vec3 from, Vec3 to) {
    beat_->router.find_path(from, to, Abilities::doors, path_);
    for (std::size_t i = path_.waypoints.size(); i-- > 0;) {
      walker.ahead.push_back(path_.waypoints[i].at);
    }
  }

  void walk(Walker& walker) {
    for (float stride = speed * step; !walker.ahead.empty(); walker.ahead.pop_back()) {
      const Vec3 leg = walker.ahead.back() - walker.at;
      const float length = glm::length(leg);
      walker.heading = direction_or(flat(leg), walker.heading);
      if (length > stride) {
        walker.at += leg * (stride / length);
        return;
      }
      walker.at = walker.ahead.back();
      stride -= length;
    }
    staleness_.see(walker.goal, now_);
    staleness_.claim(std::exchange(walker.goal, AreaId::none), ActorId::none);
  }

  void look(const Walker& walker, Vec3 facing) {
    const float height = beat_->level->surface.body.height;
    const Vec3 eye = walker.at + up * (height * 0.92F);
    const Axes head = head_axes(facing).value_or(Axes{});
    rays_.clear();
    in_cone_.clear();
    staleness_.for_each_near(eye, inspection.range, [&](AreaId area) {
      const Vec3 offset = beat_->centre_of(area) + up * (height * 0.6F) - eye;
      if (cone_.holds(head.to_local(offset), glm::dot(offset, offset))) {
        rays_.push_back({eye, eye + offset, walker.id});
        in_cone_.push_back(area);
      }
    });
    clear_.resize(rays_.size());
    beat_->world.trace(rays_, clear_);
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      if (clear_[i] > 0.0F) {
        staleness_.see(in_cone_[i], now_);
      }
    }
  }

  Beat* beat_;
  Policy policy_;
  Staleness staleness_;
  PatrolPlanner planner_;
  std::vector<Walker> walkers_;
  Seconds now_ = 0.0;
  ConeShape cone_{inspection};
  Path path_;
  std::vector<Ray> rays_;
  std::vector<AreaId> in_cone_;
  std::vector<float> clear_;
};

/// A player learns from the first half of `trail` which area most often comes five after each run
/// of three, or of two or one where he never saw those three. How often is he right in the second?
double share_guessed(const std::vector<AreaId>& trail) {
  constexpr std::size_t ahead = 5;
  using Clue = std::array<AreaId, 3>;
  const auto clues_at = [&trail](std::size_t i) {
    return std::array{Clue{trail[i], trail[i - 1], trail[i - 2]},
                      Clue{trail[i], trail[i - 1], AreaId::none},
                      Clue{trail[i], AreaId::none, AreaId::none}};
  };
  std::map<Clue, std::map<AreaId, int>> learned;
  double right = 0.0;
  double guesses = 0.0;
  for (std::size_t i = 2; i + ahead < trail.size(); ++i) {
    const bool learning = i + ahead < trail.size() / 2;
    guesses += learning ? 0.0 : 1.0;
    for (const Clue& clue : clues_at(i)) {
      if (learning) {
        ++learned[clue][trail[i + ahead]];
      } else if (const auto known = learned.find(clue); known != learned.end()) {
        const auto commonest =
            std::ranges::max_element(known->second, {}, &std::pair<const AreaId, int>::second);
        right += commonest->first == trail[i + ahead] ? 1.0 : 0.0;
        break;
      }
    }
  }
  return right / std::max(guesses, 1.0);
}

/// Long enough for each area to be seen many times.
Seconds run_length(const Beat& beat, std::uint32_t guards) {
  return std::max(7200.0, 60.0 * static_cast<double>(beat.areas.size())) / guards;
}

double staleness_score(Beat& beat, Policy policy, std::uint32_t guards, std::uint64_t seed) {
  return Watch(beat, policy, guards, seed).mean_staleness(run_length(beat, guards));
}

double guessing_score(Beat& beat, Policy policy, std::uint32_t guards, std::uint64_t seed) {
  return share_guessed(Watch(beat, policy, guards, seed).trail(run_length(beat, guards)));
}

void add_score(const std::string& name, const LevelCase& level, auto score, std::uint32_t guards) {
  for (const Policy policy : {Policy::hackles, Policy::stalest}) {
    const auto run = [=](benchmark::State& state) {
      Beat& beat = Beat::of(level);
      double sum = 0.0;
      while (state.KeepRunning()) {
        for (std::uint64_t seed = 1; seed <= patrol_seeds; ++seed) {
          sum += score(beat, policy, guards, seed);
        }
      }
      state.counters["score"] = sum / patrol_seeds;
    };
    benchmark::RegisterBenchmark(
        concat(name, policy == Policy::hackles ? "/hackles" : "/stalest").c_str(), run)
        ->Iterations(1)
        ->Repetitions(1);
  }
}

/// One choice, with every area unseen for up to five minutes.
void time_choice(benchmark::State& state, const LevelCase& level) {
  Beat& beat = Beat::of(level);
  Staleness staleness(*beat.level);
  Random random(1);
  for (const AreaId area : beat.areas) {
    staleness.see(area, random.between(0.0F, 300.0F));
  }
  PatrolPlanner planner;
  while (state.KeepRunning()) {
    const Vec3 at = beat.centre_of(beat.areas[random.below(beat.areas.size())]);
    benchmark::DoNotOptimize(planner.choose(staleness, {.at = at, .island = IslandId::largest},
                                            beat.router, random, 300.0));
  }
  state.counters["areas"] = static_cast<double>(beat.areas.size());
}

void register_patrol() {
  for (const LevelCase& level : level_cases()) {
    add_score(concat("staleness/", level.name, "_4"), level, staleness_score, 4);
    add_score(concat("staleness/", level.name, "_1"), level, staleness_score, 1);
    add_score(concat("guessing/", level.name), level, guessing_score, 1);
    benchmark::RegisterBenchmark(concat("patrol_choice/", level.name, "/hackles").c_str(),
                                 time_choice, level);
  }
}

const Workload patrol_workload{register_patrol};

}  // namespace
}  // namespace hackles::bench
