#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <hackles/core/result.hpp>
#include <hackles/world/level.hpp>

namespace hackles {
namespace detail {

/// The first row of `table` that `name_in` gives that name.
template <class Id, class Row>
Result<Id> find_named(const Table<Id, Row>& table, std::string_view sort, std::string_view name,
                      auto name_in) {
  std::vector<std::string_view> known;
  for (const Id id : table.ids()) {
    const std::string_view its_name = std::invoke(name_in, table[id]);
    if (its_name.empty()) {
      continue;
    }
    if (its_name == name) {
      return id;
    }
    known.push_back(its_name);
  }
  return fail("unknown ", sort, ' ', in_quotes(name),
              known.empty() ? "; the level has none" : suggest(name, known));
}

}  // namespace detail

/// The id of what a marker of that name became. Each searches the level, so keep the answer.
inline Result<DoorId> find_door(const Level& level, std::string_view name) {
  return detail::find_named(level.doors, "door", name, &Door::name);
}

inline Result<LightId> find_light(const Level& level, std::string_view name) {
  const auto name_in = [](const Placed<Light>& light) -> auto& { return light.marker.name; };
  return detail::find_named(level.lights, "light", name, name_in);
}

/// A vent or a drop.
inline Result<LinkId> find_link(const Level& level, std::string_view name) {
  return detail::find_named(level.link_names, "link", name, std::identity{});
}

/// False for `none`, so it takes the `link` of any waypoint.
inline bool is_vent(const Level& level, LinkId link) {
  const Table<LinkId, Link>& links = level.surface.links;
  return links.contains(link) && allows(links[link].needs, Abilities::vents);
}

}  // namespace hackles
