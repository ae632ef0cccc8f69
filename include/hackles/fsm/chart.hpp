#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hackles/blackboard/behaviour.hpp>
#include <hackles/blackboard/vocabulary.hpp>
#include <hackles/fsm/state.hpp>

/// A compiled machine. State 0 is the machine itself.
///
/// Note 0's `value` is the innermost active state, or 0 before the start. Note `depth` belongs to
/// the active state at that depth: its `time` is when it was entered, and its `value` an
/// `Activity`. Note 1's `count` is one more than the last transition taken, or 0.
namespace hackles::fsm::detail {

using Index = std::uint32_t;
inline constexpr Index nothing = ~Index{0};

enum Activity : std::uint8_t { not_begun, under_way, succeeded, failed };

/// A runnable and its notes, or else an assignment.
template <class Context>
struct Call {
  Vocabulary<Context>::Shared runnable{};
  Index note = 0;
  Assignment assignment{};
};

struct Choice {
  Index state = nothing;
  float weight = 1.0F;
};

template <class Context>
struct Transition {
  Index owner = 0;
  std::vector<Choice> choices{};
  std::vector<Condition<Context>> conditions{};  ///< Its lock and event among them.
  Index event = nothing;                         ///< The event's word.
  std::optional<Seconds> after{};
  std::optional<Ending> ended{};
  double chance = 1.0;
  Index chance_slot = nothing;
  Index latch = nothing;  ///< The note whose `value` says that this opportunity has had its roll.
  Index lock = nothing;
  int priority = 0;
  std::string text{};
  std::string title{};  ///< Where it leads.
  std::vector<std::string> condition_texts{};
  std::string after_text{};  ///< Empty unless it asks for that, as are the next two.
  std::string ended_text{};
  std::string chance_text{};
};

/// A transition as seen from one innermost state, with one of its conditions to test inline.
struct Way {
  WordRange range{};
  Index transition = 0;
  Index shortcut = nothing;  ///< If `range` is all that it asks and nothing runs: the next state.
  Index pins = 0;            ///< If it leads to an active state: that state's depth.
};

template <class Context>
struct ChartState {
  std::string name{};
  std::vector<Index> path{};  ///< From the machine down to itself.
  std::vector<Index> children{};
  std::vector<Index> transitions{};
  std::vector<Call<Context>> enter{};
  std::vector<Call<Context>> exit{};
  Call<Context> action{};
  std::optional<Ending> final{};
  std::string text{};
  std::string doing{};  ///< The name of its action.

  Index depth() const { return static_cast<Index>(path.size() - 1); }
};

/// What a tick needs to know of an innermost state, kept small.
struct Leaf {
  Index first_way = 0;
  Index end_way = 0;
  bool acts = false;  ///< It is final or state 0, or it or a state around it has an action.
};

template <class Context>
struct Chart {
  explicit Chart(const Schema& schema) : layout(schema) {}

  std::vector<Leaf> leaves;  ///< One for each state.
  std::vector<Way> ways;
  std::vector<ChartState<Context>> states;
  std::vector<Transition<Context>> transitions;
  Behaviour<Context>::Layout layout;
};

/// Whether the transition asks for no ending, or has got the one that it asks for.
template <class Context>
bool has_ended_for(const Transition<Context>& transition, const Chart<Context>& chart,
                   std::span<const Note> notes) {
  if (!transition.ended) {
    return true;
  }
  const Index depth = chart.states[transition.owner].depth();
  const ChartState<Context>& active = chart.states[notes[0].value];
  std::optional<Ending> ending = active.depth() == depth + 1 ? active.final : std::nullopt;
  if (!ending && notes[depth].value >= succeeded) {
    ending = notes[depth].value == succeeded ? Ending::success : Ending::failure;
  }
  return ending && (transition.ended == Ending::either || transition.ended == ending);
}

}  // namespace hackles::fsm::detail
