#pragma once

#include <algorithm>
#include <array>

#include <hackles/core/draw.hpp>
#include <hackles/squad/squad.hpp>

namespace hackles {

inline constexpr Colour post_colour{0, 120, 60, 220};
inline constexpr Colour overwatch_colour{0, 170, 200, 200};

/// A dot on each post and each planned one, and a line from each watcher to the end of his bound.
inline void draw(const Squad& squad, DrawSink& sink) {
  const auto draw_watch = [&](ActorId watcher, Vec3 end) {
    if (const Orders* orders = squad.orders_of(watcher)) {
      sink.line(std::array{orders->post, end}, {Layer::claims, overwatch_colour});
    }
  };
  for (const squad::Member& member : squad.members()) {
    if (member.orders.duty != Duty::none) {
      sink.dot(member.post.hide, {Layer::claims, post_colour});
      draw_watch(member.orders.watcher, member.orders.post);
    }
    if (member.next) {
      sink.dot(member.next->post.hide, {Layer::claims, overwatch_colour});
      sink.line(std::array{member.post.peek, member.next->post.peek}, {Layer::claims, post_colour});
    }
  }
}

}  // namespace hackles
