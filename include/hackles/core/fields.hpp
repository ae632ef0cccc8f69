#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <hackles/core/id.hpp>
#include <hackles/core/result.hpp>

namespace hackles {

/// Describes one member of a struct that people edit. The default is the member's initialiser.
/// A struct lists its fields once; range checks, JSON and the reference tables all follow from it:
///
///     static void fields(auto& self, auto& field) {
///       field(self.range, {"range", "How far it sees.", "m", 0, 1000});
///     }
///
/// A member is a bool, number, string, `Vec3`, named enum or described struct, or a vector or an
/// optional of one.
struct Field {
  std::string_view name{};
  std::string_view help{};
  std::string_view unit{};
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool required = false;
};

/// The same field, but a file must give it.
constexpr Field required(Field field) {
  field.required = true;
  return field;
}

namespace detail {
struct IgnoreFields {
  void operator()(auto& /*member*/, const Field& /*field*/) const {}
};
}  // namespace detail

template <class T>
concept Described = requires(T& self, detail::IgnoreFields& field) { T::fields(self, field); };

/// An enum numbered from zero, with `constexpr std::array<std::string_view, N> names(Enum)` beside
/// it.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { names(value).size(); };

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

template <class T>
concept String = std::is_convertible_v<const T&, std::string_view>;

template <class T>
concept List = !String<T> && requires(T& list) { list.emplace_back(); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  const auto all = names(value);
  return number(value) < all.size() ? all[number(value)] : "?";
}

/// Refuses a number that is not finite or lies outside the field's range.
inline Status check_range(double value, const Field& field) {
  if (!std::isfinite(value)) {
    return fail("must be a finite number");
  }
  // Compared as floats, so that a limit of 0.1 admits 0.1F.
  const auto narrow = [](double wide) { return static_cast<float>(wide); };
  if (narrow(value) < narrow(field.low) || narrow(value) > narrow(field.high)) {
    return fail(value, " is out of range; use ", field.low, " to ", field.high,
                field.unit.empty() ? "" : " ", field.unit);
  }
  return {};
}

namespace detail {

/// `path` is built only on the way back from a fault, so that sound values allocate nothing.
template <class T>
void check_field(const T& value, const Field& field, std::string& path, Status& status) {
  if (!status) {
    return;
  }
  if constexpr (Described<T>) {
    auto check = [&](const auto& member, const Field& inner) {
      if (status) {
        check_field(member, inner, path, status);
        path.insert(0, status ? std::string() : concat('.', inner.name));
      }
    };
    T::fields(value, check);
  } else if constexpr (Optional<T>) {
    if (value) {
      check_field(*value, field, path, status);
    }
  } else if constexpr (List<T>) {
    for (std::size_t i = 0; status && i < value.size(); ++i) {
      check_field(value[i], field, path, status);
      path.insert(0, status ? std::string() : concat('[', i, ']'));
    }
  } else if constexpr (std::is_same_v<T, Vec3>) {
    for (int axis = 0; axis < 3; ++axis) {
      check_field(value[axis], field, path, status);
    }
  } else if constexpr (std::is_arithmetic_v<T>) {
    status = check_range(static_cast<double>(value), field);
  }
}

}  // namespace detail

/// Checks values set in C++ against the ranges that hold for files, and names the first bad one.
template <Described T>
[[nodiscard]] Status check_fields(const T& value) {
  Status status;
  std::string path;
  detail::check_field(value, {}, path, status);
  return status ? status : status.error().in(path.substr(1));
}

}  // namespace hackles
