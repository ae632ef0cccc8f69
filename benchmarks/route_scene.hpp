#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <hackles/navmesh/bake_surface.hpp>
#include <hackles/route/router.hpp>

#include "cases.hpp"
#include "support/detour_peer.hpp"

namespace hackles::bench {

struct RouteCase {
  std::string name;
  std::function<stage::LevelSource()> read;
  std::size_t least_polygons = 0;
};

/// The level cases, then two large grids of rooms.
std::vector<RouteCase> route_cases();

struct Trip {
  Place from;
  Place to;
};

/// One navmesh, with Detour and our router ready on it.
struct RouteScene {
  explicit RouteScene(const RouteCase& source);

  /// Baked at the first call for a case, and kept until another case is asked for.
  static RouteScene& of(const RouteCase& source);

  /// Random pairs that Detour can join, at most `furthest` apart as the crow flies. Nothing if the
  /// router disagrees about any pair that was drawn.
  const std::vector<Trip>& trips(std::size_t count, float furthest = infinity);

  std::string name;
  NavMesh navmesh;
  Surface surface;
  Router router;
  testing::DetourPeer detour;

 private:
  std::vector<Trip> draw_trips(std::size_t count, float furthest);

  std::map<std::pair<std::size_t, float>, std::vector<Trip>> drawn_;
};

}  // namespace hackles::bench
