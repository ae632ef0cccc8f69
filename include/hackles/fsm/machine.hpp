#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <hackles/fsm/compiler.hpp>
#include <hackles/fsm/considerer.hpp>
#include <hackles/fsm/interpreter.hpp>

namespace hackles::fsm {

/// A state machine: immutable, and shared by any number of actors, each with a `Progression`.
template <class Context>
class Machine final : public Behaviour<Context> {
 public:
  static Result<Machine> create(const State& machine, const Vocabulary<Context>& words) {
    return create(Cursor(machine.value(), "machine"), words);
  }

  /// From a machine in a parsed file.
  static Result<Machine> create(const Cursor& machine, const Vocabulary<Context>& words) {
    auto chart = detail::Compiler<Context>(words).compile(machine);
    if (!chart) {
      return chart.error();
    }
    return Machine(*std::move(chart));
  }

  Outcome run(const Tick<Context>& tick, Turn turn, std::span<Note> notes) const override {
    ++notes[0].count;
    if (!turn.starting && tick.trace == nullptr && take_shortcut(tick, notes)) [[likely]] {
      return Outcome::running;
    }
    return detail::Interpreter<Context>(chart_, tick, notes).run(turn.starting);
  }

  void stop(const Tick<Context>& tick, std::span<Note> notes) const override {
    detail::Interpreter<Context>(chart_, tick, notes).stop();
  }

  bool accepts(std::span<const Note> notes) const override {
    const detail::Index leaf = notes[0].value;
    const auto is_sound_call = [notes](const detail::Call<Context>& call) {
      return !call.runnable ||
             call.runnable->accepts(notes.subspan(call.note, call.runnable->note_count()));
    };
    const auto is_sound_state = [&](const detail::ChartState<Context>& state) {
      return is_sound_call(state.action) && std::ranges::all_of(state.enter, is_sound_call) &&
             std::ranges::all_of(state.exit, is_sound_call);
    };
    const auto has_what_runs = [&](detail::Index id) {
      const detail::ChartState<Context>& state = chart_.states[id];
      return id == 0 || state.action.runnable || notes[state.depth()].value != detail::under_way;
    };
    return leaf < chart_.states.size() && (leaf == 0 || chart_.states[leaf].children.empty()) &&
           std::ranges::all_of(chart_.states[leaf].path, has_what_runs) &&
           std::ranges::all_of(chart_.states, is_sound_state);
  }

  std::string_view state_name(std::span<const Note> notes) const override {
    const detail::ChartState<Context>& leaf = chart_.states[notes[0].value];
    const std::string_view inner =
        leaf.action.runnable ? leaf.action.runnable->state_name(notes_of(leaf, notes)) : "";
    return inner.empty() ? leaf.name : inner;
  }

  void list(std::span<const Note> notes, std::size_t indent, Listing& listing) const override {
    list_state(0, notes, indent, listing);
  }

  void consider(std::span<const Note> notes, Considering& considering) const override {
    detail::Considerer<Context>(chart_, notes, considering).consider();
  }

 private:
  explicit Machine(detail::Chart<Context> chart)
      : Behaviour<Context>(chart.layout), chart_(std::move(chart)) {}

  static std::span<const Note> notes_of(const detail::ChartState<Context>& state,
                                        std::span<const Note> notes) {
    return notes.subspan(state.action.note, state.action.runnable->note_count());
  }

  /// Does the whole tick if it calls nothing of the host's, and says whether it did.
  bool take_shortcut(const Tick<Context>& tick, std::span<Note> notes) const {
    const detail::Index from = notes[0].value;
    const detail::Leaf& leaf = chart_.leaves[from];
    if (leaf.acts) {
      return false;
    }
    for (detail::Index i = leaf.first_way; i < leaf.end_way; ++i) {
      const detail::Way& way = chart_.ways[i];
      if (way.range.index == detail::nothing || way.range.holds(tick.board.words().data())) {
        if (way.shortcut == detail::nothing) {
          return false;
        }
        notes[0].value = way.shortcut;
        notes[1].time = tick.now;
        notes[1].count = way.transition + 1;
        return true;
      }
    }
    return true;
  }

  void list_state(detail::Index id, std::span<const Note> notes, std::size_t indent,
                  Listing& listing) const {
    const detail::ChartState<Context>& state = chart_.states[id];
    const std::vector<detail::Index>& active = chart_.states[notes[0].value].path;
    const bool is_active = notes[0].value != 0 && std::count(active.begin(), active.end(), id) > 0;
    listing.text +=
        concat(std::string(indent * 2, ' '), id == 0 ? "machine" : "state ", printable(state.name),
               state.text, state.final ? " (final)" : "", listing.status(notes, id, is_active));
    for (const detail::Index each : state.transitions) {
      const detail::Transition<Context>& transition = chart_.transitions[each];
      listing.text += concat(std::string(indent * 2 + 2, ' '), "go ", transition.text);
      if (transition.lock != detail::nothing) {
        listing.text += concat(" [", name_of(listing.board.get(Slot<Lock>{transition.lock})), ']');
      }
      listing.text += '\n';
    }
    if (state.action.runnable) {
      state.action.runnable->list(notes_of(state, notes), indent + 1, listing);
    }
    for (const detail::Index child : state.children) {
      list_state(child, notes, indent + 1, listing);
    }
  }

  detail::Chart<Context> chart_;
};

}  // namespace hackles::fsm
