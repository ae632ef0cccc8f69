#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/value.hpp>

namespace hackles {

/// A place in a definition. It reads typed data from there, and its errors name file, line and
/// path. A cursor must not outlive the one that it came from.
class Cursor {
 public:
  /// `path` is how errors name the top.
  explicit Cursor(const Value& top, std::string_view path = {}) : value_(&top), top_path_(path) {}

  const Value& operator*() const { return *value_; }
  const Value* operator->() const { return value_; }

  /// One of the `items` of the value here.
  Cursor into(const Value& item) const& {
    Cursor inner(item);
    inner.outer_ = this;
    return inner;
  }

  std::optional<Cursor> member(std::string_view key) const& {
    const Value* found = value_->find(key);
    return found != nullptr ? std::optional(into(*found)) : std::nullopt;
  }

  /// Such as `sight.cones[1]`.
  HACKLES_COLD std::string path() const {
    if (outer_ == nullptr) {
      return printable(top_path_);
    }
    const std::string way = outer_->path();
    if (outer_->value_->kind == ValueKind::array) {
      return concat(way, '[', value_ - outer_->value_->items.data(), ']');
    }
    return concat(way, way.empty() ? "" : ".", printable(value_->key));
  }

  /// Such as `guard.json:14: sight.cones[1]`.
  HACKLES_COLD std::string place() const {
    const std::string file =
        value_->file ? concat(printable(*value_->file), ':', value_->line) : "";
    const std::string way = path();
    return concat(file, file.empty() || way.empty() ? "" : ": ", way);
  }

  Error fault(const auto&... cause) const {
    const std::string where = place();
    return fail(where, where.empty() ? "" : ": ", cause...);
  }

  /// A fault for a `name` that is none of the `known` ones of its `sort`.
  HACKLES_COLD Error unknown(std::string_view sort, std::string_view name,
                             std::span<const std::string_view> known) const {
    return fault("unknown ", sort, ' ', in_quotes(name), suggest(name, known));
  }

  HACKLES_COLD Status expect(ValueKind kind) const {
    if (value_->kind == kind) {
      return {};
    }
    return fault("expected ", name_of(kind), ", found ", name_of(value_->kind));
  }

  /// Refuses anything but an object with none but these keys.
  HACKLES_COLD Status expect_keys(std::span<const std::string_view> known) const {
    for (const Value& item : value_->items) {
      if (value_->kind == ValueKind::object && item.key != "$schema" &&
          !std::ranges::contains(known, item.key)) {
        return into(item).fault("unknown field", suggest(item.key, known));
      }
    }
    return expect(ValueKind::object);
  }

  /// Reads a described struct, or any type that a field can have. What is left out keeps its value.
  /// A struct with a string member `origin` gets its `place` there, for later errors. One with
  /// `Status check() const` is asked whether its fields fit together.
  template <class T>
  Status read(T& to, const Field& field = {}) const {
    if constexpr (std::is_same_v<T, Value>) {
      to = *value_;
      return {};
    } else if constexpr (Described<T>) {
      return read_object(to);
    } else if constexpr (Optional<T>) {
      return read(to.emplace(), field);
    } else if constexpr (List<T>) {
      return read_list(to, field);
    } else if constexpr (std::is_same_v<T, Vec3>) {
      return read_point(to, field);
    } else if constexpr (NamedEnum<T>) {
      return read_name(to);
    } else if constexpr (String<T>) {
      to = value_->text;
      return expect(ValueKind::string);
    } else if constexpr (std::is_same_v<T, bool>) {
      to = value_->number != 0.0;
      return expect(ValueKind::boolean);
    } else {
      return read_number(to, field);
    }
  }

  /// Reads the member that `field` names, if it is there.
  template <class T>
  HACKLES_COLD Status read_member(T& to, const Field& field) const {
    if (const std::optional<Cursor> given = member(field.name)) {
      return given->read(to, field);
    }
    return field.required ? fault(in_quotes(field.name), " is missing. ", field.help) : Status{};
  }

 private:
  template <class T>
  HACKLES_COLD Status read_object(T& to) const {
    if constexpr (requires { to.origin = place(); }) {
      to.origin = place();
    }
    std::vector<std::string_view> known;
    auto list = [&known](auto& /*member*/, const Field& field) { known.push_back(field.name); };
    T::fields(to, list);
    Status status = expect_keys(known);
    auto fill = [&](auto& inner, const Field& field) {
      if (status) {
        status = read_member(inner, field);
      }
    };
    T::fields(to, fill);
    if constexpr (requires { to.check(); }) {
      const Status whole = to.check();
      status = status && !whole ? fault(whole.error().message) : status;
    }
    return status;
  }

  HACKLES_COLD Status read_list(auto& to, const Field& field) const {
    Status status = expect(ValueKind::array);
    to.clear();
    for (std::size_t i = 0; status && i < value_->items.size(); ++i) {
      status = into(value_->items[i]).read(to.emplace_back(), field);
    }
    return status;
  }

  HACKLES_COLD Status read_point(Vec3& to, const Field& field) const {
    if (value_->kind != ValueKind::array || value_->items.size() != 3) {
      return fault("expected three numbers, as in [1, 0, 2]");
    }
    Status status;
    for (int axis = 0; status && axis < 3; ++axis) {
      status = into(value_->items[static_cast<std::size_t>(axis)]).read_number(to[axis], field);
    }
    return status;
  }

  template <class Enum>
  HACKLES_COLD Status read_name(Enum& to) const {
    if (value_->kind != ValueKind::string) {
      return expect(ValueKind::string);
    }
    const auto known = names(to);
    const auto found = std::ranges::find(known, value_->text);
    if (found == known.end()) {
      return unknown("value", value_->text, known);
    }
    to = static_cast<Enum>(found - known.begin());
    return {};
  }

  template <class Number>
  HACKLES_COLD Status read_number(Number& to, const Field& field) const {
    if (value_->kind != ValueKind::number) {
      return expect(ValueKind::number);
    }
    const double given = value_->number;
    const auto lowest = static_cast<double>(std::numeric_limits<Number>::lowest());
    const auto highest = static_cast<double>((std::numeric_limits<Number>::max)());
    if (const Status range = check_range(given, field); !range) {
      return fault(range.error().message);
    }
    if (given < lowest || given > highest) {
      return fault(given, " is out of range; use ", lowest, " to ", highest);
    }
    if (std::is_integral_v<Number> && std::floor(given) != given) {
      return fault("expected a whole number, found ", given);
    }
    to = static_cast<Number>(given);
    return {};
  }

  const Value* value_;
  const Cursor* outer_ = nullptr;
  std::string_view top_path_;
};

}  // namespace hackles
