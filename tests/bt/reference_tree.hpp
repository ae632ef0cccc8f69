#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <hackles/bt/node.hpp>

#include "support/puppet.hpp"

namespace hackles::testing {

/// A plain recursive interpreter of the rules in docs/bt.md, with one object per node.
class ReferenceTree {
 public:
  ReferenceTree(const Value& definition, Puppet& actor) : root_(make(definition)), actor_(&actor) {}

  std::string tick(Seconds dt) {
    actor_->now += dt;
    ++epoch_;
    actor_->outcome = tick_lane(root_).value_or(Outcome::failure);
    return std::exchange(actor_->diary.text, {});
  }

  std::string halt() {
    halt(root_);
    return std::exchange(actor_->diary.text, {});
  }

 private:
  using Kind = bt::Kind;
  using Answer = std::optional<Outcome>;  ///< Nothing if the node is absent.

  struct Node {
    const Value* definition;
    Kind kind{};
    const Value* content = nullptr;
    std::vector<Node> children{};
    bool active = false;  ///< It was left running itself, not just through a child.
    Seconds started = 0.0;
    Seconds duration = 0.0;
    std::optional<Seconds> last_acted{};
    int rounds = 0;
    bool rolled = false;
    std::optional<int> last_visit{};
    bool finished = false;
    std::vector<bool> tried{};
  };

  static Node make(const Value& definition) {
    Node node{&definition};
    for (std::size_t i = 0; node.content == nullptr; ++i) {
      node.kind = static_cast<Kind>(i);
      node.content = definition.find(name_of(node.kind));
    }
    const auto holds = bt::grammar_of(node.kind).holds;
    if (holds == bt::Grammar::Holds::children) {
      for (const Value& child : node.content->items) {
        node.children.push_back(make(child));
      }
    } else if (holds == bt::Grammar::Holds::child || definition.find("child") != nullptr) {
      node.children.push_back(
          make(holds == bt::Grammar::Holds::child ? *node.content : *definition.find("child")));
    }
    return node;
  }

  static bool runs(const Node& node) {
    return node.active || std::ranges::any_of(node.children, runs);
  }

  static bool checks(const Node& node) {
    return node.kind == Kind::condition || node.kind == Kind::cooldown ||
           node.kind == Kind::chance || node.definition->find("lock") != nullptr ||
           std::ranges::any_of(node.children, checks);
  }

  static double number_at(const Node& node, std::string_view key, double otherwise) {
    return node.definition->find(key) != nullptr ? node.definition->find(key)->number : otherwise;
  }

  void halt(Node& node) {
    if (std::exchange(node.active, false) && node.kind == Kind::action) {
      actor_->diary.write("-" + node.content->text);
    }
    for (Node& child : node.children) {
      halt(child);
    }
  }

  Answer tick_lane(Node& top) {
    Node* outer = std::exchange(lane_, &top);
    const Answer answer = tick(top);
    if (answer != Outcome::running) {
      halt(top);
    }
    lane_ = outer;
    return answer;
  }

  Answer tick(Node& node) {
    if (node.definition->find("lock") != nullptr &&
        actor_->board.get(*actor_->schema.find<Lock>("key")) == Lock::closed) {
      return std::nullopt;
    }
    switch (node.kind) {
      case Kind::sequence:
        return tick_series(node, Outcome::success);
      case Kind::selector:
        return tick_series(node, Outcome::failure);
      case Kind::random:
        return tick_random(node);
      case Kind::invert:
        return ending_as(tick(node.children[0]), Outcome::failure, Outcome::success);
      case Kind::succeed:
        return ending_as(tick(node.children[0]), Outcome::success, Outcome::success);
      case Kind::fail:
        return ending_as(tick(node.children[0]), Outcome::failure, Outcome::failure);
      case Kind::repeat:
        return tick_loop(node, Outcome::success);
      case Kind::retry:
        return tick_loop(node, Outcome::failure);
      case Kind::timeout:
        node.started = runs(node) ? node.started : actor_->now;
        return runs(node) && has_passed(node.content->number, node.started, actor_->now)
                   ? Outcome::failure
                   : tick(node.children[0]);
      case Kind::cooldown:
        return tick_cooldown(node);
      case Kind::chance:
        return tick_chance(node);
      case Kind::set:
        actor_->set(node.content->text, number_at(node, "to", 0) != 0);
        return Outcome::success;
      case Kind::condition:
        return actor_->board.get(*actor_->schema.find<bool>(node.content->text)) ? Outcome::success
                                                                                 : Outcome::failure;
      default:
        return tick_leaf(node);
    }
  }

  static Answer ending_as(Answer answer, Outcome on_success, Outcome on_failure) {
    if (answer == Outcome::success) {
      return on_success;
    }
    return answer == Outcome::failure ? on_failure : answer;
  }

  Answer tick_series(Node& node, Outcome goes_on) {
    for (auto child = node.children.begin(); child != node.children.end(); ++child) {
      if (std::any_of(child + 1, node.children.end(), runs) &&
          (number_at(node, "memory", 0) != 0 || !checks(*child))) {
        continue;
      }
      if (const Answer answer = tick(*child); answer && answer != goes_on) {
        return answer;
      }
    }
    return goes_on;
  }

  Node* draw(Node& node) {
    std::vector<std::pair<std::size_t, float>> open;
    float total = 0.0F;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      const auto weight = static_cast<float>(number_at(node.children[i], "weight", 1));
      if (!node.tried[i] && weight > 0.0F) {
        total += weight;
        open.emplace_back(i, total);
      }
    }
    if (open.empty()) {
      return nullptr;
    }
    const float roll = actor_->random.unit() * total;
    const std::size_t chosen = std::find_if(open.begin(), open.end() - 1, [roll](auto each) {
                                 return roll < each.second;
                               })->first;
    node.tried[chosen] = true;
    return &node.children[chosen];
  }

  Answer tick_random(Node& node) {
    if (!runs(node)) {
      node.tried.assign(node.children.size(), false);
    }
    for (Node* child = runs(node) ? &*std::ranges::find_if(node.children, runs) : draw(node);
         child != nullptr; child = draw(node)) {
      if (const Answer answer = tick(*child); answer && answer != Outcome::failure) {
        return answer;
      }
    }
    return Outcome::failure;
  }

  Answer tick_loop(Node& node, Outcome counted) {
    node.rounds = runs(node) ? node.rounds : 0;
    const Answer answer = tick(node.children[0]);
    if (answer != counted) {
      return answer;
    }
    if (++node.rounds == static_cast<int>(node.content->number)) {
      node.active = false;
      return counted;
    }
    halt(*lane_);
    node.active = true;
    return Outcome::running;
  }

  Answer tick_cooldown(Node& node) {
    if (!runs(node) && node.last_acted &&
        !has_passed(node.content->number, *node.last_acted, actor_->now)) {
      return Outcome::failure;
    }
    const int before = acts_;
    const Answer answer = tick(node.children[0]);
    if (acts_ != before || answer == Outcome::success) {
      node.last_acted = actor_->now;
    }
    return answer;
  }

  Answer tick_chance(Node& node) {
    if (!runs(node) && node.last_visit != epoch_ - 1) {
      node.rolled = static_cast<double>(actor_->random.unit()) < node.content->number;
    }
    node.last_visit = epoch_;
    return node.rolled ? tick(node.children[0]) : Outcome::failure;
  }

  Outcome tick_leaf(Node& node) {
    const bool starting = !node.active;
    if (starting) {
      halt(*lane_);
      node.started = actor_->now;
    }
    ++acts_;
    Outcome outcome{};
    if (node.kind == Kind::action) {
      actor_->diary.write((starting ? "+" : "") + node.content->text);
      outcome = actor_->diary.outcomes[node.content->text];
    } else {
      outcome = node.kind == Kind::wait ? tick_wait(node, starting) : tick_parallel(node, starting);
    }
    node.active = outcome == Outcome::running;
    epoch_ += node.active ? 0 : 1;
    return outcome;
  }

  Outcome tick_wait(Node& node, bool starting) {
    const double spread = number_at(node, "up_to", node.content->number) - node.content->number;
    if (starting) {
      node.duration = node.content->number +
                      (spread > 0 ? spread * static_cast<double>(actor_->random.unit()) : 0);
    }
    return has_passed(node.duration, node.started, actor_->now) ? Outcome::success
                                                                : Outcome::running;
  }

  Outcome tick_parallel(Node& node, bool starting) {
    for (Node& child : node.children) {
      child.finished = child.finished && !starting;
    }
    for (Node& child : node.children) {
      const Answer answer = child.finished ? std::nullopt : tick_lane(child);
      if (answer == Outcome::failure ||
          (answer == Outcome::success && node.definition->find("until")->text == "any")) {
        halt(node);
        return *answer;
      }
      child.finished = child.finished || answer == Outcome::success;
    }
    return std::ranges::any_of(node.children, runs) ? Outcome::running : Outcome::success;
  }

  Node root_;
  Puppet* actor_;
  Node* lane_ = nullptr;
  int epoch_ = 0;  ///< Goes up with each tick and each finished action.
  int acts_ = 0;
};

}  // namespace hackles::testing
