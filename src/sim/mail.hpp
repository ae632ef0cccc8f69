#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "sim/actor.hpp"

namespace hackles::sim {

/// The clues that are not from sight, until their observers next sense.
class Mail {
 public:
  struct Letter {
    ActorId observer = ActorId::none;
    std::uint32_t order = 0;
    Clue clue{};

    static void state(auto& self, auto& archive) { archive(self.observer, self.order, self.clue); }
  };

  explicit Mail(std::pmr::memory_resource* memory) : letters_(memory) { letters_.reserve(64); }

  void post(Actor& observer, const Clue& clue) {
    observer.is_roused = true;
    letters_.push_back({observer.id, letters_.empty() ? 0 : letters_.back().order + 1, clue});
  }

  /// Drops the clues for and about an actor.
  void forget(ActorId id) {
    std::erase_if(letters_, [id](const Letter& each) {
      return each.observer == id || each.clue.target == id;
    });
  }

  void sort() {
    std::ranges::sort(letters_, {},
                      [](const Letter& each) { return std::pair(each.observer, each.order); });
  }

  /// Once sorted: those for `first`, and for all later ids.
  std::span<const Letter> from(ActorId first) const {
    return {std::ranges::lower_bound(letters_, first, {}, &Letter::observer), letters_.end()};
  }

  void clear() { letters_.clear(); }

  static void state(auto& self, auto& archive) { archive(self.letters_); }

 private:
  std::pmr::vector<Letter> letters_;
};

}  // namespace hackles::sim
