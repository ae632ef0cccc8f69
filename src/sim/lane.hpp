#pragma once

#include <memory_resource>
#include <optional>
#include <vector>

#include "sim/movement.hpp"
#include "sim/senses.hpp"
#include "sim/tactics.hpp"

namespace hackles::sim {

/// What a brain has asked for that concerns others. These are settled in order of id.
struct Request {
  Actor* actor = nullptr;
  std::optional<Call> call{};
  ActorId wakes = ActorId::none;
  bool changes_team = false;
  bool seeks_refuge = false;
  bool seeks_area = false;
  bool was_hit = false;
  bool fell = false;

  bool is_empty() const {
    return !call && wakes == ActorId::none && !changes_team && !seeks_refuge && !seeks_area &&
           !was_hit && !fell;
  }
};

/// One thread's share of a step, and its working space. Each lane takes a run of actors or teams,
/// and changes only those. Their outputs are joined in order, so the number of lanes has no effect.
struct alignas(64) Lane {
  struct Shared {
    Affairs& affairs;
    const Census& census;
    const CoverMap& cover;
    const Maps& maps;
    const Router& router;
    std::atomic_flag& host_is_busy;
    const SimulationOptions& options;
  };

  explicit Lane(const Shared& shared, std::pmr::memory_resource* memory)
      : questions(shared.router, *shared.affairs.level, shared.options.space, shared.host_is_busy,
                  memory),
        outbox(memory),
        senses(shared.affairs, shared.census, shared.router.locator(), memory),
        movement(shared.affairs, questions, outbox, shared.options),
        tactics(shared.affairs, shared.cover, shared.maps, questions, outbox, memory),
        wishes{.events = std::pmr::vector<Event>(memory)},
        due(memory),
        claimants(memory),
        requests(memory) {
    wishes.events.reserve(8);
    claimants.reserve(16);
  }
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane() = default;

  Questions questions;
  Outbox outbox;
  Senses senses;
  Movement movement;
  Tactics tactics;
  Wishes wishes;  ///< Of the actor who is thinking.
  std::pmr::vector<Due> due;
  std::pmr::vector<Team*> claimants;  ///< The teams whose cover has changed.
  std::pmr::vector<Request> requests;
};

}  // namespace hackles::sim
