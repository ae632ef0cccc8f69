#include "brains/zombie.hpp"

#include <array>

#include "brains/acting.hpp"
#include "brains/tracking.hpp"

namespace hackles::brains {
namespace {

struct Lunge {
  Performance act{};
  float speed = 5.0F;

  Status check() const { return act.check(); }

  static void fields(auto& self, auto& field) {
    Performance::fields(self.act, field);
    field(self.speed, {"speed", "How fast it throws itself.", "m/s", 0.05, 100});
  }
};

class Zombie {
 public:
  Zombie(const ZombieFile& file, Schema& schema)
      : tracking_(schema, false),
        health_range_(file.health),
        lunge_chances_{file.lunge_chance.nothing, file.lunge_chance.melee,
                       file.lunge_chance.ranged},
        stagger_odds_(file.stagger_chance),
        lunge_range_(file.lunge_range),
        reach_(file.reach),
        damage_(file.damage),
        health_(schema.add("health", 0.0F, "What hits have left of it.")),
        hurt_(schema.add("hurt", Signal::quiet, "Raised once for each hit.")),
        hits_(schema.add("unfelt_hits", 0)),
        stagger_chance_(schema.add("stagger_chance", 0.0F, "As tuned.")),
        lunge_chance_(schema.add("lunge_chance", 0.0F, "As tuned, for what the target holds.")),
        in_reach_(schema.add("in_reach", false, "It senses the enemy within its reach.")),
        in_lunge_range_(schema.add("in_lunge_range", false,
                                   "It senses the enemy beyond its reach, and within a lunge.")),
        victim_(schema.add("victim", ActorId::none, "Whom it last struck at or grabbed.")) {}

  const Tracking& tracking() const { return tracking_; }

  void spawn(Blackboard& board, Random& random) const {
    board.set(health_, random.between(health_range_.least, health_range_.most));
  }

  void perceive(Thinker& thinker) const {
    tracking_.perceive(thinker);
    auto& [agent, board] = thinker;
    board.set(health_, agent.news.killed ? 0.0F : board.get(health_) - agent.news.damage);
    // One hit is felt in each step, so that each gets its own roll however they are batched.
    const int hits = board.get(hits_) + static_cast<int>(std::min(agent.news.hits, 100U));
    board.set(hurt_, hits > 0 ? Signal::raised : Signal::quiet);
    board.set(hits_, std::clamp(hits - 1, 0, 100));
    board.set(stagger_chance_, stagger_odds_);

    const Belief* enemy = board.get(tracking_.sees_enemy) ? agent.focus() : nullptr;
    const float distance = enemy != nullptr ? gap_to(agent, *enemy) : infinity;
    // An enemy who hovers at the edge of the range is one opportunity, not many.
    const float range = lunge_range_ + (board.get(in_lunge_range_) ? 1.0F : 0.0F);
    board.set(in_reach_, distance <= reach_);
    board.set(in_lunge_range_, distance > reach_ && distance <= range);
    const auto held = enemy != nullptr ? std::min<std::size_t>(number(enemy->held), 2) : 0;
    board.set(lunge_chance_, lunge_chances_[held]);
  }

  Outcome strike(Thinker& thinker, Turn turn, const Performance& act) const {
    const Outcome outcome = perform(thinker.agent, turn, act, aim(thinker, turn));
    bite(thinker);
    return end_on(thinker, outcome);
  }

  Outcome lunge(Thinker& thinker, Turn turn, const Lunge& how) const {
    const Outcome outcome = perform(thinker.agent, turn, how.act, aim(thinker, turn));
    if (turn.starting) {
      thinker.agent.go_towards(thinker.board.get(tracking_.lead_at), {how.speed, Gait::run});
    }
    if (thinker.agent.news.hit_window && reached(thinker, reach_) != nullptr) {
      return end_on(thinker, Outcome::success);
    }
    return end_on(thinker, outcome == Outcome::running ? outcome : Outcome::failure);
  }

  Outcome grab(Thinker& thinker, Turn turn, const Performance& act) const {
    Agent& agent = thinker.agent;
    const ActorId victim = aim(thinker, turn);
    if (turn.starting) {
      agent.tell({.kind = EventKind::grabbed, .target = victim, .at = agent.pose.feet});
    }
    Outcome outcome = perform(agent, turn, act, victim);
    bite(thinker);
    if (agent.news.act_ended == Report::failed) {
      agent.because({Cause::broke_free, 0.0F, static_cast<float>(turn.elapsed)});
    } else if (outcome == Outcome::running && reached(thinker, 2.0F * reach_) == nullptr) {
      agent.because({Cause::out_of_reach});
      outcome = Outcome::failure;
    }
    if (outcome != Outcome::running) {
      release(thinker);
    }
    return outcome;
  }

  void release(Thinker& thinker) const {
    halt(thinker);
    thinker.agent.tell({.kind = EventKind::released,
                        .target = thinker.board.get(victim_),
                        .at = thinker.agent.pose.feet,
                        .reason = thinker.agent.wishes.reason.value_or(Reason{})});
  }

  static void halt(Thinker& thinker) {
    thinker.agent.end_act();
    stand_still(thinker);
  }

 private:
  /// Picks the victim as an act starts, and keeps its eyes on him.
  ActorId aim(Thinker& thinker, Turn turn) const {
    auto& [agent, board] = thinker;
    if (turn.starting) {
      board.set(victim_, board.get(tracking_.target));
      const Belief* enemy = agent.focus();
      const bool is_felt = enemy != nullptr && enemy->source == Source::touched;
      agent.because(
          {is_felt ? Cause::touch : Cause::enemy_in_sight, board.get(tracking_.distance)});
    }
    if (const Belief* victim = agent.belief_of(board.get(victim_))) {
      agent.look_at(victim->at + (agent.eye - agent.pose.feet) * 0.7F);
    }
    return board.get(victim_);
  }

  /// The victim, if it senses him within that distance.
  const Belief* reached(const Thinker& thinker, float distance) const {
    const Belief* victim = thinker.agent.belief_of(thinker.board.get(victim_));
    const bool is_there = victim != nullptr && gap_to(thinker.agent, *victim) <= distance;
    return is_there ? victim : nullptr;
  }

  void bite(const Thinker& thinker) const {
    if (const Belief* victim = reached(thinker, reach_);
        victim != nullptr && thinker.agent.news.hit_window) {
      thinker.agent.tell({.kind = EventKind::struck,
                          .target = victim->target,
                          .at = victim->at,
                          .amount = damage_});
    }
  }

  static Outcome end_on(Thinker& thinker, Outcome outcome) {
    if (outcome != Outcome::running) {
      halt(thinker);
    }
    return outcome;
  }

  Tracking tracking_;
  HealthTuning health_range_;
  std::array<float, 3> lunge_chances_;
  float stagger_odds_;
  float lunge_range_;
  float reach_;
  float damage_;
  Slot<float> health_;
  Slot<Signal> hurt_;
  Slot<int> hits_;
  Slot<float> stagger_chance_;
  Slot<float> lunge_chance_;
  Slot<bool> in_reach_;
  Slot<bool> in_lunge_range_;
  Slot<ActorId> victim_;
};

}  // namespace

Character define(const ZombieFile& file, Words& words) {
  const auto zombie = std::make_shared<const Zombie>(file, words.schema);
  zombie->tracking().add_leaves(words);
  add_acting_leaves(words);
  words.action<Performance>("strike", std::bind_front(&Zombie::strike, zombie), Zombie::halt)
      .help("Attacks. A hit window with the enemy in reach gives a `struck` event.");
  words.action<Lunge>("lunge", std::bind_front(&Zombie::lunge, zombie), Zombie::halt)
      .help("Throws itself at the enemy, and succeeds on a hit window with him in reach.");
  words
      .action<Performance>("grab", std::bind_front(&Zombie::grab, zombie),
                           std::bind_front(&Zombie::release, zombie))
      .help("Holds the enemy and bites at each hit window, until he breaks free or is gone.");
  return {std::bind_front(&Zombie::spawn, zombie), std::bind_front(&Zombie::perceive, zombie)};
}

}  // namespace hackles::brains
