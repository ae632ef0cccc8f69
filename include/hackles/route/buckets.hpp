#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <numeric>
#include <span>
#include <vector>

namespace hackles::detail {

/// Many short lists in one array.
template <class Item>
class Buckets {
 public:
  explicit Buckets(std::pmr::memory_resource* memory) : starts_(memory), items_(memory) {}

  /// Calls `list(add)` twice; both times it must call `add(bucket, item)` for the same items.
  void fill(std::size_t count, auto list) {
    starts_.assign(count + 2, 0);
    list([this](std::size_t bucket, const Item& /*item*/) { ++starts_[bucket + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    list([this](std::size_t bucket, const Item& item) { items_[starts_[bucket + 1]++] = item; });
  }

  /// In the order in which they were added.
  std::span<const Item> operator[](std::size_t bucket) const {
    return {items_.data() + starts_[bucket], items_.data() + starts_[bucket + 1]};
  }

  std::size_t size() const { return starts_.size() - 2; }

 private:
  std::pmr::vector<std::uint32_t> starts_;
  std::pmr::vector<Item> items_;
};

}  // namespace hackles::detail
