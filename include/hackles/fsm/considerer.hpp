#pragma once

#include <cstddef>
#include <span>

#include <hackles/fsm/chart.hpp>

namespace hackles::fsm::detail {

/// Works out from an actor's notes and slots how he came into his state, and what bars each way
/// out. It runs nothing.
template <class Context>
class Considerer {
 public:
  Considerer(const Chart<Context>& chart, std::span<const Note> notes, Considering& state)
      : chart_(chart), notes_(notes), state_(state), active_(chart.states[notes[0].value]) {}

  void consider() const {
    if (notes_[0].value == 0) {
      return;
    }
    if (const Index last = notes_[1].count - 1; last < chart_.transitions.size()) {
      recall(chart_.transitions[last]);
    }
    for (const Index id : std::span(active_.path).subspan(1)) {
      const ChartState<Context>& state = chart_.states[id];
      state_.found.push_back({Verdict::within, {}, state.name});
      if (const Call<Context>& action = state.action; notes_[state.depth()].value == under_way) {
        state_.found.push_back(
            {Verdict::running, {}, state.doing, no_row, notes_[action.note - 1].time});
        action.runnable->consider(notes_.subspan(action.note, action.runnable->note_count()),
                                  state_);
      }
    }
    const Leaf& leaf = chart_.leaves[notes_[0].value];
    for (Index i = leaf.first_way; i < leaf.end_way; ++i) {
      if (const Way& way = chart_.ways[i]; way.pins == 0) {
        const Transition<Context>& transition = chart_.transitions[way.transition];
        state_.found.push_back(obstacle_of(transition));
        state_.found.back().alternative = transition.title;
      }
    }
  }

 private:
  Consideration condition_of(const Transition<Context>& transition, std::size_t index) const {
    return transition.conditions[index].consider(transition.condition_texts[index], state_.board);
  }

  void recall(const Transition<Context>& transition) const {
    for (std::size_t i = 0; i < transition.conditions.size(); ++i) {
      state_.found.push_back(condition_of(transition, i));
      state_.found.back().verdict = Verdict::entered;
    }
    for (const std::string* part :
         {&transition.after_text, &transition.ended_text, &transition.chance_text}) {
      if (!part->empty()) {
        state_.found.push_back({Verdict::entered, {}, *part});
      }
    }
  }

  Consideration obstacle_of(const Transition<Context>& transition) const {
    Consideration obstacle{Verdict::outranked};
    if (transition.latch != nothing) {
      const bool was_rolled = notes_[transition.latch].value != 0;
      obstacle = {was_rolled ? Verdict::unlucky : Verdict::outranked,
                  {},
                  transition.chance_text,
                  transition.chance_slot};
    }
    for (std::size_t i = 0; i < transition.conditions.size(); ++i) {
      Consideration fact = condition_of(transition, i);
      if (fact.verdict == Verdict::fails) {
        fact.verdict = fact.slot == transition.lock ? Verdict::locked : fact.verdict;
        return fact;
      }
      const bool is_in_doubt =
          fact.verdict == Verdict::tested && obstacle.verdict == Verdict::outranked;
      obstacle = is_in_doubt ? fact : obstacle;
    }
    const Seconds entered = notes_[chart_.states[transition.owner].depth()].time;
    if (transition.after && !has_passed(*transition.after, entered, state_.now)) {
      return {Verdict::too_soon, {}, transition.after_text, no_row, entered + *transition.after};
    }
    if (!has_ended_for(transition, chart_, notes_)) {
      return {Verdict::unfinished, {}, transition.ended_text};
    }
    return obstacle;
  }

  const Chart<Context>& chart_;
  std::span<const Note> notes_;
  Considering& state_;
  const ChartState<Context>& active_;
};

}  // namespace hackles::fsm::detail
