#include "brains/fighting.hpp"

#include <cmath>

namespace hackles::brains {

struct Fighting::Burst {
  float aim_seconds = 0.4F;
  std::uint32_t shots = 3;
  float interval = 0.2F;
  float pause = 0.8F;

  static void fields(auto& self, auto& field) {
    field(self.aim_seconds, {"aim_seconds", "Before his first shot.", "s", 0.01, 60});
    field(self.shots, {"shots", "In a burst.", "", 1, 1000});
    field(self.interval, {"interval", "Between its shots.", "s", 0.01, 60});
    field(self.pause, {"pause", "Between bursts.", "s", 0, 600});
  }
};

struct Fighting::Hunt {
  Pace pace{2.4F, Gait::cautious};
  float hurry = 4.0F;
  float seconds = 60.0F;

  static void fields(auto& self, auto& field) {
    Pace::fields(self.pace, field);
    field(self.hurry, {"hurry", "How fast he runs while the trail is fresh.", "m/s", 0.05, 100});
    field(self.seconds, {"seconds", "He gives up this long after the last clue.", "s", 0, 36'000});
  }
};

namespace {

/// When he last was sure where someone was, by his own senses or an ally's.
Seconds confirmed_at(const Belief& belief) {
  const bool is_someone = belief.nature == Nature::person && belief.target != ActorId::none;
  const Seconds sensed = belief.awareness == Awareness::certain ? belief.seen_at : -1e9;
  return is_someone ? std::max(sensed, belief.called_at) : -1e9;
}

void lower_weapon(Thinker& thinker) { thinker.agent.lower_weapon(); }

void leave_post(Thinker& thinker) {
  stand_still(thinker);
  thinker.agent.crouch(false);
}

}  // namespace

Fighting::Fighting(const Tracking& tracking, const ContactTuning& tuning, Schema& schema)
    : tracking_(tracking),
      tuning_(tuning),
      in_contact_(schema.add("in_contact", false, "He or an ally has just seen the enemy.")),
      has_a_shot_(schema.add("has_a_shot", false,
                             "He is in place, sees the enemy, and no ally is in the way.")),
      must_suppress_(schema.add("must_suppress", false,
                                "An ally is bounding, and none is in the way of covering fire.")),
      enemy_(schema.add("enemy", ActorId::none, "Whom he fights or hunts.")),
      enemy_at_(schema.add("enemy_at", Vec3{0.0F})),
      enemy_velocity_(schema.add("enemy_velocity", Vec3{0.0F})),
      contact_age_(schema.add("contact_age", infinity, "Seconds since anyone saw that enemy.")),
      call_age_(schema.add("call_age", infinity)),
      post_(schema.add("post", Vec3{0.0F})) {}

void Fighting::perceive(Thinker& thinker) const {
  // He turns to another enemy only if that one is much nearer, or this one has been gone a while.
  constexpr float loyalty = 1.5F;
  auto& [agent, board] = thinker;
  if (agent.news.woke) {
    board.set(contact_age_, infinity);
  }
  const bool is_engaged = board.get(enemy_) != ActorId::none && board.get(contact_age_) < loyalty;
  const float engaged_at = glm::distance(board.get(enemy_at_), agent.pose.feet);
  const Belief* best = nullptr;
  float least = infinity;
  for (const Belief& belief : agent.beliefs) {
    const bool is_his = belief.target == board.get(enemy_);
    const float rank = glm::distance(belief.at, agent.pose.feet) * (is_his ? 0.5F : 1.0F);
    if (confirmed_at(belief) == agent.now && rank < least &&
        (is_his || !is_engaged || rank < 0.5F * engaged_at)) {
      best = &belief;
      least = rank;
    }
  }
  board.set(contact_age_, best != nullptr ? 0.0F : board.get(contact_age_) + agent.step);
  board.set(call_age_, board.get(call_age_) + agent.step);
  if (best != nullptr) {
    board.set(enemy_, best->target);
    board.set(enemy_at_, best->at);
    board.set(enemy_velocity_, best->velocity);
  }
  const bool flees = glm::length(board.get(enemy_velocity_)) > 1.0F;
  board.set(in_contact_,
            board.get(enemy_) != ActorId::none &&
                board.get(contact_age_) < (flees ? tuning_.fleeing_seconds : tuning_.seconds));
  if (board.get(in_contact_)) {
    tracking_.take_up(board, trail_of(thinker), agent.now);
  } else if (!board.get(tracking_.lead_is_enemy)) {
    board.set(enemy_, ActorId::none);
  }
  const Orders& orders = agent.briefing.orders;
  const bool is_free = orders.ally_in_line == infinity && !orders.crouch;
  board.set(has_a_shot_, is_free && is_in_place(orders.duty) && trail_of(thinker).in_sight);
  board.set(must_suppress_, is_free && orders.suppress);
}

Trail Fighting::trail_of(const Thinker& thinker) const {
  const auto& [agent, board] = thinker;
  const Belief* belief = agent.belief_of(board.get(enemy_));
  return {
      board.get(enemy_), board.get(enemy_at_), board.get(enemy_velocity_),
      agent.now - static_cast<Seconds>(board.get(contact_age_)),
      belief != nullptr && belief->awareness == Awareness::certain && senses_now(agent, *belief)};
}

Outcome Fighting::fight(Thinker& thinker, Turn turn, const Pace& pace) const {
  constexpr float call_interval = 0.5F;
  auto& [agent, board] = thinker;
  if (board.get(enemy_) == ActorId::none) {
    leave_post(thinker);
    return Outcome::failure;
  }
  const Trail trail = trail_of(thinker);
  const Orders& orders = agent.briefing.orders;
  agent.team_up(Needs::Teamwork::fight, trail);
  if (trail.in_sight && board.get(call_age_) >= call_interval) {
    board.set(call_age_, 0.0F);
    agent.call_out({trail, Source::called, tuning_.alert_range});
  }
  if (orders.duty == Duty::approach && !trail.in_sight) {
    agent.look_ahead();
  } else {
    agent.look_at(chest_at(trail.at));
  }
  agent.crouch(orders.crouch);
  if (turn.starting || orders.duty == Duty::none) {
    const Belief* belief = agent.belief_of(trail.target);
    const bool was_called = belief != nullptr && belief->called_at > belief->seen_at;
    const Cause unseen = was_called ? Cause::called : Cause::last_known_position;
    agent.because({trail.in_sight ? Cause::enemy_in_sight : unseen,
                   glm::distance(agent.pose.feet, trail.at), board.get(contact_age_)});
    board.set(post_, agent.pose.feet);
    agent.stop();
    return Outcome::running;
  }
  const bool holds_fire = orders.ally_in_line < infinity && is_in_place(orders.duty);
  agent.because(holds_fire ? Reason{Cause::ally_in_line, orders.ally_in_line} : orders.reason);
  if (!holds_fire && trail.in_sight && orders.reason.cause == Cause::no_view) {
    agent.because({Cause::enemy_in_sight, glm::distance(agent.pose.feet, trail.at)});
  }
  const float slack = orders.duty == Duty::watch ? watch_slack : post_slack;
  const bool has_strayed = agent.move != MoveState::moving && agent.move != MoveState::failed &&
                           flat_distance(agent.pose.feet, orders.post) > slack - 0.02F;
  if (orders.post != board.get(post_) || has_strayed) {
    board.set(post_, orders.post);
    // A step to the corner and back is no change of gait.
    agent.go_to(orders.post,
                {is_on_the_way(orders.duty) ? pace.speed : 0.6F * pace.speed, pace.gait});
  }
  return Outcome::running;
}

Outcome Fighting::shoot(Wishes::Trigger trigger, Thinker& thinker, Turn turn,
                        const Burst& burst) const {
  auto& [agent, board] = thinker;
  const auto shots = static_cast<float>(burst.shots);
  const auto fired_by = [&](float elapsed) {
    const float time = elapsed - burst.aim_seconds;
    const float cycle = shots * burst.interval + burst.pause;
    const float bursts = std::floor(time / cycle);
    return time < 0.0F
               ? 0.0F
               : bursts * shots +
                     std::min(shots, 1.0F + std::floor((time - bursts * cycle) / burst.interval));
  };
  const auto elapsed = static_cast<float>(turn.elapsed);
  agent.aim(board.get(enemy_));
  if (fired_by(elapsed) > fired_by(elapsed - agent.step)) {
    agent.shoot(trigger, chest_at(board.get(enemy_at_)), board.get(enemy_));
  }
  return Outcome::running;
}

Outcome Fighting::hunt(Thinker& thinker, Turn turn, const Hunt& how) const {
  constexpr float fresh_for = 10.0F;
  auto& [agent, board] = thinker;
  const float age = board.get(tracking_.lead_age);
  if (!board.get(tracking_.has_lead) || age > how.seconds || agent.briefing.hunt_is_over) {
    stand_still(thinker);
    return board.get(tracking_.has_lead) ? Outcome::success : Outcome::failure;
  }
  agent.team_up(Needs::Teamwork::hunt,
                {board.get(enemy_), board.get(tracking_.lead_at),
                 board.get(tracking_.lead_velocity), agent.now - static_cast<Seconds>(age)});
  const std::optional<Vec3>& spot = agent.briefing.search_spot;
  if (turn.starting) {
    agent.because({Cause::last_known_position, board.get(tracking_.distance), age});
    board.set(post_, agent.pose.feet);
  }
  if (spot && *spot != board.get(post_)) {
    board.set(post_, *spot);
    const bool hurries = age < fresh_for && board.get(enemy_) != ActorId::none;
    agent.go_to(*spot, hurries ? Pace{how.hurry, Gait::run} : how.pace);
  }
  tracking_.keep_watch(thinker, turn);
  return Outcome::running;
}

void Fighting::add_leaves(Words& words) const {
  using enum Wishes::Trigger;
  words.action<Pace>("fight", std::bind_front(&Fighting::fight, *this), leave_post)
      .help("Calls the enemy out, and takes cover, peeks and bounds as his squad says.");
  words
      .action(
          "aim",
          [enemy = enemy_](Thinker& thinker, Turn /*turn*/) {
            thinker.agent.aim(thinker.board.get(enemy));
            return Outcome::running;
          },
          lower_weapon)
      .help("Keeps his weapon raised.");
  words.action<Burst>("fire", std::bind_front(&Fighting::shoot, *this, fire), lower_weapon)
      .help("Fires aimed bursts at the enemy.");
  words.action<Burst>("suppress", std::bind_front(&Fighting::shoot, *this, suppress), lower_weapon)
      .help("Gives covering fire at where the enemy was.");
  words.action<Hunt>("hunt", std::bind_front(&Fighting::hunt, *this), stand_still)
      .help("Searches round the lead with his squad, and succeeds when he gives up.");
}

}  // namespace hackles::brains
