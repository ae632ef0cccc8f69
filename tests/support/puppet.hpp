#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include <hackles/blackboard/behaviour.hpp>
#include <hackles/blackboard/vocabulary.hpp>

namespace hackles::testing {

/// A context whose actions end as the test says, and write down what was done to them:
/// `+a` for a start, `a` for a later tick, `-a` for a halt.
struct Diary {
  std::map<std::string, Outcome> outcomes;  ///< An action that is not here keeps running.
  std::string text;

  void write(const std::string& entry) { text += (text.empty() ? "" : " ") + entry; }
};

/// Actions a to f, flags x and y, the number n, the lock "key", and events "ping" and "pong".
inline Vocabulary<Diary> diary_words() {
  Vocabulary<Diary> words;
  words.schema.add<bool>("x");
  words.schema.add<bool>("y");
  words.schema.add<float>("n");
  words.schema.add<Lock>("key");
  words.schema.add<Signal>("ping");
  words.schema.add<Signal>("pong");
  for (const std::string name : {"a", "b", "c", "d", "e", "f"}) {
    words.action(
        name,
        [name](Diary& diary, Turn turn) {
          diary.write((turn.starting ? "+" : "") + name);
          return diary.outcomes[name];
        },
        [name](Diary& diary) { diary.write("-" + name); });
  }
  return words;
}

/// One actor for a tree or machine made with `diary_words`.
struct Puppet {
  Schema schema = diary_words().schema;
  Diary diary{};
  Blackboard board{schema};
  Random random{1};
  Progression progression{};
  Trace trace{};
  Seconds now = 0.0;
  Outcome outcome{};

  template <class T>
  void set(std::string_view slot, T value) {
    board.set(*schema.find<T>(slot), value);
  }

  /// Moves time on by `dt`, ticks once, and tells what the actions went through.
  std::string tick(const Behaviour<Diary>& behaviour, Seconds dt = 0.1, bool traced = false) {
    now += dt;
    outcome = behaviour.tick(progression, {diary, board, random, now, traced ? &trace : nullptr});
    return std::exchange(diary.text, {});
  }

  std::string halt(const Behaviour<Diary>& behaviour) {
    behaviour.halt(progression, {diary, board, random, now});
    return std::exchange(diary.text, {});
  }
};

}  // namespace hackles::testing
