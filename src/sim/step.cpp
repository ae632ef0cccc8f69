#include <algorithm>
#include <cmath>
#include <utility>

#include <hackles/world/converted_world.hpp>

#include "sim/parts.hpp"

namespace hackles {

void Simulation::Parts::step(World& host, bool fresh) {
  const auto for_each_thinker = [this](auto visit) {
    for (auto& [id, actor] : actors) {
      if (actor.thinks()) {
        visit(actor);
      }
    }
  };
  ConvertedWorld world(host, options.space);
  movement.begin_step(clock.now(), host.routes());
  if (std::exchange(survey_is_due, false)) {
    ears.hearing.survey(world);  // Now, and not in the middle of play.
  }
  take_deaths();
  take_reloads();
  take_reports();
  for_each_thinker([this](sim::Actor& actor) { movement.follow(actor); });
  ears.listen(actors, factions, world, clock.now(), senses, outbox);
  senses.watch(actors, factions, world, {clock.now(), static_cast<float>(clock.step()), fresh},
               outbox);
  senses.inspect(actors, world, clock, staleness);
  for_each_thinker([this](sim::Actor& actor) { decide(actor); });
  for_each_thinker([this](sim::Actor& actor) { emit(actor); });
  for (const ActorId id : leaving) {
    remove(id);
  }
  leaving.clear();
}

void Simulation::Parts::take_reports() {
  if (reports.empty()) {
    return;
  }
  std::ranges::sort(reports, {},
                    [](const Answer& each) { return std::pair(each.token, each.report); });
  const auto reports_on = [this](Token token) {
    return std::ranges::equal_range(reports, token, {}, &Answer::token);
  };
  for (auto& [id, actor] : actors) {
    sim::Journey& journey = actor.journey;
    for (const Answer& answer : reports_on(journey.token)) {
      if (answer.report != Report::hit_window) {
        journey.report = answer.report;
        journey.token = Token::none;
      }
    }
    for (const Answer& answer : reports_on(journey.door_token)) {
      if (answer.report == Report::failed) {
        journey.report = Report::failed;
        journey.door_token = Token::none;
      }
    }
    for (const Answer& answer : reports_on(actor.act)) {
      if (answer.report == Report::hit_window) {
        actor.news.hit_window = true;
      } else {
        actor.news.act_ended = answer.report;
        actor.act = Token::none;
      }
    }
  }
  reports.clear();
}

Agent Simulation::Parts::agent_for(sim::Actor& actor) const {
  return {.id = actor.id,
          .now = clock.now(),
          .step = static_cast<float>(clock.step()),
          .pose = *actor.pose,
          .eye = actor.eye(),
          .beliefs = actor.memory.beliefs(),
          .move = actor.journey.status,
          .news = actor.news,
          .random = actor.random,
          .wishes = actor.wishes};
}

/// Whoever had someone in sight when he died knows that he need not hunt him. Nobody else does.
void Simulation::Parts::take_deaths() {
  for (const ActorId dead : fallen) {
    for (auto& [id, actor] : actors) {
      if (const Belief* belief = actor.memory.find(dead); belief != nullptr && belief->in_sight) {
        actor.forget(dead);
      }
    }
  }
  fallen.clear();
}

void Simulation::Parts::take_reloads() {
  // A halted leaf may ask for yet another reload.
  for (const auto& [old, fresh] : std::exchange(reloads, decltype(reloads)(options.memory))) {
    retired.push_back(old);
    for (auto& [id, actor] : actors) {
      if (actor.brain == old) {
        change_brain(actor, fresh);
      }
    }
  }
}

void Simulation::Parts::change_brain(sim::Actor& actor, const SharedBrain& fresh) {
  if (actor.thinks() && actor.brain->fingerprint() != fresh->fingerprint()) {
    Agent agent = agent_for(actor);
    actor.mind->halt(agent);
  }
  Writer saved;
  actor.mind->save(saved);
  Reader reader(saved.bytes());
  Random unused = actor.random;  // A reload must not change what he draws next.
  actor.mind = fresh->create_mind(unused, options.memory);
  actor.mind->load(reader);
  actor.mind->trace(actor.traced);
  actor.brain = fresh;
  if (actor.takes_brains_faction) {
    actor.faction = *factions.named(fresh->faculties().faction);
  }
  actor.choose_cones();
}

void Simulation::Parts::decide(sim::Actor& actor) const {
  Agent agent = agent_for(actor);
  actor.news = {};
  actor.mind->think(agent);
  if (agent.news.killed && !actor.wishes.dies) {
    actor.mind->halt(agent);
    agent.die();
  }
}

void Simulation::Parts::emit(sim::Actor& actor) {
  Wishes& wishes = actor.wishes;
  const auto tell = [&](Event event) {
    event.actor = actor.id;
    event.time = clock.now();
    outbox.tell(event);
  };
  std::ranges::for_each(wishes.events, tell);
  actor.reason = wishes.reason.value_or(actor.reason);
  const std::string_view running = actor.mind->state();
  if (const std::string_view name = running.empty() && wishes.dies ? "dead" : running;
      !name.empty() && name != actor.state_name) {
    actor.state_name = name;
    actor.choose_cones();
    actor.reason = wishes.reason.value_or(Reason{});
    tell({.kind = EventKind::state, .at = actor.pose->feet, .name = name, .reason = actor.reason});
  }
  if (wishes.dies) {
    wishes.legs = Wishes::Legs::stop;
    wishes.eyes = Wishes::Eyes::ahead;
    wishes.act = Act{};
    actor.dead = true;
    fallen.push_back(actor.id);
    tell({.kind = EventKind::died, .at = actor.pose->feet});
  }
  movement.grant(actor);
  turn_eyes(actor);
  if (wishes.act) {
    outbox.cancel(actor.id, actor.act);
    actor.act = wishes.act->name.empty() ? Token::none : outbox.send(actor.id, *wishes.act);
  }
  wishes.clear();
}

void Simulation::Parts::turn_eyes(sim::Actor& actor) {
  const Wishes& wishes = actor.wishes;
  if (wishes.eyes == Wishes::Eyes::look && is_finite(wishes.gaze)) {
    const float same_direction = std::cos(radians(8.0F));
    const Vec3 wanted = direction_or(wishes.gaze - actor.eye(), up);
    if (actor.gaze.token == Token::none ||
        glm::dot(wanted, direction_or(actor.gaze.at - actor.eye(), up)) < same_direction) {
      outbox.cancel(actor.id, actor.gaze.token);
      actor.gaze = {outbox.send(actor.id, Look{wishes.gaze}), wishes.gaze};
    }
  } else if (wishes.eyes == Wishes::Eyes::ahead) {
    outbox.cancel(actor.id, actor.gaze.token);
  }
}

void Simulation::Parts::remove(ActorId id) {
  if (sim::Actor* actor = find(id)) {
    movement.release(*actor);
    retired.push_back(actor->brain);
    actors.erase(id);
    senses.forget(id);
    ears.forget(id);
    std::erase(fallen, id);
    for (auto& [other_id, other] : actors) {
      other.forget(id);
    }
  }
}

}  // namespace hackles
