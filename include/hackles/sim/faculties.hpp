#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include <hackles/perception/awareness.hpp>
#include <hackles/perception/sight.hpp>
#include <hackles/search/pursuit_tuning.hpp>
#include <hackles/squad/orders.hpp>
#include <hackles/staleness/patrol.hpp>

namespace hackles {

struct StalkingFaculties;

/// What the simulation does on a brain's behalf.
struct Faculties {
  ConeSet cones{};
  std::map<std::string, ConeSet, std::less<>> cones_by_state{};  ///< In place of `cones`.
  std::uint32_t ray_budget = RayBudget{}.rays;
  bool notices_things = true;  ///< And the bodies of those who were not his enemies.
  float acuity = 1.0F;         ///< Scales how far noises carry to him.
  ConeSet inspection{};        ///< An area whose centre he sees in these is no longer stale.
  AwarenessTuning awareness{};
  PatrolTuning patrol{};
  bool has_allies = false;  ///< He heeds his friends' calls, and they may follow him.
  SquadTuning squad{};
  PursuitTuning pursuit{};
  std::shared_ptr<const StalkingFaculties> stalking{};  ///< For a creature; see `stalk.hpp`.
  bool is_mortal = true;
  Abilities can = Abilities::doors;
  std::string faction{};  ///< For actors that are given none.
};

}  // namespace hackles
