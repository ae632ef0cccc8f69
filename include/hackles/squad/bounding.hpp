#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include <hackles/squad/member.hpp>
#include <hackles/squad/overwatch.hpp>

/// Bounding overwatch: up to half of a squad moves at a time, each under the eye of one who stays.
namespace hackles::squad {

inline bool is_bounding(const Member& member) { return member.orders.duty == Duty::bound; }
inline bool has_plan(const Member& member) { return member.next.has_value(); }

inline bool is_ready_to_watch(const Fight& fight, const Member& member) {
  const Soldier& soldier = fight.soldier_of(member);
  return member.orders.duty == Duty::watch && fight.is_at(member, member.post.peek, watch_slack) &&
         soldier.pose.stance == Stance::standing && soldier.speed < 1.0F;
}

struct Watch {
  Member* watcher = nullptr;
  float blind_at = 0.0F;  ///< Without one: how far along the path the best-placed ally sees.
};

/// The nearest ally for whom `may_watch` holds, and who sees all of the path in the scratch space.
Watch find_watcher(const Fight& fight, const Member& mover, auto may_watch) {
  constexpr int most_tried = 6;
  Watch watch;
  std::pair tried(-1.0F, ActorId{0});
  for (int i = 0; i < most_tried; ++i) {
    Member* ally = nullptr;
    std::pair least(infinity, ActorId::none);
    for (Member& other : fight.members) {
      const std::pair rank(glm::distance(other.post.peek, fight.feet_of(mover)), other.id);
      if (&other != &mover && tried < rank && rank < least && may_watch(other)) {
        ally = &other;
        least = rank;
      }
    }
    if (ally == nullptr) {
      break;
    }
    tried = least;
    const Vec3 feet = is_ready_to_watch(fight, *ally) ? fight.feet_of(*ally) : ally->post.peek;
    const std::optional<PathPoint> blind =
        first_blind_point(fight.scratch.path.waypoints, fight.soldier_of(*ally).eye_at(feet),
                          fight.soldier_of(mover).height, fight.field.world);
    if (!blind) {
      return {ally};
    }
    watch.blind_at = (std::max)(watch.blind_at, blind->along);
  }
  return watch;
}

/// Puts his way between two points into the scratch space, and says whether it gets there.
inline bool find_way(const Fight& fight, const Member& member, Vec3 from, Vec3 to) {
  fight.field.routes.find_path(from, to, fight.soldier_of(member).can, fight.scratch.path);
  return fight.scratch.path.reach == Reach::complete;
}

/// Moves him closer to the nearest ally who is in place, and hardly any closer to the enemy.
inline void regroup(const Fight& fight, Member& member) {
  PostFinder::Query query{.from = fight.feet_of(member),
                          .walk = fight.soldier_of(member).tuning.cover_range,
                          .nearest = fight.range_of(member) - 1.0F,
                          .pull = 2.0F};
  for (const Member& other : fight.members) {
    const float radius = glm::distance(other.post.hide, query.from) - 2.0F;
    if (&other != &member && is_in_place(other.orders.duty) && radius < query.radius) {
      query.magnet = other.post.hide;
      query.radius = radius;
    }
  }
  if (query.radius == infinity) {
    return;
  }
  const PostFinder::Scene scene = fight.scene_for(member);
  auto found = fight.scratch.finder.in_cover(scene, query);
  if (found.empty() && member.post.cover == CoverId::none) {
    found = fight.scratch.finder.in_the_open(scene, query);
  }
  if (!found.empty()) {
    fight.send(member, Duty::regroup, found.front().post, found.front().walk, member.orders.reason);
  }
}

inline void hold_back(const Fight& fight, Member& member, const Reason& reason) {
  const bool is_news = std::exchange(member.refused, reason.cause) != reason.cause;
  member.orders.reason = reason;
  member.retry_at = fight.now + 1.5;
  if (is_news) {
    fight.tell(EventKind::held_back, member, reason);
  }
  if (reason.cause == Cause::unwatched && member.orders.duty != Duty::watch) {
    regroup(fight, member);
  }
  member.peeks = member.orders.duty == Duty::regroup ? member.peeks : 0;
}

/// Plans a bound to the first of the best few posts that an ally can watch him get to. If there is
/// none, `refusal` may become how far the allies see.
inline bool plan_among(const Fight& fight, Member& member, std::span<const PostFinder::Found> posts,
                       Reason& refusal) {
  constexpr std::size_t most_tried = 4;
  for (const auto& [post, walk, cost] : posts.first((std::min)(most_tried, posts.size()))) {
    if (!find_way(fight, member, member.post.peek, post.peek)) {
      continue;
    }
    const Watch watch = find_watcher(fight, member, [](const Member& other) {
      return !other.next && (is_in_place(other.orders.duty) || is_bounding(other));
    });
    if (watch.watcher != nullptr || fight.members.size() == 1) {
      member.next = {post, watch.watcher != nullptr ? watch.watcher->id : ActorId::none};
      return true;
    }
    refusal =
        refusal.cause == Cause::unwatched ? refusal : Reason{Cause::unwatched, watch.blind_at};
  }
  return false;
}

/// To cover if he can; else into the open, as far as an ally sees.
inline void plan_bound(const Fight& fight, Member& member) {
  const Soldier& soldier = fight.soldier_of(member);
  const SquadTuning& tuning = soldier.tuning;
  const float range = glm::distance(member.post.hide, fight.threat);
  if (range < tuning.near_enough()) {
    hold_back(fight, member, {Cause::near_enough, range});
    return;
  }
  const PostFinder::Scene scene = fight.scene_for(member);
  PostFinder& finder = fight.scratch.finder;
  PostFinder::Query query{
      .from = member.post.peek,
      .walk = tuning.bound_length,
      .nearest = tuning.closest,
      .magnet = fight.threat,
      .radius = (std::max)(range - SquadTuning::least_gain, tuning.near_enough() - 0.4F),
      .pull = 1.5F};
  Reason refusal{Cause::nowhere_nearer, tuning.bound_length};
  if (plan_among(fight, member, finder.in_cover(scene, query), refusal)) {
    return;
  }
  // Nearly there, he leaves cover for the open only with allies, and after another round of peeks.
  const bool dares = member.post.cover == CoverId::none || range > 3.0F * tuning.closest ||
                     (member.refused != Cause::none && fight.members.size() > 1);
  for (const float share : {0.75F, 0.35F}) {
    query.walk = share * tuning.bound_length;
    if (dares) {
      find_way(fight, member, member.post.peek, fight.threat);
      if (plan_among(fight, member, finder.in_the_open(scene, query, fight.scratch.path.waypoints),
                     refusal)) {
        return;
      }
    }
  }
  hold_back(fight, member, refusal);
}

/// Whose bound to plan next: the rearmost who is ready, unless the next wave is full.
inline Member* next_to_bound(const Fight& fight) {
  const auto planned = std::ranges::count_if(fight.members, has_plan);
  const auto present = std::ranges::count_if(fight.members, [](const Member& each) {
    return is_in_place(each.orders.duty) || is_bounding(each);
  });
  Member* rearmost = nullptr;
  for (Member& member :
       planned < (std::max<std::ptrdiff_t>)(1, present / 2) ? fight.members : std::span<Member>{}) {
    const bool is_ready =
        member.orders.duty == Duty::watch ||
        (is_in_place(member.orders.duty) && member.peeks >= fight.soldier_of(member).tuning.peeks);
    if (is_ready && !member.next && fight.now >= member.retry_at &&
        (rearmost == nullptr || fight.range_of(member) > fight.range_of(*rearmost)) &&
        std::ranges::none_of(fight.members, [&member](const Member& other) {
          return other.next && other.next->watcher == member.id;
        })) {
      rearmost = &member;
    }
  }
  return rearmost;
}

inline void cover(const Fight& fight, Member& mover, Member& watcher) {
  mover.orders.watcher = watcher.id;
  watcher.orders.reason = {Cause::sees_path, fight.scratch.path.length};
  fight.tell(EventKind::covering, watcher, watcher.orders.reason, mover.id);
}

/// Who, of those that are in place and staying there, sees the rest of his way to `goal` now.
inline Member* watcher_now(const Fight& fight, const Member& mover, Vec3 goal) {
  if (!find_way(fight, mover, fight.feet_of(mover), goal)) {
    return nullptr;
  }
  return find_watcher(fight, mover,
                      [&](const Member& other) {
                        return (!other.next || is_bounding(mover)) &&
                               is_ready_to_watch(fight, other);
                      })
      .watcher;
}

/// Whether all who take part in the planned bounds have got to where they start from.
inline bool is_wave_ready(const Fight& fight) {
  return std::ranges::all_of(fight.members, [&fight](const Member& member) {
    const Member* watcher = member.next ? fight.find(member.next->watcher) : nullptr;
    return !member.next || (fight.is_at(member, member.post.peek, watch_slack) &&
                            (watcher == nullptr || is_ready_to_watch(fight, *watcher)));
  });
}

/// Starts each planned bound that an ally really sees, and drops the other plans.
inline void start_wave(const Fight& fight, bool is_late) {
  for (Member& member : fight.members) {
    if (!member.next) {
      continue;
    }
    const Post post = member.next->post;
    Member* watcher = watcher_now(fight, member, post.peek);
    const float length = fight.scratch.path.length;
    if (watcher == nullptr && fight.members.size() > 1) {
      member.next.reset();
      member.retry_at = fight.now + (is_late ? 3.0 : 0.1);
      continue;
    }
    fight.send(member, Duty::bound, post, length,
               {watcher != nullptr ? Cause::watched : Cause::alone, length});
    if (watcher != nullptr) {
      cover(fight, member, *watcher);
    }
    fight.tell(EventKind::moving, member, member.orders.reason, member.orders.watcher);
  }
}

/// If his watcher has fallen or moved, another takes over, or else he breaks for the nearest cover.
inline void mind_watcher(const Fight& fight, Member& mover) {
  const Member* watcher = fight.find(mover.orders.watcher);
  if (mover.orders.watcher == ActorId::none ||
      (watcher != nullptr && watcher->orders.duty == Duty::watch)) {
    return;
  }
  if (Member* other = watcher_now(fight, mover, mover.orders.post)) {
    cover(fight, mover, *other);
  } else {
    Fight::unseat(mover, {Cause::watcher_lost, fight.scratch.path.length});
    fight.tell(EventKind::held_back, mover, mover.orders.reason);
  }
}

}  // namespace hackles::squad
