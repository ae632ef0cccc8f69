#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <hackles/bt/program.hpp>

namespace hackles::bt::detail {

/// Works out from an actor's notes and slots why he is where he is in a tree, and in no branch
/// that comes before. It runs nothing, so a tick keeps nothing for it.
template <class Context>
class Considerer {
 public:
  Considerer(const Program<Context>& program, std::span<const Note> notes, Considering& state)
      : program_(program), notes_(notes), state_(state) {}

  void consider() const {
    const CompiledNode* root = program_.nodes.data();
    if (runs(*root)) {
      follow(*root);
      return;
    }
    while (root->kind == Kind::subtree && !is_locked(*root)) {
      root = &program_.nodes[root->children[0]];
    }
    if (root->kind != Kind::selector || is_locked(*root)) {
      rule_out(*root);
      return;
    }
    for (const Index child : root->children) {
      rule_out(program_.nodes[child]);
    }
  }

 private:
  /// How a node would end if it were visited now.
  enum class Prospect : std::uint8_t { success, failure, absent, unsure, acts };

  bool runs(const CompiledNode& node) const { return node.holds(notes_[node.lane].value); }

  bool is_locked(const CompiledNode& node) const {
    return node.lock != nothing && state_.board.get(Slot<Lock>{node.lock}) == Lock::closed;
  }

  std::size_t count() const { return state_.found.size(); }

  void drop(std::size_t first, std::size_t end) const {
    state_.found.erase(state_.found.begin() + static_cast<std::ptrdiff_t>(first),
                       state_.found.begin() + static_cast<std::ptrdiff_t>(end));
  }

  void add(Verdict verdict, std::string_view text, Index slot = no_row, Seconds time = 0.0) const {
    state_.found.push_back({verdict, {}, text, slot, time});
  }

  /// Goes down a node that runs.
  void follow(const CompiledNode& node) const {
    if (node.is_titled) {
      add(Verdict::within, node.title);
    }
    const CompiledNode* next = nullptr;
    for (const Index id : node.children) {
      const CompiledNode& child = program_.nodes[id];
      if (!runs(child)) {
        pass_by(node, child, next != nullptr);
      } else if (node.kind == Kind::parallel) {
        follow(child);
      } else {
        next = &child;
      }
    }
    if (next != nullptr) {
      follow(*next);
    } else if (node.kind != Kind::parallel) {
      add(Verdict::running, node.subject(), no_row, notes_[node.lane].time);
    }
    if (node.kind == Kind::action) {
      const Instruction& action = program_.instructions[node.end - 1];
      program_.runnables[action.range.index]->consider(
          notes_.subspan(action.note, action.range.span), state_);
    }
  }

  /// Accounts for a child that does not run, of a node that does.
  void pass_by(const CompiledNode& parent, const CompiledNode& child, bool comes_later) const {
    const bool is_series = parent.kind == Kind::sequence || parent.kind == Kind::selector;
    if (is_series && comes_later) {
      return;
    }
    const bool is_skipped =
        is_series && program_.instructions[child.first - 1].code == Code::not_in;
    if (parent.kind == Kind::random) {
      rule_out(child, Verdict::undrawn);
    } else if (parent.kind == Kind::selector && is_skipped && !is_locked(child)) {
      state_.found.insert(state_.found.end(), child.acts ? 1 : 0, {Verdict::passed, child.title});
    } else if (parent.kind == Kind::selector || is_locked(child)) {
      rule_out(child);
    } else if (parent.kind == Kind::sequence && !is_skipped && !child.acts) {
      const std::size_t first = count();
      if (judge(child) == Prospect::failure) {
        drop(first, count());  // What he has done since has changed it.
      }
    }
  }

  /// Says what keeps him from a branch. If nothing does, it says `otherwise`, if that is given.
  void rule_out(const CompiledNode& branch, std::optional<Verdict> otherwise = {}) const {
    if (!branch.acts) {
      return;
    }
    const std::size_t first = count();
    if (const Prospect prospect = judge(branch);
        otherwise && prospect != Prospect::failure && prospect != Prospect::absent) {
      drop(first, count());
      add(*otherwise, {});
    }
    for (Consideration& each : std::span(state_.found).subspan(first)) {
      each.alternative = branch.title;
    }
  }

  /// Adds the facts that settle how the node would end.
  Prospect judge(const CompiledNode& node) const {
    if (is_locked(node)) {
      add(Verdict::locked, node.labels.lock, node.lock);
      return Prospect::absent;
    }
    switch (node.kind) {
      case Kind::sequence:
      case Kind::parallel:
        return judge_series(node, Prospect::failure, Prospect::success);
      case Kind::selector:
      case Kind::random:
        return judge_series(node, Prospect::success, Prospect::failure);
      case Kind::condition:
        return judge_condition(node);
      case Kind::set:
        return Prospect::success;
      case Kind::wait:
      case Kind::action:
        add(Verdict::unbarred, node.subject());
        return Prospect::acts;
      default:
        return judge_decorator(node);
    }
  }

  Prospect judge_series(const CompiledNode& node, Prospect decisive, Prospect otherwise) const {
    const std::size_t first = count();
    bool is_sure = true;
    for (const Index child : node.children) {
      const std::size_t own = count();
      const Prospect prospect = judge(program_.nodes[child]);
      if (prospect == decisive) {
        drop(first, own);
        return prospect;
      }
      if (prospect == Prospect::acts) {
        // Behind a test, it may never have been reached.
        drop(is_sure ? first : own, is_sure ? own : count());
        return prospect;
      }
      if (prospect == Prospect::unsure && std::exchange(is_sure, false)) {
        drop(first, own);
      }
    }
    return is_sure ? otherwise : Prospect::unsure;
  }

  Prospect judge_condition(const CompiledNode& node) const {
    const Instruction& at = program_.instructions[node.end - 1];
    const bool calls = at.code == Code::test;
    const Consideration fact =
        calls ? program_.conditions[at.range.index].consider(node.subject(), state_.board)
              : hackles::detail::consider(at.range, node.subject(), state_.board);
    state_.found.push_back(fact);
    if (fact.verdict == Verdict::tested) {
      return Prospect::unsure;
    }
    return fact.verdict == Verdict::holds ? Prospect::success : Prospect::failure;
  }

  Prospect judge_decorator(const CompiledNode& node) const {
    const Note& note = notes_[node.note];
    if (node.kind == Kind::cooldown && note.value != 0 &&
        !has_passed(node.amount, note.time, state_.now)) {
      add(Verdict::cooling, node.text, no_row, note.time + node.amount);
      return Prospect::failure;
    }
    if (node.kind == Kind::chance && note.count != 0 && note.value == 0) {
      add(Verdict::unlucky, node.subject());
      return Prospect::failure;
    }
    const Prospect prospect = judge(program_.nodes[node.children[0]]);
    if (prospect != Prospect::success && prospect != Prospect::failure) {
      return prospect;
    }
    const bool succeeds =
        node.kind == Kind::succeed ||
        (node.kind != Kind::fail && (prospect == Prospect::success) != (node.kind == Kind::invert));
    return succeeds ? Prospect::success : Prospect::failure;
  }

  const Program<Context>& program_;
  std::span<const Note> notes_;
  Considering& state_;
};

}  // namespace hackles::bt::detail
