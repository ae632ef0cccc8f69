#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/squad/bounding.hpp>
#include <hackles/squad/holding.hpp>

namespace hackles {

/// Any number of soldiers who fight one enemy together: it gives each a post, has them peek, and
/// advances them by bounding overwatch. It knows only where they believe the enemy to be.
class Squad {
 public:
  explicit Squad(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : members_(memory), claims_(memory) {
    members_.reserve(8);
    claims_.reserve(16);
  }

  /// Takes in one step. `soldiers` must be in rising order of id; whoever is new has joined, and
  /// whoever is missing has left. It changes only this squad and `scratch`, so squads can be
  /// updated on several threads; call `claim` afterwards. Input that is refused changes nothing.
  Status update(std::span<const Soldier> soldiers, Vec3 threat, const Battlefield& field,
                SquadScratch& scratch, Random& random, Seconds now) {
    constexpr int most_placed = 4;
    scratch.events.clear();
    if (Status status = check_input(soldiers, threat); !status) {
      return status;
    }
    muster(soldiers);
    const squad::Fight fight{members_, soldiers, threat, field, scratch, random, now};
    for (squad::Member& member : members_) {
      squad::carry_on(fight, member);
    }
    int placed = 0;
    for (squad::Member& member : members_) {
      if (squad::is_bounding(member)) {
        squad::mind_watcher(fight, member);
      }
      if (member.orders.duty == Duty::none && ++placed <= most_placed) {
        squad::place(fight, member);
      }
    }
    advance(fight);
    const bool needs_cover = std::ranges::any_of(members_, squad::is_bounding);
    for (squad::Member& member : members_) {
      member.orders.threat = threat;
      member.orders.suppress = needs_cover && member.orders.duty == Duty::watch;
      member.orders.ally_in_line = ally_in_line(fight, member);
    }
    return {};
  }

  /// Brings its claims in `map` up to date. Of two squads that chose one cover in the same step,
  /// the first to call this keeps it, and the other's soldier is placed again.
  void claim(CoverMap& map) {
    for (const CoverId cover : claims_) {
      map.claim(cover, ActorId::none);
    }
    claims_.clear();
    const auto take = [&](CoverId cover, ActorId id) {
      if (cover == CoverId::none || !map.is_free_for(cover, id)) {
        return cover == CoverId::none;
      }
      map.claim(cover, id);
      claims_.push_back(cover);
      return true;
    };
    for (squad::Member& member : members_) {
      if (!take(member.orders.cover, member.id)) {
        squad::Fight::unseat(member, {});
      } else if (member.next && !take(member.next->post.cover, member.id)) {
        member.next.reset();
      }
    }
  }

  /// Whether `claim` has anything to do.
  bool has_new_claims(const CoverMap& map) const {
    std::size_t count = 0;
    bool are_held = true;
    for (const squad::Member& member : members_) {
      for (const CoverId cover :
           {member.orders.cover, member.next ? member.next->post.cover : CoverId::none}) {
        count += cover != CoverId::none ? 1 : 0;
        are_held = are_held && (cover == CoverId::none || map.claimant(cover) == member.id);
      }
    }
    return !are_held || count != claims_.size();
  }

  /// Drops a member at once, so that a new one with his id inherits nothing.
  void dismiss(ActorId id) {
    std::erase_if(members_, [id](const squad::Member& each) { return each.id == id; });
  }

  /// In rising order of id, as of the last update.
  std::span<const squad::Member> members() const { return members_; }

  /// Null for someone who is no member.
  const Orders* orders_of(ActorId id) const {
    const auto found = std::ranges::find(members_, id, &squad::Member::id);
    return found == members_.end() ? nullptr : &found->orders;
  }

  /// After reading it into a new squad, call `check`, and then `claim`.
  static void state(auto& self, auto& archive) { archive(self.members_, self.wave_due_); }

  /// Whether state that was read from untrusted bytes is safe to use with this level.
  Status check(const Level& level) const {
    const auto is_known = [&level](CoverId id) {
      return id == CoverId::none || level.cover.contains(id);
    };
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const squad::Member& member = members_[i];
      if ((i > 0 && members_[i - 1].id >= member.id) || !is_known(member.post.cover) ||
          !is_known(member.orders.cover) || (member.next && !is_known(member.next->post.cover))) {
        return fail("a squad's members are out of order, or one has cover that the level lacks");
      }
    }
    return {};
  }

 private:
  /// Tuning is checked when a soldier joins.
  Status check_input(std::span<const Soldier> soldiers, Vec3 threat) const {
    const bool is_same =
        std::ranges::equal(members_, soldiers, {}, &squad::Member::id, &Soldier::id);
    for (std::size_t i = 0; i < soldiers.size(); ++i) {
      const Soldier& soldier = soldiers[i];
      Status status = is_same ? Status{} : check_fields(soldier.tuning);
      if (soldier.id == ActorId::none || (i > 0 && soldiers[i - 1].id >= soldier.id)) {
        status = fail("ids must rise");
      } else if (!std::isfinite(glm::length(soldier.pose.feet) + soldier.height)) {
        status = fail("his position or height is not finite");
      }
      if (!status) {
        return status.error().in(concat("soldier ", number(soldier.id)));
      }
    }
    return std::isfinite(glm::length(threat)) ? Status{} : fail("the threat is not finite");
  }

  void muster(std::span<const Soldier> soldiers) {
    if (std::ranges::equal(members_, soldiers, {}, &squad::Member::id, &Soldier::id)) {
      return;
    }
    std::erase_if(members_, [soldiers](const squad::Member& member) {
      return !std::ranges::binary_search(soldiers, member.id, {}, &Soldier::id);
    });
    for (std::size_t i = 0; i < soldiers.size(); ++i) {
      if (i == members_.size() || members_[i].id != soldiers[i].id) {
        members_.insert(members_.begin() + static_cast<std::ptrdiff_t>(i), {.id = soldiers[i].id});
      }
    }
    members_.resize(soldiers.size());
  }

  /// Plans one bound in each update, also while the wave before is under way. A wave starts when
  /// that one has ended, and nobody else is to be planned for.
  void advance(const squad::Fight& fight) {
    constexpr Seconds longest_wait = 2.0;
    const bool is_moving = std::ranges::any_of(members_, squad::is_bounding);
    const bool is_advancing = is_moving || std::ranges::any_of(members_, squad::has_plan);
    for (squad::Member& member : members_) {
      if (is_in_place(member.orders.duty) && (member.orders.duty == Duty::watch) != is_advancing) {
        fight.keep(member, is_advancing ? Duty::watch : Duty::hide);
      }
    }
    if (is_moving || !is_advancing) {
      wave_due_ = fight.now + longest_wait;
    }
    const bool is_late = fight.now > wave_due_;
    if (squad::Member* member = is_late ? nullptr : squad::next_to_bound(fight)) {
      squad::plan_bound(fight, *member);
    } else if (is_advancing && !is_moving && (is_late || squad::is_wave_ready(fight))) {
      squad::start_wave(fight, is_late);
    }
  }

  static float ally_in_line(const squad::Fight& fight, const squad::Member& member) {
    const Soldier& shooter = fight.soldier_of(member);
    float nearest = infinity;
    for (const Soldier& ally : shooter.sees_enemy || member.orders.suppress
                                   ? fight.soldiers
                                   : std::span<const Soldier>{}) {
      if (ally.pose.stance == Stance::standing &&
          is_in_line(shooter.pose.feet, fight.threat, ally.pose.feet)) {
        nearest = (std::min)(nearest, glm::distance(shooter.pose.feet, ally.pose.feet));
      }
    }
    return nearest;
  }

  std::pmr::vector<squad::Member> members_;
  std::pmr::vector<CoverId> claims_;  ///< What it holds in the map.
  Seconds wave_due_ = 0.0;            ///< Planned bounds wait for their watchers until then.
};

}  // namespace hackles
