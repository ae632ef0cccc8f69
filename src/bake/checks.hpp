#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/core/result.hpp>
#include <hackles/world/markers.hpp>
#include <hackles/world/surface.hpp>

namespace hackles::baking {

/// An error that starts with the marker's list, its index and its name.
inline Error about_marker(std::string_view list, std::size_t index, std::string_view name,
                          const Error& error) {
  return fail(list, '[', index, ']', name.empty() ? "" : concat(' ', in_quotes(name)), ": ",
              error.message);
}

/// Calls `apply` with each marker, up to the first that fails, which the error then names.
template <class Marker>
Status for_each_marker(std::string_view list, const std::vector<Marker>& markers, auto&& apply) {
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (const Status status = apply(markers[i]); !status) {
      return about_marker(list, i, markers[i].name, status.error());
    }
  }
  return {};
}

/// Runs the steps in turn, up to the first that fails.
Status in_turn(auto&&... steps) {
  Status status;
  static_cast<void>((static_cast<bool>(status = steps()) && ...));
  return status;
}

template <class Marker>
Status check_names(std::string_view list, const std::vector<Marker>& markers) {
  std::vector<std::pair<std::string_view, std::size_t>> names;
  names.reserve(markers.size());
  for (std::size_t i = 0; i < markers.size(); ++i) {
    names.emplace_back(markers[i].name, i);
  }
  std::ranges::sort(names);
  for (std::size_t i = 1; i < names.size(); ++i) {
    if (const auto [name, index] = names[i]; !name.empty() && name == names[i - 1].first) {
      return about_marker(list, index, name,
                          fail(list, '[', names[i - 1].second, "] has the same name; rename one"));
    }
  }
  return {};
}

/// Whether every point in a marker lies within the range of a surface, once in our space.
template <class T>
bool is_within_reach(const T& value, Space space) {
  bool within = true;
  auto visit = [&](const auto& member, const Field& /*field*/) {
    within = within && is_within_reach(member, space);
  };
  if constexpr (std::is_same_v<T, Vec3>) {
    within = detail::is_in_range(space.point_in(value));
  } else if constexpr (Described<T>) {
    T::fields(value, visit);
  } else if constexpr (List<T>) {
    for (const auto& element : value) {
      visit(element, {});
    }
  }
  return within;
}

/// Refuses numbers out of range, and a name that a list holds twice.
inline Status check_markers(const Markers& markers, Space space) {
  Status status = check_fields(markers);
  auto check_list = [&](const auto& list, const Field& field) {
    for (std::size_t i = 0; i < list.size() && status; ++i) {
      if (!is_within_reach(list[i], space)) {
        status = fail(field.name, '[', i, "]: it lies more than ", Surface::most_metres,
                      " m from the origin; check the scale");
      }
    }
    if constexpr (requires { list[0].name; }) {
      status = status ? check_names(field.name, list) : status;
    }
  };
  Markers::fields(markers, check_list);
  return status;
}

inline Status check_body(const Body& body) {
  if (body.height >= 0.1F && body.radius >= 0.0F && body.climb >= 0.0F &&
      body.height + body.radius + body.climb < 1000.0F) {
    return {};
  }
  return fail("the body has height ", body.height, ", radius ", body.radius, " and climb ",
              body.climb, "; give them in metres, with a height of 0.1 or more");
}

}  // namespace hackles::baking
