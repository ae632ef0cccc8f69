#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/fields.hpp>
#include <hackles/json/value.hpp>

namespace hackles::json {

namespace detail {

/// Fills described structs from a document, and stops at the first fault.
class FieldReader {
 public:
  explicit FieldReader(std::string_view file) : file_(printable(file)) {}

  template <class T>
  Status read(const Value& from, T& to, const Field& field) {
    if constexpr (Described<T>) {
      return read_object(from, to);
    } else if constexpr (Optional<T>) {
      return read(from, to.emplace(), field);
    } else if constexpr (List<T>) {
      return read_list(from, to, field);
    } else if constexpr (std::is_same_v<T, Vec3>) {
      return read_point(from, to, field);
    } else if constexpr (NamedEnum<T>) {
      return read_name(from, to);
    } else if constexpr (String<T>) {
      to = from.text;
      return expect(from, Kind::string);
    } else if constexpr (std::is_same_v<T, bool>) {
      to = from.number != 0.0;
      return expect(from, Kind::boolean);
    } else {
      return read_number(from, to, field);
    }
  }

 private:
  std::string place_of(const Value& value) const {
    return concat(file_, ':', value.line, path_.empty() ? "" : ": ", path_);
  }

  Error fault(const Value& value, std::string_view cause) const {
    return fail(place_of(value), ": ", cause);
  }

  Status expect(const Value& value, Kind kind) const {
    if (value.kind == kind) {
      return {};
    }
    return fault(value, concat("expected ", name_of(kind), ", found ", name_of(value.kind)));
  }

  std::string step_to(std::string_view key) const {
    return concat(path_.empty() ? "" : ".", printable(key));
  }

  Status read_within(std::string_view step, const Value& from, auto& to, const Field& field) {
    path_ += step;
    Status status = read(from, to, field);
    path_.resize(path_.size() - step.size());
    return status;
  }

  Status check_keys(const Value& from, const std::vector<std::string_view>& known) {
    for (const Value& member : from.items) {
      if (member.key != "$schema" && std::count(known.begin(), known.end(), member.key) == 0) {
        path_ += step_to(member.key);
        return fault(member, concat("unknown field", suggest(member.key, known)));
      }
    }
    return {};
  }

  template <class T>
  Status read_object(const Value& from, T& to) {
    if constexpr (requires { to.origin = place_of(from); }) {
      to.origin = place_of(from);
    }
    std::vector<std::string_view> known;
    auto list = [&known](auto& /*member*/, const Field& field) { known.push_back(field.name); };
    T::fields(to, list);
    Status status =
        from.kind == Kind::object ? check_keys(from, known) : expect(from, Kind::object);
    auto fill = [&](auto& member, const Field& field) {
      const Value* given = from.find(field.name);
      if (status && given != nullptr) {
        status = read_within(step_to(field.name), *given, member, field);
      } else if (status && field.required) {
        status = fault(from, concat(in_quotes(field.name), " is missing. ", field.help));
      }
    };
    T::fields(to, fill);
    return status;
  }

  Status read_list(const Value& from, auto& to, const Field& field) {
    Status status = expect(from, Kind::array);
    to.clear();
    for (std::size_t i = 0; status && i < from.items.size(); ++i) {
      status = read_within(concat('[', i, ']'), from.items[i], to.emplace_back(), field);
    }
    return status;
  }

  Status read_point(const Value& from, Vec3& to, const Field& field) {
    if (from.kind != Kind::array || from.items.size() != 3) {
      return fault(from, "expected three numbers, as in [1, 0, 2]");
    }
    Status status;
    for (int axis = 0; status && axis < 3; ++axis) {
      status = read_number(from.items[static_cast<std::size_t>(axis)], to[axis], field);
    }
    return status;
  }

  template <class Enum>
  Status read_name(const Value& from, Enum& to) {
    const auto known = names(to);
    const auto found = std::find(known.begin(), known.end(), from.text);
    if (found == known.end() && from.kind == Kind::string) {
      return fault(from, concat("unknown value ", in_quotes(from.text), suggest(from.text, known)));
    }
    to = found == known.end() ? to : static_cast<Enum>(found - known.begin());
    return expect(from, Kind::string);
  }

  template <class Number>
  Status read_number(const Value& from, Number& to, Field field) {
    if (from.kind != Kind::number) {
      return expect(from, Kind::number);
    }
    const auto lowest = static_cast<double>(std::numeric_limits<Number>::lowest());
    const auto highest = static_cast<double>((std::numeric_limits<Number>::max)());
    if (const Status range = check_range(from.number, field); !range) {
      return fault(from, range.error().message);
    }
    if (from.number < lowest || from.number > highest) {
      return fault(from, concat(from.number, " is out of range; use ", lowest, " to ", highest));
    }
    if (std::is_integral_v<Number> && std::floor(from.number) != from.number) {
      return fault(from, concat("expected a whole number, found ", from.number));
    }
    to = static_cast<Number>(from.number);
    return {};
  }

  std::string file_;
  std::string path_;
};

}  // namespace detail

/// A described struct from a document. What the document leaves out keeps its value in `base`.
/// A struct with a string member `origin` gets its file, line and path there, for later errors.
template <Described T>
Result<T> read(const Value& document, std::string_view file, T base = {}) {
  if (const Status status = detail::FieldReader(file).read(document, base, {}); !status) {
    return status.error();
  }
  return base;
}

/// The same, from text. `file` is only named in errors.
template <Described T>
Result<T> read(std::string_view text, std::string_view file, T base = {}) {
  const Result<Value> document = parse(text, file);
  if (!document) {
    return document.error();
  }
  return read(*document, file, std::move(base));
}

}  // namespace hackles::json
