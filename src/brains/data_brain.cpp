#include "brains/data_brain.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <hackles/bt/tree.hpp>
#include <hackles/fsm/machine.hpp>

#include "brains/faculties.hpp"

namespace hackles::brains {
namespace {

using SharedBehaviour = std::shared_ptr<const Behaviour<Thinker>>;

struct Definition {
  BrainIdentity identity;
  Faculties faculties;
  Schema schema;
  Character character;
  SharedBehaviour behaviour;
};

class DataMind final : public Mind {
 public:
  DataMind(const Definition& definition, Random& random, std::pmr::memory_resource* memory)
      : definition_(&definition), board_(definition.schema, memory), progression_(memory) {
    definition.behaviour->prepare(progression_);
    if (definition.character.spawn) {
      definition.character.spawn(board_, random);
    }
  }

  void think(Agent& agent) override {
    Thinker thinker{agent, board_};
    definition_->character.perceive(thinker);
    outcome_ = definition_->behaviour->tick(
        progression_, {thinker, board_, agent.random, agent.now, trace_.get()});
  }

  void observe(Agent& agent) override {
    Thinker thinker{agent, board_};
    definition_->character.perceive(thinker);
  }

  void halt(Agent& agent) override {
    Thinker thinker{agent, board_};
    definition_->behaviour->halt(progression_, {thinker, board_, agent.random, agent.now});
    outcome_ = Outcome::failure;
  }

  std::string_view state() const override {
    const std::string_view name = definition_->behaviour->state(progression_);
    return name.empty() && outcome_ == Outcome::running ? "active" : name;
  }

  std::string print() const override {
    return definition_->behaviour->print(progression_, board_, trace_.get());
  }

  void trace(bool on) override { trace_ = on ? std::make_unique<Trace>() : nullptr; }

  void deliberate(Seconds now, std::pmr::vector<Consideration>& found) const override {
    definition_->behaviour->deliberate(progression_, {board_, now, found});
  }

  Blackboard& board() override { return board_; }

  void save(Writer& writer) const override {
    writer(progression_);
    board_.save(definition_->schema, writer);
  }

  bool load(Reader& reader) override {
    reader(progression_);
    board_.load(definition_->schema, reader);
    const bool is_sound = reader.ok() && definition_->behaviour->can_resume(progression_);
    definition_->behaviour->prepare(progression_);
    return is_sound;
  }

 private:
  const Definition* definition_;
  Blackboard board_;
  Progression progression_;
  Outcome outcome_ = Outcome::failure;  ///< Of the last tick.
  std::unique_ptr<Trace> trace_;
};

class DataBrain final : public Brain {
 public:
  explicit DataBrain(Definition definition) : definition_(std::move(definition)) {}

  const BrainIdentity& identity() const override { return definition_.identity; }
  const Faculties& faculties() const override { return definition_.faculties; }
  const Schema& schema() const override { return definition_.schema; }
  std::uint64_t fingerprint() const override { return definition_.behaviour->fingerprint(); }

  std::shared_ptr<Mind> create_mind(Random& random,
                                    std::pmr::memory_resource* memory) const override {
    return std::allocate_shared<DataMind>(std::pmr::polymorphic_allocator<>(memory), definition_,
                                          random, memory);
  }

 private:
  Definition definition_;
};

/// Compiles a file's named trees and machines as they are first used, each once.
class Linker {
 public:
  Linker(const Cursor& file, const CommonFields& fields, Words& words)
      : file_(&file), subtrees_(&fields.subtrees), words_(&words) {
    for (const std::string_view section : {"subtrees", "machines"}) {
      for (const Value& item : (section == "subtrees" ? fields.subtrees : fields.machines).items) {
        words.behaviour(item.key,
                        [this, section](const Cursor& leaf) { return named(section, leaf); });
      }
    }
  }

  Result<SharedBehaviour> compile(const Cursor& at, bool is_tree) {
    // Each is limited, but a file could hold thousands of them.
    if (nodes_ > 4 * bt::most_nodes) {
      return at.fault("the file's trees have more than ", 4 * bt::most_nodes, " nodes in all");
    }
    if (!is_tree) {
      return share(fsm::Machine<Thinker>::create(at, *words_));
    }
    Result<bt::Tree<Thinker>> tree = bt::Tree<Thinker>::create(at, *words_, *subtrees_);
    nodes_ += tree ? tree->size() : 0;
    return share(std::move(tree));
  }

  /// Checks the trees and machines that nothing names. One that needs parameters cannot be.
  Status check_spares() {
    std::set<std::string_view> used;
    gather_uses(**file_, used);
    Status status;
    for (const std::string_view section : {"subtrees", "machines", "locks", "slots"}) {
      const std::optional<Cursor> all = file_->member(section);
      for (const Value& item : all ? std::span((*all)->items) : std::span<const Value>{}) {
        if (status && !used.contains(item.key)) {
          status = section == "locks" || section == "slots"
                       ? check_spelling(*all, item, used)
                       : check_spare(*all, item, section == "subtrees", used);
        }
      }
    }
    return status;
  }

 private:
  /// Adds each string that could name a tree or machine.
  static void gather_uses(const Value& value, std::set<std::string_view>& names) {
    if (value.key != "state" && value.key != "name" && value.key != "to") {
      names.insert(std::string_view(value.text).substr(value.text.starts_with('!') ? 1 : 0));
    }
    for (const Value& item : value.items) {
      gather_uses(item, names);
    }
  }

  /// Refuses an unused name that was meant to be one of the file that this one extends.
  static Status check_spelling(const Cursor& all, const Value& spare,
                               const std::set<std::string_view>& used) {
    for (const Value& other : all->items) {
      if (other.file != spare.file && used.contains(other.key) &&
          hackles::detail::edit_distance(other.key.substr(0, 64), spare.key.substr(0, 64)) <=
              (spare.key.size() < 5 ? 1U : 2U)) {
        return all.into(spare).fault("nothing uses it; did you mean ", in_quotes(other.key), '?');
      }
    }
    return {};
  }

  Status check_spare(const Cursor& all, const Value& spare, bool is_tree,
                     const std::set<std::string_view>& used) {
    if (Status status = check_spelling(all, spare, used); !status) {
      return status;
    }
    std::set<std::string_view> strings;
    gather_uses(spare, strings);
    if (std::ranges::any_of(strings, [](std::string_view text) { return text.starts_with('$'); })) {
      return {};
    }
    const Result<SharedBehaviour> compiled = compile(all.into(spare), is_tree);
    return compiled ? Status{} : compiled.error();
  }

  template <class Compiled>
  static Result<SharedBehaviour> share(Result<Compiled> compiled) {
    if (!compiled) {
      return compiled.error();
    }
    return SharedBehaviour(std::make_shared<const Compiled>(*std::move(compiled)));
  }

  Result<Words::Shared> named(std::string_view section, const Cursor& leaf) {
    const std::string& name = leaf->text;
    if (const auto found = done_.find(name); found != done_.end()) {
      return Words::Shared(found->second);
    }
    const bool is_cycle = std::ranges::contains(open_, name);
    open_.push_back(name);
    if (is_cycle) {
      return leaf.fault("it runs itself: ", chain_of(open_));
    }
    if (open_.size() >= Behaviour<Thinker>::deepest_nesting) {
      return leaf.fault("trees and machines run one another too deeply: ", chain_of(open_));
    }
    const Cursor all = *file_->member(section);
    const Result<SharedBehaviour> compiled = compile(*all.member(name), section == "subtrees");
    open_.pop_back();
    if (!compiled) {
      return compiled.error();
    }
    return Words::Shared(done_.emplace(name, *compiled).first->second);
  }

  const Cursor* file_;
  const Value* subtrees_;
  const Words* words_;
  std::map<std::string, SharedBehaviour> done_;
  std::vector<std::string> open_;
  std::size_t nodes_ = 0;
};

template <SlotValue T>
Status declare(const Cursor& at, std::string_view name, Schema& schema) {
  if (schema.entry(name) != nullptr) {
    return at.fault("the name ", in_quotes(name), " is taken");
  }
  T initial{};
  Status status;
  if constexpr (!std::is_same_v<T, Signal>) {
    status = at.read(initial);
  }
  schema.add(name, initial);
  return status;
}

Status declare_item(std::string_view section, const Cursor& at, Words& words) {
  Schema& schema = words.schema;
  if (section == "events") {
    return declare<Signal>(at, at->text, schema);
  }
  if (section == "locks") {
    return declare<Lock>(at, at->key, schema);
  }
  if (section == "slots") {
    return at->kind == ValueKind::boolean ? declare<bool>(at, at->key, schema)
                                          : declare<float>(at, at->key, schema);
  }
  return words.has_action(at->key) ? at.fault("the name ", in_quotes(at->key), " is taken")
                                   : at.expect(ValueKind::object);
}

Status declare_all(const Cursor& file, Words& words) {
  Status status;
  for (const std::string_view section : {"slots", "locks", "events", "subtrees", "machines"}) {
    if (const std::optional<Cursor> list = file.member(section); status && list) {
      status = list->expect(section == "events" ? ValueKind::array : ValueKind::object);
      for (const Value& item : (*list)->items) {
        status = status ? declare_item(section, list->into(item), words) : status;
      }
    }
  }
  return status;
}

}  // namespace

Result<SharedBrain> compile_brain(std::string_view name, const Cursor& file,
                                  const CommonFields& fields, Character character, Words words) {
  const Status declared = declare_all(file, words);
  Result<Faculties> faculties = declared ? faculties_of(file, fields) : declared.error();
  if (!faculties) {
    return faculties.error();
  }
  if (const Status status = character.endow ? character.endow(*faculties, words.schema) : Status{};
      !status) {
    return status.error();
  }
  const std::optional<Cursor> tree = file.member("tree");
  const std::optional<Cursor> machine = file.member("machine");
  if (tree && machine) {
    return machine->fault(
        R"(a brain runs a "tree" or a "machine", not both; name one under "subtrees" or "machines")");
  }
  Linker linker(file, fields, words);
  Result<SharedBehaviour> behaviour = linker.compile(tree ? *tree : *machine, tree.has_value());
  if (const Status status = behaviour ? linker.check_spares() : behaviour.error(); !status) {
    return status.error();
  }
  return SharedBrain(
      std::make_shared<const DataBrain>(Definition{{std::string(name), state_hash(*file)},
                                                   *std::move(faculties),
                                                   words.schema,
                                                   std::move(character),
                                                   *std::move(behaviour)}));
}

}  // namespace hackles::brains
