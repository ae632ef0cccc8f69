#include <iostream>

#include <hackles/director/habit_learner.hpp>

int main() {
  const hackles::ActorId player{1};
  const hackles::Pose creature{.feet = {30, 0, 0}};
  const hackles::Conduct conduct{.id = player, .feet = {0, 0, 0}, .place = 2};
  constexpr std::uint32_t rooms = 6;
  constexpr float dt = 0.1F;

  hackles::Schema schema;
  const auto check_lockers = schema.add<hackles::Lock>("check_lockers");
  hackles::Blackboard board(schema);
  const hackles::Habit lockers{
      .name = "lockers", .deed = "hiding", .count = 2, .reward = {.opens = "check_lockers"}};
  auto learner = hackles::HabitLearner::create({lockers}, schema, rooms);

  learner->report(player, "hiding");
  learner->report(player, "hiding");
  for (int step = 0; step < 300; ++step) {
    learner->observe(creature, {&conduct, 1}, dt);
    for (const hackles::Lesson& lesson : learner->lessons()) {
      std::cout << explain(lesson) << '\n';
      learner->apply(board);
    }
  }
  const std::vector<std::byte> file = learner->save();

  return board.get(check_lockers) == hackles::Lock::open && learner->load(file) ? 0 : 1;
}
