#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/blackboard/behaviour.hpp>
#include <hackles/blackboard/vocabulary.hpp>
#include <hackles/bt/node.hpp>

/// A compiled tree. Sequences, selectors and most decorators leave no trace at run time: they
/// become the two jumps of each instruction.
namespace hackles::bt::detail {

using Index = std::uint32_t;
inline constexpr Index nothing = ~Index{0};

/// A tick jumps to one of the first three instructions to end.
enum End : std::uint8_t { end_in_success, end_in_failure, end_as_absent, still_running };
inline constexpr Index end_count = still_running;

enum class Code : std::uint8_t {
  compare,  ///< Tests `range`.
  test,     ///< Calls the condition `range.index`.
  not_in,   ///< Fails if the running instruction lies in `range`.
  end,
  pass,
  set,  ///< Applies the `Assignment` whose three numbers are in `range`.
  chance,
  timeout,
  cooled,
  cool,
  first_round,
  next_round,
  first_pick,
  pick,
  // The rest halt whatever else runs in their lane.
  wait,
  action,  ///< Runs the runnable `range.index`, which has `range.span` notes.
  parallel,
};

struct Instruction {
  Code code = Code::pass;
  WordRange range{};
  Index on_success = nothing;
  Index on_failure = nothing;
  Index note = 0;  ///< Where its notes start; for `compare`, its guard.
  Index node = nothing;
};

/// Up to two comparisons that must both hold. Guards lie in the order in which failing leads from
/// one to the next, and each such row ends in one that always holds, so a tick scans them without
/// jumps.
struct Guard {
  static constexpr WordRange always{0, 0, ~Word{0}};

  WordRange first = always;
  WordRange second = always;
  Index on_success = nothing;

  bool holds(const Word* words) const {
    return (int{first.holds(words)} & int{second.holds(words)}) != 0;
  }
};

/// A jump's target while compiling: an instruction, or the end of a node and then another label.
/// Only a traced tick follows the chain.
struct Label {
  Index instruction = nothing;
  Index then = nothing;
  Index node = nothing;
  Outcome outcome = Outcome::success;
};

struct CompiledNode {
  Kind kind{};
  NodeLabels labels{};
  std::string text{};
  std::string title{};  ///< What its branch is called.
  Index parent = nothing;
  std::vector<Index> children{};
  Index first = 0;  ///< Its instructions are those from `first` up to `end`.
  Index end = 0;
  Index lane = 0;  ///< The note that says which instruction runs, of those beside it.
  Index note = 0;
  Index lock = nothing;      ///< The lock's word.
  Index cooldown = nothing;  ///< The nearest cooldown above it.
  Index state = nothing;     ///< The nearest node, from itself up, that names a state.
  double amount = 0.0;
  double up_to = 0.0;
  Until until = Until::all;
  bool checks = false;     ///< Something in it can change its mind without an action ending.
  bool acts = false;       ///< It is an action or a wait of some length, or holds one.
  bool is_titled = false;  ///< Its title is its own, and not made from what it does.

  /// Its text without the word "do" or "if".
  std::string_view subject() const {
    return std::string_view(text).substr(kind == Kind::action || kind == Kind::condition ? 3 : 0);
  }

  bool holds(Index instruction) const { return instruction - first < end - first; }
};

/// Gives each comparison of a finished program its guard.
inline std::vector<Guard> line_up_guards(std::vector<Instruction>& instructions) {
  std::vector<Guard> guards;
  std::vector<bool> placed(instructions.size());
  for (Index head = 0; head < instructions.size(); ++head) {
    Index at = head;
    for (; instructions[at].code == Code::compare && !placed[at];
         at = instructions[at].on_failure) {
      Instruction& first = instructions[at];
      const Instruction& second = instructions[first.on_success];
      const bool is_pair = second.code == Code::compare && second.on_failure == first.on_failure;
      placed[at] = true;
      first.note = static_cast<Index>(guards.size());
      guards.push_back(is_pair ? Guard{first.range, second.range, second.on_success}
                               : Guard{first.range, Guard::always, first.on_success});
    }
    if (at != head) {
      guards.push_back({.on_success = at});
    }
  }
  return guards;
}

template <class Context>
struct Program {
  explicit Program(const Schema& schema) : layout(schema) {}

  std::vector<Instruction> instructions;
  Index entry = 0;
  std::vector<Guard> guards;
  std::vector<CompiledNode> nodes;
  std::vector<Label> labels;
  std::vector<std::array<Index, 2>> exits;  ///< Each instruction's two labels.
  std::vector<Condition<Context>> conditions;
  std::vector<typename Vocabulary<Context>::Shared> runnables;
  Behaviour<Context>::Layout layout;
};

}  // namespace hackles::bt::detail
