#include "sim/posture.hpp"

#include <cmath>

namespace hackles::sim {
namespace {

void turn_eyes(Actor& actor, const Wishes& wishes, Outbox& outbox) {
  Posture& posture = actor.posture;
  if (wishes.eyes == Wishes::Eyes::look && is_finite(wishes.gaze)) {
    const float same_direction = std::cos(radians(8.0F));
    const Vec3 wanted = direction_or(wishes.gaze - actor.eye(), up);
    if (posture.look == Token::none ||
        glm::dot(wanted, direction_or(posture.gaze - actor.eye(), up)) < same_direction) {
      outbox.cancel(actor, posture.look);
      posture.look = outbox.send(actor, Look{wishes.gaze});
      posture.gaze = wishes.gaze;
    }
  } else if (wishes.eyes == Wishes::Eyes::ahead) {
    outbox.cancel(actor, posture.look);
  }
}

void use_weapon(Actor& actor, const Wishes& wishes, Outbox& outbox) {
  Posture& posture = actor.posture;
  if (wishes.aims == false || (wishes.aims == true && wishes.target != posture.aimed_at)) {
    outbox.cancel(actor, posture.aim);
  }
  if (wishes.aims == true && posture.aim == Token::none) {
    posture.aim = outbox.send(actor, Aim{wishes.target});
    posture.aimed_at = wishes.target;
  }
  if (wishes.aims != true || !is_finite(wishes.mark)) {
    return;
  }
  if (wishes.trigger == Wishes::Trigger::fire) {
    outbox.send(actor, Fire{wishes.mark, wishes.target});
  } else if (wishes.trigger == Wishes::Trigger::suppress) {
    outbox.send(actor, Suppress{wishes.mark, wishes.target});
  }
}

}  // namespace

void grant_posture(Actor& actor, const Wishes& wishes, Outbox& outbox) {
  Posture& posture = actor.posture;
  turn_eyes(actor, wishes, outbox);
  if (wishes.crouches == false) {
    outbox.cancel(actor, posture.crouch);
  } else if (wishes.crouches == true && posture.crouch == Token::none) {
    posture.crouch = outbox.send(actor, Crouch{});
  }
  use_weapon(actor, wishes, outbox);
  if (wishes.act) {
    outbox.cancel(actor, posture.act);
    posture.act = wishes.act->name.empty() ? Token::none : outbox.send(actor, *wishes.act);
    actor.news.act_ended.reset();
    actor.news.hit_window = false;
    posture.act_name = wishes.act->name;
    posture.acted_on = wishes.act->target;
  }
}

void repeat_commands(const Actor& actor, std::string_view act, Outbox& outbox) {
  const auto repeat = [&](Token token, const auto& order) {
    if (token != Token::none) {
      outbox.put(actor.id, token, order);
    }
  };
  const Journey& journey = actor.journey;
  if (journey.is_under_way()) {
    // The leg that he is on starts where he is, unless it is a link.
    std::vector rest(journey.path.waypoints.begin() + journey.leg, journey.path.waypoints.end());
    rest.front().at = rest.front().link == LinkId::none ? actor.pose->feet : rest.front().at;
    repeat(journey.token, Move{rest, journey.pace.speed, journey.pace.gait});
    repeat(journey.door_token, OpenDoor{journey.door});
  }
  const Posture& posture = actor.posture;
  repeat(posture.look, Look{posture.gaze});
  repeat(posture.crouch, Crouch{});
  repeat(posture.aim, Aim{posture.aimed_at});
  repeat(actor.news.act_ended ? Token::none : posture.act, Act{act, posture.acted_on});
}

}  // namespace hackles::sim
