#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <hackles/core/vec.hpp>

/// The game is in centimetres, with x to the east, y to the north and z up.
namespace game {

using hackles::Box;
using hackles::Vec3;

inline constexpr Vec3 z_up{0, 0, 1};

constexpr Vec3 from_above(Vec3 v) { return {v.x, v.y, 0}; }

enum class Finish : std::uint8_t { floor, wall, steel, crate, duct };

struct Block {
  Box box{};
  Finish finish = Finish::wall;
};

struct Lamp {
  Vec3 at{0.0F};
  Vec3 colour{1.0F};
  float range = 0;
};

/// A hall with a gallery, a store behind a door, and a nest to which only a duct leads.
std::span<const Block> blocks();
std::span<const Lamp> lamps();

inline constexpr Box indoors{{0, 0, 0}, {3000, 1800, 600}};
inline constexpr Box shut_door{{805, 280, 0}, {825, 420, 240}};
inline constexpr std::array<Vec3, 2> vent_mouths{{{2690, 300, 0}, {2310, 300, 0}}};
inline constexpr Vec3 sentry_post{1900, 380, 0};
inline constexpr Vec3 way_out{150, 1600, 300};

}  // namespace game
