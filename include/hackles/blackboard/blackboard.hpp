#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hackles/core/cursor.hpp>

namespace hackles {

/// A branch behind a closed lock is skipped as if it were absent.
enum class Lock : std::uint8_t { closed, open };
constexpr std::array<std::string_view, 2> names(Lock /*tag*/) { return {"closed", "open"}; }

enum class SlotType : std::uint8_t { flag, integer, real, lock, point, actor };
constexpr std::array<std::string_view, 6> names(SlotType /*tag*/) {
  return {"a flag", "an integer", "a number", "a lock", "a point", "an actor"};
}

template <class T>
concept SlotValue =
    std::is_same_v<T, bool> || std::is_same_v<T, int> || std::is_same_v<T, float> ||
    std::is_same_v<T, Lock> || std::is_same_v<T, Vec3> || std::is_same_v<T, ActorId>;

template <SlotValue T>
inline constexpr SlotType slot_type = std::is_same_v<T, bool>    ? SlotType::flag
                                      : std::is_same_v<T, int>   ? SlotType::integer
                                      : std::is_same_v<T, float> ? SlotType::real
                                      : std::is_same_v<T, Lock>  ? SlotType::lock
                                      : std::is_same_v<T, Vec3>  ? SlotType::point
                                                                 : SlotType::actor;

/// Names a value on every blackboard of one `Schema`.
template <SlotValue T>
struct Slot {
  std::uint32_t index = 0;
};

/// Slots are stored as words that sort as their values do, so that one unsigned comparison tests a
/// slot of any type.
using Word = std::uint32_t;

namespace detail {

inline constexpr Word top_bit = 0x8000'0000U;

template <SlotValue T>
auto to_words(T value) {
  if constexpr (std::is_same_v<T, float>) {
    const auto bits = std::bit_cast<Word>(value + 0.0F);  // Makes -0 into 0.
    return std::array{(bits & top_bit) != 0 ? ~bits : bits | top_bit};
  } else if constexpr (std::is_same_v<T, int>) {
    return std::array{static_cast<Word>(value) ^ top_bit};
  } else if constexpr (sizeof(T) == 1) {
    return std::array{static_cast<Word>(value)};
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return std::array{to_words(value.x)[0], to_words(value.y)[0], to_words(value.z)[0]};
  } else {
    return std::bit_cast<std::array<Word, 2>>(value);
  }
}

template <SlotValue T>
T from_words(const Word* words) {
  if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<float>((*words & top_bit) != 0 ? *words ^ top_bit : ~*words);
  } else if constexpr (std::is_same_v<T, int>) {
    return static_cast<int>(*words ^ top_bit);
  } else if constexpr (sizeof(T) == 1) {
    return static_cast<T>(*words != 0);
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return {from_words<float>(words), from_words<float>(words + 1), from_words<float>(words + 2)};
  } else {
    return std::bit_cast<T>(std::array{words[0], words[1]});
  }
}

}  // namespace detail

/// The names, types and starting values of the slots and locks that a kind of actor has.
class Schema {
 public:
  struct Entry {
    std::string name;
    SlotType type;
    std::uint32_t index;
    std::uint32_t words;
  };

  /// A name that is added twice is reported when a tree or machine is made with this schema.
  template <SlotValue T>
  Slot<T> add(std::string_view name, T initial = {}) {
    const auto index = static_cast<std::uint32_t>(initial_.size());
    const auto words = detail::to_words(initial);
    entries_.push_back({std::string(name), slot_type<T>, index, std::uint32_t{words.size()}});
    initial_.insert(initial_.end(), words.begin(), words.end());
    return {index};
  }

  const Entry* entry(std::string_view name) const {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [name](const Entry& each) { return each.name == name; });
    return found == entries_.end() ? nullptr : &*found;
  }

  /// The slot of that name, if it has that type.
  template <SlotValue T>
  std::optional<Slot<T>> find(std::string_view name) const {
    const Entry* found = entry(name);
    if (found == nullptr || found->type != slot_type<T>) {
      return std::nullopt;
    }
    return Slot<T>{found->index};
  }

  std::span<const Entry> entries() const { return entries_; }
  std::span<const Word> initial() const { return initial_; }

 private:
  std::vector<Entry> entries_;
  std::vector<Word> initial_;
};

/// One actor's values for the slots and locks of a schema.
class Blackboard {
 public:
  explicit Blackboard(const Schema& schema,
                      std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : words_(schema.initial().begin(), schema.initial().end(), memory) {}

  /// `slot` must come from this blackboard's schema.
  template <SlotValue T>
  T get(Slot<T> slot) const {
    return detail::from_words<T>(&words_[slot.index]);
  }

  template <SlotValue T>
  void set(Slot<T> slot, std::type_identity_t<T> value) {
    const auto words = detail::to_words(value);
    std::copy(words.begin(), words.end(), &words_[slot.index]);
  }

  /// Moves from the schema it has to another. Slots of the same name and type keep their values.
  void migrate(const Schema& from, const Schema& to) {
    Blackboard fresh(to, words_.get_allocator().resource());
    for (const Schema::Entry& entry : to.entries()) {
      if (const Schema::Entry* old = from.entry(entry.name);
          old != nullptr && old->type == entry.type) {
        std::copy_n(&words_[old->index], entry.words, &fresh.words_[entry.index]);
      }
    }
    words_ = std::move(fresh.words_);
  }

  std::span<Word> words() { return words_; }
  std::span<const Word> words() const { return words_; }

  static void state(auto& self, auto& archive) { archive(self.words_); }

 private:
  std::pmr::vector<Word> words_;
};

}  // namespace hackles
