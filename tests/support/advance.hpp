#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hackles/stage/stage.hpp>
#include <hackles/world/probing.hpp>

namespace hackles::testing {

/// Guards at `starts`, who are told at once of an enemy who stands his ground. He is the last
/// actor.
inline stage::Scenario assault_on(Vec3 enemy, std::span<const Vec3> starts,
                                  const std::string& brain = "guard") {
  stage::Scenario scenario;
  for (const Vec3 start : starts) {
    const std::string name = concat("guard", scenario.actors.size());
    scenario.actors.push_back({.name = name, .brain = brain, .at = start, .facing = enemy - start});
    scenario.script.push_back({.actor = name, .alert_to = "enemy"});
  }
  scenario.actors.push_back({.name = "enemy", .at = enemy});
  return scenario;
}

/// Judges an advance by the figures' true poses, with rays of its own.
struct Advance {
  float bounded = 0.0F;        ///< Metres in bounds. In the state "rush", each metre is.
  float unwatched = 0.0F;      ///< Of those, with an ally on his feet but none watching.
  float all_unwatched = 0.0F;  ///< Likewise of all movement, such as the first dash for cover.
  std::optional<Seconds> first_closed{};  ///< When one guard was within 8 m of the enemy.
  std::optional<Seconds> all_closed{};    ///< When each had been.

  /// Runs an assault until all have closed, or for `seconds`.
  static Advance of(stage::Stage& stage, Seconds seconds) {
    const auto guards = stage.figures().first(stage.figures().size() - 1);
    Advance advance;
    std::vector<Vec3> before(guards.size());
    std::vector<float> strides(guards.size());
    std::vector<bool> has_closed(guards.size());
    while (!advance.all_closed && stage.simulation().now() < seconds) {
      std::ranges::transform(guards, before.begin(), [](auto& each) { return each.pose.feet; });
      stage.frame(1.0 / 30);
      for (std::size_t i = 0; i < guards.size(); ++i) {
        strides[i] = glm::distance(before[i], guards[i].pose.feet);
        if (glm::distance(guards[i].pose.feet, stage.figures().back().pose.feet) <= 8.0F) {
          has_closed[i] = true;
          advance.first_closed = advance.first_closed.value_or(stage.simulation().now());
        }
      }
      for (std::size_t i = 0; i < guards.size(); ++i) {
        advance.count(stage, guards, strides, i);
      }
      if (!std::ranges::contains(has_closed, false)) {
        advance.all_closed = stage.simulation().now();
      }
    }
    return advance;
  }

 private:
  /// An ally watches if he stands upright and still, with a clear line to the mover's head or
  /// chest.
  void count(stage::Stage& stage, std::span<const stage::Figure> guards,
             std::span<const float> strides, std::size_t mover) {
    constexpr float jostled = 1.0F / 30;
    bool could = false;
    bool does = false;
    for (std::size_t i = 0; i < guards.size() && strides[mover] > 0.0F && !does; ++i) {
      const stage::Figure& ally = guards[i];
      const auto sees = [&](float share) {
        return is_clear(stage.world(), {ally.pose.eye(ally.options.height),
                                        guards[mover].pose.body_point(ally.options.height, share)});
      };
      if (i != mover && !ally.is_down()) {
        could = true;
        does = strides[i] < jostled && ally.pose.stance == Stance::standing &&
               (sees(0.92F) || sees(0.7F));
      }
    }
    const Simulation& ai = stage.simulation();
    const std::optional<Orders> orders = ai.orders_of(ActorId{mover});
    const bool bounds =
        orders ? orders->duty == Duty::bound : ai.state_of(ActorId{mover}) == "rush";
    bounded += bounds ? strides[mover] : 0.0F;
    unwatched += bounds && could && !does ? strides[mover] : 0.0F;
    all_unwatched += could && !does ? strides[mover] : 0.0F;
  }
};

}  // namespace hackles::testing
