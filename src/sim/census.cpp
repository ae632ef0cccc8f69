#include "sim/census.hpp"

#include <hackles/world/probing.hpp>

#include "sim/prefetch.hpp"

namespace hackles::sim {
namespace {

std::uint32_t kind_of(const Actor& actor) {
  return actor.nature() == Nature::person ? Factions::bit(actor.faction) : anything;
}

void measure_speed(Actor& actor, Seconds now) {
  constexpr float teleport_speed = 25.0F;
  const float speed = glm::distance(actor.sampled_feet, actor.pose->feet) /
                      static_cast<float>(now - actor.sampled_at);
  actor.speed =
      actor.sampled_at > 0.0 && speed < teleport_speed ? 0.5F * (actor.speed + speed) : 0.0F;
  actor.sampled_feet = actor.pose->feet;
  actor.sampled_at = now;
}

}  // namespace

Subject subject_of(const Actor& actor) {
  Subject subject{actor.id, *actor.pose, actor.height, actor.speed, kind_of(actor)};
  if (actor.nature() == Nature::body) {
    // It lies low, but makes no effort to hide.
    subject.pose.stance = Stance::standing;
    subject.height *= height_share(Stance::prone);
  }
  return subject;
}

Census::Census(std::pmr::memory_resource* memory)
    : entries_(memory),
      creatures_(memory),
      players_(memory),
      subjects_(memory),
      shown_(memory),
      beams_(memory),
      beam_rays_(memory) {}

void Census::count(std::span<Actor* const> actors, std::size_t first, const Factions& factions,
                   Moment moment) {
  constexpr std::size_t ahead = 12;
  for (std::size_t i = 0; i < actors.size(); ++i) {
    if (i + ahead < actors.size()) {
      prefetch_members(actors[i + ahead]->id, actors[i + ahead]->sampled_at);
    }
    Actor* actor = actors[i];
    Entry& entry = entries_[first + i] = {actor, actor->id};
    if (!actor->pose) {
      continue;
    }
    if (moment.fresh) {
      measure_speed(*actor, moment.now);
    }
    entry.at = actor->pose->feet;
    entry.kind = kind_of(*actor);
    entry.has_beam = actor->pose->flashlight;
    entry.is_player = actor->faculties == nullptr && entry.kind != anything;
    if (actor->senses()) {
      entry.is_creature = actor->stalker != nullptr;
      entry.senses = true;
      entry.eye_height = actor->eye().y;
      entry.acuity = actor->faculties->acuity;
      entry.has_allies = actor->faculties->has_allies;
      entry.enemies =
          factions.enemies_of(actor->faction) | (actor->faculties->notices_things ? anything : 0);
    }
  }
}

void Census::gather_subjects(Lighting& lighting, World& world) {
  std::uint32_t wanted = 0;
  creatures_.clear();
  players_.clear();
  for (const Entry& entry : entries_) {
    wanted |= entry.enemies;
    if (entry.is_creature || entry.is_player) {
      (entry.is_creature ? creatures_ : players_).push_back(entry);
    }
  }
  subjects_.clear();
  shown_.clear();
  beams_.clear();
  for (const Entry& entry : entries_) {
    if (entry.has_beam) {
      beams_.push_back({entry.id, subject_of(*entry.actor).point(1), entry.actor->pose->facing});
    }
    if ((entry.kind & wanted) != 0) {
      subjects_.push_back(subject_of(*entry.actor));
      shown_.push_back(entry.actor);
    }
  }
  lighting.set_beams(beams_);
  add_spots(world);
}

void Census::add_spots(World& world) {
  beam_rays_.clear();
  const std::size_t people = subjects_.size();
  for (std::size_t i = 0; i < people; ++i) {
    const Subject holder = subjects_[i];
    if (holder.pose.flashlight && holder.kind != anything) {
      beam_rays_.push_back(
          {holder.point(1), holder.point(1) + holder.pose.facing * Beam::range, holder.id});
      subjects_.push_back({holder.id, {.flashlight = true}, 0.0F, holder.speed, holder.kind});
    }
  }
  cut_short(world, beam_rays_, 7);
  for (std::size_t i = 0; i < beam_rays_.size(); ++i) {
    // A little short of the wall, so that rays from the side do not graze it.
    const Ray& ray = beam_rays_[i];
    subjects_[people + i].pose.feet = ray.to + direction_or(ray.from - ray.to, Vec3{0.0F}) * 0.05F;
  }
}

}  // namespace hackles::sim
