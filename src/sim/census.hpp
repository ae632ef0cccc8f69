#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/perception/vision.hpp>

#include "sim/affairs.hpp"

namespace hackles::sim {

/// The kind of bodies, things, and noises that nobody is known to have made.
inline constexpr std::uint32_t anything = 1U << Factions::most_factions;

Subject subject_of(const Actor& actor);

/// Where everyone really is in this step, packed small. Only the senses and the director read where
/// enemies are.
class Census {
 public:
  struct Entry {
    Actor* actor = nullptr;
    ActorId id = ActorId::none;
    Vec3 at{0.0F};
    float eye_height = 0.0F;
    float acuity = 0.0F;
    std::uint32_t kind = 0;     ///< As for a `Target`; 0 until he has a pose.
    std::uint32_t enemies = 0;  ///< The kinds that he looks for; 0 unless he senses.
    bool senses = false;
    bool has_allies = false;
    bool has_beam = false;
    bool is_player = false;  ///< A conscious person without a brain.
    bool is_creature = false;
  };

  explicit Census(std::pmr::memory_resource* memory);

  void resize(std::size_t actors) { entries_.resize(actors); }

  /// Fills the entries from `first` on. Threads may do so side by side.
  void count(std::span<Actor* const> actors, std::size_t first, const Factions& factions,
             Moment moment);

  /// Then finds all that anyone looks for, and the spots that beams light.
  void gather_subjects(Lighting& lighting, World& world);

  std::span<const Entry> entries() const { return entries_; }

  std::span<const Entry> creatures() const { return creatures_; }
  std::span<const Entry> players() const { return players_; }

  /// Actors, and then the spots.
  std::span<const Subject> subjects() const { return subjects_; }

  /// Null for a spot.
  const Actor* actor_of(std::uint32_t subject) const {
    return subject < shown_.size() ? shown_[subject] : nullptr;
  }
  const Ray& beam_of(std::uint32_t spot) const { return beam_rays_[spot - shown_.size()]; }

 private:
  void add_spots(World& world);

  std::pmr::vector<Entry> entries_;
  std::pmr::vector<Entry> creatures_;
  std::pmr::vector<Entry> players_;
  std::pmr::vector<Subject> subjects_;
  std::pmr::vector<const Actor*> shown_;
  std::pmr::vector<Beam> beams_;
  std::pmr::vector<Ray> beam_rays_;
};

}  // namespace hackles::sim
