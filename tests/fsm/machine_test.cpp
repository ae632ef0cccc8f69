#include <map>
#include <memory>
#include <string>

#include <gmock/gmock.h>

#include <hackles/bt/tree.hpp>
#include <hackles/fsm/machine.hpp>
#include <hackles/json/text.hpp>

#include "support/errors.hpp"
#include "support/plans.hpp"
#include "support/puppet.hpp"

namespace hackles::fsm {
namespace {

using testing::Diary;
using ::testing::HasSubstr;
using testing::must;
using testing::Puppet;

Machine<Diary> machine_of(const State& machine,
                          const Vocabulary<Diary>& words = testing::diary_words()) {
  return must(Machine<Diary>::create(machine, words));
}

Result<Machine<Diary>> load_machine(std::string_view text) {
  const Value root = must(json::parse(text, "m.json"));
  return Machine<Diary>::create(Cursor(root), testing::diary_words());
}

/// An actor whose actions c to f end at once, as entries and exits do.
Puppet brisk_puppet() {
  Puppet actor;
  for (const char* name : {"c", "d", "e", "f"}) {
    actor.diary.outcomes[name] = Outcome::success;
  }
  return actor;
}

TEST(Machine, RunsTheFirstEntryThenUpdatesExitsAndEntriesInOrder) {
  const auto machine =
      machine_of(State().holding({State("outer")
                                      .enter("c")
                                      .exit("d")
                                      .go(To("other").when("x"))
                                      .holding({State("inner").enter("e").run("a").exit("f")}),
                                  State("other").run("b")}));
  Puppet actor = brisk_puppet();
  EXPECT_EQ(actor.tick(machine), "+c +e +a");
  EXPECT_EQ(machine.state(actor.progression), "inner");
  EXPECT_EQ(actor.tick(machine), "a");
  actor.set("x", true);
  EXPECT_EQ(actor.tick(machine), "-a +f +d +b");
  EXPECT_EQ(actor.halt(machine), "-b");
}

TEST(Machine, AMoveBetweenInnerStatesStaysInTheOuterOne) {
  const auto machine =
      machine_of(State().holding({State("outer").enter("c").exit("d").run("a").holding(
          {State("one").go(To("two").after(1)), State("two").run("b")})}));
  Puppet actor = brisk_puppet();
  actor.tick(machine);
  EXPECT_EQ(actor.tick(machine, 0.9), "a");
  EXPECT_EQ(actor.tick(machine, 0.1), "a +b");
}

TEST(Machine, AnyStateTransitionsGoByPriorityAndDoNotRestartTheirTarget) {
  const auto machine = machine_of(State()
                                      .go(To("low").when("x"))
                                      .go(To("high").when("y").priority(1))
                                      .holding({State("idle").go(To("high").when("x")),
                                                State("low").run("a"), State("high").run("b")}));
  Puppet actor;
  actor.set("x", true);
  EXPECT_EQ(actor.tick(machine), "+a");
  EXPECT_EQ(actor.tick(machine), "a");
  actor.set("y", true);
  EXPECT_EQ(actor.tick(machine), "-a +b");
  EXPECT_EQ(actor.tick(machine), "b") << "the weaker transition must not pull it out again";
}

TEST(Machine, EventsOfOneTickAreEachTakenOnce) {
  const auto machine = machine_of(State().holding(
      {State("one").go(To("two").on("ping")),
       State("two").go(To("one").on("ping")).go(To("three").on("pong")), State("three")}));
  Puppet actor;
  actor.set("pong", Signal::raised);
  actor.tick(machine);
  actor.set("ping", Signal::raised);
  actor.tick(machine);
  actor.tick(machine);
  EXPECT_EQ(machine.state(actor.progression), "two");
  actor.halt(machine);
  actor.set("ping", Signal::raised);
  actor.set("pong", Signal::raised);
  actor.tick(machine);
  EXPECT_EQ(machine.state(actor.progression), "three");
}

TEST(Machine, AFinalStateEndsTheStateAroundItOrTheMachine) {
  const auto machine = machine_of(
      State()
          .go(To("job").when("y"))
          .holding({State("job")
                        .go(To("won").ended(Ending::success))
                        .go(To("over").ended(Ending::failure))
                        .holding({State("work").run("a").go(To("botched").ended()),
                                  State("botched").final(Ending::failure)}),
                    State("won").final(), State("over").enter("c").final(Ending::failure)}));
  Puppet actor = brisk_puppet();
  actor.diary.outcomes["a"] = Outcome::success;
  EXPECT_EQ(actor.tick(machine) + actor.tick(machine), "+a");
  EXPECT_EQ(actor.outcome, Outcome::running);
  EXPECT_EQ(actor.tick(machine), "+c");
  actor.set("y", true);
  EXPECT_EQ(actor.tick(machine), "");
  EXPECT_EQ(actor.outcome, Outcome::failure);
}

TEST(Machine, WeightsAndChancesHoldAtAnyFrameRate) {
  const auto machine = machine_of(State().holding(
      {State("start").go(To::one_of({{"left", 1}, {"right", 3}}).when("x").chance(0.4)),
       State("left"), State("right")}));
  for (const int frames : {1, 50}) {
    std::map<std::string_view, int> counts;
    Puppet actor;
    actor.set("x", true);
    for (int run = 0; run < 4000; ++run) {
      for (int frame = 0; frame < frames; ++frame) {
        actor.tick(machine);
      }
      ++counts[machine.state(actor.progression)];
      actor.halt(machine);
    }
    EXPECT_NEAR(counts["left"], 400, 60);
    EXPECT_NEAR(counts["right"], 1200, 90);
  }
}

TEST(Machine, AChanceIsRolledAgainWhenItsConditionComesBack) {
  const auto machine = machine_of(
      State().holding({State("start").go(To("end").when("x").chance("n")), State("end")}));
  Puppet actor;
  for (const auto& [x, chance, expected] :
       {std::tuple(true, 0.0F, "start"), std::tuple(true, 1.0F, "start"),
        std::tuple(false, 1.0F, "start"), std::tuple(true, 1.0F, "end")}) {
    actor.set("x", x);
    actor.set("n", chance);
    actor.tick(machine);
    EXPECT_EQ(machine.state(actor.progression), expected);
  }
}

TEST(Machine, AStateRunsATreeAndATreeRunsAMachine) {
  auto words = testing::diary_words();
  words.behaviour(
      "inner",
      std::make_shared<Machine<Diary>>(machine_of(State().holding(
          {State("busy").run("a").exit("c").go(To("done").on("ping")), State("done").final()}))));
  words.behaviour("tree", std::make_shared<bt::Tree<Diary>>(must(bt::Tree<Diary>::create(
                              bt::sequence({bt::action("inner"), bt::action("b")}), words))));
  const auto machine =
      machine_of(State().holding({State("work").run("tree").go(To("rest").when("x")),
                                  State("rest").go(To("work").when("!x"))}),
                 words);
  Puppet actor = brisk_puppet();
  EXPECT_EQ(actor.tick(machine), "+a");
  EXPECT_EQ(machine.state(actor.progression), "busy");
  actor.set("ping", Signal::raised);
  EXPECT_EQ(actor.tick(machine), "-a +c +b");
  actor.set("x", true);
  EXPECT_EQ(actor.tick(machine), "-b");
  actor.set("x", false);
  EXPECT_EQ(actor.tick(machine), "+a");
  actor.set("x", true);
  EXPECT_EQ(actor.tick(machine), "-a +c");
}

TEST(Machine, JsonAndTheBuilderGiveTheSameMachineWhichPrintsItsLocks) {
  const auto built = machine_of(State().holding(
      {State("one").run("a").go(To("two").after(1).behind("key")), State("two").run("b")}));
  const auto loaded = must(load_machine(
      R"({"states": {"one": {"do": "a", "transitions": [{"to": "two", "after": 1, "lock": "key"}]}, "two": {"do": "b"}}})"));
  EXPECT_EQ(built.fingerprint(), loaded.fingerprint());
  Puppet actor;
  actor.tick(built, 1, true);
  EXPECT_EQ(actor.tick(loaded, 5, true), "a");
  actor.set("key", Lock::open);
  actor.tick(loaded, 1, true);
  EXPECT_EQ(loaded.print(actor.progression, actor.board, &actor.trace), R"(machine -> running
  state one do a -> halted
    go to=two after=1 lock=key [open]
  state two do b -> running
)");
}

State random_machine(Random& dice) {
  const auto name = [](std::uint32_t index) { return concat('s', index); };
  const auto transition = [&] {
    const To to(name(dice.below(5)));
    switch (dice.below(8)) {
      case 0:
        return To(to).after(0.3);
      case 1:
        return To(to).on("ping");
      case 2:
        return To(to).when("x").chance(0.5);
      default:
        return To(to)
            .when({"n", static_cast<Comparison>(dice.below(6)), dice.below(8)})
            .priority(static_cast<int>(dice.below(2)));
    }
  };
  std::vector<State> states;
  for (std::uint32_t i = 0; i < 5; ++i) {
    State state = State(name(i)).go(transition()).go(transition());
    state = dice.chance(0.15F) ? std::move(state).run("a") : state;
    state = dice.chance(0.15F) ? std::move(state).enter("c") : state;
    states.push_back(dice.chance(0.15F) ? std::move(state).exit("d") : state);
  }
  return (dice.chance(0.3F) ? State().go(transition()) : State()).holding(states);
}

// A traced tick never takes the shortcuts.
TEST(MachineProperty, ShortcutsAgreeWithTheFullInterpreter) {
  const Puppet fresh = brisk_puppet();
  const auto words = testing::diary_words();
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random dice(seed);
    const auto machine = machine_of(random_machine(dice), words);
    Puppet quick = fresh;
    Puppet full = fresh;
    for (int tick = 0; tick < 100; ++tick) {
      const std::uint32_t input = dice.below(64);
      for (Puppet* actor : {&quick, &full}) {
        actor->set("n", static_cast<float>(input % 8));
        actor->set("x", input % 16 < 8);
        actor->set("ping", input < 16 ? Signal::raised : Signal::quiet);
      }
      ASSERT_EQ(quick.tick(machine), full.tick(machine, 0.1, true)) << seed;
      ASSERT_EQ(machine.state(quick.progression), machine.state(full.progression)) << seed;
    }
  }
}

TEST(MachineFile, AFaultNamesFileLinePathAndCause) {
  const auto fault_in = [](std::string_view state) {
    return testing::error_of(load_machine(concat("{\"states\": {\n\"idle\": ", state, "}}")));
  };
  EXPECT_EQ(
      fault_in(R"({"transitions": [{"to": "idel"}]})"),
      R"(m.json:2: states.idle.transitions[0].to: unknown state "idel"; did you mean "idle"?)");
  EXPECT_THAT(fault_in(R"({"entr": "a"})"), HasSubstr(R"(did you mean "enter"?)"));
  EXPECT_THAT(fault_in(R"({"transitions": [{"to": "idle", "on": "pig"}]})"),
              HasSubstr(R"(unknown event "pig")"));
  EXPECT_THAT(fault_in(R"({"transitions": [{"to": "idle", "on": "x"}]})"),
              HasSubstr("is a flag, not an event"));
  EXPECT_THAT(fault_in(R"({"transitions": [{"to": "idle", "chance": 50}]})"),
              HasSubstr("out of range"));
  EXPECT_THAT(fault_in(R"({"transitions": [{"to": {"idle": 0}}]})"), HasSubstr("weight above 0"));
  EXPECT_THAT(fault_in(R"({"transitions": [{"to": "idle", "ended": "either"}]})"),
              HasSubstr(R"(no "do")"));
  EXPECT_THAT(fault_in(R"({"transitions": [{"if": "x"}]})"), HasSubstr(R"("to" is missing)"));
  EXPECT_THAT(fault_in(R"({"states": {"idle": {}}})"), HasSubstr("already has a state"));
  EXPECT_THAT(fault_in(R"({"final": "success", "do": "a"})"), HasSubstr("a final state"));
  EXPECT_THAT(testing::error_of(load_machine("{}")), HasSubstr("at least one"));
  State deep("leaf");
  for (int depth = 0; depth < 20; ++depth) {
    deep = State(concat('s', depth)).holding({deep});
  }
  EXPECT_THAT(testing::error_of(Machine<Diary>::create(deep, testing::diary_words())),
              HasSubstr("16 deep"));
}

}  // namespace
}  // namespace hackles::fsm
