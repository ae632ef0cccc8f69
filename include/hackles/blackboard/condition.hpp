#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/blackboard/runnable.hpp>

namespace hackles {

enum class Comparison : std::uint8_t { less, at_most, equal, unequal, at_least, greater };
constexpr std::array<std::string_view, 6> names(Comparison /*tag*/) {
  return {"<", "<=", "==", "!=", ">=", ">"};
}

/// Holds if a slot's word lies from `low` to `low + span`, which may wrap round.
struct WordRange {
  std::uint32_t index = 0;
  Word low = 0;
  Word span = 0;

  bool holds(const Word* words) const { return words[index] - low <= span; }
  WordRange opposite() const { return {index, low + span + 1, ~span - 1}; }

  /// The words that compare so with `word`, among those from `least` to `most`. There must be room
  /// on both sides of `word`.
  static WordRange of(std::uint32_t index, Comparison comparison, Word word, Word least,
                      Word most) {
    switch (comparison) {
      case Comparison::less:
        return {index, least, word - 1 - least};
      case Comparison::at_most:
        return {index, least, word - least};
      case Comparison::equal:
        return {index, word, 0};
      case Comparison::unequal:
        return WordRange{index, word, 0}.opposite();
      case Comparison::at_least:
        return {index, word, most - word};
      default:
        return {index, word + 1, most - word - 1};
    }
  }
};

namespace detail {

inline Consideration consider(const WordRange& range, std::string_view text,
                              const Blackboard& board) {
  return {
      range.holds(board.words().data()) ? Verdict::holds : Verdict::fails, {}, text, range.index};
}

}  // namespace detail

/// A compiled condition: a range of one slot, which is tested inline, or else a call.
template <class Context>
struct Condition {
  WordRange range{};
  std::function<bool(const Tick<Context>&)> call{};
  /// For a call that only compares the slot `range.index` with another: the same, without a tick.
  std::function<bool(const Blackboard&)> compare{};

  bool holds(const Tick<Context>& tick) const {
    return call ? call(tick) : range.holds(tick.board.words().data());
  }

  Consideration consider(std::string_view text, const Blackboard& board) const {
    if (compare) {
      return {compare(board) ? Verdict::holds : Verdict::fails, {}, text, range.index};
    }
    return call ? Consideration{Verdict::tested, {}, text} : detail::consider(range, text, board);
  }
};

/// A compiled `{"set": slot, "to": literal}`.
struct Assignment {
  std::uint32_t index = 0;
  Word word = 0;
  Word keep = 0;  ///< The bits of the old word that stay.

  void apply(Blackboard& board) const {
    board.words()[index] = (board.words()[index] & keep) | word;
  }
};

/// How C++ writes a condition: `"hungry"`, `"!hungry"`, or `{"health", Comparison::less, 10}`.
/// The last part may also name another slot.
class When {
 public:
  When(const char* name) : value_(to_value(name)) {}
  When(const std::string& name) : value_(to_value(name)) {}
  When(std::string_view slot, Comparison comparison, const auto& operand)
      : value_(to_value(std::vector{to_value(slot), to_value(comparison), to_value(operand)})) {}

  const Value& value() const { return value_; }

 private:
  Value value_;
};

namespace detail {

template <SlotValue T>
Result<Word> read_word_as(const Cursor& at, const Field& field = {}) {
  T value{};
  if (const Status status = at.read(value, field); !status) {
    return status.error();
  }
  return to_words(value)[0];
}

/// A literal for a slot of that type.
inline Result<Word> read_word(const Cursor& at, SlotType type) {
  switch (type) {
    case SlotType::flag:
      return read_word_as<bool>(at);
    case SlotType::integer:
      return read_word_as<int>(at, {.low = -2e9, .high = 2e9});
    case SlotType::real:
      return read_word_as<float>(at);
    case SlotType::lock:
      return read_word_as<Lock>(at);
    default:
      return at.fault("the slot holds ", name_of(type), ", which has no written form");
  }
}

/// The slot that the string at `at` names. `type`, if given, is the only one allowed.
inline Result<Schema::Entry> read_slot(const Cursor& at, const Schema& schema,
                                       std::optional<SlotType> type = {}) {
  if (const Status status = at.expect(ValueKind::string); !status) {
    return status.error();
  }
  const Schema::Entry* slot = schema.entry(at->text);
  if (slot == nullptr) {
    std::vector<std::string_view> known;
    for (const Schema::Entry& entry : schema.entries()) {
      if (entry.type == type.value_or(entry.type)) {
        known.emplace_back(entry.name);
      }
    }
    const std::string_view sort = type == SlotType::event ? "event" : "slot";
    return at.unknown(type == SlotType::lock ? "lock" : sort, at->text, known);
  }
  if (type && slot->type != *type) {
    return at.fault(in_quotes(slot->name), " is ", name_of(slot->type), ", not ", name_of(*type));
  }
  return *slot;
}

/// Setting an event to true raises it.
inline Result<Assignment> read_assignment(const Cursor& at, const Schema& schema) {
  const Result<Schema::Entry> slot = read_slot(*at.member("set"), schema);
  const std::optional<Cursor> to = at.member("to");
  if (!slot || !to) {
    return slot ? at.fault(R"("to" is missing)") : slot.error();
  }
  const bool is_event = slot->type == SlotType::event;
  const Result<Word> word = read_word(*to, is_event ? SlotType::flag : slot->type);
  if (!word) {
    return word.error();
  }
  return Assignment{slot->index, *word, is_event ? event_holds : 0};
}

/// Holds if the flag is set, the lock is open, or the event was raised before this tick.
inline WordRange truth_of(const Schema::Entry& slot) {
  return slot.type == SlotType::event ? WordRange{slot.index, event_holds, event_raised}
                                      : WordRange{slot.index, 1, 0};
}

/// Compiles `[slot, comparison, literal or slot]`.
template <class Context>
Result<Condition<Context>> read_comparison(const Cursor& at, const Schema& schema) {
  if (at->kind != ValueKind::array || at->items.size() != 3) {
    return at.fault(R"(expected a name, or a comparison such as ["health", "<", 10])");
  }
  const Result<Schema::Entry> slot = read_slot(at.into(at->items[0]), schema);
  Comparison comparison{};
  if (const Status status = slot ? at.into(at->items[1]).read(comparison) : slot.error(); !status) {
    return status.error();
  }
  const bool ordered = slot->type == SlotType::integer || slot->type == SlotType::real;
  if (!ordered && comparison != Comparison::equal && comparison != Comparison::unequal) {
    return at.fault(in_quotes(slot->name), " is ", name_of(slot->type), ", which has no order");
  }
  // A NaN lies outside the infinities, so it is unequal to everything and nothing else.
  const Word least = slot->type == SlotType::real ? to_words(-infinity)[0] : 0U;
  const Word most = slot->type == SlotType::real ? to_words(infinity)[0] : ~0U;
  const Cursor operand = at.into(at->items[2]);
  if (ordered && operand->kind == ValueKind::string) {
    const Result<Schema::Entry> other = read_slot(operand, schema, slot->type);
    if (!other) {
      return other.error();
    }
    const auto compare = [=, a = slot->index, b = other->index](const Blackboard& board) {
      const Word x = board.words()[a];
      const Word y = board.words()[b];
      const std::array answers{x<y, x <= y, x == y, x != y, x >= y, x> y};
      const bool numbers = x - least <= most - least && y - least <= most - least;
      return numbers ? answers[number(comparison)] : comparison == Comparison::unequal;
    };
    return Condition<Context>{
        {slot->index}, [compare](const auto& tick) { return compare(tick.board); }, compare};
  }
  const Result<Word> word = read_word(operand, slot->type);
  if (!word) {
    return word.error();
  }
  return Condition<Context>{WordRange::of(slot->index, comparison, *word, least, most)};
}

/// A short form of a condition or of a leaf's parameters, for listings.
inline std::string brief(const Value& value) {
  switch (value.kind) {
    case ValueKind::string:
      return printable(value.text);
    case ValueKind::number:
      return concat(value.number);
    case ValueKind::boolean:
      return value.number != 0.0 ? "true" : "false";
    default:
      std::string text;
      for (const Value& item : value.items) {
        text += concat(text.empty() ? "" : " ", printable(item.key), item.key.empty() ? "" : "=",
                       brief(item));
      }
      return text;
  }
}

}  // namespace detail
}  // namespace hackles
