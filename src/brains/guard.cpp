#include "brains/guard.hpp"

#include "brains/acting.hpp"
#include "brains/tracking.hpp"

namespace hackles::brains {

Character define(const GuardFile& /*file*/, Words& words) {
  const Tracking tracking(words.schema);
  tracking.add_leaves(words);
  add_acting_leaves(words);
  return {.perceive = std::bind_front(&Tracking::perceive, tracking)};
}

}  // namespace hackles::brains
