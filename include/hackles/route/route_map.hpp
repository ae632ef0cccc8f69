#pragma once

#include <cstdint>
#include <memory_resource>
#include <utility>

#include <hackles/route/hierarchy.hpp>
#include <hackles/route/locator.hpp>
#include <hackles/route/relief.hpp>

namespace hackles::detail {

/// All that routers work out from a surface and never change.
struct RouteMap {
  RouteMap(const Surface& source, Gates&& source_gates, const Dissection& dissection,
           std::pmr::memory_resource* memory)
      : surface(&source),
        locator(source, memory),
        gates(std::move(source_gates)),
        hierarchy(gates, dissection, memory),
        relief(source, memory) {
    for (Crossing& crossing : gates.crossings) {
      crossing.plain = gates.is_link(crossing.into) || is_plain(crossing.into);
    }
  }

  bool is_plain(std::uint32_t polygon) const {
    return relief.creases_of(polygon).empty() && gates.tracts[polygon].door == DoorId::none;
  }

  const Surface* surface;
  Locator locator;
  Gates gates;
  Hierarchy hierarchy;
  Relief relief;
};

}  // namespace hackles::detail
