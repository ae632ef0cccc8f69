#pragma once

#include <cstdint>
#include <span>

#include <hackles/bt/program.hpp>

namespace hackles::bt::detail {

/// Runs one actor through a program for one tick.
///
/// The root and each child of a parallel node have a lane: a note whose `value` is the running
/// instruction, or 0, and whose `time` is when that started. The root's `count` goes up with each
/// tick and each finished action; a child's says whether it has finished.
template <class Context, bool Traced>
class Interpreter {
 public:
  Interpreter(const Program<Context>& program, const Tick<Context>& tick, std::span<Note> notes)
      : program_(program), tick_(tick), notes_(notes) {}

  End run(Index entry, Note& lane) const {
    const Instruction* const instructions = program_.instructions.data();
    const Word* const words = tick_.board.words().data();
    const Instruction* at = instructions + entry;
    while (true) {
      while (!Traced && at->code == Code::compare) {
        const Guard* guard = &program_.guards[at->note];
        while (!guard->holds(words)) {
          ++guard;
        }
        at = instructions + guard->on_success;
      }
      const auto index = static_cast<Index>(at - instructions);
      if (at->code == Code::end) {
        stop(lane);
        return static_cast<End>(index);
      }
      const Index next = at->code >= Code::wait ? act(*at, index, lane) : decide(*at, index, lane);
      if (next == nothing) {
        record_running(at->node);
        return still_running;
      }
      at = instructions + next;
    }
  }

  /// Halts what runs in the lane.
  void stop(Note& lane) const {
    const Instruction& running = program_.instructions[std::exchange(lane.value, 0)];
    if (running.code == Code::action) {
      program_.runnables[running.range.index]->stop(tick_, notes_of(running));
    } else if (running.code == Code::parallel) {
      stop_children(program_.nodes[running.node]);
    }
  }

 private:
  std::span<Note> notes_of(const Instruction& action) const {
    return notes_.subspan(action.note, action.range.span);
  }

  Index jump(Index index, bool success) const {
    if constexpr (Traced) {
      for (const Label* label = &program_.labels[program_.exits[index][success ? 0 : 1]];
           label->node != nothing; label = &program_.labels[label->then]) {
        tick_.trace->record(notes_, label->node, label->outcome);
      }
    }
    const Instruction& instruction = program_.instructions[index];
    return success ? instruction.on_success : instruction.on_failure;
  }

  void record_running([[maybe_unused]] Index node) const {
    if constexpr (Traced) {
      for (; node != nothing; node = program_.nodes[node].parent) {
        tick_.trace->record(notes_, node, Outcome::running);
      }
    }
  }

  /// Carries out an instruction that pre-empts nothing, and says where to go on.
  Index decide(const Instruction& at, Index index, Note& lane) const {
    if (at.code == Code::compare) {
      return jump(index, at.range.holds(tick_.board.words().data()));
    }
    const CompiledNode& node = program_.nodes[at.node];
    Note& note = notes_[at.note];
    switch (at.code) {
      case Code::test:
        return jump(index, program_.conditions[at.range.index].call(tick_));
      case Code::not_in:
        return jump(index, lane.value - at.range.low > at.range.span);
      case Code::set:
        Assignment{at.range.index, at.range.low, at.range.span}.apply(tick_.board);
        return jump(index, true);
      case Code::chance:
        return jump(index, roll(node, note, lane));
      case Code::timeout:
        note.time = node.holds(lane.value) ? note.time : tick_.now;
        return jump(index,
                    !node.holds(lane.value) || !has_passed(node.amount, note.time, tick_.now));
      case Code::cooled:
        return jump(index, node.holds(lane.value) || note.value == 0 ||
                               has_passed(node.amount, note.time, tick_.now));
      case Code::cool:
        note = {tick_.now, 1};
        return jump(index, true);
      case Code::first_round:
        note.count = node.holds(lane.value) ? note.count : 0;
        return jump(index, true);
      case Code::next_round:
        return next_round(node, index, lane);
      case Code::first_pick:
        if (node.holds(lane.value)) {
          return program_.nodes[node.children[note.count]].first;
        }
        note.value = 0;
        return jump(index, true);
      case Code::pick:
        return pick(node, note) ? program_.nodes[node.children[note.count]].first
                                : jump(index, false);
      default:
        return jump(index, true);
    }
  }

  /// A roll stands while the node is visited on every tick and no action finishes.
  bool roll(const CompiledNode& node, Note& note, const Note& lane) const {
    const bool stands = note.count != 0 && notes_[0].count - note.count == 1;
    if (!stands && !node.holds(lane.value)) {
      note.value = static_cast<double>(tick_.random.unit()) < node.amount ? 1 : 0;
    }
    note.count = notes_[0].count;
    return note.value != 0;
  }

  /// The next round waits for the next tick, so that no loop can hang one.
  Index next_round(const CompiledNode& node, Index index, Note& lane) const {
    if (++notes_[node.note].count >= node.amount && node.amount > 0.0) {
      lane.value = lane.value == index ? 0 : lane.value;
      return jump(index, true);
    }
    stop(lane);
    lane.value = index;
    return nothing;
  }

  /// Draws an untried child into `note.count`; `note.value` has a bit for each tried one.
  bool pick(const CompiledNode& node, Note& note) const {
    const auto weight_of = [&](Index child) {
      const bool tried = (note.value >> child & 1U) != 0;
      return tried ? 0.0F : program_.nodes[node.children[child]].labels.weight;
    };
    float total = 0.0F;
    for (Index child = 0; child < node.children.size(); ++child) {
      total += weight_of(child);
    }
    if (total == 0.0F) {
      return false;
    }
    float rest = tick_.random.unit() * total;
    for (Index child = 0; child < node.children.size() && rest >= 0.0F; ++child) {
      note.count = weight_of(child) > 0.0F ? child : note.count;
      rest -= weight_of(child);
    }
    note.value |= 1U << note.count;
    return true;
  }

  /// Carries out an instruction that takes the lane over.
  Index act(const Instruction& at, Index index, Note& lane) const {
    const bool starting = lane.value != index;
    if (starting) {
      stop(lane);
      lane.time = tick_.now;
    }
    const CompiledNode& node = program_.nodes[at.node];
    for (Index above = node.cooldown; above != nothing; above = program_.nodes[above].cooldown) {
      notes_[program_.nodes[above].note] = {tick_.now, 1};
    }
    Outcome outcome{};
    if (at.code == Code::action) [[likely]] {
      const Turn turn{starting, tick_.now - lane.time};
      outcome = program_.runnables[at.range.index]->run(tick_, turn, notes_of(at));
    } else {
      outcome = at.code == Code::wait ? wait(node, starting, lane) : run_children(node, starting);
    }
    if (outcome == Outcome::running) {
      lane.value = index;
      return nothing;
    }
    lane.value = 0;
    ++notes_[0].count;
    return jump(index, outcome == Outcome::success);
  }

  Outcome wait(const CompiledNode& node, bool starting, const Note& lane) const {
    Seconds& duration = notes_[node.note].time;
    if (starting) {
      const Seconds spread = node.up_to - node.amount;
      duration =
          node.amount + (spread > 0.0 ? spread * static_cast<double>(tick_.random.unit()) : 0.0);
    }
    return has_passed(duration, lane.time, tick_.now) ? Outcome::success : Outcome::running;
  }

  Outcome run_children(const CompiledNode& node, bool starting) const {
    for (const Index child : node.children) {
      std::uint32_t& finished = notes_[program_.nodes[child].lane].count;
      finished = starting ? 0 : finished;
    }
    Outcome outcome = Outcome::success;
    for (const Index child : node.children) {
      Note& lane = notes_[program_.nodes[child].lane];
      const End end = lane.count != 0 ? end_as_absent : run(program_.nodes[child].first, lane);
      if (end == end_in_failure || (end == end_in_success && node.until == Until::any)) {
        stop_children(node);
        return end == end_in_failure ? Outcome::failure : Outcome::success;
      }
      lane.count = end == end_in_success ? 1 : lane.count;
      outcome = end == still_running ? Outcome::running : outcome;
    }
    return outcome;
  }

  void stop_children(const CompiledNode& node) const {
    for (const Index child : node.children) {
      stop(notes_[program_.nodes[child].lane]);
    }
  }

  const Program<Context>& program_;
  const Tick<Context>& tick_;
  std::span<Note> notes_;
};

}  // namespace hackles::bt::detail
