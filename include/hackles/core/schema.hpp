#pragma once

#include <cmath>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <hackles/core/value.hpp>

namespace hackles {

/// One member of an `object`.
struct Member {
  Member(std::string_view name, const auto& content) : key(name), value(to_value(content)) {}

  std::string_view key;
  Value value;
};

inline Value object(std::initializer_list<Member> members) {
  Value value{.kind = ValueKind::object};
  for (const Member& member : members) {
    value.set(member.key, member.value);
  }
  return value;
}

template <class T>
Value schema_of(const T& defaults, const Field& field = {});

namespace detail {

template <Described T>
Value schema_of_struct(const T& defaults) {
  Value properties = object({});
  std::vector<std::string_view> needed;
  auto add = [&](const auto& member, const Field& field) {
    Value& property = properties.set(field.name, schema_of(member, field));
    property.set("description", to_value(field.help));
    const Value initial = to_value(member);
    if (field.required) {
      needed.push_back(field.name);
    } else if (initial.kind != ValueKind::null && initial.kind != ValueKind::object) {
      property.set("default", initial);
    }
  };
  T::fields(defaults, add);
  Value schema =
      object({{"type", "object"}, {"properties", properties}, {"additionalProperties", false}});
  if (!needed.empty()) {
    schema.set("required", to_value(needed));
  }
  return schema;
}

inline Value schema_of_number(bool whole, const Field& field) {
  Value schema = object({{"type", whole ? "integer" : "number"}});
  for (const auto& [key, limit] :
       {std::pair("minimum", field.low), std::pair("maximum", field.high)}) {
    if (std::isfinite(limit)) {
      schema.set(key, to_value(limit));
    }
  }
  if (!field.unit.empty()) {
    schema.set("unit", to_value(field.unit));
  }
  return schema;
}

}  // namespace detail

/// The JSON Schema of a described struct, or of any type that a field can have.
template <class T>
Value schema_of([[maybe_unused]] const T& defaults, [[maybe_unused]] const Field& field) {
  if constexpr (std::is_same_v<T, Value>) {
    return object({});
  } else if constexpr (Described<T>) {
    return detail::schema_of_struct(defaults);
  } else if constexpr (Optional<T>) {
    return schema_of(typename T::value_type{}, field);
  } else if constexpr (List<T>) {
    return object({{"type", "array"}, {"items", schema_of(typename T::value_type{}, field)}});
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return object(
        {{"type", "array"}, {"items", schema_of(0.0, field)}, {"minItems", 3}, {"maxItems", 3}});
  } else if constexpr (NamedEnum<T>) {
    const auto all = names(defaults);
    return object({{"enum", std::vector(all.begin(), all.end())}});
  } else if constexpr (String<T>) {
    return object({{"type", "string"}});
  } else if constexpr (std::is_same_v<T, bool>) {
    return object({{"type", "boolean"}});
  } else {
    return detail::schema_of_number(std::is_integral_v<T>, field);
  }
}

}  // namespace hackles
