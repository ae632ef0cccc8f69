// Six states with two guarded transitions each. One of each actor's six inputs changes at random
// every eight ticks.

#include <array>

#include <hackles/fsm/machine.hpp>
#include <hackles/json/text.hpp>

#include "cases.hpp"
#include "decisions.hpp"

namespace hackles::bench {
namespace {

constexpr std::uint32_t state_count = 6;

template <class Mind>
class Herd {
 public:
  explicit Herd(std::size_t actors) {
    minds_.reserve(actors);
    for (std::size_t i = 0; i < actors; ++i) {
      minds_.emplace_back(shared_);
    }
  }

  void tick(int tick) {
    for (auto i = static_cast<std::size_t>(tick % 8); i < minds_.size(); i += 8) {
      const std::uint64_t bits = random_.bits();
      minds_[i].set(static_cast<std::uint32_t>(bits >> 32U) % state_count,
                    static_cast<float>(bits % 1024) / 1024.0F);
    }
    for (Mind& mind : minds_) {
      mind.tick(shared_, tick);
    }
  }

  std::uint64_t digest() const {
    std::uint64_t sum = 0;
    for (const Mind& mind : minds_) {
      sum = scramble(sum + mind.state(shared_));
    }
    return sum;
  }

 private:
  Mind::Shared shared_;
  Random random_{1};
  std::vector<Mind> minds_;
};

class CompiledMachine {
 public:
  struct Shared {
    Vocabulary<int> words;
    fsm::Machine<int> machine = load(words);
    Random random;
  };

  explicit CompiledMachine(const Shared& shared) : board_(shared.words.schema) {}

  void set(std::uint32_t slot, float value) { board_.set(Slot<float>{slot}, value); }
  void tick(Shared& shared, int tick) {
    shared.machine.tick(progression_, {tick, board_, shared.random, tick / 30.0});
  }
  std::uint32_t state(const Shared& shared) const {
    return static_cast<std::uint32_t>(shared.machine.state(progression_)[1] - '0');
  }

 private:
  static fsm::Machine<int> load(Vocabulary<int>& words) {
    std::string text;
    for (std::uint32_t i = 0; i < state_count; ++i) {
      words.schema.add(concat('v', i), 0.5F);
      text += concat(i == 0 ? "" : ",", R"("s)", i, R"(": {"transitions": [{"to": "s)",
                     (i + 1) % state_count, R"(", "if": ["v)", i, R"(", ">", 0.75]}, {"to": "s)",
                     (i + 4) % state_count, R"(", "if": ["v)", (i + 3) % state_count,
                     R"(", "<", 0.25]}]})");
    }
    const Value root = testing::must(json::parse(concat(R"({"states": {)", text, "}}"), "machine"));
    return testing::must(fsm::Machine<int>::create(Cursor(root), words));
  }

  Blackboard board_;
  Progression progression_;
};

class SwitchMachine {
 public:
  struct Shared {};

  explicit SwitchMachine(const Shared& /*shared*/) { inputs_.fill(0.5F); }

  void set(std::uint32_t slot, float value) { inputs_[slot] = value; }
  std::uint32_t state(const Shared& /*shared*/) const { return state_; }

  void tick(const Shared& /*shared*/, int /*tick*/) {
    switch (state_) {
      case 0:
        leave<0>();
        break;
      case 1:
        leave<1>();
        break;
      case 2:
        leave<2>();
        break;
      case 3:
        leave<3>();
        break;
      case 4:
        leave<4>();
        break;
      default:
        leave<5>();
    }
  }

 private:
  template <std::uint32_t From>
  void leave() {
    if (inputs_[From] > 0.75F) {
      state_ = (From + 1) % state_count;
    } else if (inputs_[(From + 3) % state_count] < 0.25F) {
      state_ = (From + 4) % state_count;
    }
  }

  std::array<float, state_count> inputs_{};
  std::uint32_t state_ = 0;
};

const Workload machine{[] {
  using Reference = Herd<SwitchMachine>;
  for (const std::size_t actors : {1000U, 10'000U}) {
    register_decisions<Herd<CompiledMachine>, Reference>(concat("machine/", actors, "/hackles"),
                                                         actors);
    register_decisions<Reference, Reference>(concat("machine/", actors, "/inline"), actors);
  }
}};

}  // namespace
}  // namespace hackles::bench
