#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <hackles/fsm/chart.hpp>

namespace hackles::fsm::detail {

/// Runs one actor through a chart for one tick.
template <class Context>
class Interpreter {
 public:
  Interpreter(const Chart<Context>& chart, const Tick<Context>& tick, std::span<Note> notes)
      : chart_(chart), tick_(tick), notes_(notes) {}

  Outcome run(bool starting) {
    if (starting || notes_[0].value == 0) {
      stop();
      enter_from(0, 0);
      notes_[1].count = 0;
    }
    // After one transition only events lead further, and each just once, so that none is lost and
    // no loop can hang a tick.
    bool moved = false;
    while (const Transition<Context>* transition = first_open(moved)) {
      take(*transition);
      moved = true;
    }
    return act();
  }

  /// Leaves every state, from the innermost out.
  void stop() const {
    if (notes_[0].value != 0) {
      leave_down_to(0);
      call_all(chart_.states[0].exit);
      notes_[0].value = 0;
    }
  }

 private:
  const ChartState<Context>& active() const { return chart_.states[notes_[0].value]; }

  std::span<Note> notes_of(const Call<Context>& call) const {
    return notes_.subspan(call.note, call.runnable->note_count());
  }

  void record(Index state, Outcome outcome) const {
    if (tick_.trace != nullptr) {
      tick_.trace->record(notes_, state, outcome);
    }
  }

  const Transition<Context>* first_open(bool events_only) {
    const Leaf& leaf = chart_.leaves[notes_[0].value];
    const auto spent = std::span(spent_).first(spent_count_);
    Index pinned = 0;
    for (Index i = leaf.first_way; i < leaf.end_way && spent.size() < spent_.size(); ++i) {
      const Way& way = chart_.ways[i];
      const Transition<Context>& transition = chart_.transitions[way.transition];
      if (way.range.index != nothing && !way.range.holds(tick_.board.words().data())) {
        continue;
      }
      if (way.pins != 0) {
        const bool is_guard = !transition.after && !transition.ended && transition.latch == nothing;
        pinned = is_guard && holds(transition) ? (std::max)(pinned, way.pins) : pinned;
        continue;
      }
      const bool is_new = transition.event != nothing &&
                          std::count(spent.begin(), spent.end(), transition.event) == 0;
      if ((is_new || !events_only) && stays_within(transition, pinned) &&
          wins_roll(transition, holds(transition))) {
        spent_[spent_count_++] = transition.event;
        return &transition;
      }
    }
    return nullptr;
  }

  /// Whether it leads only to the active state at `depth`, or to states inside that.
  bool stays_within(const Transition<Context>& transition, Index depth) const {
    return std::all_of(transition.choices.begin(), transition.choices.end(),
                       [&](const Choice& choice) {
                         const std::vector<Index>& path = chart_.states[choice.state].path;
                         return path.size() > depth && path[depth] == active().path[depth];
                       });
  }

  bool holds(const Transition<Context>& transition) const {
    const Index depth = chart_.states[transition.owner].depth();
    if (transition.after && !has_passed(*transition.after, notes_[depth].time, tick_.now)) {
      return false;
    }
    if (!has_ended_for(transition, chart_, notes_)) {
      return false;
    }
    return std::all_of(
        transition.conditions.begin(), transition.conditions.end(),
        [this](const Condition<Context>& condition) { return condition.holds(tick_); });
  }

  /// An opportunity lasts while the transition holds. Each event is one of its own: its latch's
  /// `count` only keeps one tick from rolling twice.
  bool wins_roll(const Transition<Context>& transition, bool holds) const {
    if (transition.latch == nothing) {
      return holds;
    }
    Note& latch = notes_[transition.latch];
    const bool rolled =
        transition.event == nothing ? latch.value != 0 : latch.count == notes_[0].count;
    latch = {.value = holds ? 1U : 0U, .count = holds ? notes_[0].count : latch.count};
    const double chance =
        transition.chance_slot == nothing
            ? transition.chance
            : static_cast<double>(tick_.board.get(Slot<float>{transition.chance_slot}));
    return holds && !rolled && static_cast<double>(tick_.random.unit()) < chance;
  }

  void take(const Transition<Context>& transition) const {
    Index target = transition.choices[0].state;
    if (transition.choices.size() > 1) {
      float rest = 0.0F;
      for (const Choice& choice : transition.choices) {
        rest += choice.weight;
      }
      rest *= tick_.random.unit();
      for (const Choice& choice : transition.choices) {
        target = rest >= 0.0F ? choice.state : target;
        rest -= choice.weight;
      }
    }
    const std::vector<Index>& from = active().path;
    const std::vector<Index>& to = chart_.states[target].path;
    const auto shared =
        std::mismatch(to.begin(), to.end() - 1, from.begin(), from.end()).first - to.begin();
    leave_down_to(static_cast<Index>(shared - 1));
    enter_from(static_cast<Index>(shared), target);
    notes_[1].count = static_cast<Index>(&transition - chart_.transitions.data()) + 1;
  }

  void leave_down_to(Index kept_depth) const {
    const std::vector<Index>& path = active().path;
    for (Index depth = active().depth(); depth > kept_depth; --depth) {
      const ChartState<Context>& state = chart_.states[path[depth]];
      if (notes_[depth].value == under_way) {
        state.action.runnable->stop(tick_, notes_of(state.action));
      }
      call_all(state.exit);
    }
  }

  /// Enters the states on the way to `target` from `depth` down, and then each first child.
  void enter_from(Index depth, Index target) const {
    while (!chart_.states[target].children.empty()) {
      target = chart_.states[target].children[0];
    }
    for (const Index id : std::span(chart_.states[target].path).subspan(depth)) {
      const ChartState<Context>& state = chart_.states[id];
      notes_[state.depth()].time = tick_.now;
      notes_[state.depth()].value = not_begun;
      for (const Index transition : state.transitions) {
        if (const Index latch = chart_.transitions[transition].latch; latch != nothing) {
          notes_[latch].value = 0;
        }
      }
      record(id, Outcome::running);
      call_all(state.enter);
    }
    notes_[0].value = target;
  }

  void call_all(const std::vector<Call<Context>>& calls) const {
    for (const Call<Context>& call : calls) {
      if (!call.runnable) {
        call.assignment.apply(tick_.board);
      } else if (call.runnable->run(tick_, {}, notes_of(call)) == Outcome::running) {
        call.runnable->stop(tick_, notes_of(call));
      }
    }
  }

  /// Runs the actions of the active states, from the outermost in.
  Outcome act() const {
    const ChartState<Context>& leaf = active();
    for (Index depth = 1; depth <= leaf.depth(); ++depth) {
      if (const Call<Context>& action = chart_.states[leaf.path[depth]].action; action.runnable) {
        const bool starting = notes_[depth].value != under_way;
        Seconds& began = notes_[action.note - 1].time;
        began = starting ? tick_.now : began;
        const Outcome outcome =
            action.runnable->run(tick_, {starting, tick_.now - began}, notes_of(action));
        constexpr std::array activities{under_way, succeeded, failed};
        notes_[depth].value = activities[number(outcome)];
        record(leaf.path[depth], outcome);
      }
    }
    if (!leaf.final || leaf.depth() != 1) {
      return Outcome::running;
    }
    return leaf.final == Ending::success ? Outcome::success : Outcome::failure;
  }

  const Chart<Context>& chart_;
  const Tick<Context>& tick_;
  std::span<Note> notes_;
  std::array<Index, 16> spent_{};  ///< The events of this tick's transitions.
  std::size_t spent_count_ = 0;
};

}  // namespace hackles::fsm::detail
