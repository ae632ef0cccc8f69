#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/cursor.hpp>

namespace hackles::bt::detail {

/// Copies named subtrees, with their parameters filled in, within one budget for the whole tree.
class Subtrees {
 public:
  static constexpr std::size_t most_bytes = std::size_t{64} << 20U;

  /// `definitions` is an object from names to nodes, or null.
  explicit Subtrees(const Value& definitions) : definitions_(&definitions) {}

  /// The subtree at `name`, which counts as open until `close`.
  Result<Value> open(const Cursor& name, const std::optional<Cursor>& with) {
    const Value* definition = definitions_->find(name->text);
    if (definition == nullptr) {
      return name.unknown("subtree", name->text, keys_of(*definitions_));
    }
    const bool is_cycle = std::ranges::contains(open_, name->text);
    open_.push_back(name->text);
    if (is_cycle) {
      return name.fault("a subtree contains itself: ", chain_of(open_));
    }
    Value copy = *definition;
    std::vector<std::string_view> used;
    const Value none{.kind = ValueKind::object};
    const Cursor arguments = with.value_or(Cursor(none));
    Status status = arguments.expect(ValueKind::object);
    status = status ? fill(copy, *definition, *arguments, used, name) : status;
    status = status ? arguments.expect_keys(used) : status;
    if (!status) {
      return status.error();
    }
    return copy;
  }

  void close() { open_.pop_back(); }

 private:
  static std::vector<std::string_view> keys_of(const Value& object) {
    std::vector<std::string_view> keys;
    keys.reserve(object.items.size());
    for (const Value& item : object.items) {
      keys.emplace_back(item.key);
    }
    return keys;
  }

  static std::size_t bytes_of(const Value& value) {
    std::size_t bytes = sizeof value + value.text.size() + value.key.size();
    for (const Value& item : value.items) {
      bytes += bytes_of(item);
    }
    return bytes;
  }

  Status fill(Value& copy, const Value& original, const Value& arguments,
              std::vector<std::string_view>& used, const Cursor& name) {
    if (original.text.starts_with('$')) {
      const std::string_view parameter = std::string_view(original.text).substr(1);
      const Value* argument = arguments.find(parameter);
      if (argument == nullptr) {
        return name.fault("the subtree needs ", in_quotes(parameter), R"( in "with")");
      }
      // An argument that held a node could nest deeper with every subtree that passed it on.
      if (std::ranges::any_of(argument->items,
                              [](const Value& item) { return !item.items.empty(); })) {
        return name.fault("the parameter ", in_quotes(parameter), " must not be nested");
      }
      used.push_back(parameter);
      copy = *argument;
      copy.key = original.key;
    }
    spent_ += original.items.empty() ? bytes_of(copy) : sizeof copy + copy.key.size();
    Status status = spent_ > most_bytes
                        ? name.fault("the subtrees expand to more than ", most_bytes >> 20U, " MiB")
                        : Status{};
    for (std::size_t i = 0; status && i < original.items.size(); ++i) {
      status = fill(copy.items[i], original.items[i], arguments, used, name);
    }
    return status;
  }

  const Value* definitions_;
  std::vector<std::string> open_;
  std::size_t spent_ = 0;
};

}  // namespace hackles::bt::detail
