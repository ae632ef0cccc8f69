#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/bt/program.hpp>
#include <hackles/bt/subtrees.hpp>
#include <hackles/core/archive.hpp>

namespace hackles::bt {

inline constexpr std::size_t most_nodes = 50'000;
inline constexpr std::size_t deepest_nesting = 100;
inline constexpr std::size_t most_random_children = 32;

namespace detail {

/// Checks a definition and turns it into a `Program`.
template <class Context>
class Compiler {
 public:
  Compiler(const Vocabulary<Context>& words, const Value& subtrees)
      : words_(&words), subtrees_(subtrees), program_(words.schema) {}

  Result<Program<Context>> compile(const Cursor& root) && {
    program_.layout.add_notes(1);
    for (Index end = 0; end < end_count; ++end) {
      bind(new_label());
      emit({Code::end}, end, end);
    }
    Status status = words_->check();
    status = status ? add_node(root, nothing, 0, ends) : status;
    if (!status) {
      return status.error();
    }
    for (std::size_t i = 0; i < program_.instructions.size(); ++i) {
      program_.instructions[i].on_success = resolve(program_.exits[i][0]);
      program_.instructions[i].on_failure = resolve(program_.exits[i][1]);
    }
    program_.entry = past_unneeded_gates(end_count);
    program_.guards = line_up_guards(program_.instructions);
    return std::move(program_);
  }

 private:
  /// The labels at which a node goes on.
  struct Exits {
    Index success;
    Index failure;
    Index absent;
  };
  static constexpr Exits ends{end_in_success, end_in_failure, end_as_absent};

  /// The node being compiled.
  struct Site {
    Index id;
    const Cursor& object;
    const Cursor& content;
    std::optional<Cursor> extra;
    Exits exits;
  };

  CompiledNode& node(Index id) { return program_.nodes[id]; }
  Index here() const { return static_cast<Index>(program_.instructions.size()); }

  Index new_label(Label label = {}) {
    program_.labels.push_back(label);
    return static_cast<Index>(program_.labels.size() - 1);
  }

  /// Makes `label` mean the next instruction.
  void bind(Index label) { program_.labels[label].instruction = here(); }

  /// The instruction at which a label ends up.
  Index resolve(Index label) const {
    while (program_.labels[label].instruction == nothing) {
      label = program_.labels[label].then;
    }
    return past_unneeded_gates(program_.labels[label].instruction);
  }

  Index past_unneeded_gates(Index target) const {
    while (program_.instructions[target].code == Code::pass &&
           program_.labels[program_.exits[target][0]].node == nothing) {
      ++target;
    }
    return target;
  }

  void emit(Instruction instruction, Index success, Index failure) {
    program_.instructions.push_back(instruction);
    program_.exits.push_back({success, failure});
  }

  void emit(Code code, const Site& site, Index success, Index failure, WordRange range = {}) {
    emit({.code = code, .range = range, .note = node(site.id).note, .node = site.id}, success,
         failure);
  }

  /// An instruction whose success leads to the one after it.
  void emit_gate(Code code, const Site& site, Index failure, WordRange range = {}) {
    const Index next = new_label();
    emit(code, site, next, failure, range);
    bind(next);
  }

  static Result<Kind> kind_of(const Cursor& at) {
    const auto kinds = names(Kind{});
    std::vector<std::string_view> keys{"name", "state", "lock", "weight"};
    std::optional<Kind> kind;
    for (const Value& item : at->items) {
      const auto index =
          static_cast<std::size_t>(std::ranges::find(kinds, item.key) - kinds.begin());
      if (index < kinds.size() && kind) {
        return at.fault("a node cannot be both ", in_quotes(name_of(*kind)), " and ",
                        in_quotes(item.key));
      }
      kind = index < kinds.size() ? static_cast<Kind>(index) : kind;
    }
    if (kind) {
      keys.push_back(name_of(*kind));
      keys.insert(keys.end(), grammar_of(*kind).extra.empty() ? 0 : 1, grammar_of(*kind).extra);
    } else if (at->kind == ValueKind::object) {
      keys.insert(keys.end(), {"memory", "until", "child", "up_to", "to", "with"});
      const auto stray = std::ranges::find_if(
          at->items, [&](const Value& item) { return !std::ranges::contains(keys, item.key); });
      return stray == at->items.end() ? at.fault("the node has no kind", suggest("?", kinds))
                                      : at.into(*stray).unknown("node", stray->key, kinds);
    }
    if (const Status status = at.expect_keys(keys); !status) {
      return status.error();
    }
    return *kind;
  }

  Status add_node(const Cursor& at, Index parent, Index lane, Exits exits) {
    const Result<Kind> kind = kind_of(at);
    if (!kind) {
      return kind.error();
    }
    if (program_.nodes.size() == most_nodes || depth_ == deepest_nesting) {
      return at.fault("a tree may have ", most_nodes, " nodes and be ", deepest_nesting,
                      " deep, with its subtrees written out");
    }
    const auto id = static_cast<Index>(program_.nodes.size());
    program_.nodes.push_back({.kind = *kind, .parent = parent, .first = here(), .lane = lane});
    node(id).checks = *kind == Kind::condition || *kind == Kind::cooldown || *kind == Kind::chance;
    const Cursor content = *at.member(name_of(*kind));
    const Site site{id,
                    at,
                    content,
                    at.member(grammar_of(*kind).extra),
                    {new_label({nothing, exits.success, id, Outcome::success}),
                     new_label({nothing, exits.failure, id, Outcome::failure}), exits.absent}};
    ++depth_;
    Status status = add_labels(site);
    status = status ? add_content(site) : status;
    --depth_;
    node(id).end = here();
    give_title(node(id), *content);
    if (parent != nothing) {
      node(parent).children.push_back(id);
      node(parent).checks = node(parent).checks || node(id).checks;
    }
    // Numbers and parameters are tuning: the notes mean the same under any of them.
    program_.layout.fingerprint =
        state_hash(program_.layout.fingerprint, parent, here(), *kind, content->text);
    return status;
  }

  /// A branch goes by its name, its state or its subtree, or else by the first things that it does.
  void give_title(CompiledNode& self, const Value& content) {
    constexpr std::size_t long_title = 24;
    self.acts = self.kind == Kind::action || (self.kind == Kind::wait && self.up_to > 0.0);
    self.title = self.kind == Kind::action ? content.text : self.text;
    for (const Index id : self.children) {
      const CompiledNode& child = node(id);
      if (child.acts && !std::exchange(self.acts, true)) {
        self.title = child.title;
      } else if (child.acts && self.title.size() + child.title.size() < long_title) {
        const bool is_choice = self.kind == Kind::selector || self.kind == Kind::random;
        self.title += (is_choice ? " or " : " and ") + child.title;
      }
    }
    const std::string_view subtree = self.kind == Kind::subtree ? content.text : std::string_view{};
    for (const std::string_view label : {subtree, {self.labels.state}, {self.labels.name}}) {
      if (!label.empty()) {
        self.title = label;
        self.is_titled = true;
      }
    }
  }

  Status add_labels(const Site& site) {
    CompiledNode& self = node(site.id);
    Status status;
    auto read = [&](auto& member, const Field& field) {
      status = status ? site.object.read_member(member, field) : status;
    };
    NodeLabels::fields(self.labels, read);
    if (self.parent != nothing) {
      const CompiledNode& parent = node(self.parent);
      self.cooldown = parent.kind == Kind::cooldown ? self.parent : parent.cooldown;
      self.state = parent.state;
    }
    const bool is_drawn = self.parent != nothing && (node(self.parent).kind == Kind::random);
    if (const std::optional<Cursor> weight = site.object.member("weight"); weight && !is_drawn) {
      return weight->fault(R"(only a child of a "random" node has a weight)");
    }
    self.state = self.labels.state.empty() ? self.state : site.id;
    self.text = name_of(self.kind);
    const Grammar grammar = grammar_of(self.kind);
    if (grammar.holds != Grammar::Holds::children && grammar.holds != Grammar::Holds::child) {
      self.text += ' ' + hackles::detail::brief(*site.content);
    }
    if (site.extra && grammar.extra != "child") {
      self.text += concat(" (", grammar.extra, ' ', hackles::detail::brief(**site.extra), ')');
    }
    const std::optional<Cursor> lock_name = site.object.member("lock");
    if (!status || !lock_name) {
      return status;
    }
    const auto lock = hackles::detail::read_slot(*lock_name, words_->schema, SlotType::lock);
    if (!lock) {
      return lock.error();
    }
    self.lock = lock->index;
    self.checks = true;
    emit_gate(Code::compare, site, site.exits.absent, {lock->index, number(Lock::open), 0});
    return {};
  }

  Status add_content(const Site& site) {
    const auto [success, failure, absent] = site.exits;
    const Kind kind = node(site.id).kind;
    if (grammar_of(kind).holds == Grammar::Holds::children) {
      if (Status status = site.content.expect(ValueKind::array); !status) {
        return status;
      }
    }
    switch (kind) {
      case Kind::sequence:
      case Kind::selector:
        return add_series(site, kind == Kind::sequence);
      case Kind::random:
        return add_random(site);
      case Kind::parallel:
        return add_parallel(site);
      case Kind::invert:
        return add_child(site, site.content, {failure, success, absent});
      case Kind::succeed:
        return add_child(site, site.content, {success, success, absent});
      case Kind::fail:
        return add_child(site, site.content, {failure, failure, absent});
      case Kind::wait:
        return add_wait(site);
      case Kind::set:
        return add_set(site);
      case Kind::condition:
        return add_condition(site);
      case Kind::action:
        return add_action(site);
      case Kind::subtree:
        return add_subtree(site);
      default:
        return add_decorator(site, kind);
    }
  }

  Status add_child(const Site& site, const Cursor& child, Exits exits) {
    return add_node(child, site.id, node(site.id).lane, exits);
  }

  /// Each child has a gate that jumps over it while a later one runs. The gate stays only if the
  /// series has memory, or if the child checks nothing and so could only repeat what it did.
  Status add_series(const Site& site, bool is_sequence) {
    bool memory = false;
    Status status = site.object.read_member(memory, {"memory"});
    const Index finished = is_sequence ? site.exits.success : site.exits.failure;
    if (site.content->items.empty()) {
      emit(Code::pass, site, finished, finished);
    }
    std::vector<Index> gates;
    for (std::size_t i = 0; status && i < site.content->items.size(); ++i) {
      const bool is_last = i + 1 == site.content->items.size();
      const Index next = is_last ? finished : new_label();
      const Index gate = here();
      if (!is_last) {
        emit_gate(Code::pass, site, next);
      }
      status = add_child(site, site.content.into(site.content->items[i]),
                         is_sequence ? Exits{next, site.exits.failure, next}
                                     : Exits{site.exits.success, next, next});
      if (status && !is_last) {
        bind(next);
        program_.instructions[gate].range.low = here();
        gates.insert(gates.end(), memory || !node(node(site.id).children.back()).checks ? 1 : 0,
                     gate);
      }
    }
    for (const Index gate : gates) {
      Instruction& instruction = program_.instructions[gate];
      instruction.code = Code::not_in;
      instruction.range.span = here() - 1 - instruction.range.low;
    }
    return status;
  }

  Status add_random(const Site& site) {
    if (site.content->items.size() > most_random_children) {
      return site.content.fault("a random node may have ", most_random_children, " children");
    }
    node(site.id).note = program_.layout.add_notes(1);
    const Index pick = new_label();
    emit(Code::first_pick, site, pick, pick);
    bind(pick);
    emit(Code::pick, site, site.exits.failure, site.exits.failure);
    Status status;
    for (const Value& child : site.content->items) {
      status = status ? add_child(site, site.content.into(child), {site.exits.success, pick, pick})
                      : status;
    }
    return status;
  }

  Status add_parallel(const Site& site) {
    emit(Code::parallel, site, site.exits.success, site.exits.failure);
    Status status = site.object.read_member(node(site.id).until, {"until"});
    for (const Value& child : site.content->items) {
      status = status
                   ? add_node(site.content.into(child), site.id, program_.layout.add_notes(1), ends)
                   : status;
    }
    return status;
  }

  Status add_decorator(const Site& site, Kind kind) {
    const bool loops = kind == Kind::repeat || kind == Kind::retry;
    std::uint32_t rounds = 0;
    Status status = site.content.read(node(site.id).amount, grammar_of(kind).field);
    status = status && loops ? site.content.read(rounds) : status;
    if (!status || !site.extra) {
      return status ? site.object.fault(R"("child" is missing)") : status;
    }
    node(site.id).note = program_.layout.add_notes(1);
    const Index after = new_label();
    Exits inner = site.exits;
    if (loops) {
      emit_gate(Code::first_round, site, site.exits.failure);
      (kind == Kind::repeat ? inner.success : inner.failure) = after;
    } else if (kind == Kind::cooldown) {
      emit_gate(Code::cooled, site, site.exits.failure);
      inner.success = after;
    } else {
      emit_gate(kind == Kind::chance ? Code::chance : Code::timeout, site, site.exits.failure);
    }
    status = add_child(site, *site.extra, inner);
    if (loops || kind == Kind::cooldown) {
      bind(after);
      const Index done = kind == Kind::retry ? site.exits.failure : site.exits.success;
      emit(loops ? Code::next_round : Code::cool, site, done, done);
    }
    return status;
  }

  Status add_wait(const Site& site) {
    CompiledNode& self = node(site.id);
    Field field = grammar_of(Kind::wait).field;
    const Status status = site.content.read(self.amount, field);
    self.up_to = self.amount;
    self.note = program_.layout.add_notes(1);
    field.name = "up_to";
    field.low = self.amount;
    emit(Code::wait, site, site.exits.success, site.exits.failure);
    return status ? site.object.read_member(self.up_to, field) : status;
  }

  Status add_set(const Site& site) {
    const auto assignment = hackles::detail::read_assignment(site.object, words_->schema);
    if (!assignment) {
      return assignment.error();
    }
    emit(Code::set, site, site.exits.success, site.exits.failure,
         {assignment->index, assignment->word, assignment->keep});
    return {};
  }

  Status add_condition(const Site& site) {
    Result<Condition<Context>> condition = words_->find_condition(site.content, site.extra);
    if (!condition) {
      return condition.error();
    }
    const WordRange call{static_cast<Index>(program_.conditions.size())};
    emit(condition->call ? Code::test : Code::compare, site, site.exits.success, site.exits.failure,
         condition->call ? call : condition->range);
    if (condition->call) {
      program_.conditions.push_back(*std::move(condition));
    }
    return {};
  }

  Status add_action(const Site& site) {
    auto action = words_->find_action(site.content, site.extra);
    const Result<Index> note =
        action ? program_.layout.add(**action, site.content) : action.error();
    if (!note) {
      return note.error();
    }
    node(site.id).note = *note;
    emit(Code::action, site, site.exits.success, site.exits.failure,
         {static_cast<Index>(program_.runnables.size()), 0,
          static_cast<Word>((*action)->note_count())});
    program_.runnables.push_back(*std::move(action));
    return {};
  }

  Status add_subtree(const Site& site) {
    const Status named = site.content.expect(ValueKind::string);
    const Result<Value> body = named ? subtrees_.open(site.content, site.extra) : named.error();
    if (!body) {
      return body.error();
    }
    const std::string path = "subtrees." + site.content->text;
    Status status = add_child(site, Cursor(*body, path), site.exits);
    subtrees_.close();
    return status;
  }

  const Vocabulary<Context>* words_;
  Subtrees subtrees_;
  Program<Context> program_;
  std::size_t depth_ = 0;
};

}  // namespace detail
}  // namespace hackles::bt
