#pragma once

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
        relief(source, memory) {}

  const Surface* surface;
  Locator locator;
  Gates gates;
  Hierarchy hierarchy;
  Relief relief;
};

}  // namespace hackles::detail
