#include <iostream>

#include <hackles/brains/brains.hpp>
#include <hackles/brains/thinker.hpp>
#include <hackles/sim/brain.hpp>

int main() {
  using namespace hackles;

  const brains::File file{"sentry.json", R"({
    "extends": "guard",
    "locks": {"radio": "closed"},
    "tree": {"selector": [
      {"lock": "radio", "sequence": [{"if": "sees_enemy"}, {"do": "call_in"}]},
      {"do": "look_around"}
    ]}
  })"};
  const auto add_our_leaves = [](brains::Words& words) {
    words.action("call_in", [](brains::Thinker& thinker, Turn turn) {
      if (turn.starting) {
        thinker.agent.act("use_radio");
      }
      return turn.elapsed < 2.0 ? Outcome::running : Outcome::success;
    });
  };
  const Result<SharedBrain> sentry = brains::load(file, {.extend = add_our_leaves});
  if (!sentry) {
    std::cerr << sentry.error().message << '\n';
  }
  return sentry && (*sentry)->schema().find<Lock>("radio") ? 0 : 1;
}
