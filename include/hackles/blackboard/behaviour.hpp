#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <hackles/blackboard/runnable.hpp>

namespace hackles {

/// What a host calls on a tree or a machine.
template <class Context>
class Behaviour : public Runnable<Context> {
 public:
  static constexpr std::size_t most_notes = 100'000;
  static constexpr std::size_t deepest_nesting = 16;  ///< Of trees and machines in one another.

  /// Runs one actor for one tick. A progression that is new, or was last used with a different
  /// definition, starts afresh; only then does it allocate. With a blackboard that lacks the slots
  /// of the schema, it fails. A leaf must not tick or halt its own progression.
  Outcome tick(Progression& progression, const Tick<Context>& tick) const {
    if (tick.board.words().size() < layout_.words) [[unlikely]] {
      return Outcome::failure;
    }
    prepare(progression);
    for (const std::uint32_t event : layout_.events) {
      Word& word = tick.board.words()[event];
      word = (word & detail::event_raised) != 0 ? detail::event_holds : 0;
    }
    return this->run(tick, {.starting = false}, progression.notes_);
  }

  /// Does now the allocation that the first tick would.
  void prepare(Progression& progression) const {
    if (!owns(progression)) [[unlikely]] {
      reset(progression);
    }
  }

  /// Whether a progression that was read from untrusted bytes is safe to use.
  bool can_resume(const Progression& progression) const {
    return !owns(progression) || this->accepts(progression.notes_);
  }

  /// Halts whatever runs. Call it before an actor changes to another definition.
  void halt(Progression& progression, const Tick<Context>& tick) const {
    if (owns(progression)) {
      this->stop(tick, progression.notes_);
    }
  }

  /// The innermost running state, or empty.
  std::string_view state(const Progression& progression) const {
    return owns(progression) ? this->state_name(progression.notes_) : "";
  }

  /// A line for each node or state, with its lock, whether it runs, and its last outcome in
  /// `trace`.
  std::string print(const Progression& progression, const Blackboard& board,
                    const Trace* trace = nullptr) const {
    Listing listing{board, trace};
    const std::pmr::vector<Note> fresh(layout_.notes);
    if (board.words().size() >= layout_.words) {
      this->list(owns(progression) ? progression.notes_ : fresh, 0, listing);
    }
    return listing.text;
  }

  /// Appends what runs, the conditions that let it, and what bars each branch or transition that
  /// would come first. It reads the slots as the last tick left them, and calls no leaf.
  void deliberate(const Progression& progression, Considering considering) const {
    if (owns(progression) && considering.board.words().size() >= layout_.words) {
      this->consider(progression.notes_, considering);
    }
  }

  std::size_t note_count() const final { return layout_.notes; }
  std::size_t depth() const final { return layout_.depth; }
  std::uint64_t fingerprint() const final { return layout_.fingerprint; }

  /// What a definition needs of an actor, added up while it is compiled.
  struct Layout {
    explicit Layout(const Schema& schema) : words(schema.initial().size()) {
      for (const Schema::Entry& entry : schema.entries()) {
        events.insert(events.end(), entry.type == SlotType::event ? 1 : 0, entry.index);
      }
    }

    std::vector<std::uint32_t> events;
    std::size_t notes = 0;
    std::size_t words = 0;
    std::size_t depth = 1;
    std::uint64_t fingerprint = 0;

    std::uint32_t add_notes(std::size_t count) {
      notes += count;
      return static_cast<std::uint32_t>(notes - count);
    }

    /// Makes room for a runnable inside this one, and says where its notes start.
    Result<std::uint32_t> add(const Runnable<Context>& inner, const Cursor& at) {
      depth = (std::max)(depth, inner.depth() + 1);
      fingerprint = scramble(fingerprint ^ inner.fingerprint());
      if (depth > deepest_nesting) {
        return at.fault("trees and machines run one another more than ", deepest_nesting, " deep");
      }
      if (notes + inner.note_count() > most_notes) {
        return at.fault("needs more than ", most_notes, " timers and counters per actor");
      }
      return add_notes(inner.note_count());
    }
  };

 protected:
  explicit Behaviour(Layout layout) : layout_(std::move(layout)) {}

 private:
  HACKLES_COLD void reset(Progression& progression) const {
    progression.notes_.assign(layout_.notes, {});
    progression.fingerprint_ = layout_.fingerprint;
  }

  bool owns(const Progression& progression) const {
    return progression.fingerprint_ == layout_.fingerprint &&
           progression.notes_.size() == layout_.notes;
  }

  Layout layout_;
};

}  // namespace hackles
