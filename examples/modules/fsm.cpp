#include <iostream>

#include <hackles/fsm/machine.hpp>

struct Turret {
  int shots = 0;
};

int main() {
  using hackles::fsm::State;
  using hackles::fsm::To;

  hackles::Vocabulary<Turret> words;
  const auto target = words.schema.add<bool>("target");
  const auto hit = words.schema.add<hackles::Signal>("hit");
  words.action("fire", [](Turret& turret, hackles::Turn /*turn*/) {
    ++turret.shots;
    return hackles::Outcome::running;
  });
  const auto machine = hackles::fsm::Machine<Turret>::create(
      State()
          .go(To("wrecked").on("hit"))  // From any state.
          .holding({State("scanning").go(To("firing").when("target")),
                    State("firing").run("fire").go(To("scanning").after(2.0)),
                    State("wrecked").final()}),
      words);
  if (!machine) {
    std::cerr << machine.error().message << '\n';
    return 1;
  }

  // One of each of these for every actor:
  Turret turret;
  hackles::Blackboard board(words.schema);
  hackles::Random random(1);
  hackles::Progression progression;

  board.set(target, true);
  machine->tick(progression, {turret, board, random, 0.0});
  board.raise(hit);
  machine->tick(progression, {turret, board, random, 1.0});
  std::cout << machine->print(progression, board);
  return turret.shots == 1 && machine->state(progression) == "wrecked" ? 0 : 1;
}
