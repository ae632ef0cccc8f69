#pragma once

#include <algorithm>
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
  /// updated on several threads; call `claim` afterwards.
  void update(std::span<const Soldier> soldiers, Vec3 threat, const Battlefield& field,
              SquadScratch& scratch, Random& random, Seconds now) {
    constexpr int most_placed = 4;
    scratch.events.clear();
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
    constexpr float half_width = 0.5F;
    const Soldier& shooter = fight.soldier_of(member);
    const Vec3 aim = direction_or(fight.threat - shooter.pose.feet, up);
    float nearest = infinity;
    for (const Soldier& ally : shooter.sees_enemy || member.orders.suppress
                                   ? fight.soldiers
                                   : std::span<const Soldier>{}) {
      const Vec3 offset = ally.pose.feet - shooter.pose.feet;
      const float along = glm::dot(offset, aim);
      if (along > half_width && along < nearest && ally.pose.stance == Stance::standing &&
          glm::dot(offset, offset) - along * along < half_width * half_width &&
          along < fight.range_of(member)) {
        nearest = along;
      }
    }
    return nearest;
  }

  std::pmr::vector<squad::Member> members_;
  std::pmr::vector<CoverId> claims_;  ///< What it holds in the map.
  Seconds wave_due_ = 0.0;            ///< Planned bounds wait for their watchers until then.
};

}  // namespace hackles
