#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/blackboard/condition.hpp>
#include <hackles/core/schema.hpp>

namespace hackles::fsm {

enum class Ending : std::uint8_t { success, failure, either };
constexpr std::array<std::string_view, 3> names(Ending /*tag*/) {
  return {"success", "failure", "either"};
}

/// The members of a transition in a file. It is taken when all that it asks for holds.
struct TransitionFields {
  Value to{};
  Value when{};
  std::string on{};
  std::optional<Seconds> after{};
  std::optional<Ending> ended{};
  Value chance{};
  std::string lock{};
  int priority = 0;

  static void fields(auto& self, auto& field) {
    field(self.to, required({"to", "The next state, or an object from states to their weights."}));
    field(self.when, {"if", "A condition, or an array of them that must all hold."});
    field(self.on, {"on", "An event that must have been raised."});
    field(self.after, {"after", "The least time in the state.", "s", 0, 1e9});
    field(self.ended,
          {"ended", "How the state's action, or the states inside it, must have ended."});
    field(self.chance,
          {"chance", "From 0 to 1, or a slot that holds that; rolled once per opportunity."});
    field(self.lock, {"lock", "While this lock is closed, the transition counts as absent."});
    field(self.priority,
          {"priority", "Higher goes first; then outer states; then the order written."});
  }
};

/// The members of a state in a file. A machine is a state too; its transitions lead from any state.
struct StateFields {
  Value enter{};
  Value action{};
  Value with{};
  Value exit{};
  Value transitions{};
  Value states{};
  std::optional<Ending> final{};

  static void fields(auto& self, auto& field) {
    field(self.enter,
          {"enter", R"(Run on entry: an action's name, {"do"}, {"set"}, or an array of them.)"});
    field(self.action, {"do", "The action, tree or machine that runs on every tick."});
    field(self.with, {"with", "That action's parameters."});
    field(self.exit, {"exit", R"(Run on leaving, like "enter".)"});
    field(self.transitions,
          {"transitions", "The ways out, which hold for the states inside it too."});
    field(self.states, {"states", "The states inside it, by name. The first is entered with it."});
    field(self.final, {"final", "Entering it ends the state around it, or the machine, this way."});
  }
};

namespace detail {

/// Adds to the array that is the member `key`.
inline void append(Value& to, std::string_view key, Value item) {
  Value list = to.find(key) != nullptr ? *to.find(key) : Value{.kind = ValueKind::array};
  list.items.push_back(std::move(item));
  to.set(key, std::move(list));
}

}  // namespace detail

/// Builds in C++ the same transition that JSON would give.
class To {
 public:
  explicit To(std::string_view state) : value_(object({{"to", state}})) {}

  /// To one of several states, by weight: `To::one_of({{"left", 1}, {"right", 3}})`.
  static To one_of(std::initializer_list<Member> weights) {
    return To("").with("to", object(weights));
  }

  To when(const When& condition) && {
    detail::append(value_, "if", condition.value());
    return std::move(*this);
  }
  To on(std::string_view event) && { return std::move(*this).with("on", event); }
  To after(Seconds time) && { return std::move(*this).with("after", time); }
  To ended(Ending ending = Ending::either) && { return std::move(*this).with("ended", ending); }
  To chance(const auto& odds_or_slot) && { return std::move(*this).with("chance", odds_or_slot); }
  To behind(std::string_view lock) && { return std::move(*this).with("lock", lock); }
  To priority(int priority) && { return std::move(*this).with("priority", priority); }

  const Value& value() const { return value_; }

 private:
  To with(std::string_view key, const auto& member) && {
    value_.set(key, to_value(member));
    return std::move(*this);
  }

  Value value_;
};

/// Builds in C++ the same state, or machine, that JSON would give.
class State {
 public:
  explicit State(std::string_view name = {})
      : value_{.kind = ValueKind::object, .key = std::string(name)} {}

  State enter(std::string_view action) && {
    return std::move(*this).add("enter", to_value(action));
  }
  State exit(std::string_view action) && { return std::move(*this).add("exit", to_value(action)); }
  State run(std::string_view action) && { return std::move(*this).with("do", action); }
  State run(std::string_view action, const Described auto& parameters) && {
    return std::move(*this).run(action).with("with", parameters);
  }
  State go(const To& transition) && {
    return std::move(*this).add("transitions", transition.value());
  }
  State final(Ending ending = Ending::success) && { return std::move(*this).with("final", ending); }

  State holding(const std::vector<State>& states) && {
    Value inner{.kind = ValueKind::object};
    for (const State& state : states) {
      inner.items.push_back(state.value());
    }
    return std::move(*this).with("states", inner);
  }

  /// Sets any member that the JSON form has.
  State with(std::string_view key, const auto& member) && {
    value_.set(key, to_value(member));
    return std::move(*this);
  }

  const Value& value() const { return value_; }

 private:
  State add(std::string_view key, Value item) && {
    detail::append(value_, key, std::move(item));
    return std::move(*this);
  }

  Value value_;
};

}  // namespace hackles::fsm
