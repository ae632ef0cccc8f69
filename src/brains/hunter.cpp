#include "brains/hunter.hpp"

#include <algorithm>
#include <memory>
#include <ranges>

#include <hackles/route/locator.hpp>
#include <hackles/route/walk.hpp>

#include "brains/acting.hpp"
#include "brains/finding.hpp"

namespace hackles::brains {
namespace {

struct Pursuing {
  float ahead = 0.0F;
  float keep = 0.4F;

  static void fields(auto& self, auto& field) {
    field(self.ahead, {"ahead", "It aims for where he will be in up to this time.", "s", 0, 60});
    field(self.keep, {"keep", "It stops this near him.", "m", 0, 1000});
  }
};

struct Peering {
  Performance act{};
  bool crouch = false;

  Status check() const { return act.check(); }

  static void fields(auto& self, auto& field) {
    Performance::fields(self.act, field);
    field(self.crouch, {"crouch", "Whether it gets down to look."});
  }
};

struct Turning {
  float seconds = 1.5F;

  static void fields(auto& self, auto& field) {
    field(self.seconds, {"seconds", "How long it looks back.", "s", 0.1, 600});
  }
};

class Hunter {
 public:
  Hunter(const HunterFile& file, Schema& schema)
      : tracking(schema),
        prowling(file.sweep, schema),
        reach_(file.reach),
        damage_(file.damage),
        pain_limit_(file.pain_limit),
        speed_(schema.add("speed", file.speeds.chasing, "In a chase. Habits can grow it.")),
        rear_zone_(schema.add("rear_zone", file.rear_zone.range, "Its range. Habits can grow it.")),
        in_reach_(schema.add("in_reach", false, "It senses the enemy within its reach.")),
        enemy_runs_(schema.add("enemy_runs", false, "The enemy whom it sees is running.")),
        enemy_is_armed_(schema.add("enemy_is_armed", false, "That enemy holds a ranged weapon.")),
        driven_off_(schema.add(
            "driven_off", Signal::quiet,
            "Raised when its pain passes the limit, or it has long been unable to get at him.")),
        lead_is_nobodys_(schema.add("lead_is_nobodys", false,
                                    "Its lead is a noise that nobody made, as a decoy's is.")),
        decoys_(schema.add("decoys", 0,
                           "Such noises of late: none is five minutes after the one before.")),
        backing_off_(
            schema.add("backing_off", false, "The player is due his break, or having it.")),
        may_ambush_(schema.add("may_ambush", false,
                               "Set it on every tick, and the director may hint at an ambush.")),
        may_trace_(schema.add("may_trace", false,
                              "Likewise, and it is told the area that each decoy came from.")),
        is_shy_(schema.add("is_shy", false, "It was driven off in the last 12 s.")),
        shy_for_(schema.add("shy_for", 0.0F)),
        balked_for_(schema.add("balked_for", 0.0F)),
        pain_(schema.add("pain", 0.0F)),
        decoy_age_(schema.add("decoy_age", infinity)),
        peak_age_(schema.add("peak_age", 0.0F)) {}

  void perceive(Thinker& thinker) const {
    auto& [agent, board] = thinker;
    const float running_speed = board.get(enemy_runs_) ? 1.0F : 3.0F;
    // It stretches for someone on a crate.
    const float reach = reach_ * (board.get(balked_for_) > 0.0F ? 1.6F : 1.0F);
    tracking.perceive(thinker);
    prowling.perceive(thinker);
    const Belief* enemy = board.get(tracking.sees_enemy) ? agent.focus() : nullptr;
    board.set(in_reach_, enemy != nullptr && gap_to(agent, *enemy) <= reach);
    board.set(enemy_runs_, enemy != nullptr && glm::length(enemy->velocity) > running_speed);
    board.set(enemy_is_armed_, enemy != nullptr && enemy->held == Held::ranged);
    lose_heart(thinker);
    count_decoys(thinker);
    answer_director(thinker);
  }

  Outcome pursue(Thinker& thinker, Turn turn, const Pursuing& how) const {
    auto& [agent, board] = thinker;
    if (!board.get(tracking.has_lead)) {
      stand_still(thinker);
      return Outcome::failure;
    }
    const Vec3 lead = board.get(tracking.lead_at);
    const float distance = board.get(tracking.distance);
    const float speed = std::max(board.get(speed_), 0.05F);
    Vec3 goal = lead;
    if (const auto place = how.ahead > 0.0F ? agent.around.locator.locate(lead) : std::nullopt) {
      const float seconds = std::min(how.ahead, distance / speed) + board.get(tracking.lead_age);
      goal = walk_straight(agent.around.level.surface, *place,
                           lead + board.get(tracking.lead_velocity) * seconds)
                 .end.at;
    }
    agent.because(how.ahead > 0.0F ? Reason{Cause::intercept, glm::distance(agent.pose.feet, goal)}
                                   : Reason{Cause::enemy_in_sight, distance});
    agent.look_at(chest_at(lead));
    const float balked = board.get(balked_for_);
    const bool is_balked = agent.move == MoveState::failed && !turn.starting;
    board.set(balked_for_,
              is_balked ? balked + agent.step : std::max(0.0F, balked - 0.25F * agent.step));
    tracking.keep_after(thinker, turn, goal, how.keep, {speed, Gait::run});
    if (agent.wishes.legs == Wishes::Legs::go) {
      agent.shun(to_shun(agent, goal, balked > 0.0F));
    }
    return Outcome::running;
  }

  Outcome kill(Thinker& thinker, Turn turn, const Performance& act) const {
    auto& [agent, board] = thinker;
    const ActorId victim = board.get(tracking.target);
    if (turn.starting && board.get(in_reach_)) {
      agent.because({Cause::touch});
      agent.tell({.kind = EventKind::struck,
                  .target = victim,
                  .at = board.get(tracking.lead_at),
                  .amount = damage_});
    }
    return perform(agent, turn, act, victim);
  }

  Outcome peer(Thinker& thinker, Turn turn, const Peering& how) const {
    auto& [agent, board] = thinker;
    if (turn.starting) {
      const Vec3 ahead =
          direction_or(flat(board.get(prowling.beyond) - agent.pose.feet), agent.pose.facing);
      agent.crouch(how.crouch);
      agent.look_at(agent.pose.feet + ahead * 3.0F + up * (how.crouch ? 0.5F : 1.2F));
    }
    const Outcome outcome = perform(agent, turn, how.act, ActorId::none);
    if (outcome != Outcome::running) {
      straighten_up(thinker);
    }
    return outcome == Outcome::running ? outcome : Outcome::success;
  }

  Outcome ignore_lead(Thinker& thinker, Turn /*turn*/) const {
    thinker.agent.because({Cause::ignored, thinker.board.get(tracking.distance)});
    tracking.forget_lead(thinker.board);
    return Outcome::success;
  }

  static void straighten_up(Thinker& thinker) {
    thinker.agent.end_act();
    thinker.agent.crouch(false);
    thinker.agent.look_ahead();
  }

  Tracking tracking;
  Prowling prowling;

 private:
  void lose_heart(Thinker& thinker) const {
    constexpr float seconds_to_recover = 6.0F;
    constexpr float patience = 6.0F;
    constexpr float shyness = 12.0F;
    auto& [agent, board] = thinker;
    const float pain =
        std::max(0.0F, board.get(pain_) - pain_limit_ * agent.step / seconds_to_recover) +
        agent.news.damage;
    const bool has_had_enough = pain >= pain_limit_ || board.get(balked_for_) > patience;
    board.set(pain_, has_had_enough ? 0.0F : pain);
    board.set(shy_for_,
              has_had_enough ? shyness : std::max(0.0F, board.get(shy_for_) - agent.step));
    board.set(is_shy_, board.get(shy_for_) > 0.0F);
    if (has_had_enough || !board.get(tracking.sees_enemy)) {
      board.set(balked_for_, 0.0F);
    }
    if (has_had_enough) {
      board.raise(driven_off_);
    }
  }

  void count_decoys(Thinker& thinker) const {
    constexpr float one_noise = 3.0F;
    constexpr float forgotten = 300.0F;
    auto& [agent, board] = thinker;
    const Belief* noise = agent.belief_of(ActorId::none);
    const float age = board.get(decoy_age_) + agent.step;
    const bool is_heard =
        noise != nullptr && noise->time == agent.now && noise->source == Source::heard;
    const int earlier = age < forgotten ? std::clamp(board.get(decoys_), 0, 1000) : 0;
    board.set(decoys_, earlier + (is_heard && age > one_noise ? 1 : 0));
    board.set(decoy_age_, is_heard ? 0.0F : age);
    board.set(lead_is_nobodys_,
              board.get(tracking.has_lead) && !board.get(tracking.lead_has_target));
  }

  /// A peak that only noises keep going must end some time.
  void answer_director(Thinker& thinker) const {
    constexpr float longest_peak = 20.0F;
    auto& [agent, board] = thinker;
    Stalk& stalk = *agent.stalk;
    const bool is_peak = stalk.phase == PacingPhase::peak;
    board.set(peak_age_, is_peak ? board.get(peak_age_) + agent.step : 0.0F);
    board.set(backing_off_, board.get(is_shy_) || (is_peak ? board.get(peak_age_) > longest_peak
                                                           : stalk.phase != PacingPhase::build_up));
    stalk.is_busy = (board.get(tracking.sees_enemy) && !board.get(is_shy_)) ||
                    (board.get(tracking.has_lead) && !board.get(backing_off_));
    stalk.speed = board.get(speed_);
    stalk.rear_range = board.get(rear_zone_);
    stalk.ambushes = board.get(may_ambush_);
    stalk.traces = board.get(may_trace_);
    board.set(may_ambush_, false);
    board.set(may_trace_, false);
  }

  float reach_;
  float damage_;
  float pain_limit_;
  Slot<float> speed_;
  Slot<float> rear_zone_;
  Slot<bool> in_reach_;
  Slot<bool> enemy_runs_;
  Slot<bool> enemy_is_armed_;
  Slot<Signal> driven_off_;
  Slot<bool> lead_is_nobodys_;
  Slot<int> decoys_;
  Slot<bool> backing_off_;
  Slot<bool> may_ambush_;
  Slot<bool> may_trace_;
  Slot<bool> is_shy_;
  Slot<float> shy_for_;
  Slot<float> balked_for_;  ///< Since its chase came to the end of the way.
  Slot<float> pain_;
  Slot<float> decoy_age_;
  Slot<float> peak_age_;
};

Outcome turn_round(Thinker& thinker, Turn turn, const Turning& how) {
  Agent& agent = thinker.agent;
  if (turn.starting) {
    agent.look_at(agent.eye - direction_or(flat(agent.pose.facing), Pose{}.facing) * 10.0F);
  }
  if (!has_passed(how.seconds, 0.0, turn.elapsed)) {
    return Outcome::running;
  }
  agent.look_ahead();
  return Outcome::success;
}

Status endow_hunter(const HunterFile& file, Faculties& faculties, const Schema& schema) {
  Result<HabitBook> habits = HabitBook::create(file.habits, schema, file.learning);
  if (!habits) {
    return habits.error();
  }
  const auto is_full = [](const ConeSet& set) { return set.cones().size() == ConeSet::most_cones; };
  if (is_full(faculties.cones) ||
      std::ranges::any_of(faculties.cones_by_state | std::views::values, is_full)) {
    return fail("sight: a hunter may have ", ConeSet::most_cones - 1,
                " cones, since its rear zone is one more");
  }
  faculties.is_mortal = false;
  faculties.stalking = std::make_shared<const StalkingFaculties>(StalkingFaculties{
      file.director.tuning, file.director.on, *std::move(habits), file.rear_zone});
  return {};
}

}  // namespace

void HunterFile::take_presets(const Cursor& file) {
  if (const std::optional<Cursor> given = file.member("director")) {
    given->read_member(director.preset, {"preset"});
    director.tuning = DirectorTuning::preset(director.preset);
  }
}

Character define(const HunterFile& file, Words& words) {
  const auto hunter = std::make_shared<const Hunter>(file, words.schema);
  hunter->tracking.add_leaves(words);
  hunter->prowling.add_leaves(words);
  add_finding_leaf(hunter->tracking, hunter->prowling, words);
  add_acting_leaves(words);
  words.action<Pursuing>("pursue", std::bind_front(&Hunter::pursue, hunter), stand_still)
      .help("Runs after the lead at its `speed`: on foot, unless that does not get it there.");
  words.action<Performance>("kill", std::bind_front(&Hunter::kill, hunter), Hunter::straighten_up)
      .help("Gives a `struck` event at once if the enemy is in reach, and plays the act.");
  words.action<Peering>("peer", std::bind_front(&Hunter::peer, hunter), Hunter::straighten_up)
      .help("Looks into or under what it has come to, and plays the act.");
  words.action<Turning>("turn_round", turn_round, stand_still).help("Looks behind itself.");
  words.action("ignore_lead", std::bind_front(&Hunter::ignore_lead, hunter))
      .help("Gives up on the lead, however fresh it is.");
  words
      .action("back_off",
              [](Thinker& thinker, Turn /*turn*/) {
                thinker.agent.stalk->wants_break = true;
                return Outcome::success;
              })
      .help("Has the director withdraw it now.");
  return {.perceive = std::bind_front(&Hunter::perceive, hunter),
          .endow = std::bind_front(endow_hunter, file)};
}

}  // namespace hackles::brains
