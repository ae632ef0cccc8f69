#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace hackles::baking {

/// Union-find. A set is named by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::ranges::iota(parents_, 0U); }

  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) {
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  /// Returns the name of the joined set.
  std::uint32_t join(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    return parents_[(std::max)(a, b)] = (std::min)(a, b);
  }

  struct Numbering {
    std::vector<std::uint32_t> set_of;
    std::uint32_t count = 0;
  };

  /// Numbers the sets from zero, in the order of their lowest members.
  Numbering numbered() {
    Numbering sets{std::vector<std::uint32_t>(parents_.size())};
    for (std::uint32_t member = 0; member < parents_.size(); ++member) {
      const std::uint32_t name = find(member);
      sets.set_of[member] = name == member ? sets.count++ : sets.set_of[name];
    }
    return sets;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace hackles::baking
