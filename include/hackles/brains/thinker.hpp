#pragma once

#include <hackles/blackboard/vocabulary.hpp>
#include <hackles/sim/agent.hpp>

namespace hackles::brains {

/// What the leaves of a brain file get, the stock ones and the host's alike. All that an actor
/// remembers belongs on the blackboard, where saves and reloads find it.
struct Thinker {
  Agent& agent;
  Blackboard& board;
};

using Words = Vocabulary<Thinker>;

}  // namespace hackles::brains
