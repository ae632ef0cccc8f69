#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bake/box_tree.hpp"

namespace hackles::baking {

/// The items after the first `fixed` that no fixed or kept item before them `crowds`. An item
/// crowds only those whose `bounds` overlap its own.
template <class Item>
std::vector<Item> thinned(const std::vector<Item>& items, std::size_t fixed, auto&& bounds,
                          auto&& crowds) {
  BoxTree tree(items, bounds);
  std::vector<bool> dropped(items.size());
  std::vector<Item> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (dropped[i]) {
      continue;
    }
    if (i >= fixed) {
      kept.push_back(items[i]);
    }
    for (const std::uint32_t other : tree.overlapping(bounds(items[i]))) {
      if (other > i && other >= fixed && !dropped[other]) {
        dropped[other] = crowds(items[i], items[other]);
      }
    }
  }
  return kept;
}

}  // namespace hackles::baking
