#include "brains/guard.hpp"

#include "brains/acting.hpp"
#include "brains/tending.hpp"

namespace hackles::brains {

Character define(const GuardFile& file, Words& words) {
  return define_guard(file, Tracking(words.schema), words);
}

Character define_guard(const GuardFile& file, const Tracking& tracking, Words& words) {
  const Fighting fighting(tracking, file.contact, words.schema);
  const Tending tending(tracking, words.schema);
  tracking.add_leaves(words);
  fighting.add_leaves(words);
  tending.add_leaves(words, file.contact.alert_range);
  add_acting_leaves(words);
  return {.perceive =
              [tracking, fighting, tending](Thinker& thinker) {
                tracking.perceive(thinker);
                fighting.perceive(thinker);
                tending.perceive(thinker);
              },
          .endow =
              [squad = file.squad, pursuit = file.pursuit](Faculties& faculties,
                                                           const Schema& /*schema*/) {
                faculties.has_allies = true;
                faculties.squad = squad;
                faculties.pursuit = pursuit;
                return Status{};
              }};
}

}  // namespace hackles::brains
