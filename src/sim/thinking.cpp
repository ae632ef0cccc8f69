// One actor's turn: his brain or his errand decides, and his wishes become commands and requests.

#include <utility>

#include "sim/parts.hpp"
#include "sim/posture.hpp"

namespace hackles {
namespace {

void drop_everything(Agent& agent) {
  agent.stop();
  agent.look_ahead();
  agent.crouch(false);
  agent.lower_weapon();
  agent.end_act();
  agent.wishes.needs = {};
}

/// Carries the errand on, and gives its outcome once it has one.
std::optional<bool> carry_out(sim::Chore& chore, Agent& agent) {
  using Stage = sim::Chore::Stage;
  const Errand& errand = chore.errand;
  if (chore.stage == Stage::fresh) {
    drop_everything(agent);
    agent.because({Cause::ordered});
    if (errand.go_to) {
      agent.go_to(*errand.go_to, errand.pace);
    }
    chore.stage = Stage::going;
  }
  if (chore.stage == Stage::going) {
    if (agent.move == MoveState::moving || agent.move == MoveState::failed) {
      return agent.move == MoveState::moving ? std::nullopt : std::optional(false);
    }
    if (errand.look_at) {
      agent.look_at(*errand.look_at);
    }
    if (chore.act.empty()) {
      return true;
    }
    agent.act(chore.act);
    chore.stage = Stage::acting;
    chore.acts_until = agent.now + static_cast<Seconds>(errand.act_timeout);
  }
  if (agent.news.act_ended) {
    return agent.news.act_ended == Report::done;
  }
  if (agent.now < chore.acts_until) {
    return std::nullopt;
  }
  agent.end_act();
  agent.because({Cause::no_answer, 0.0F, errand.act_timeout});
  return false;
}

void obey(sim::Actor& actor, Agent& agent) {
  const std::optional<bool> outcome = actor.chore ? carry_out(*actor.chore, agent) : std::nullopt;
  if (!outcome) {
    return;
  }
  agent.tell({.kind = EventKind::obeyed,
              .at = agent.pose.feet,
              .amount = *outcome ? 1.0F : 0.0F,
              .reason = agent.wishes.reason.value_or(actor.reason)});
  if (actor.chore->errand.then_resume) {
    agent.look_ahead();
    actor.is_suspended = false;
  }
  actor.chore.reset();
}

/// Holds a new move back until he is off the link that he is on.
void mind_link(sim::Actor& actor, Wishes& wishes) {
  if (wishes.legs != Wishes::Legs::as_they_are) {
    actor.next_move.reset();
  }
  if (actor.link() != LinkId::none && actor.life == sim::Life::conscious) {
    if (wishes.legs != Wishes::Legs::as_they_are && is_finite(wishes.goal)) {
      actor.next_move = {std::exchange(wishes.legs, Wishes::Legs::as_they_are), wishes.goal,
                         wishes.pace, wishes.shuns};
    }
  } else if (const auto next = std::exchange(actor.next_move, std::nullopt)) {
    wishes.legs = next->legs;
    wishes.goal = next->goal;
    wishes.pace = next->pace;
    wishes.shuns = next->shuns;
  }
}

MoveState move_state_of(const sim::Actor& actor) {
  if (!actor.next_move) {
    return actor.journey.status;
  }
  return actor.next_move->legs == Wishes::Legs::stop ? MoveState::idle : MoveState::moving;
}

/// The name of the state that he is in, or empty between two.
std::string_view state_name_of(const sim::Actor& actor) {
  if (actor.life == sim::Life::conscious) {
    return actor.is_suspended ? "scripted" : actor.mind->state();
  }
  const std::string_view running = actor.mind->state();
  return running.empty() ? name_of(actor.life) : running;
}

}  // namespace

Agent Simulation::Parts::agent_for(sim::Lane& lane, sim::Actor& actor, std::uint32_t steps) const {
  return {.id = actor.id,
          .now = affairs.now(),
          .step = static_cast<float>(affairs.clock.step()) * static_cast<float>(steps),
          .pose = *actor.pose,
          .eye = actor.eye(),
          .beliefs = actor.memory.beliefs(),
          .move = move_state_of(actor),
          .news = actor.news,
          .frights = affairs.morale[number(actor.faction)].frights(),
          .briefing = actor.briefing,
          .around = {*level, router.locator(), lane.questions, lane.questions},
          .can = actor.faculties->can,
          .stalk = actor.stalker ? &actor.stalker->stalk : nullptr,
          .random = actor.random,
          .wishes = lane.wishes};
}

void Simulation::Parts::think(sim::Lane& lane, const sim::Due& due) const {
  sim::Actor& actor = *due.actor;
  lane.movement.follow(actor);
  actor.posture.act = actor.news.act_ended ? Token::none : actor.posture.act;
  Agent agent = agent_for(lane, actor, due.steps);
  const bool was_hit = std::exchange(actor.news, {}).hits > 0;
  if (actor.is_suspended) {
    actor.mind->observe(agent);
    obey(actor, agent);
  } else {
    actor.mind->think(agent);
  }
  if (agent.news.killed && !lane.wishes.dies) {
    actor.mind->halt(agent);
    agent.die();
  }
  const bool dies = lane.wishes.dies;
  if (dies) {
    drop_everything(agent);
    actor.life = sim::Life::dead;
    agent.tell({.kind = EventKind::died, .at = actor.pose->feet});
  }
  grant(lane, actor, {.actor = &actor, .was_hit = was_hit, .fell = dies});
}

void Simulation::Parts::halt(sim::Actor& actor) {
  if (!actor.mind || !actor.pose) {
    return;
  }
  sim::Lane& lane = lanes.front();
  Agent agent = agent_for(lane, actor, 1);
  actor.mind->halt(agent);
  drop_everything(agent);
  actor.briefing.leader = ActorId::none;
  actor.briefing.light.reset();
  actor.needs = {};
  change_team(affairs, cover, actor);
  grant(lane, actor, {.actor = &actor});
}

void Simulation::Parts::announce_state(sim::Lane& lane, sim::Actor& actor) const {
  if (const std::string_view name = state_name_of(actor);
      !name.empty() && name != actor.state_name) {
    actor.state_name = name;
    actor.choose_cones();
    actor.reason = lane.wishes.reason.value_or(Reason{});
    lane.outbox.tell({.kind = EventKind::state,
                      .actor = actor.id,
                      .time = affairs.now(),
                      .at = actor.pose.value_or(Pose{}).feet,
                      .name = name,
                      .reason = actor.reason});
  }
}

void Simulation::Parts::grant(sim::Lane& lane, sim::Actor& actor, sim::Request request) const {
  Wishes& wishes = lane.wishes;
  actor.reason = wishes.reason.value_or(actor.reason);
  announce_state(lane, actor);
  if (actor.stalker) {
    actor.stalker->fit_cones(actor);
  }
  for (Event event : wishes.events) {
    event.actor = actor.id;
    event.time = affairs.now();
    lane.outbox.tell(event);
  }
  mind_link(actor, wishes);
  lane.movement.grant(actor, wishes);
  grant_posture(actor, wishes, lane.outbox);

  Needs& needs = wishes.needs;
  if (!std::isfinite(glm::length(needs.trail.at) + glm::length(needs.trail.velocity)) ||
      !std::isfinite(needs.trail.time)) {
    needs.teamwork = Needs::Teamwork::none;
    needs.trail = {};
  }
  const bool is_teamed = needs.teamwork != Needs::Teamwork::none;
  request.changes_team = is_teamed != (actor.team != sim::TeamId::none) ||
                         (is_teamed && needs.trail.target != actor.needs.trail.target);
  request.seeks_refuge = needs.leader_range > 0.0F || needs.light_range > 0.0F ||
                         actor.needs.leader_range > 0.0F || actor.needs.light_range > 0.0F;
  request.seeks_area = wishes.legs == Wishes::Legs::patrol && actor.journey.is_waiting;
  request.call = wishes.call;
  request.wakes = wishes.wakes;
  actor.needs = needs;
  if (!request.is_empty()) {
    lane.requests.push_back(request);
  }
  wishes.clear();
}

}  // namespace hackles
