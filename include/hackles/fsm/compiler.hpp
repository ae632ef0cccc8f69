#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/fsm/chart.hpp>

namespace hackles::fsm {

inline constexpr std::size_t most_states = 10'000;
inline constexpr std::size_t deepest_nesting = 16;
inline constexpr std::size_t most_ways =
    1'000'000;  ///< Transitions, counted once per state they lead from.

namespace detail {

/// Checks a definition and turns it into a `Chart`.
template <class Context>
class Compiler {
 public:
  explicit Compiler(const Vocabulary<Context>& words) : words_(&words), chart_(words.schema) {}

  Result<Chart<Context>> compile(const Cursor& machine) && {
    Status status = words_->check();
    status = status ? declare(machine, {}) : status;
    if (status && chart_.states[0].children.empty()) {
      status = machine.fault(R"(a machine needs at least one of "states")");
    }
    for (const ChartState<Context>& state : chart_.states) {
      chart_.layout.notes = (std::max)(chart_.layout.notes, state.path.size());
    }
    status = status ? define(machine, 0) : status;
    for (Index state = 0; status && state < chart_.states.size(); ++state) {
      add_ways(state);
      if (chart_.ways.size() > most_ways) {
        status = machine.fault("its states have more than ", most_ways, " ways out in all");
      }
    }
    if (!status) {
      return status.error();
    }
    return std::move(chart_);
  }

 private:
  /// Numbers the states, so that transitions can name later ones.
  Status declare(const Cursor& at, std::vector<Index> path) {
    const auto id = static_cast<Index>(chart_.states.size());
    if (id > most_states || path.size() > deepest_nesting) {
      return at.fault("a machine may have ", most_states, " states and be ", deepest_nesting,
                      " deep");
    }
    if (id != 0) {
      if (!ids_.emplace(at->key, id).second) {
        return at.fault("the machine already has a state called ", in_quotes(at->key));
      }
      chart_.states[path.back()].children.push_back(id);
    }
    path.push_back(id);
    chart_.states.push_back({.name = id == 0 ? "" : at->key, .path = path});
    StateFields fields;
    Status status = at.read(fields);
    chart_.states[id].final = fields.final;
    const bool is_plain = at->items.size() == (at->find("enter") != nullptr ? 2U : 1U);
    if (status && fields.final && (!is_plain || fields.final == Ending::either)) {
      return at.fault(R"(a final state ends in "success" or "failure", and may have only "enter")");
    }
    if (const std::optional<Cursor> states = at.member("states"); status && states) {
      status = states->expect(ValueKind::object);
      for (const Value& inner : (*states)->items) {
        status = status ? declare(states->into(inner), path) : status;
      }
    }
    return status;
  }

  Status define(const Cursor& at, Index id) {
    ChartState<Context>& state = chart_.states[id];
    Status status = add_calls(at.member("enter"), state.enter);
    status = status ? add_calls(at.member("exit"), state.exit) : status;
    if (const std::optional<Cursor> action = at.member("do"); status && action) {
      chart_.layout.add_notes(1);  // When the action began; its own notes follow.
      status = id == 0 ? action->fault("only a state can do something, not the machine itself")
                       : read_action(*action, at.member("with"), state.action);
      state.doing = hackles::detail::brief(**action);
      state.text = " do " + state.doing;
    } else if (const std::optional<Cursor> with = at.member("with"); status && with) {
      status = with->fault(R"(there is no "do" to take these)");
    }
    if (const std::optional<Cursor> list = at.member("transitions"); status && list) {
      status = list->expect(ValueKind::array);
      for (const Value& transition : (*list)->items) {
        status = status ? add_transition(list->into(transition), id) : status;
      }
    }
    chart_.layout.fingerprint = state_hash(chart_.layout.fingerprint, state.name, state.path,
                                           state.text, chart_.layout.notes);
    for (std::size_t i = 0; status && i < state.children.size(); ++i) {
      const Cursor states = *at.member("states");
      status = define(states.into(states->items[i]), state.children[i]);
    }
    return status;
  }

  Status read_action(const Cursor& name, const std::optional<Cursor>& with, Call<Context>& call) {
    auto action = words_->find_action(name, with);
    const Result<Index> note = action ? chart_.layout.add(**action, name) : action.error();
    if (!note) {
      return note.error();
    }
    call = {*std::move(action), *note};
    return {};
  }

  Status read_call(const Cursor& at, Call<Context>& call) {
    if (at->kind == ValueKind::string) {
      return read_action(at, {}, call);
    }
    using Keys = std::array<std::string_view, 2>;
    const bool sets = at->find("set") != nullptr;
    if (Status status = at.expect_keys(sets ? Keys{"set", "to"} : Keys{"do", "with"}); !status) {
      return status;
    }
    if (!sets) {
      const std::optional<Cursor> name = at.member("do");
      return name ? read_action(*name, at.member("with"), call) : at.fault(R"("do" is missing)");
    }
    const Result<Assignment> assignment = hackles::detail::read_assignment(at, words_->schema);
    call.assignment = assignment ? *assignment : Assignment{};
    return assignment ? Status{} : assignment.error();
  }

  Status add_calls(const std::optional<Cursor>& at, std::vector<Call<Context>>& calls) {
    if (!at || (*at)->kind != ValueKind::array) {
      return at ? read_call(*at, calls.emplace_back()) : Status{};
    }
    Status status;
    for (const Value& item : (*at)->items) {
      status = status ? read_call(at->into(item), calls.emplace_back()) : status;
    }
    return status;
  }

  Status add_transition(const Cursor& at, Index owner) {
    TransitionFields fields;
    Status status = at.read(fields);
    Transition<Context> transition{.owner = owner,
                                   .after = fields.after,
                                   .ended = fields.ended,
                                   .priority = fields.priority,
                                   .text = hackles::detail::brief(*at)};
    status = status ? read_choices(*at.member("to"), transition.choices) : status;
    status =
        status ? read_gate(at.member("on"), SlotType::event, transition, transition.event) : status;
    status =
        status ? read_gate(at.member("lock"), SlotType::lock, transition, transition.lock) : status;
    if (const std::optional<Cursor> when = at.member("if"); status && when) {
      status = read_conditions(*when, transition);
    }
    if (const std::optional<Cursor> chance = at.member("chance"); status && chance) {
      status = read_chance(*chance, transition);
    }
    const ChartState<Context>& state = chart_.states[owner];
    if (status && fields.ended && !state.action.runnable &&
        (state.children.empty() || owner == 0)) {
      status = at.fault(R"(this state has no "do" or "states" that could have "ended")");
    }
    put_into_words(transition, fields);
    chart_.states[owner].transitions.push_back(static_cast<Index>(chart_.transitions.size()));
    chart_.transitions.push_back(std::move(transition));
    return status;
  }

  void put_into_words(Transition<Context>& transition, const TransitionFields& fields) const {
    for (const Choice& choice : transition.choices) {
      transition.title +=
          (transition.title.empty() ? "" : " or ") + chart_.states[choice.state].name;
    }
    const std::string owner = in_quotes(chart_.states[transition.owner].name);
    if (fields.after) {
      transition.after_text =
          concat(*fields.after, " s in ", transition.owner == 0 ? "the machine" : owner);
    }
    if (fields.ended) {
      transition.ended_text = concat(
          "the ", fields.ended == Ending::either ? "end" : name_of(*fields.ended), " of ", owner);
    }
    if (transition.latch != nothing) {
      transition.chance_text = "chance " + hackles::detail::brief(fields.chance);
    }
  }

  Status add_choice(const Cursor& at, std::string_view name, std::vector<Choice>& choices) const {
    const auto found = ids_.find(name);
    if (found == ids_.end()) {
      std::vector<std::string_view> known;
      known.reserve(ids_.size());
      for (const auto& [each, id] : ids_) {
        known.push_back(each);
      }
      return at.unknown("state", name, known);
    }
    choices.push_back({found->second});
    return {};
  }

  Status read_choices(const Cursor& to, std::vector<Choice>& choices) const {
    if (to->kind != ValueKind::object) {
      const Status status = to.expect(ValueKind::string);
      return status ? add_choice(to, to->text, choices) : status;
    }
    Status status;
    for (const Value& item : to->items) {
      status = status ? add_choice(to.into(item), item.key, choices) : status;
      status = status ? to.into(item).read(choices.back().weight, {.low = 0, .high = 1e6}) : status;
    }
    std::erase_if(choices, [](const Choice& choice) { return choice.weight == 0.0F; });
    return status && choices.empty() ? to.fault("no state has a weight above 0") : status;
  }

  Status read_gate(const std::optional<Cursor>& name, SlotType type,
                   Transition<Context>& transition, Index& word) const {
    if (!name) {
      return {};
    }
    const auto slot = hackles::detail::read_slot(*name, words_->schema, type);
    if (!slot) {
      return slot.error();
    }
    word = slot->index;
    transition.conditions.push_back({hackles::detail::truth_of(*slot)});
    transition.condition_texts.push_back(slot->name);
    return {};
  }

  Status read_conditions(const Cursor& at, Transition<Context>& transition) const {
    const bool compares =
        at->items.size() == 3 && at->items[1].text.find_first_of("<=>") != std::string::npos;
    Status status;
    if (at->kind == ValueKind::array && !compares) {
      for (const Value& item : at->items) {
        status = status ? read_conditions(at.into(item), transition) : status;
      }
      return status;
    }
    // A test with parameters is written as in a tree.
    const std::optional<Cursor> test = at.member("if");
    status = test ? at.expect_keys(std::array<std::string_view, 2>{"if", "with"}) : status;
    auto condition =
        status ? words_->find_condition(test.value_or(at), at.member("with")) : status.error();
    if (!condition) {
      return condition.error();
    }
    transition.conditions.push_back(*std::move(condition));
    transition.condition_texts.push_back(hackles::detail::brief(*test.value_or(at)));
    return {};
  }

  Status read_chance(const Cursor& at, Transition<Context>& transition) {
    transition.latch = chart_.layout.add_notes(1);
    if (at->kind != ValueKind::string) {
      return at.read(transition.chance, {.low = 0, .high = 1});
    }
    const auto slot = hackles::detail::read_slot(at, words_->schema, SlotType::real);
    transition.chance_slot = slot ? slot->index : nothing;
    return slot ? Status{} : slot.error();
  }

  /// Lists the transitions that lead from an innermost state, in the order of trying.
  void add_ways(Index id) {
    const ChartState<Context>& leaf = chart_.states[id];
    const auto first = static_cast<Index>(chart_.ways.size());
    const bool is_over = leaf.final && leaf.depth() == 1;
    bool acts = leaf.final.has_value() || id == 0;
    for (const Index around : leaf.path) {
      acts = acts || chart_.states[around].action.runnable;
      for (const Index transition : chart_.states[around].transitions) {
        if (leaf.children.empty() && !is_over) {
          chart_.ways.push_back(way_from(leaf, transition));
        }
      }
    }
    // Transitions are numbered from the outermost state in, and then as written.
    std::sort(chart_.ways.begin() + first, chart_.ways.end(), [this](const Way& a, const Way& b) {
      return std::pair(chart_.transitions[b.transition].priority, a.transition) <
             std::pair(chart_.transitions[a.transition].priority, b.transition);
    });
    chart_.leaves.push_back({first, static_cast<Index>(chart_.ways.size()), acts});
  }

  /// The depth of the active state that an outer state's transition leads to, or 0. Without an
  /// event it must not restart that state on every tick that it holds.
  Index depth_pinned(const Transition<Context>& transition, const ChartState<Context>& leaf) const {
    const auto inner = std::span(leaf.path).subspan(chart_.states[transition.owner].depth() + 1);
    for (const Choice& choice : transition.choices) {
      if (transition.event == nothing && std::count(inner.begin(), inner.end(), choice.state) > 0) {
        return chart_.states[choice.state].depth();
      }
    }
    return 0;
  }

  Way way_from(const ChartState<Context>& leaf, Index id) const {
    const Transition<Context>& transition = chart_.transitions[id];
    // A transition with a chance must also learn when its conditions stop holding.
    const bool inline_first = !transition.conditions.empty() && !transition.conditions[0].call &&
                              transition.latch == nothing;
    if (const Index pins = depth_pinned(transition, leaf); !inline_first || pins != 0) {
      return {inline_first ? transition.conditions[0].range : WordRange{nothing}, id, nothing,
              pins};
    }
    const ChartState<Context>& next = chart_.states[transition.choices[0].state];
    const bool is_bare = transition.conditions.size() == 1 && transition.choices.size() == 1 &&
                         transition.event == nothing && !transition.after && !transition.ended;
    const auto is_plain = [this](Index other) {
      return chart_.transitions[other].event == nothing &&
             chart_.transitions[other].latch == nothing;
    };
    const bool only_moves =
        leaf.depth() == 1 && next.depth() == 1 && next.children.empty() && leaf.exit.empty() &&
        !leaf.action.runnable && next.enter.empty() && !next.action.runnable && !next.final &&
        std::all_of(next.transitions.begin(), next.transitions.end(), is_plain) &&
        std::all_of(chart_.states[0].transitions.begin(), chart_.states[0].transitions.end(),
                    is_plain);
    return {transition.conditions[0].range, id, is_bare && only_moves ? next.path.back() : nothing};
  }

  const Vocabulary<Context>* words_;
  Chart<Context> chart_;
  std::map<std::string_view, Index> ids_;
};

}  // namespace detail
}  // namespace hackles::fsm
