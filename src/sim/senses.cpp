#include "sim/senses.hpp"

#include <algorithm>
#include <array>

namespace hackles::sim {
namespace {

/// The points of a body that are looked for, as shares of its height: head, chest and hips.
constexpr std::array body_points{0.92F, 0.7F, 0.45F};

/// The rate of the cone in which a sighting is most striking.
float best_rate(const Faculties& faculties, const Sighting& sighting) {
  float best = 0.0F;
  unsigned bit = 1;
  for (const Cone& cone : faculties.cones.cones()) {
    if ((sighting.cones & bit) != 0 && cone.range > 0.0F) {
      best =
          std::max(best, cone.gain * faculties.awareness.rate_at(sighting.distance / cone.range));
    }
    bit <<= 1U;
  }
  return best;
}

}  // namespace

Senses::Senses(const Level& level, std::pmr::memory_resource* memory)
    : actor_sight_(memory),
      area_sight_(memory),
      observers_(memory),
      watchers_(memory),
      targets_(memory),
      poses_(memory),
      sorted_(memory),
      glimpses_(memory) {
  for (const Area& area : level.areas) {
    targets_.push_back({.point = area.centre.at + up * (level.surface.body.height * 0.6F)});
  }
  area_sight_.set_targets(targets_);
}

void Senses::watch(Actors& actors, const Factions& factions, World& world, const Clock& clock,
                   Outbox& outbox) {
  observers_.clear();
  watchers_.clear();
  std::uint32_t wanted = 0;
  for (auto& [id, actor] : actors) {
    if (actor.thinks()) {
      const std::uint32_t enemies = factions.enemies_of(actor.faction);
      observers_.push_back(
          {id, actor.eye(), actor.pose->facing, &actor.brain->faculties().cones, enemies});
      watchers_.push_back(&actor);
      wanted |= enemies;
    }
  }
  targets_.clear();
  poses_.clear();
  for (const auto& [id, actor] : actors) {
    if (actor.pose && !actor.dead && (wanted & Factions::bit(actor.faction)) != 0) {
      for (const float share : body_points) {
        targets_.push_back(
            {id, actor.pose->body_point(actor.height, share), Factions::bit(actor.faction)});
      }
      poses_.push_back(*actor.pose);
    }
  }
  actor_sight_.set_targets(targets_);

  std::span<const Sighting> rest = actor_sight_.look(observers_, world);
  for (std::uint32_t i = 0; i < watchers_.size(); ++i) {
    Actor& actor = *watchers_[i];
    const auto end =
        std::ranges::find_if(rest, [i](const Sighting& each) { return each.observer != i; });
    gather_glimpses(actor, {rest.begin(), end});
    rest = {end, rest.end()};
    actor.memory.update(glimpses_, actor.brain->faculties().awareness, clock.now(),
                        static_cast<float>(clock.step()), [&](Event event) {
                          event.actor = actor.id;
                          outbox.tell(event);
                        });
  }
}

void Senses::gather_glimpses(const Actor& observer, std::span<const Sighting> sightings) {
  // In order of id, so that where unseen actors stand cannot affect the order of beliefs.
  sorted_.assign(sightings.begin(), sightings.end());
  std::ranges::sort(sorted_, {}, &Sighting::target);
  glimpses_.clear();
  for (const Sighting& sighting : sorted_) {
    const float rate = best_rate(observer.brain->faculties(), sighting) * sighting.clear;
    const ActorId target = targets_[sighting.target].id;
    if (rate == 0.0F) {
      continue;
    }
    if (glimpses_.empty() || glimpses_.back().target != target) {
      const Pose& pose = poses_[sighting.target / body_points.size()];
      glimpses_.push_back({target, pose.feet, 0.0F, sighting.distance, pose.held});
    }
    glimpses_.back().rate += rate / body_points.size();
  }
}

void Senses::inspect(const Actors& actors, World& world, const Clock& clock, Staleness& staleness) {
  // A few looks a second are enough, and the actors take turns.
  const auto period = static_cast<std::uint64_t>(std::max(1.0, 0.25 / clock.step()));
  observers_.clear();
  for (const auto& [id, actor] : actors) {
    if (actor.thinks() && (scramble(number(id)) + clock.steps()) % period == 0) {
      observers_.push_back(
          {id, actor.eye(), actor.pose->facing, &actor.brain->faculties().inspection});
    }
  }
  for (const Sighting& sighting : area_sight_.look(observers_, world)) {
    staleness.see(AreaId{sighting.target}, clock.now());
  }
}

}  // namespace hackles::sim
