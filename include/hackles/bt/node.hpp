#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/blackboard/condition.hpp>

namespace hackles::bt {

/// A node is an object with one of these keys.
enum class Kind : std::uint8_t {
  sequence,
  selector,
  random,
  parallel,
  invert,
  succeed,
  fail,
  repeat,
  retry,
  timeout,
  cooldown,
  chance,
  wait,
  set,
  condition,
  action,
  subtree,
};
constexpr std::array<std::string_view, 17> names(Kind /*tag*/) {
  return {"sequence", "selector", "random", "parallel", "invert",   "succeed",
          "fail",     "repeat",   "retry",  "timeout",  "cooldown", "chance",
          "wait",     "set",      "if",     "do",       "subtree"};
}

/// When a parallel node ends.
enum class Until : std::uint8_t {
  all,  ///< When one child fails, or all have succeeded.
  any,  ///< When one child ends, with that child's outcome.
};
constexpr std::array<std::string_view, 2> names(Until /*tag*/) { return {"all", "any"}; }

/// The members that any node may have besides its kind.
struct NodeLabels {
  std::string name{};
  std::string state{};
  std::string lock{};
  float weight = 1.0F;

  static void fields(auto& self, auto& field) {
    field(self.name, {"name", "What a printed tree calls the node."});
    field(self.state, {"state", "What the actor is said to be doing while the node runs."});
    field(self.lock, {"lock", "While this lock is closed, the node counts as absent."});
    field(self.weight, {"weight", "Its odds among the children of a random node.", "", 0, 1e6});
  }
};

/// What a kind of node holds.
struct Grammar {
  enum class Holds : std::uint8_t { children, child, number, name, condition };

  Holds holds{};
  std::string_view extra{};  ///< The one further key that it may have.
  Field field{};             ///< Its help, and the range of its number.
};

constexpr Grammar grammar_of(Kind kind) {
  using enum Grammar::Holds;
  constexpr std::array<Grammar, names(Kind{}).size()> table{{
      {children, "memory", {"", "Runs its children in order until one fails."}},
      {children, "memory", {"", "Tries its children in order until one succeeds."}},
      {children, "", {"", "Tries its children in a random order, by weight, until one succeeds."}},
      {children, "until", {"", "Runs its children side by side."}},
      {child, "", {"", "Swaps its child's success and failure."}},
      {child, "", {"", "Succeeds however its child ends."}},
      {child, "", {"", "Fails however its child ends."}},
      {number,
       "child",
       {"", "Runs its child until it has succeeded this often; 0 is for ever.", "", 0, 1e9}},
      {number,
       "child",
       {"", "Tries its child until it has failed this often; 0 is for ever.", "", 0, 1e9}},
      {number, "child", {"", "Halts its child, and fails, after this long.", "s", 0, 1e9}},
      {number,
       "child",
       {"", "Fails for this long after its child last acted or succeeded.", "s", 0, 1e9}},
      {number, "child", {"", "Runs its child with this chance, once per opportunity.", "", 0, 1}},
      {number,
       "up_to",
       {"", "Runs for this long, or for a random time up to `up_to`.", "s", 0, 1e9}},
      {name, "to", {"", "Sets this slot or lock, and succeeds."}},
      {condition, "with", {"", "Succeeds if a flag, a test or a comparison holds."}},
      {name, "with", {"", "Runs this action, tree or machine."}},
      {name, "with", {"", "Stands for this subtree, with each \"$parameter\" in it replaced."}},
  }};
  return table[hackles::number(kind)];
}

/// Builds in C++ the same definition that JSON would give.
class Node {
 public:
  Node(Kind kind, Value content) { value_.set(name_of(kind), std::move(content)); }

  /// Makes a sequence or selector go on from its running child, and not check the earlier ones.
  Node with_memory() && { return std::move(*this).with("memory", true); }
  Node named(std::string_view name) && { return std::move(*this).with("name", name); }
  Node in_state(std::string_view state) && { return std::move(*this).with("state", state); }
  Node behind(std::string_view lock) && { return std::move(*this).with("lock", lock); }
  Node weighing(double weight) && { return std::move(*this).with("weight", weight); }

  /// Sets any member that the JSON form has.
  Node with(std::string_view key, const auto& member) && {
    value_.set(key, to_value(member));
    return std::move(*this);
  }

  const Value& value() const { return value_; }

 private:
  Value value_;
};

inline Node composite(Kind kind, const std::vector<Node>& children) {
  Value list{.kind = ValueKind::array};
  for (const Node& child : children) {
    list.items.push_back(child.value());
  }
  return {kind, std::move(list)};
}

inline Node decorator(Kind kind, double amount, const Node& child) {
  return Node(kind, to_value(amount)).with("child", child.value());
}

inline Node sequence(const std::vector<Node>& children) {
  return composite(Kind::sequence, children);
}
inline Node selector(const std::vector<Node>& children) {
  return composite(Kind::selector, children);
}
inline Node random(const std::vector<Node>& children) { return composite(Kind::random, children); }
inline Node parallel(const std::vector<Node>& children, Until until = Until::all) {
  return composite(Kind::parallel, children).with("until", until);
}

inline Node invert(const Node& child) { return {Kind::invert, child.value()}; }
inline Node succeed(const Node& child) { return {Kind::succeed, child.value()}; }
inline Node fail(const Node& child) { return {Kind::fail, child.value()}; }
inline Node repeat(int times, const Node& child) { return decorator(Kind::repeat, times, child); }
inline Node retry(int times, const Node& child) { return decorator(Kind::retry, times, child); }
inline Node timeout(Seconds time, const Node& child) {
  return decorator(Kind::timeout, time, child);
}
inline Node cooldown(Seconds time, const Node& child) {
  return decorator(Kind::cooldown, time, child);
}
inline Node chance(double odds, const Node& child) { return decorator(Kind::chance, odds, child); }

inline Node wait(Seconds time) { return {Kind::wait, to_value(time)}; }
inline Node wait(Seconds least, Seconds most) { return wait(least).with("up_to", most); }
Node set(std::string_view slot, const auto& value) {
  return Node(Kind::set, to_value(slot)).with("to", value);
}
inline Node when(const When& condition) { return {Kind::condition, condition.value()}; }
Node when(const When& test, const Described auto& parameters) {
  return when(test).with("with", parameters);
}
inline Node action(std::string_view name) { return {Kind::action, to_value(name)}; }
Node action(std::string_view name, const Described auto& parameters) {
  return action(name).with("with", parameters);
}

}  // namespace hackles::bt
