#include "sim/allies.hpp"

#include <utility>

namespace hackles::sim {

Allies::Allies(Affairs& affairs, const Census& census, Maps& maps,
               std::pmr::memory_resource* memory)
    : affairs_(&affairs),
      census_(&census),
      maps_(&maps),
      grid_(24.0F, memory),
      friends_(memory),
      candidates_(memory) {
  candidates_.reserve(32);
}

void Allies::for_each_friend(const Actor& actor, float range, auto visit) {
  if (!std::exchange(is_indexed_, true)) {
    friends_.clear();
    for (const Census::Entry& entry : census_->entries()) {
      if (entry.has_allies) {
        friends_.push_back({entry.at, entry.actor});
      }
    }
    grid_.assign(friends_);
  }
  grid_.for_each_near(actor.pose->feet, range, [&](const Friend& other) {
    if (other.actor != &actor && other.actor->senses() &&
        affairs_->factions.relation(other.actor->faction, actor.faction) == Relation::friendly) {
      visit(*other.actor);
    }
  });
}

void Allies::take_note(const Event& event, Outbox& outbox) {
  if (event.kind != EventKind::saw && event.kind != EventKind::felt &&
      event.kind != EventKind::found) {
    return;
  }
  const Actor& actor = *affairs_->actors.find(event.actor);
  const Actor* other = affairs_->actors.find(event.target);
  Morale& morale = affairs_->morale[number(actor.faction)];
  if (event.kind != EventKind::found) {
    morale.spotted_enemy(event.time);
  } else if (other != nullptr && other->nature() == Nature::body &&
             affairs_->factions.relation(actor.faction, other->faction) == Relation::friendly &&
             morale.found_body(other->id)) {
    maps_->mark_danger(actor.faction, event.at, 1.0F, event.time);
    Event news = event;
    news.kind = EventKind::man_down;
    news.reason = {Cause::casualty, glm::distance(actor.pose->feet, event.at)};
    outbox.tell(news);
  }
}

void Allies::deliver(const Actor& caller, const Call& call) {
  constexpr Seconds relay_interval = 0.4;
  if (!std::isfinite(glm::length(call.trail.at)) || !is_finite(call.trail.velocity)) {
    return;
  }
  const Clue clue{.target = call.trail.target,
                  .source = call.source == Source::called ? Source::called : Source::told,
                  .at = call.trail.at,
                  .amount = 1.0F,
                  .confidence = 0.9F,
                  .heading = call.trail.velocity};
  for_each_friend(caller, call.range, [&](Actor& other) {
    if (other.needs.teamwork != Needs::Teamwork::fight) {
      affairs_->mail.post(other, clue);
    }
  });
  if (caller.team == TeamId::none) {
    return;
  }
  if (Team& team = affairs_->team_of(caller); affairs_->now() >= team.relayed_at + relay_interval) {
    team.relayed_at = affairs_->now();
    for (Actor* member : team.members) {
      if (member != &caller) {
        affairs_->mail.post(*member, clue);
      }
    }
  }
}

void Allies::find_leader(Actor& actor, bool may_search, Routes& routes) {
  const float range = actor.needs.leader_range;
  Briefing& briefing = actor.briefing;
  const Actor* leader = affairs_->actors.find(briefing.leader);
  const bool is_lost = leader != nullptr && actor.journey.status == MoveState::failed;
  if (leader == nullptr || !leader->senses() || !(range > 0.0F) || is_lost ||
      glm::distance(leader->pose->feet, actor.pose->feet) > 1.5F * range) {
    briefing.leader = ActorId::none;
  }
  if (briefing.leader == ActorId::none && range > 0.0F && may_search) {
    candidates_.clear();
    for_each_friend(actor, range, [this](const Actor& other) {
      candidates_.push_back({other.pose->feet, other.id});
    });
    briefing.leader =
        choose_leader({actor.pose->feet, actor.id}, candidates_, range, actor.faculties->can,
                      routes, [this](ActorId id) {
                        const Actor* other = affairs_->actors.find(id);
                        return other != nullptr ? other->briefing.leader : ActorId::none;
                      });
  }
  if (briefing.leader != ActorId::none) {
    briefing.leader_at = affairs_->actors.find(briefing.leader)->pose->feet;
  }
}

void Allies::find_refuge(Actor& actor, Questions& questions) {
  // While he has nobody to follow, he looks for either once a second.
  const bool may_search = affairs_->now() >= actor.seeks_refuge_at;
  find_leader(actor, may_search, questions);
  if (may_search && actor.briefing.leader == ActorId::none) {
    actor.seeks_refuge_at = affairs_->now() + 1.0;
  }
  std::optional<Vec3>& light = actor.briefing.light;
  const float range = std::min(actor.needs.light_range, 200.0F);
  if (!(range > 0.0F) || actor.briefing.leader != ActorId::none) {
    light.reset();
  } else if (may_search) {
    // The light that was nearest before a fight may be far from where that ends.
    const bool is_bound_for_it =
        light && actor.journey.goal == *light && actor.journey.status != MoveState::failed;
    if (!is_bound_for_it || !Maps::is_lit(*light, affairs_->lighting, questions)) {
      const auto found = maps_->find_light(actor, range, affairs_->lighting, questions);
      light = found ? std::optional(found->at) : std::nullopt;
    }
  }
}

}  // namespace hackles::sim
