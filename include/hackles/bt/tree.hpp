#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <hackles/bt/compiler.hpp>
#include <hackles/bt/considerer.hpp>
#include <hackles/bt/interpreter.hpp>

namespace hackles::bt {

/// A behaviour tree: immutable, and shared by any number of actors, each with a `Progression`.
template <class Context>
class Tree final : public Behaviour<Context> {
 public:
  static Result<Tree> create(const Node& root, const Vocabulary<Context>& words) {
    return create(Cursor(root.value(), "tree"), words);
  }

  /// From a node in a parsed file. `subtrees` is an object from names to nodes.
  static Result<Tree> create(const Cursor& root, const Vocabulary<Context>& words,
                             const Value& subtrees = {}) {
    auto program = detail::Compiler<Context>(words, subtrees).compile(root);
    if (!program) {
      return program.error();
    }
    return Tree(*std::move(program));
  }

  /// Its nodes, with subtrees written out.
  std::size_t size() const { return program_.nodes.size(); }

  Outcome run(const Tick<Context>& tick, Turn turn, std::span<Note> notes) const override {
    notes[0].count += turn.starting ? 2 : 1;
    const detail::End end = tick.trace == nullptr
                                ? detail::Interpreter<Context, false>(program_, tick, notes)
                                      .run(program_.entry, notes[0])
                                : detail::Interpreter<Context, true>(program_, tick, notes)
                                      .run(program_.entry, notes[0]);
    if (end == detail::still_running) {
      return Outcome::running;
    }
    return end == detail::end_in_success ? Outcome::success : Outcome::failure;
  }

  void stop(const Tick<Context>& tick, std::span<Note> notes) const override {
    detail::Interpreter<Context, false>(program_, tick, notes).stop(notes[0]);
  }

  bool accepts(std::span<const Note> notes) const override {
    const auto is_sound_node = [&](const detail::CompiledNode& node) {
      const detail::Index running = notes[node.lane].value;
      const bool is_in_lane = running >= detail::end_count &&
                              running < program_.instructions.size() &&
                              program_.instructions[running].node != detail::nothing &&
                              program_.nodes[program_.instructions[running].node].lane == node.lane;
      return (running == 0 || is_in_lane) &&
             (node.kind != Kind::random || notes[node.note].count < node.children.size());
    };
    const auto is_sound_action = [&](const detail::Instruction& at) {
      return at.code != detail::Code::action ||
             program_.runnables[at.range.index]->accepts(notes.subspan(at.note, at.range.span));
    };
    return std::ranges::all_of(program_.nodes, is_sound_node) &&
           std::ranges::all_of(program_.instructions, is_sound_action);
  }

  std::string_view state_name(std::span<const Note> notes) const override {
    return state_in_lane(notes, 0);
  }

  void list(std::span<const Note> notes, std::size_t indent, Listing& listing) const override {
    list_node(0, notes, indent, listing);
  }

  void consider(std::span<const Note> notes, Considering& considering) const override {
    detail::Considerer<Context>(program_, notes, considering).consider();
  }

 private:
  explicit Tree(detail::Program<Context> program)
      : Behaviour<Context>(program.layout), program_(std::move(program)) {}

  std::string_view state_in_lane(std::span<const Note> notes, detail::Index lane) const {
    if (notes[lane].value == 0) {
      return {};
    }
    const detail::Instruction& running = program_.instructions[notes[lane].value];
    const detail::CompiledNode& node = program_.nodes[running.node];
    std::string_view name;
    if (running.code == detail::Code::action) {
      name = program_.runnables[running.range.index]->state_name(
          notes.subspan(running.note, running.range.span));
    } else if (running.code == detail::Code::parallel) {
      for (const detail::Index child : node.children) {
        name = name.empty() ? state_in_lane(notes, program_.nodes[child].lane) : name;
      }
    }
    if (name.empty() && node.state != detail::nothing) {
      name = program_.nodes[node.state].labels.state;
    }
    return name;
  }

  void list_node(detail::Index id, std::span<const Note> notes, std::size_t indent,
                 Listing& listing) const {
    const detail::CompiledNode& node = program_.nodes[id];
    std::string& text = listing.text;
    text += std::string(indent * 2, ' ') + node.text;
    text += node.labels.name.empty() ? "" : ' ' + in_quotes(node.labels.name);
    text += node.labels.state.empty() ? "" : " as " + printable(node.labels.state);
    if (node.lock != detail::nothing) {
      const Lock lock = listing.board.get(Slot<Lock>{node.lock});
      text += concat(" [lock ", printable(node.labels.lock), ": ", name_of(lock), ']');
    }
    text += listing.status(notes, id, node.holds(notes[node.lane].value));
    for (const detail::Index child : node.children) {
      list_node(child, notes, indent + 1, listing);
    }
    if (node.kind == Kind::action) {
      const detail::Instruction& action = program_.instructions[node.end - 1];
      program_.runnables[action.range.index]->list(notes.subspan(action.note, action.range.span),
                                                   indent + 1, listing);
    }
  }

  detail::Program<Context> program_;
};

}  // namespace hackles::bt
