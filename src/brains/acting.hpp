#pragma once

#include <string>

#include "brains/character.hpp"

namespace hackles::brains {

/// An animation that the host plays.
struct Performance {
  std::string name{};
  float timeout = 3.0F;

  Status check() const { return name.empty() ? fail("the name is empty") : Status{}; }

  static void fields(auto& self, auto& field) {
    field(self.name, required({"name", "What the host's `Act` command is called."}));
    field(self.timeout,
          {"timeout", "It ends after this long even if the host says nothing.", "s", 0.01, 3600});
  }
};

/// Starts the act or keeps it going. It succeeds when the host says that it is done, and fails when
/// the host says so or the time is up.
inline Outcome perform(Agent& agent, Turn turn, const Performance& act, ActorId target) {
  if (turn.starting) {
    agent.act(act.name, target);
  }
  if (agent.news.act_ended) {
    return agent.news.act_ended == Report::done ? Outcome::success : Outcome::failure;
  }
  if (!has_passed(act.timeout, 0.0, turn.elapsed)) {
    return Outcome::running;
  }
  agent.end_act();
  agent.because({Cause::no_answer, 0.0F, act.timeout});
  return Outcome::failure;
}

inline void add_acting_leaves(Words& words) {
  words
      .action<Performance>(
          "act",
          [](Thinker& thinker, Turn turn, const Performance& act) {
            return perform(thinker.agent, turn, act, ActorId::none);
          },
          [](Thinker& thinker) { thinker.agent.end_act(); })
      .help("Has the host play an animation.");

  words
      .action("die",
              [](Thinker& thinker, Turn /*turn*/) {
                thinker.agent.die();
                return Outcome::running;
              })
      .help("Ends all his commands, and all his thinking.");
}

}  // namespace hackles::brains
