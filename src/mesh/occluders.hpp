#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/world/world.hpp>

#include "mesh/ray_tree.hpp"

namespace hackles::mesh {

/// Copies of the triangles that lately blocked one caster's rays.
struct Occluders {
  static constexpr std::size_t pack_count = 4;
  static constexpr std::size_t capacity = pack_count * width;

  std::array<Pack, pack_count> packs{};
  std::array<Seat, capacity> seats{};
  std::uint64_t openings = 0;  ///< The scene's count when the slots were last checked.
  std::uint32_t held = 0;      ///< A bit for each slot that holds a triangle.
  std::uint32_t useful = 0;    ///< A bit for each that has blocked since the hand last passed it.
  std::uint32_t hand = 0;      ///< The slot that is next in line to be replaced.
  Vec3 origin{0.0F};           ///< Where the caster last was.

  Occluders() { seats.fill(Seat::none); }

  /// Forgets everything if the caster has jumped too far for it to be of use.
  void move_to(Vec3 to) {
    constexpr float jump = 4.0F;
    if (glm::dot(to - origin, to - origin) > jump * jump) {
      seats.fill(Seat::none);
      held = useful = hand = 0;
    }
    origin = to;
  }

  std::size_t packs_in_use() const {
    return (static_cast<std::size_t>(std::bit_width(held)) + width - 1) / width;
  }

  /// Takes in a triangle, in place of one that has not been useful: the clock algorithm.
  void remember(const Scene& scene, Seat seat) {
    std::uint32_t copies = 0;
    for (const Seat known : seats) {
      copies += known == seat ? 1 : 0;
    }
    if (copies > 0) {
      return;
    }
    for (; (useful & (1U << hand)) != 0; hand = (hand + 1) % capacity) {
      useful &= ~(1U << hand);
    }
    packs[hand / width].set(hand % width, scene.tree.leaves[leaf_of(seat)].get(lane_of(seat)));
    seats[hand] = seat;
    held |= 1U << hand;
    hand = (hand + 1) % capacity;
  }

  void forget_open_doors(const Scene& scene) {
    if (openings == scene.openings) {
      return;
    }
    openings = scene.openings;
    for (std::size_t slot = 0; slot < capacity; ++slot) {
      if (seats[slot] != Seat::none && !scene.blocks(seats[slot])) {
        seats[slot] = Seat::none;
        held &= ~(1U << slot);
      }
    }
  }
};

/// The `Occluders` of a bounded number of casters. When full it turns newcomers away, and once it
/// has done that often it starts afresh, so that casters who are long gone make room.
class OccluderTable {
 public:
  OccluderTable(std::size_t casters, std::pmr::memory_resource* memory)
      : keys_(std::bit_ceil(2 * casters + 1), memory), rows_(memory), most_rows_(casters) {
    rows_.reserve(casters);
  }

  /// `caster` must not be `none`. Whatever the result holds is a triangle that blocks now.
  Occluders* of(ActorId caster, const Scene& scene) {
    Key& key = key_of(caster);
    if (key.caster != caster) {
      if (rows_.size() == most_rows_) {
        turn_away();
        return nullptr;
      }
      key = {caster, &rows_.emplace_back()};
    }
    key.row->forget_open_doors(scene);
    return key.row;
  }

 private:
  struct Key {
    ActorId caster = ActorId::none;
    Occluders* row = nullptr;
  };

  void turn_away() {
    if (++turned_away_ > 256 * most_rows_) {
      turned_away_ = 0;
      rows_.clear();
      keys_.assign(keys_.size(), {});
    }
  }

  /// The caster's key, or the free one that it would take.
  Key& key_of(ActorId caster) {
    for (std::uint64_t at = scramble(number(caster));; ++at) {
      Key& key = keys_[at & (keys_.size() - 1)];
      if (key.caster == caster || key.caster == ActorId::none) {
        return key;
      }
    }
  }

  std::pmr::vector<Key> keys_;
  std::pmr::vector<Occluders> rows_;
  std::size_t most_rows_;
  std::size_t turned_away_ = 0;
};

inline bool same_source(const Ray& a, const Ray& b) {
  return a.caster == b.caster && a.from == b.from;
}

/// What `sift` got through.
struct Sifted {
  std::size_t next = 0;  ///< The first ray that it did not look at.
  std::size_t kept = 0;
};

/// Goes through the rays from `first` on that share its caster and origin, and lists in `kept`
/// those that the occluders may not block, until that is full. It drops a ray only if it hits by a
/// margin beyond all rounding, so that the tree would say the same.
Sifted sift(Occluders& occluders, std::span<const Ray> rays, std::size_t first,
            std::span<std::size_t> kept);

}  // namespace hackles::mesh
