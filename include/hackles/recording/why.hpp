#pragma once

#include <string>
#include <string_view>

#include <hackles/recording/recording.hpp>

/// Names come out `printable`.
namespace hackles {

/// What the event's actor does, such as "takes cover at (3.0, 0.0, 4.0): ...", with its reason.
/// `target` is what to call its target, if it has one.
std::string narrate(const Event& event, std::string_view target);

/// One fact of an actor's `thoughts` at the time `now`, such as `the lock "flank" is closed`.
std::string explain(const Thought& thought, Seconds now);

/// What the actor of that name believed and did at that time, why, why nothing else, and what led
/// up to it, as lines of text. Points are in the host's space, and distances in metres.
Result<std::string> why(const Recording& recording, std::string_view actor, Seconds time);

}  // namespace hackles
