#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include <hackles/actor/event.hpp>
#include <hackles/core/random.hpp>
#include <hackles/squad/posts.hpp>

namespace hackles {

/// Working space for a squad's update. Squads that are updated in turn can share one.
struct SquadScratch {
  explicit SquadScratch(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : finder(memory), path{std::pmr::vector<Waypoint>(memory)}, taken(memory), events(memory) {
    path.waypoints.reserve(64);
    taken.reserve(64);
    events.reserve(32);
  }

  PostFinder finder;
  Path path;
  std::pmr::vector<Vec3> taken;
  std::pmr::vector<Event> events;  ///< Those of the last update.
};

namespace squad {

struct PlannedBound {
  Post post{};
  ActorId watcher = ActorId::none;

  static void state(auto& self, auto& archive) { archive(self.post, self.watcher); }
};

/// What a squad keeps for each of its soldiers.
struct Member {
  ActorId id = ActorId::none;
  Orders orders{};
  Post post{};  ///< Unless his duty is `none`.
  std::optional<PlannedBound> next{};
  std::optional<Vec3> shunned{};  ///< The last post that he failed to get to.
  Seconds until = 0.0;            ///< When his duty ends, one way or another.
  Seconds review_at = 0.0;
  Seconds retry_at = 0.0;  ///< No bound is planned for him before then.
  std::uint32_t peeks = 0;
  std::uint32_t dashes = 0;     ///< For cover, since he last finished a peek.
  Cause refused = Cause::none;  ///< Why he last did not advance from this post.
  bool was_blind = false;

  static void state(auto& self, auto& archive) {
    archive(self.id, self.orders, self.post, self.next, self.shunned, self.until, self.review_at,
            self.retry_at, self.peeks, self.dashes, self.refused, self.was_blind);
  }
};

/// One update of one squad. Member `i` is soldier `i`.
struct Fight {
  std::span<Member> members;
  std::span<const Soldier> soldiers;
  Vec3 threat;
  const Battlefield& field;
  SquadScratch& scratch;
  Random& random;
  Seconds now;

  const Soldier& soldier_of(const Member& member) const {
    return soldiers[static_cast<std::size_t>(&member - members.data())];
  }
  Vec3 feet_of(const Member& member) const { return soldier_of(member).pose.feet; }
  float range_of(const Member& member) const { return glm::distance(feet_of(member), threat); }

  bool is_at(const Member& member, Vec3 point, float slack = post_slack) const {
    return flat_distance(feet_of(member), point) < slack &&
           std::abs(feet_of(member).y - point.y) < 1.0F;
  }

  Member* find(ActorId id) const {
    const auto found = std::ranges::lower_bound(members, id, {}, &Member::id);
    return found != members.end() && found->id == id ? &*found : nullptr;
  }

  void tell(EventKind kind, const Member& member, const Reason& reason,
            ActorId target = ActorId::none) const {
    scratch.events.push_back({.kind = kind,
                              .actor = member.id,
                              .target = target,
                              .time = now,
                              .at = member.orders.post,
                              .reason = reason});
  }

  /// For searches on his behalf, which keep clear of the others' posts.
  PostFinder::Scene scene_for(const Member& member) const {
    scratch.taken.clear();
    for (const Member& other : members) {
      if (&other != &member && other.orders.duty != Duty::none) {
        scratch.taken.insert(scratch.taken.end(), {other.post.hide, other.post.peek});
      }
      if (&other != &member && other.next) {
        scratch.taken.insert(scratch.taken.end(), {other.next->post.hide, other.next->post.peek});
      }
    }
    if (member.shunned) {
      scratch.taken.push_back(*member.shunned);
    }
    return {field, soldier_of(member), threat, scratch.taken};
  }

  /// Sends him to a new post. A bound ends where he can watch the next one from.
  void send(Member& member, Duty duty, const Post& post, float walk, const Reason& reason) const {
    member = {.id = member.id,
              .orders = {.duty = duty,
                         .post = duty == Duty::bound ? post.peek : post.hide,
                         .cover = post.cover,
                         .reason = reason},
              .post = post,
              .shunned = member.shunned,
              .until = now + 4.0 + static_cast<Seconds>(walk),
              .review_at = now + 1.0,
              .peeks = duty == Duty::regroup ? member.peeks : 0,
              .dashes = duty == Duty::take_cover ? member.dashes + 1 : 0};
  }

  /// Gives him a duty at the post that he has.
  void keep(Member& member, Duty duty) const {
    const SquadTuning& tuning = soldier_of(member).tuning;
    const Level& level = field.cover.level();
    const bool is_open = member.post.cover == CoverId::none;
    Orders& orders = member.orders;
    orders.duty = is_open && duty != Duty::watch ? Duty::stand : duty;
    orders.post = duty == Duty::hide ? member.post.hide : member.post.peek;
    orders.crouch =
        orders.duty == Duty::hide && level.cover[member.post.cover].height == CoverHeight::low;
    orders.watcher = ActorId::none;
    const float seconds = (orders.duty != Duty::peek ? tuning.hide_seconds : 0.0F) +
                          (orders.duty != Duty::hide ? tuning.peek_seconds : 0.0F);
    member.until = now + static_cast<Seconds>(seconds * random.between(0.7F, 1.3F));
  }

  void stand_here(Member& member, const Reason& reason) const {
    const std::uint32_t peeks = member.peeks;
    send(member, Duty::stand, {feet_of(member), feet_of(member)}, 0.0F, reason);
    keep(member, Duty::stand);
    member.peeks = peeks;
  }

  static void unseat(Member& member, const Reason& reason) {
    member.orders = {.post = member.orders.post, .reason = reason};
    member.next.reset();
  }
};

}  // namespace squad
}  // namespace hackles
