#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include <hackles/squad/member.hpp>
#include <hackles/squad/overwatch.hpp>
#include <hackles/world/probing.hpp>

/// How one member gets a post, peeks from it, and leaves it when it is of no more use.
namespace hackles::squad {

inline bool take_cover(const Fight& fight, Member& member, const PostFinder::Query& query) {
  const auto found = fight.scratch.finder.in_cover(fight.scene_for(member), query);
  if (!found.empty()) {
    const auto& [post, walk, cost] = found.front();
    fight.send(member, Duty::take_cover, post, walk,
               {Cause::shielded, walk, 0.0F, number(post.cover)});
    fight.tell(EventKind::taking_cover, member, member.orders.reason);
  }
  return !found.empty();
}

/// Sends him to a post near the first point on the way to the threat that has a view of it.
inline bool approach(const Fight& fight, Member& member) {
  const Soldier& soldier = fight.soldier_of(member);
  const Path& path = fight.scratch.path;
  fight.field.routes.find_path(soldier.pose.feet, fight.threat, soldier.can, fight.scratch.path);
  const float reach = 0.9F * soldier.tuning.furthest;
  const std::optional<PathPoint> entry = first_point_where(
      path.waypoints, Pose{fight.threat}.body_point(soldier.height, 0.8F),
      soldier.eye_at(Vec3{0.0F}).y, 1.5F, fight.field.world,
      [&](Vec3 at, bool is_clear) { return is_clear && glm::distance(at, fight.threat) < reach; });
  if (!entry) {
    return false;
  }
  const PostFinder::Scene scene = fight.scene_for(member);
  const PostFinder::Query query{.from = entry->at, .walk = 8.0F, .nearest = 2.0F};
  auto found = fight.scratch.finder.in_cover(scene, query);
  found = found.empty() ? fight.scratch.finder.in_the_open(scene, query) : found;
  const Post post = found.empty() ? Post{entry->at, entry->at} : found.front().post;
  fight.send(member, Duty::approach, post, entry->along + query.walk,
             {Cause::no_view, fight.range_of(member)});
  return true;
}

/// For a member without a post.
inline void place(const Fight& fight, Member& member) {
  const Soldier& soldier = fight.soldier_of(member);
  const SquadTuning& tuning = soldier.tuning;
  const Vec3 feet = soldier.pose.feet;
  const float range = fight.range_of(member);
  // Nobody watches this dash, so it takes him only so much nearer.
  const float nearest = (std::max)({3.0F, (std::min)(tuning.closest, range - 1.0F),
                                    (std::min)(range - 5.0F, 0.7F * range)});
  // Against an enemy who runs round each cover, or is upon him, he stands and shoots for a round.
  if (soldier.sees_enemy && range <= tuning.furthest && member.dashes >= (range < 4.0F ? 1U : 2U)) {
    fight.stand_here(member, {Cause::enemy_in_sight, range});
    return;
  }
  if (take_cover(fight, member, {.from = feet, .walk = tuning.cover_range, .nearest = nearest})) {
    return;
  }
  if (range <= tuning.furthest &&
      (soldier.sees_enemy ||
       is_clear(fight.field.world, test_rays({feet, feet}, soldier, fight.threat)[1]))) {
    fight.stand_here(member, {Cause::no_cover, tuning.cover_range});
    fight.tell(EventKind::held_back, member, member.orders.reason);
  } else if (!approach(fight, member)) {
    fight.stand_here(member, {Cause::no_view, range});
    member.review_at = member.until;
  }
}

/// Takes his post from him if the enemy has got round it, or out of its view.
inline void review(const Fight& fight, Member& member) {
  const Soldier& soldier = fight.soldier_of(member);
  const Duty duty = member.orders.duty;
  const float range = fight.range_of(member);
  std::array<float, 2> clear{};
  fight.field.world.trace(test_rays(member.post, soldier, fight.threat), clear);
  const bool has_view =
      (trusted_clearness(clear[1]) > 0.0F || (is_in_place(duty) && soldier.sees_enemy)) &&
      glm::distance(member.post.peek, fight.threat) <= 1.1F * soldier.tuning.furthest;
  const bool is_surprised =
      duty == Duty::approach && soldier.sees_enemy && range <= soldier.tuning.furthest &&
      glm::distance(soldier.pose.feet, member.post.hide) > soldier.tuning.cover_range;
  member.review_at = fight.now + 0.5;
  if (member.post.cover != CoverId::none && trusted_clearness(clear[0]) > 0.0F) {
    Fight::unseat(member, {Cause::flanked, range});
    if (is_in_place(duty)) {
      fight.tell(EventKind::flanked, member, member.orders.reason);
    }
  } else if (is_surprised ||
             (!has_view && member.was_blind && duty != Duty::watch && member.dashes < 2)) {
    Fight::unseat(member, {Cause::no_view, range});
  }
  member.was_blind = !has_view;
}

/// Sends a man whose line of fire an ally blocks to the best spot nearby.
inline bool step_aside(const Fight& fight, Member& member) {
  const auto found = fight.scratch.finder.in_the_open(
      fight.scene_for(member), {.from = fight.feet_of(member), .walk = 6.0F, .nearest = 2.0F});
  if (!found.empty()) {
    fight.send(member, Duty::approach, found.front().post, found.front().walk,
               {Cause::ally_in_line, member.orders.ally_in_line});
  }
  return !found.empty();
}

/// A man in the open looks again for cover, but gives up little ground for it.
inline void end_peek(const Fight& fight, Member& member) {
  const float range = fight.range_of(member);
  const SquadTuning& tuning = fight.soldier_of(member).tuning;
  // Not so much that he would bound back to where he is.
  const float limit = range < tuning.near_enough() + 0.5F ? tuning.near_enough() - 0.1F : infinity;
  ++member.peeks;
  member.dashes = 0;
  const PostFinder::Query query{.from = fight.feet_of(member),
                                .walk = tuning.cover_range,
                                .nearest = (std::max)(3.0F, range - 2.0F),
                                .magnet = fight.threat,
                                .radius = (std::min)(range + 1.5F, limit)};
  const bool is_blocked = member.orders.ally_in_line < infinity;
  const bool leaves =
      member.post.cover == CoverId::none &&
      (take_cover(fight, member, query) || (is_blocked && step_aside(fight, member)));
  if (!leaves) {
    fight.keep(member, Duty::hide);
  }
}

/// Moves his duty on as he arrives, fails to, or has done it for long enough.
inline void carry_on(const Fight& fight, Member& member) {
  const Duty duty = member.orders.duty;
  const bool is_over = fight.now >= member.until;
  if (is_on_the_way(duty) && fight.is_at(member, member.orders.post)) {
    fight.keep(member, duty == Duty::bound ? Duty::watch : Duty::hide);
  } else if (is_on_the_way(duty) && (is_over || fight.soldier_of(member).is_stuck)) {
    member.shunned = member.post.hide;
    fight.stand_here(member, {Cause::out_of_reach});
  } else if (is_in_place(duty) && glm::distance(fight.feet_of(member), member.post.hide) > 3.0F) {
    Fight::unseat(member, {});  // The host has put him somewhere else.
  } else if (duty == Duty::hide && is_over) {
    fight.keep(member, Duty::peek);
  } else if ((duty == Duty::peek || duty == Duty::stand) && is_over) {
    end_peek(fight, member);
  } else if (duty != Duty::none && duty != Duty::bound && fight.now >= member.review_at) {
    review(fight, member);
  }
}

}  // namespace hackles::squad
