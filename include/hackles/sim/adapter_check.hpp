#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/route/locator.hpp>
#include <hackles/sim/simulation.hpp>
#include <hackles/world/converted_world.hpp>
#include <hackles/world/fitting.hpp>
#include <hackles/world/probing.hpp>

namespace hackles {

enum class AdapterFault : std::uint8_t {
  unanswered,
  out_of_range,
  hit_fraction,  ///< A blocked ray is answered with how far it got.
  inverted,
  always_clear,
  always_blocked,
  axes,
  handedness,
  unit,
  mismatch,  ///< The world is not the level's, in any axes or unit.
  hits_caster,
  hits_target,
  hits_bystander,
  above_floor,  ///< A pose's feet are in the air, as eyes or a capsule's middle are.
  off_level,
};
constexpr std::array<std::string_view, 15> names(AdapterFault /*tag*/) {
  return {"unanswered",     "out_of_range", "hit_fraction",   "inverted",    "always_clear",
          "always_blocked", "axes",         "handedness",     "unit",        "mismatch",
          "hits_caster",    "hits_target",  "hits_bystander", "above_floor", "off_level"};
}

struct AdapterFinding {
  AdapterFault fault = AdapterFault::mismatch;
  std::string message{};          ///< What is wrong, and what to change.
  std::optional<Space> fits{};    ///< For axes, handedness and unit: the `Space` to use, if any.
  ActorId actor = ActorId::none;  ///< For bodies and poses: the first who shows the fault.
};

namespace detail {

class AdapterCheck {
 public:
  static constexpr std::size_t most_actors = 64;
  static constexpr int landmarks_of_a_kind = 128;

  AdapterCheck(const Simulation& simulation, World& world)
      : level_(&simulation.level()), space_(simulation.options().space), world_(&world) {
    simulation.view_actors(actors_);
    std::erase_if(actors_, [](const ActorView& actor) {
      return actor.nature != Nature::person || actor.pose.hidden;
    });
    actors_.resize((std::min)(actors_.size(), most_actors));
    std::vector<Vec3> bodies;
    bodies.reserve(actors_.size());
    for (const ActorView& actor : actors_) {
      bodies.push_back(actor.pose.feet);
    }
    landmarks_ = LandmarkFinder(*level_, bodies).find(landmarks_of_a_kind);
  }

  /// Each stage relies on those before it.
  std::vector<AdapterFinding> run() && {
    if (!landmarks_.empty()) {
      const std::vector<float> answers = ask(*world_, landmarks_, {space_});
      check_answers(answers);
      if (findings_.empty()) {
        check_geometry(answers);
      }
    }
    if (findings_.empty() && !actors_.empty()) {
      const Locator locator(level_->surface);
      for (const ActorView& actor : actors_) {
        check_actor(actor, locator);
      }
    }
    return std::move(findings_);
  }

 private:
  void add(AdapterFinding finding) {
    if (!std::ranges::contains(findings_, finding.fault, &AdapterFinding::fault)) {
      findings_.push_back(std::move(finding));
    }
  }

  void check_answers(std::span<const float> answers) {
    std::size_t unanswered = 0;
    std::size_t fractions = 0;
    for (std::size_t i = 0; i < answers.size(); i += 2) {
      unanswered += answers[i] == no_answer ? 1U : 0U;
      fractions += answers[i] == 1.0F && answers[i + 1] > 0.0F && answers[i + 1] < 1.0F ? 1U : 0U;
    }
    const auto wild = std::ranges::find_if(answers, [](float answer) {
      return answer != no_answer && trusted_clearness(answer) != answer;
    });
    const bool blocks = std::ranges::contains(answers, 0.0F);
    if (wild != answers.end()) {
      add({AdapterFault::out_of_range,
           concat("World::trace answered ", *wild,
                  ", which counts as blocked; answer from 0 for blocked to 1 for clear")});
    } else if (2 * unanswered > landmarks_.size()) {
      add({AdapterFault::unanswered,
           "World::trace leaves rays through open air unanswered, which counts as blocked; set "
           "clear[i] for every ray"});
    } else if (fractions > 0 && !blocks) {
      add({AdapterFault::hit_fraction,
           "World::trace answers between 0 and 1 for walls and floors, as if they were glass; "
           "answer 0 for a hit, not how far the ray got"});
    }
  }

  void check_geometry(std::vector<float> answers) {
    const Fit own(landmarks_, answers);
    const auto is_open = [](float answer) { return trusted_clearness(answer) > 0.0F; };
    const bool is_void = std::ranges::all_of(answers, is_open);
    std::ranges::transform(answers, answers.begin(), [](float answer) { return 1.0F - answer; });
    if (Fit(landmarks_, answers).is_plausible()) {
      add({AdapterFault::inverted,
           "World::trace answers 1 for a hit and 0 for open air; answer 1 if the ray is clear"});
    } else if (const auto guess = better_guess(*world_, landmarks_, space_, own)) {
      name_differences(*guess);
    } else if (is_void) {
      add({AdapterFault::always_clear,
           "no wall or floor of the level stops a ray; check that the world holds the level's "
           "collision, in the same place, and that the ray's filter takes it in"});
    } else if (own.air.shown == 0) {
      add({AdapterFault::always_blocked,
           "every ray is blocked, even in open air; check for a trigger or a volume that fills "
           "the level, and that World::trace answers 1 for a miss"});
    } else if (!own.is_plausible()) {
      add({AdapterFault::mismatch,
           concat("the world does not match the level in any common axes or unit: it shows ",
                  share(own.air), " stretches of open air, ", share(own.floors), " floors and ",
                  share(own.cover),
                  " pieces of cover; check for a moved origin, another unit or a stale bake")});
    }
  }

  static std::string share(Fit::Tally tally) { return concat(tally.shown, " of ", tally.asked); }

  void name_differences(const Guess& guess) {
    const std::optional<Space> fits = guess.space();
    std::string cure = concat("have World::trace take each point (x, y, z) as ", guess.formula());
    if (fits) {
      cure = concat("declare Space{UpAxis::", name_of(fits->up),
                    ", Handedness::", name_of(fits->handedness), ", ", fits->scale,
                    "} if your poses are in that too, or else ", cure);
    }
    if (guess.turns()) {
      add({AdapterFault::axes, concat("the world's axes are swapped or turned; ", cure), fits});
    }
    if (guess.mirrors()) {
      add({AdapterFault::handedness,
           concat("the world is the level's mirror image, so its handedness is the other; ", cure),
           fits});
    }
    if (guess.rescales()) {
      add({AdapterFault::unit,
           concat("the world's unit is ", guess.scale, " m, not ", space_.scale, " m; ", cure),
           fits});
    }
  }

  void blame(const ActorView& actor, AdapterFault fault, std::string_view what) {
    add({fault, concat("actor ", number(actor.id), ": ", what), std::nullopt, actor.id});
  }

  void check_actor(const ActorView& actor, const Locator& locator) {
    const Vec3 feet = actor.pose.feet;
    if (locator.locate(feet, {.above = 0.35F * actor.height})) {
      check_body(actor, locator);
    } else if (const auto floor = locator.locate(feet, {.above = 1.2F * actor.height})) {
      blame(actor, AdapterFault::above_floor,
            concat("his feet are ", Fixed{feet.y - floor->at.y},
                   " m above the floor; Pose::feet is his soles, not his eyes or his middle"));
    } else {
      blame(actor, AdapterFault::off_level,
            concat("there is no floor at ", space_.point_out(feet),
                   "; check that the pose, the bake and the simulation use the same Space"));
    }
  }

  /// Points at arm's length that nothing of the level parts from him, as offsets.
  std::vector<Vec3> ways_out(Vec3 feet, const Locator& locator) const {
    std::vector<Vec3> ways;
    for (int eighth = 0; eighth < 8; ++eighth) {
      const Vec3 way =
          rotate_about_up({1.0F, 0.0F, 0.0F}, radians(45.0F * static_cast<float>(eighth)));
      if (std::ranges::all_of(std::array{0.4F, 0.7F, 1.0F}, [&](float metres) {
            const auto place = locator.locate(feet + way * metres, {0.0F, 0.7F, 0.4F});
            return place && level_->surface.polygons[place->polygon].door == DoorId::none;
          })) {
        ways.push_back(way);
      }
    }
    return ways;
  }

  void check_body(const ActorView& actor, const Locator& locator) {
    const std::vector<Vec3> ways = ways_out(actor.pose.feet, locator);
    ConvertedWorld world(*world_, space_);
    const auto stops_all = [&](auto ray_along) {
      return ways.size() >= 2 &&
             std::ranges::none_of(ways, [&](Vec3 way) { return is_clear(world, ray_along(way)); });
    };
    const Vec3 eye = actor.pose.eye(actor.height);
    const Vec3 chest = actor.pose.body_point(actor.height, 0.7F);
    const auto stops_inwards = [&](ActorId caster, ActorId target) {
      return stops_all([&](Vec3 way) { return Ray{chest + way, chest, caster, target}; });
    };
    // Some engines ignore a shape in which a ray starts, so his own rays go both ways.
    const bool as_caster = stops_all([&](Vec3 way) { return Ray{eye, eye + way, actor.id}; }) ||
                           stops_inwards(actor.id, ActorId::none);
    const bool as_target = stops_inwards(ActorId::none, actor.id);
    if (as_caster) {
      blame(actor, AdapterFault::hits_caster,
            "rays hit the body of their own caster; leave characters out of the ray's filter");
    }
    if (as_target) {
      blame(actor, AdapterFault::hits_target,
            "rays stop at the body of their target, so nobody can see him; leave characters out "
            "of the ray's filter");
    }
    if (!as_caster && !as_target && stops_inwards(ActorId::none, ActorId::none)) {
      blame(actor, AdapterFault::hits_bystander,
            "his body stops rays that name neither caster nor target, such as those for light "
            "and cover; leave all characters out of the ray's filter");
    }
  }

  const Level* level_;
  Space space_;
  World* world_;
  std::vector<ActorView> actors_;
  std::vector<Landmark> landmarks_;
  std::vector<AdapterFinding> findings_;
};

}  // namespace detail

/// Probes a host's `World` against the simulation's level, space and poses, and names what is
/// wrong; nothing if all is well. Call it once, when actors stand in the world and have had their
/// first `set_pose`. To try other axes and units, it may cast rays far outside the level.
[[nodiscard]] inline std::vector<AdapterFinding> check_adapter(const Simulation& simulation,
                                                               World& world) {
  return detail::AdapterCheck(simulation, world).run();
}

}  // namespace hackles
