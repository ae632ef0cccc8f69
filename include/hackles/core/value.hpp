#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <hackles/core/fields.hpp>

namespace hackles {

enum class ValueKind : std::uint8_t { null, boolean, number, string, array, object };
constexpr std::array<std::string_view, 6> names(ValueKind /*tag*/) {
  return {"null", "true or false", "a number", "a string", "an array", "an object"};
}

/// A node of a definition, shaped like JSON. It comes from a file, and then remembers where it
/// stood, or from C++.
struct Value {
  ValueKind kind = ValueKind::null;
  bool narrow = false;  ///< The number was a float, and is written with a float's digits.
  std::uint32_t line = 0;
  double number = 0.0;  ///< 0 or 1 for a boolean.
  std::string text{};
  std::string key{};           ///< Its name, if it is a member of an object.
  std::vector<Value> items{};  ///< An array's elements or an object's members, in order.
  std::shared_ptr<const std::string> file{};

  /// The member called `name`, or null.
  const Value* find(std::string_view name) const {
    for (const Value& item : items) {
      if (kind == ValueKind::object && item.key == name) {
        return &item;
      }
    }
    return nullptr;
  }

  /// Makes this an object, and adds or replaces a member.
  HACKLES_COLD Value& set(std::string_view name, Value member) {
    member.key = name;
    const Value* old = find(name);
    kind = ValueKind::object;
    if (old == nullptr) {
      return items.emplace_back(std::move(member));
    }
    return items[static_cast<std::size_t>(old - items.data())] = std::move(member);
  }

  /// What it says, apart from where it stood.
  static void state(auto& self, auto& archive) {
    archive(self.kind, self.number, self.text, self.key, self.items);
  }
};

/// The value of a described struct, or of any type that a field can have. An empty optional is
/// left out.
template <class T>
HACKLES_COLD Value to_value(const T& from) {
  Value value;
  if constexpr (std::is_same_v<T, Value>) {
    value = from;
  } else if constexpr (Described<T>) {
    value.kind = ValueKind::object;
    auto add = [&value](const auto& member, const Field& field) {
      if (Value item = to_value(member); item.kind != ValueKind::null) {
        value.set(field.name, std::move(item));
      }
    };
    T::fields(from, add);
  } else if constexpr (Optional<T>) {
    value = from ? to_value(*from) : Value{};
  } else if constexpr (List<T>) {
    value.kind = ValueKind::array;
    for (const auto& element : from) {
      value.items.push_back(to_value(element));
    }
  } else if constexpr (std::is_same_v<T, Vec3>) {
    value = to_value(std::vector{from.x, from.y, from.z});
  } else if constexpr (NamedEnum<T>) {
    value = to_value(name_of(from));
  } else if constexpr (String<T>) {
    value.kind = ValueKind::string;
    value.text = from;
  } else {
    value.kind = std::is_same_v<T, bool> ? ValueKind::boolean : ValueKind::number;
    value.narrow = std::is_same_v<T, float>;
    value.number = static_cast<double>(from);
  }
  return value;
}

}  // namespace hackles
