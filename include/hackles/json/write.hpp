#pragma once

#include <string>
#include <type_traits>

#include <hackles/core/fields.hpp>
#include <hackles/json/value.hpp>

namespace hackles::json {

/// The double with the fewest digits that rounds to `value`: 0.1 for 0.1F.
double widen(float value);

/// The document for a described struct, or for any type that a field can have. An empty optional
/// is left out.
template <class T>
Value to_value(const T& from) {
  Value value;
  if constexpr (Described<T>) {
    value.kind = Kind::object;
    auto add = [&value](const auto& member, const Field& field) {
      if (Value item = to_value(member); item.kind != Kind::null) {
        item.key = field.name;
        value.items.push_back(std::move(item));
      }
    };
    T::fields(from, add);
  } else if constexpr (Optional<T>) {
    value = from ? to_value(*from) : Value{};
  } else if constexpr (List<T>) {
    value.kind = Kind::array;
    for (const auto& element : from) {
      value.items.push_back(to_value(element));
    }
  } else if constexpr (std::is_same_v<T, Vec3>) {
    value = {.kind = Kind::array, .items = {to_value(from.x), to_value(from.y), to_value(from.z)}};
  } else if constexpr (NamedEnum<T>) {
    value = to_value(name_of(from));
  } else if constexpr (String<T>) {
    value = {.kind = Kind::string, .text = std::string(from)};
  } else if constexpr (std::is_same_v<T, float>) {
    value = to_value(widen(from));
  } else {
    value.kind = std::is_same_v<T, bool> ? Kind::boolean : Kind::number;
    value.number = static_cast<double>(from);
  }
  return value;
}

template <Described T>
std::string write(const T& from) {
  return print(to_value(from));
}

}  // namespace hackles::json
