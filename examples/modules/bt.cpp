#include <iostream>

#include <hackles/bt/tree.hpp>

struct Dog {
  int barks = 0;
};

int main() {
  using hackles::Outcome;
  namespace bt = hackles::bt;

  hackles::Vocabulary<Dog> words;
  const auto distance = words.schema.add<float>("distance", 50.0F);
  const auto angry = words.schema.add<hackles::Lock>("angry");  // Locks start closed.
  words.action("bark", [](Dog& dog, hackles::Turn /*turn*/) {
    ++dog.barks;
    return Outcome::success;
  });
  const auto tree = bt::Tree<Dog>::create(
      bt::selector({bt::sequence({bt::when({"distance", hackles::Comparison::less, 5}),
                                  bt::cooldown(2.0, bt::action("bark"))})
                        .behind("angry"),
                    bt::wait(10.0).in_state("dozing")}),
      words);
  if (!tree) {
    std::cerr << tree.error().message << '\n';
    return 1;
  }

  // One of each of these for every actor:
  Dog dog;
  hackles::Blackboard board(words.schema);
  hackles::Random random(1);
  hackles::Progression progression;

  board.set(distance, 3.0F);
  board.set(angry, hackles::Lock::open);
  for (int second = 0; second < 4; ++second) {
    tree->tick(progression, {dog, board, random, static_cast<double>(second)});
  }
  std::cout << tree->print(progression, board);
  return dog.barks == 2 ? 0 : 1;
}
