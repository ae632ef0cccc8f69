#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/blackboard/blackboard.hpp>
#include <hackles/director/habit.hpp>

namespace hackles {

/// Checked habits, with their rewards tied to the slots of a schema. Immutable, so it can be
/// shared.
class HabitBook {
 public:
  static constexpr std::size_t most_habits = 256;

  /// Where a habit's reward goes.
  struct Binding {
    Slot<Lock> lock{};
    Slot<float> number{};
    float start = 0.0F;  ///< The number's value before any reward.
  };

  /// Keeps no reference to `schema`. Refuses a reward that names none of its slots.
  HACKLES_COLD static Result<HabitBook> create(std::vector<Habit> habits, const Schema& schema,
                                               const HabitTuning& tuning = {}) {
    if (const Status valid = check_fields(tuning); !valid) {
      return valid.error().in("habit tuning");
    }
    if (habits.size() > most_habits) {
      return fail("there are ", habits.size(), " habits; the limit is ", most_habits);
    }
    HabitBook book;
    book.tuning_ = tuning;
    book.bindings_.reserve(habits.size());
    for (const Habit& habit : habits) {
      const bool is_first = &*std::ranges::find(habits, habit.name, &Habit::name) == &habit;
      const Result<Binding> binding =
          is_first ? bind(habit, schema) : fail("an earlier habit has this name");
      if (!binding) {
        const Error error = binding.error().in(concat("habit ", in_quotes(habit.name)));
        return habit.origin.empty() ? error : error.in(habit.origin);
      }
      book.bindings_.push_back(*binding);
    }
    book.habits_ = std::move(habits);
    return book;
  }

  std::span<const Habit> habits() const { return habits_; }
  const Binding& binding(std::size_t habit) const { return bindings_[habit]; }
  const HabitTuning& tuning() const { return tuning_; }

  /// Refuses a deed that is neither a stock one nor counted by a habit, which must be a slip.
  Status check_deed(std::string_view deed) const {
    if (std::ranges::contains(stock_deeds, deed) ||
        (!deed.empty() && std::ranges::contains(habits_, deed, &Habit::deed))) {
      return {};
    }
    std::vector<std::string_view> known(stock_deeds.begin(), stock_deeds.end());
    for (const Habit& habit : habits_) {
      if (!habit.deed.empty() && !std::ranges::contains(known, habit.deed)) {
        known.emplace_back(habit.deed);
      }
    }
    return fail("unknown deed ", in_quotes(deed), suggest(deed, known));
  }

 private:
  HabitBook() = default;

  HACKLES_COLD static Result<Binding> bind(const Habit& habit, const Schema& schema) {
    for (const Status& valid : {check_fields(habit), habit.check()}) {
      if (!valid) {
        return valid.error();
      }
    }
    if (habit.earns_shares()) {
      return Binding{};
    }
    const bool is_lock = !habit.reward.opens.empty();
    const std::string& name = is_lock ? habit.reward.opens : habit.reward.raises;
    const SlotType type = is_lock ? SlotType::lock : SlotType::real;
    const Schema::Entry* entry = schema.entry(name);
    if (entry == nullptr) {
      std::vector<std::string_view> known;
      for (const Schema::Entry& each : schema.entries()) {
        if (each.type == type) {
          known.emplace_back(each.name);
        }
      }
      return fail("unknown ", is_lock ? "lock " : "number ", in_quotes(name), suggest(name, known));
    }
    if (entry->type != type) {
      return fail(in_quotes(name), " is ", name_of(entry->type), ", not ", name_of(type));
    }
    if (is_lock) {
      return Binding{.lock = {entry->index}};
    }
    const Slot<float> slot{entry->index};
    return Binding{.number = slot, .start = Blackboard(schema).get(slot)};
  }

  std::vector<Habit> habits_;
  std::vector<Binding> bindings_;
  HabitTuning tuning_{};
};

}  // namespace hackles
