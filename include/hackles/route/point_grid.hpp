#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

#include <hackles/route/buckets.hpp>
#include <hackles/world/level.hpp>

namespace hackles {

/// Finds the items near a point, through a hashed grid. An `Item` has a finite `Vec3 at`.
template <class Item>
class PointGrid {
 public:
  /// Searches go fastest with a radius of about `side`.
  explicit PointGrid(float side,
                     std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : side_(side), buckets_(memory) {
    assign({});
  }

  void assign(std::span<const Item> items) {
    mask_ = std::bit_ceil(items.size() + 1) - 1;
    buckets_.fill(mask_ + 1, [&](auto add) {
      for (const Item& item : items) {
        const std::int32_t x = square_of(item.at.x, side_);
        const std::int32_t z = square_of(item.at.z, side_);
        add(bucket_of(x, z), Entry{item, x, z});
      }
    });
  }

  /// Calls `visit(const Item&)` for each item within `radius` of `point`.
  void for_each_near(Vec3 point, float radius, auto&& visit) const {
    const auto visit_if_near = [&](const Item& item) {
      if (glm::dot(item.at - point, item.at - point) <= radius * radius) {
        visit(item);
      }
    };
    if (const float across = 2.0F * radius / side_;
        !(across * across <= static_cast<float>(mask_))) {
      for (std::size_t bucket = 0; bucket <= mask_; ++bucket) {
        for (const Entry& entry : buckets_[bucket]) {
          visit_if_near(entry.item);
        }
      }
      return;
    }
    const std::int32_t first_x = square_of(point.x - radius, side_);
    const std::int32_t last_x = square_of(point.x + radius, side_);
    const std::int32_t last_z = square_of(point.z + radius, side_);
    for (std::int32_t z = square_of(point.z - radius, side_); z <= last_z; ++z) {
      for (std::int32_t x = first_x; x <= last_x; ++x) {
        for (const Entry& entry : buckets_[bucket_of(x, z)]) {
          if (entry.x == x && entry.z == z) {
            visit_if_near(entry.item);
          }
        }
      }
    }
  }

 private:
  struct Entry {
    Item item{};
    std::int32_t x = 0;
    std::int32_t z = 0;
  };

  std::size_t bucket_of(std::int32_t x, std::int32_t z) const {
    const std::uint64_t row = (static_cast<std::uint64_t>(z) * 0x9E3779B97F4A7C15U) >> 32U;
    return static_cast<std::size_t>(row + static_cast<std::uint64_t>(x)) & mask_;
  }

  float side_;
  std::size_t mask_ = 0;
  detail::Buckets<Entry> buckets_;
};

}  // namespace hackles
