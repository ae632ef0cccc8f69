#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hackles/core/archive.hpp>
#include <hackles/core/cursor.hpp>

namespace hackles {

/// A branch behind a closed lock is skipped as if it were absent.
enum class Lock : std::uint8_t { closed, open };
constexpr std::array<std::string_view, 2> names(Lock /*tag*/) { return {"closed", "open"}; }

/// An event. Once raised, it holds for the whole of the next tick, and no longer.
enum class Signal : std::uint8_t { quiet, raised };

enum class SlotType : std::uint8_t { flag, integer, real, lock, event, point, actor };
constexpr std::array<std::string_view, 7> names(SlotType /*tag*/) {
  return {"a flag", "an integer", "a number", "a lock", "an event", "a point", "an actor"};
}

namespace detail {

template <class T, class... Types>
constexpr std::size_t position_among() {
  constexpr std::array matches{std::is_same_v<T, Types>...};
  return static_cast<std::size_t>(std::ranges::find(matches, true) - matches.begin());
}

}  // namespace detail

template <class T>
inline constexpr auto slot_type = static_cast<SlotType>(
    detail::position_among<T, bool, int, float, Lock, Signal, Vec3, ActorId>());

template <class T>
concept SlotValue = (number(slot_type<T>) < names(SlotType{}).size());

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

/// An event's word has one bit for "raised", which the start of a tick moves to "holds".
inline constexpr Word event_raised = 1;
inline constexpr Word event_holds = 2;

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
void store(Word* to, T value) {
  auto words = to_words(value);
  if constexpr (std::is_same_v<T, Signal>) {
    words[0] |= *to & event_holds;
  }
  std::ranges::copy(words, to);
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
    std::string help;
  };

  /// A name that is added twice is reported when a tree or machine is made with this schema.
  template <SlotValue T>
  Slot<T> add(std::string_view name, T initial = {}, std::string_view help = {}) {
    const auto index = static_cast<std::uint32_t>(initial_.size());
    const auto words = detail::to_words(initial);
    by_name_.emplace(name, entries_.size());
    entries_.push_back(
        {std::string(name), slot_type<T>, index, std::uint32_t{words.size()}, std::string(help)});
    initial_.insert(initial_.end(), words.begin(), words.end());
    return {index};
  }

  const Entry* entry(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : &entries_[found->second];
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
  std::map<std::string, std::size_t, std::less<>> by_name_;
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
    detail::store(&words_[slot.index], value);
  }

  void raise(Slot<Signal> event) { set(event, Signal::raised); }

  /// Writes each slot under its name, for `load`.
  void save(const Schema& schema, Writer& writer) const {
    writer(static_cast<std::uint32_t>(schema.entries().size()));
    for (const Schema::Entry& entry : schema.entries()) {
      const auto first = words_.begin() + entry.index;
      writer(entry.name, entry.type, std::vector<Word>(first, first + entry.words));
    }
  }

  /// Takes the saved values of those slots that `schema` has with the same name and type.
  void load(const Schema& schema, Reader& reader) {
    std::uint32_t count = 0;
    reader(count);
    for (std::uint32_t i = 0; i < count && reader.ok(); ++i) {
      std::string name;
      SlotType type{};
      std::vector<Word> saved;
      reader(name, type, saved);
      const Schema::Entry* entry = schema.entry(name);
      if (reader.ok() && entry != nullptr && entry->type == type && entry->words == saved.size()) {
        std::ranges::copy(saved, &words_[entry->index]);
      }
    }
  }

  std::span<Word> words() { return words_; }
  std::span<const Word> words() const { return words_; }

  static void state(auto& self, auto& archive) { archive(self.words_); }

 private:
  std::pmr::vector<Word> words_;
};

}  // namespace hackles
