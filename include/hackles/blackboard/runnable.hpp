#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/blackboard/blackboard.hpp>
#include <hackles/blackboard/consideration.hpp>
#include <hackles/core/random.hpp>
#include <hackles/core/time.hpp>

namespace hackles {

enum class Outcome : std::uint8_t { running, success, failure };
constexpr std::array<std::string_view, 3> names(Outcome /*tag*/) {
  return {"running", "success", "failure"};
}

/// The unit of what an actor remembers of a tree or machine: a lane, a timer or a counter.
struct Note {
  Seconds time = 0.0;
  std::uint32_t value = 0;
  std::uint32_t count = 0;

  static void state(auto& self, auto& archive) { archive(self.time, self.value, self.count); }
};

/// Whether `duration` has passed since `start`. Rounding never costs a whole extra step.
constexpr bool has_passed(Seconds duration, Seconds start, Seconds now) {
  return now - start >= duration - 1e-6;
}

/// The last outcome of each node or state of one actor, kept only for printing.
class Trace {
 public:
  void record(std::span<const Note> owner, std::uint32_t node, Outcome outcome) {
    last_[{owner.data(), node}] = outcome;
  }

  std::optional<Outcome> last(std::span<const Note> owner, std::uint32_t node) const {
    const auto found = last_.find({owner.data(), node});
    return found == last_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::map<std::pair<const Note*, std::uint32_t>, Outcome> last_;
};

/// What one actor brings to one tick. `Context` is the host's own type, which its leaves get.
template <class Context>
struct Tick {
  Context& context;
  Blackboard& board;
  Random& random;
  Seconds now = 0.0;
  Trace* trace = nullptr;  ///< If set, outcomes are recorded there, which is slow.
};

/// Where an action stands.
struct Turn {
  bool starting = true;  ///< It did not return `running` on the tick before, or was halted since.
  Seconds elapsed = 0.0;
};

/// What printing needs besides an actor's notes.
struct Listing {
  const Blackboard& board;
  const Trace* trace = nullptr;
  std::string text{};

  /// The end of a node's line.
  std::string status(std::span<const Note> owner, std::uint32_t node, bool is_running) const {
    if (is_running) {
      return " -> running\n";
    }
    const std::optional<Outcome> last = trace != nullptr ? trace->last(owner, node) : std::nullopt;
    if (!last) {
      return "\n";
    }
    return concat(" -> ", *last == Outcome::running ? "halted" : name_of(*last), '\n');
  }
};

/// Anything that a tree's leaf or a machine's state can run: an action, a tree or a machine. It is
/// immutable and shared; an actor's progress through it lies in `note_count` notes, first zeroed.
template <class Context>
class Runnable {
 public:
  Runnable() = default;
  Runnable(const Runnable&) = default;
  Runnable(Runnable&&) noexcept = default;
  Runnable& operator=(const Runnable&) = default;
  Runnable& operator=(Runnable&&) noexcept = default;
  virtual ~Runnable() = default;

  virtual Outcome run(const Tick<Context>& tick, Turn turn, std::span<Note> notes) const = 0;

  /// Called once if it is cut short after returning `running`.
  virtual void stop(const Tick<Context>& tick, std::span<Note> notes) const = 0;

  virtual std::size_t note_count() const { return 0; }

  /// How many trees and machines deep it is.
  virtual std::size_t depth() const { return 0; }

  /// Changes when the meaning of its notes does.
  virtual std::uint64_t fingerprint() const { return 0; }

  /// Whether notes that were read from untrusted bytes are safe to run with.
  virtual bool accepts(std::span<const Note> /*notes*/) const { return true; }

  /// The name of the state that it is in, if it has one.
  virtual std::string_view state_name(std::span<const Note> /*notes*/) const { return {}; }

  /// Appends a line for each node or state.
  virtual void list(std::span<const Note> /*notes*/, std::size_t /*indent*/,
                    Listing& /*listing*/) const {}

  /// Appends why it does what it does, and none of the things that would come first.
  virtual void consider(std::span<const Note> /*notes*/, Considering& /*considering*/) const {}
};

/// One actor's progress through one tree or machine.
class Progression {
 public:
  explicit Progression(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : notes_(memory) {}

  static void state(auto& self, auto& archive) { archive(self.fingerprint_, self.notes_); }

  /// All the memory that it takes.
  std::size_t bytes() const { return sizeof(*this) + notes_.capacity() * sizeof(Note); }

 private:
  template <class Context>
  friend class Behaviour;

  std::pmr::vector<Note> notes_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace hackles
