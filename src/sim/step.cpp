// The phases of one step, and how they are shared out among lanes.

#include <algorithm>
#include <array>
#include <utility>

#include "sim/parts.hpp"
#include "sim/prefetch.hpp"

namespace hackles {

void Simulation::Parts::step(World& host, bool fresh) {
  constexpr std::size_t least_share = 32;
  phase_began_ = std::chrono::steady_clock::now();
  lanes_in_use_ = std::clamp<std::size_t>(affairs.actors.size() / least_share, 1, lanes.size());
  Routes* const routes = host.routes();
  for (sim::Lane& lane : lanes) {
    lane.questions.put_to(host, routes);
  }
  if (std::exchange(survey_is_due, false)) {
    ears.hearing.survey(lanes.front().questions);  // Now, and not in the middle of play.
  }
  take_reloads();
  take_changes();
  gather();
  end_phase(StepPhase::ingest);
  sense(fresh);
  end_phase(StepPhase::sense);
  map();
  end_phase(StepPhase::map);
  coordinate();
  end_phase(StepPhase::coordinate);
  in_lanes(0, [this](sim::Lane& lane, std::size_t /*first*/, std::size_t /*count*/) {
    decide_in(lane);
  });
  end_phase(StepPhase::decide);
  emit();
  end_phase(StepPhase::emit);
  ++counters.steps;
}

/// Calls `work(lane, first, count)` for each lane, with its run of `count` things.
void Simulation::Parts::in_lanes(std::size_t count, auto work) {
  parallel_for(options.workers, lanes_in_use_, [&](std::size_t index) {
    const std::size_t first = count * index / lanes_in_use_;
    work(lanes[index], first, count * (index + 1) / lanes_in_use_ - first);
  });
}

void Simulation::Parts::sense(bool fresh) {
  const std::span<sim::Actor* const> actors = affairs.actors.all();
  const Moment moment{affairs.now(), static_cast<float>(affairs.clock.step()), fresh};
  census.resize(actors.size());
  in_lanes(actors.size(), [&](sim::Lane& /*lane*/, std::size_t first, std::size_t count) {
    census.count(actors.subspan(first, count), first, affairs.factions, moment);
  });
  allies.begin_step();
  census.gather_subjects(affairs.lighting, lanes.front().questions);
  ears.listen(affairs, census, lanes.front().questions, outbox);
  affairs.mail.sort();
  in_lanes(actors.size(), [&](sim::Lane& lane, std::size_t first, std::size_t count) {
    sense_in(lane, actors.subspan(first, count), fresh);
  });
  affairs.mail.clear();
}

/// In batches that stay in the cache from the first look at an actor to the last.
void Simulation::Parts::sense_in(sim::Lane& lane, std::span<sim::Actor* const> actors, bool fresh) {
  constexpr std::size_t batch = 128;
  constexpr std::size_t ahead = 8;
  lane.due.clear();
  lane.senses.begin_step();
  for (std::size_t next = 0; next < actors.size();) {
    const std::size_t first = lane.due.size();
    for (; next < actors.size() && lane.due.size() < first + batch; ++next) {
      if (next + ahead < actors.size()) {
        sim::prefetch_members(actors[next + ahead]->id, actors[next + ahead]->memory);
      }
      call_up(lane, *actors[next]);
    }
    const std::span<const sim::Due> due = std::span(lane.due).subspan(first);
    lane.senses.watch(due, fresh, lane.questions, lane.outbox);
    lane.senses.inspect(due, lane.questions);
  }
}

/// Lists him among those who sense and think in this step, if his turn has come.
void Simulation::Parts::call_up(sim::Lane& lane, sim::Actor& actor) const {
  constexpr std::array<std::uint64_t, 3> periods{1, 4, 16};
  if (actor.life == sim::Life::unconscious && affairs.now() >= actor.wakes_at) {
    lane.requests.push_back({.actor = &actor, .wakes = actor.id});
  }
  if (!actor.senses()) {
    return;
  }
  ++actor.steps_idle;
  if (std::exchange(actor.is_roused, false) || actor.detail == Detail::full ||
      sim::is_turn_of(actor.id, affairs.clock, periods[number(actor.detail)])) {
    sim::prefetch(actor.memory.beliefs().data(), actor.memory.beliefs().size_bytes());
    lane.due.push_back({&actor, std::exchange(actor.steps_idle, 0)});
  }
}

void Simulation::Parts::decide_in(sim::Lane& lane) const {
  const std::span<const sim::Due> due = lane.due;
  for (std::size_t i = 0; i < due.size(); ++i) {
    // Each stage reads what the one before has fetched.
    if (i + 3 < due.size()) {
      sim::prefetch_members(due[i + 3].actor->id, due[i + 3].actor->briefing);
    }
    if (i + 2 < due.size()) {
      const sim::Actor& actor = *due[i + 2].actor;
      sim::prefetch(actor.mind.get(), 128);
      sim::prefetch(actor.memory.beliefs().data(), actor.memory.beliefs().size_bytes());
    }
    if (i + 1 < due.size()) {
      const std::span<const Word> words = due[i + 1].actor->mind->board().words();
      sim::prefetch(words.data(), words.size_bytes());
    }
    think(lane, due[i]);
  }
}

void Simulation::Parts::map() {
  for (std::size_t i = 0; i < lanes_in_use_; ++i) {
    for (const AreaId area : lanes[i].senses.areas_seen()) {
      affairs.staleness.see(area, affairs.now());
    }
    counters.thoughts += lanes[i].due.size();
  }
  const std::size_t first = outbox.events().size();
  gather();
  for (std::size_t i = first, end = outbox.events().size(); i < end; ++i) {
    allies.take_note(Event(outbox.events()[i]), outbox);
  }
  maps.fade(affairs.clock);
}

void Simulation::Parts::coordinate() {
  direct();
  if (affairs.teams.empty()) {
    return;
  }
  in_lanes(affairs.teams.size(), [this](sim::Lane& lane, std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      if (sim::Team& team = affairs.teams[i]; !team.members.empty()) {
        lane.tactics.brief(team);
        if (team.squad.has_new_claims(cover)) {
          lane.claimants.push_back(&team);
        }
      }
    }
  });
  for (sim::Lane& lane : lanes) {
    for (sim::Team* team : lane.claimants) {
      team->squad.claim(cover);
      sim::Tactics::pass_orders(*team);
    }
    lane.claimants.clear();
  }
  gather();
}

void Simulation::Parts::emit() {
  const std::size_t deferred = affairs.changes.size();
  gather();
  for (sim::Lane& lane : lanes) {
    for (const sim::Request& request : lane.requests) {
      serve(request);
    }
    lane.requests.clear();
  }
  // Lanes ask for wakings in two phases, and so in an order of their own.
  std::ranges::sort(std::span(affairs.changes).subspan(deferred), {}, &sim::Change::actor);
  // Choosing is dear, and never urgent, so a rush is spread over steps.
  std::size_t budget = 2 + affairs.actors.size() / 128;
  auto next = affairs.patrollers.begin();
  for (; next != affairs.patrollers.end() && budget > 0; ++next) {
    if (sim::Actor* actor = find(*next); actor != nullptr && actor->journey.is_waiting) {
      lanes.front().movement.choose_area(*actor);
      lanes.front().movement.settle();
      --budget;
    }
  }
  affairs.patrollers.erase(affairs.patrollers.begin(), next);
  gather();
  std::ranges::sort(leaving);
  for (const ActorId id : leaving) {
    remove(id);
  }
  leaving.clear();
}

void Simulation::Parts::serve(const sim::Request& request) {
  constexpr float reach = 2.5F;
  sim::Actor& actor = *request.actor;
  if (request.changes_team) {
    change_team(affairs, cover, actor);
  }
  if (request.seeks_area) {
    affairs.patrollers.push_back(actor.id);
  }
  if (request.seeks_refuge) {
    allies.find_refuge(actor, lanes.front().questions);
  }
  if (request.was_hit) {
    maps.mark_danger(actor.faction, actor.pose->feet, 0.5F, affairs.now());
  }
  if (request.call) {
    allies.deliver(actor, *request.call);
  }
  if (request.fell) {
    affairs.fallen.push_back(actor.id);
  }
  if (const sim::Actor* body = request.wakes != ActorId::none ? find(request.wakes) : nullptr;
      body == &actor || (body != nullptr && body->pose &&
                         glm::distance(body->pose->feet, actor.pose->feet) < reach)) {
    affairs.changes.push_back({request.wakes, sim::Change::Kind::wake});
  }
}

/// Joins what the lanes have put out.
void Simulation::Parts::gather() {
  for (sim::Lane& lane : lanes) {
    outbox.take_from(lane.outbox);
    lane.movement.settle();
  }
}

void Simulation::Parts::end_phase(StepPhase phase) {
  Cost& cost = counters.phases[number(phase)];
  const auto now = std::chrono::steady_clock::now();
  cost.seconds += std::chrono::duration<double>(now - std::exchange(phase_began_, now)).count();
  for (sim::Lane& lane : lanes) {
    cost.rays += std::exchange(lane.questions.rays, 0);
    cost.paths += std::exchange(lane.questions.paths, 0);
  }
}

}  // namespace hackles
