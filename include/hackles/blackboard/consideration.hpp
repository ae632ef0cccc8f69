#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <vector>

#include <hackles/blackboard/blackboard.hpp>
#include <hackles/core/time.hpp>

namespace hackles {

/// Recordings store these by number, so new ones go last.
enum class Verdict : std::uint8_t {
  within,      ///< `text` names a branch or state that he is in.
  running,     ///< `text` is an action that has run since `time`.
  entered,     ///< `text` is part of what made his machine's last transition.
  holds,       ///< The condition `text` holds.
  fails,       ///< It does not.
  tested,      ///< `text` is a test of the host's, whose answer is not kept.
  locked,      ///< The lock `text` is closed.
  cooling,     ///< A cooldown lasts until `time`.
  unlucky,     ///< The roll for `text` was lost.
  undrawn,     ///< A random node drew another child.
  passed,      ///< It failed earlier, and waits until what runs has ended.
  unbarred,    ///< Nothing stands before the action `text`, so that ended or has yet to start.
  too_soon,    ///< The transition waits until `time`.
  unfinished,  ///< The transition waits for `text`.
  outranked,   ///< Nothing bars the transition, but another holds him or it is yet to be taken.
};
constexpr std::array<std::string_view, 15> names(Verdict /*tag*/) {
  return {"within", "running",  "entered",  "holds",      "fails",
          "tested", "locked",   "cooling",  "unlucky",    "undrawn",
          "passed", "unbarred", "too_soon", "unfinished", "outranked"};
}

/// One fact about why a tree or machine does what it does. Its strings live as long as that does.
struct Consideration {
  Verdict verdict = Verdict::within;
  /// The branch or transition that this keeps him from, or empty if it is about what he does.
  std::string_view alternative{};
  std::string_view text{};
  std::uint32_t slot = no_row;  ///< The index of the slot that it reads.
  Seconds time = 0.0;
};

/// What considering needs besides an actor's notes.
struct Considering {
  const Blackboard& board;
  Seconds now = 0.0;
  std::pmr::vector<Consideration>& found;
};

}  // namespace hackles
