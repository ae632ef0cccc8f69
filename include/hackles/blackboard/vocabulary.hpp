#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <hackles/blackboard/condition.hpp>
#include <hackles/core/schema.hpp>

namespace hackles {

/// The parameters of a leaf that takes none.
struct NoParameters {
  static void fields(auto& /*self*/, auto& /*field*/) {}
};

struct LeafInfo {
  std::string name{};
  Value parameters{};  ///< Their JSON Schema.
  std::string description{};

  /// Says what the leaf does, for editors and reference pages.
  void help(std::string_view text) { description = text; }
};

namespace detail {

struct NoHalt {
  void operator()(auto& /*context*/) const {}
};

template <class Context, class Parameters, class Run, class Halt>
class Action final : public Runnable<Context> {
 public:
  Action(Parameters parameters, Run on_run, Halt on_halt)
      : parameters_(std::move(parameters)), run_(std::move(on_run)), halt_(std::move(on_halt)) {}

  Outcome run(const Tick<Context>& tick, Turn turn, std::span<Note> /*notes*/) const override {
    if constexpr (std::is_same_v<Parameters, NoParameters>) {
      return run_(tick.context, turn);
    } else {
      return run_(tick.context, turn, parameters_);
    }
  }

  void stop(const Tick<Context>& tick, std::span<Note> /*notes*/) const override {
    halt_(tick.context);
  }

 private:
  Parameters parameters_;
  Run run_;
  Halt halt_;
};

}  // namespace detail

/// The names that a tree or a machine may use: the slots and locks of a schema, and the host's
/// leaves. A definition copies what it needs, so the vocabulary need not outlive it.
template <class Context>
class Vocabulary {
 public:
  using Shared = std::shared_ptr<const Runnable<Context>>;

  Schema schema{};

  /// Adds an action: `Outcome run(Context&, Turn)`, with `const Parameters&` as a third argument if
  /// it has any. `halt(Context&)` is called if it is cut short.
  template <Described Parameters = NoParameters, class Run, class Halt = detail::NoHalt>
  LeafInfo& action(std::string_view name, Run run, Halt halt = {}) {
    return add<Parameters>(
        actions_, name,
        [run = std::move(run), halt = std::move(halt)](Parameters parameters) -> Shared {
          return std::make_shared<detail::Action<Context, Parameters, Run, Halt>>(
              std::move(parameters), run, halt);
        });
  }

  /// Adds a test: `bool holds(const Context&)`, with `const Parameters&` likewise.
  template <Described Parameters = NoParameters, class Holds>
  LeafInfo& test(std::string_view name, Holds holds) {
    return add<Parameters>(tests_, name, [holds = std::move(holds)](const Parameters& parameters) {
      return Condition<Context>{.call = [holds, parameters](const Tick<Context>& tick) {
        if constexpr (std::is_same_v<Parameters, NoParameters>) {
          static_cast<void>(parameters);
          return holds(std::as_const(tick.context));
        } else {
          return holds(std::as_const(tick.context), parameters);
        }
      }};
    });
  }

  /// Lets a tree or a machine be run like an action. It must have been made with this schema.
  void behaviour(std::string_view name, Shared shared) {
    behaviour(name, [inner = std::move(shared)](const Cursor& /*leaf*/) -> Result<Shared> {
      return inner;
    });
  }

  /// The same, but made only when a definition names it.
  void behaviour(std::string_view name, std::function<Result<Shared>(const Cursor& leaf)> make) {
    insert(actions_, name,
           {[make = std::move(make)](const Cursor& leaf, const std::optional<Cursor>& with) {
              return with ? with->fault(
                                "a tree or machine that is run with \"do\" takes no parameters")
                          : make(leaf);
            },
            {}});
  }

  bool has_action(std::string_view name) const { return actions_.contains(name); }

  /// What the actions are called, and the parameters that they take.
  std::vector<LeafInfo> actions() const { return info_of(actions_); }

  /// Refuses a name that has two meanings.
  Status check() const {
    std::string twice = twice_;
    for (const Schema::Entry& entry : schema.entries()) {
      const bool unique = schema.entry(entry.name) == &entry && !tests_.contains(entry.name);
      twice = unique ? twice : entry.name;
    }
    return twice.empty() ? Status{} : fail("the name ", in_quotes(twice), " is defined twice");
  }

  /// The action that the string at `name` names, with the parameters at `with`.
  Result<Shared> find_action(const Cursor& name, const std::optional<Cursor>& with) const {
    if (const Status status = name.expect(ValueKind::string); !status) {
      return status.error();
    }
    const auto found = actions_.find(name->text);
    if (found == actions_.end()) {
      return name.unknown("action", name->text, keys_of(actions_));
    }
    return found->second.make(name, with);
  }

  /// Compiles the condition at `when`; a test gets the parameters at `with`.
  Result<Condition<Context>> find_condition(const Cursor& when,
                                            const std::optional<Cursor>& with = {}) const {
    const bool negated = when->text.starts_with('!');
    const std::string_view name = std::string_view(when->text).substr(negated ? 1 : 0);
    const auto test = tests_.find(name);
    if (with && test == tests_.end() && when->kind != ValueKind::string) {
      return with->fault("only a test takes parameters");
    }
    if (when->kind != ValueKind::string) {
      return detail::read_comparison<Context>(when, schema);
    }
    Result<Condition<Context>> found =
        test != tests_.end() ? test->second.make(when, with) : find_flag(when, name, with);
    if (found && negated && found->call) {
      found->call = std::not_fn(std::move(found->call));
    } else if (found && negated) {
      found->range = found->range.opposite();
    }
    return found;
  }

 private:
  template <class Product>
  struct Maker {
    std::function<Result<Product>(const Cursor& name, const std::optional<Cursor>& with)> make;
    LeafInfo info;
  };
  template <class Product>
  using Makers = std::map<std::string, Maker<Product>, std::less<>>;

  template <class Parameters, class Product, class Make>
  LeafInfo& add(Makers<Product>& makers, std::string_view name, Make make) {
    const auto read = [make = std::move(make)](
                          const Cursor& leaf,
                          const std::optional<Cursor>& with) -> Result<Product> {
      Parameters parameters{};
      const Value none{.kind = ValueKind::object};
      const Status status = with.value_or(Cursor(none)).read(parameters);
      if (!status) {
        return with ? status.error() : leaf.fault(status.error().message);
      }
      return make(std::move(parameters));
    };
    return insert(makers, name, {read, {.parameters = schema_of(Parameters{})}});
  }

  template <class Product>
  LeafInfo& insert(Makers<Product>& makers, std::string_view name, Maker<Product> maker) {
    maker.info.name = name;
    const auto [place, is_new] = makers.emplace(name, std::move(maker));
    twice_ = is_new ? twice_ : name;
    return place->second.info;
  }

  static std::vector<LeafInfo> info_of(const auto& makers) {
    std::vector<LeafInfo> all;
    all.reserve(makers.size());
    for (const auto& [name, maker] : makers) {
      all.push_back(maker.info);
    }
    return all;
  }

  static std::vector<std::string_view> keys_of(const auto& makers) {
    std::vector<std::string_view> keys;
    keys.reserve(makers.size());
    for (const auto& [name, maker] : makers) {
      keys.emplace_back(name);
    }
    return keys;
  }

  Result<Condition<Context>> find_flag(const Cursor& when, std::string_view name,
                                       const std::optional<Cursor>& with) const {
    std::vector<std::string_view> known = keys_of(tests_);
    for (const Schema::Entry& entry : schema.entries()) {
      const bool is_flag = entry.type == SlotType::flag || entry.type == SlotType::lock ||
                           entry.type == SlotType::event;
      if (entry.name == name && !is_flag) {
        return when.fault(in_quotes(name), " is ", name_of(entry.type), "; compare it, as in [",
                          in_quotes(name), R"(, ">", 0])");
      }
      if (entry.name == name) {
        if (with) {
          return with->fault("only a test takes parameters");
        }
        return Condition<Context>{detail::truth_of(entry)};
      }
      if (is_flag) {
        known.emplace_back(entry.name);
      }
    }
    return when.unknown("flag or test", name, known);
  }

  Makers<Shared> actions_;
  Makers<Condition<Context>> tests_;
  std::string twice_;
};

}  // namespace hackles
