#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

namespace hackles::baking {

/// Sorts by rising key, which is computed once for each item. Ties keep their order.
template <class Item, class KeyOf>
void sort_by(std::vector<Item>& items, KeyOf key_of) {
  using Key = std::decay_t<std::invoke_result_t<KeyOf, const Item&>>;
  std::vector<std::pair<Key, std::size_t>> order;
  order.reserve(items.size());
  for (const Item& item : items) {
    order.emplace_back(std::invoke(key_of, item), order.size());
  }
  std::ranges::sort(order);
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const auto& entry : order) {
    sorted.push_back(std::move(items[entry.second]));
  }
  items = std::move(sorted);
}

}  // namespace hackles::baking
