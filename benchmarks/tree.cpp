// A reactive selector over reactive sequences, each two comparisons and an action. The first
// comparison holds in every fourth branch and in the active one, the second only in the active one.
// Each actor's active branch changes at random every 64 ticks, and an action runs for eight.

#include <memory>
#include <utility>

#include <hackles/bt/tree.hpp>
#include <hackles/json/text.hpp>

#include "cases.hpp"
#include "decisions.hpp"

namespace hackles::bench {
namespace {

constexpr std::uint32_t usual_branches = 30;
constexpr std::uint32_t no_branch = ~0U;

/// The host's side of an actor, the same for every contender.
struct Doer {
  std::uint32_t active = 0;
  std::uint32_t ticks_left = 0;
  std::uint64_t digest = 0;

  Outcome act(std::uint32_t branch, bool starting) {
    ticks_left = (starting ? 8 : ticks_left) - 1;
    digest += branch + ticks_left;
    return ticks_left > 0 ? Outcome::running : Outcome::success;
  }
  void halt() { digest += 1000; }
};

/// Drives the inputs of `Mind`s, which have `set(slot, value)` and `tick(Doer&)`.
template <class Mind>
class Troupe {
 public:
  Troupe(std::size_t actors, std::uint32_t branches)
      : shared_(branches), branches_(branches), doers_(actors) {
    minds_.reserve(actors);
    for (std::size_t i = 0; i < actors; ++i) {
      minds_.emplace_back(shared_);
      for (std::uint32_t branch = 0; branch < branches; ++branch) {
        show(minds_[i], branch, branch == 0);
      }
    }
  }

  void tick(int tick) {
    for (auto i = static_cast<std::size_t>(tick % 64); i < minds_.size(); i += 64) {
      show(minds_[i], doers_[i].active, false);
      doers_[i].active = random_.below(branches_);
      show(minds_[i], doers_[i].active, true);
    }
    for (std::size_t i = 0; i < minds_.size(); ++i) {
      minds_[i].tick(shared_, doers_[i]);
    }
  }

  std::uint64_t digest() const {
    std::uint64_t sum = 0;
    for (const Doer& doer : doers_) {
      sum = scramble(sum + doer.digest);
    }
    return sum;
  }

 private:
  static void show(Mind& mind, std::uint32_t branch, bool active) {
    mind.set(2 * branch, active || branch % 4 == 0 ? 1.0F : 0.0F);
    mind.set(2 * branch + 1, active ? 1.0F : 0.0F);
  }

  Mind::Shared shared_;
  std::uint32_t branches_;
  Random random_{1};
  std::vector<Doer> doers_;
  std::vector<Mind> minds_;
};

struct BranchNumber {
  std::uint32_t branch = 0;

  static void fields(auto& self, auto& field) { field(self.branch, {"branch"}); }
};

class CompiledTree {
 public:
  struct Shared {
    explicit Shared(std::uint32_t branches) : tree(load(branches, words)) {}

    Vocabulary<Doer> words;
    bt::Tree<Doer> tree;
    Random random;
  };

  explicit CompiledTree(const Shared& shared) : board_(shared.words.schema) {
    shared.tree.prepare(progression_);
  }

  void set(std::uint32_t slot, float value) { board_.set(Slot<float>{slot}, value); }
  void tick(Shared& shared, Doer& doer) {
    shared.tree.tick(progression_, {doer, board_, shared.random});
  }

 private:
  static bt::Tree<Doer> load(std::uint32_t branches, Vocabulary<Doer>& words) {
    words.action<BranchNumber>(
        "act",
        [](Doer& doer, Turn turn, BranchNumber with) {
          return doer.act(with.branch, turn.starting);
        },
        [](Doer& doer) { doer.halt(); });
    std::string text;
    for (std::uint32_t i = 0; i < branches; ++i) {
      words.schema.add<float>(concat('a', i));
      words.schema.add<float>(concat('b', i));
      text += concat(i == 0 ? "" : ",", R"({"sequence": [{"if": ["a)", i,
                     R"(", ">", 0.5]}, {"if": ["b)", i,
                     R"(", ">", 0.5]}, {"do": "act", "with": {"branch": )", i, "}}]}");
    }
    const Value root = testing::must(json::parse(concat(R"({"selector": [)", text, "]}"), "tree"));
    return testing::must(bt::Tree<Doer>::create(Cursor(root), words));
  }

  Blackboard board_;
  Progression progression_;
};

/// What the two peers share: plain floats, and which action is running.
struct PlainMind {
  struct Shared {
    explicit Shared(std::uint32_t count) : branches(count) {}

    std::uint32_t branches;
  };

  explicit PlainMind(const Shared& shared) : slots(std::size_t{2} * shared.branches) {}

  void set(std::uint32_t slot, float value) { slots[slot] = value; }

  Outcome run(Doer& doer, std::uint32_t branch) {
    const bool starting = running != branch;
    if (starting && running != no_branch) {
      doer.halt();
    }
    const Outcome outcome = doer.act(branch, starting);
    running = outcome == Outcome::running ? branch : no_branch;
    return outcome;
  }

  std::vector<float> slots;
  std::uint32_t running = no_branch;
};

/// Hand-written if and else. As a loop it is faster than written out in full.
struct InlineTree : PlainMind {
  using PlainMind::PlainMind;

  void tick(const Shared& shared, Doer& doer) {
    for (std::uint32_t i = 0; i < shared.branches; ++i) {
      if (slots[std::size_t{2} * i] > 0.5F && slots[std::size_t{2} * i + 1] > 0.5F) {
        run(doer, i);
        return;
      }
    }
  }
};

/// One virtual object for each node and actor.
class ObjectTree : public PlainMind {
 public:
  explicit ObjectTree(const Shared& shared) : PlainMind(shared) {
    auto selector = std::make_unique<Series<Outcome::failure>>();
    for (std::uint32_t i = 0; i < shared.branches; ++i) {
      auto sequence = std::make_unique<Series<Outcome::success>>();
      sequence->children.push_back(std::make_unique<Above>(2 * i, 0.5F));
      sequence->children.push_back(std::make_unique<Above>(2 * i + 1, 0.5F));
      sequence->children.push_back(std::make_unique<Act>(i));
      selector->children.push_back(std::move(sequence));
    }
    root_ = std::move(selector);
  }

  void tick(const Shared& /*shared*/, Doer& doer) { root_->tick(*this, doer); }

 private:
  struct Node {
    virtual ~Node() = default;
    virtual Outcome tick(PlainMind& mind, Doer& doer) = 0;
  };

  template <Outcome GoesOn>
  struct Series final : Node {
    Outcome tick(PlainMind& mind, Doer& doer) override {
      for (const auto& child : children) {
        if (const Outcome outcome = child->tick(mind, doer); outcome != GoesOn) {
          return outcome;
        }
      }
      return GoesOn;
    }
    std::vector<std::unique_ptr<Node>> children;
  };

  struct Above final : Node {
    Above(std::uint32_t its_slot, float its_limit) : slot(its_slot), limit(its_limit) {}
    Outcome tick(PlainMind& mind, Doer& /*doer*/) override {
      return mind.slots[slot] > limit ? Outcome::success : Outcome::failure;
    }
    std::uint32_t slot;
    float limit;
  };

  struct Act final : Node {
    explicit Act(std::uint32_t its_branch) : branch(its_branch) {}
    Outcome tick(PlainMind& mind, Doer& doer) override { return mind.run(doer, branch); }
    std::uint32_t branch;
  };

  std::unique_ptr<Node> root_;
};

void register_tree_case(const std::string& name, std::size_t actors, std::uint32_t branches) {
  using Reference = Troupe<InlineTree>;
  register_decisions<Troupe<CompiledTree>, Reference>("tree/" + name + "/hackles", actors,
                                                      branches);
  register_decisions<Troupe<ObjectTree>, Reference>("tree/" + name + "/objects", actors, branches);
  register_decisions<Reference, Reference>("tree/" + name + "/inline", actors, branches);
}

const Workload tree{[] {
  for (const std::size_t actors : {1U, 1000U, 10'000U}) {
    register_tree_case(concat(actors), actors, usual_branches);
  }
  register_tree_case("1000_of_2001_nodes", 1000, 500);
}};

}  // namespace
}  // namespace hackles::bench
