#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/actor.hpp"

namespace hackles::sim {

/// Owns the actors. Each stays at his address until he is erased.
class Roster {
 public:
  explicit Roster(std::pmr::memory_resource* memory)
      : by_id_(memory), in_order_(memory), by_serial_(memory) {}

  /// His id and his serial must be new.
  Actor& add(Actor&& actor) {
    const ActorId id = actor.id;
    Actor& added = by_id_.emplace(id, std::move(actor)).first->second;
    is_sorted_ = is_sorted_ && (in_order_.empty() || (in_order_.back()->id < id &&
                                                      by_serial_.back()->serial < added.serial));
    in_order_.push_back(&added);
    by_serial_.push_back(&added);
    return added;
  }

  void erase(const Actor& actor) {
    std::erase(in_order_, &actor);
    std::erase(by_serial_, &actor);
    by_id_.erase(ActorId{actor.id});
  }

  Actor* find(ActorId id) {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : &found->second;
  }

  /// The actor whose command that is.
  Actor* find(Token token) {
    sort();
    const auto serial = static_cast<std::uint32_t>(number(token) >> 32U);
    const auto found = std::ranges::lower_bound(by_serial_, serial, {}, &Actor::serial);
    return found != by_serial_.end() && (*found)->serial == serial ? *found : nullptr;
  }

  /// In order of id, which is the order in which every tie is settled.
  std::span<Actor* const> all() {
    sort();
    return in_order_;
  }

  std::size_t size() const { return in_order_.size(); }

 private:
  void sort() {
    if (!std::exchange(is_sorted_, true)) {
      std::ranges::sort(in_order_, {}, &Actor::id);
      std::ranges::sort(by_serial_, {}, &Actor::serial);
    }
  }

  std::pmr::unordered_map<ActorId, Actor> by_id_;
  std::pmr::vector<Actor*> in_order_;
  std::pmr::vector<Actor*> by_serial_;
  bool is_sorted_ = true;
};

}  // namespace hackles::sim
