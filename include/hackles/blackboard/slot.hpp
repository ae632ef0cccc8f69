#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <hackles/core/id.hpp>
#include <hackles/core/vec.hpp>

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

}  // namespace hackles
