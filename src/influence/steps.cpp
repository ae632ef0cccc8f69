#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

#include "influence/ground.hpp"

namespace hackles::influence {
namespace {

bool is_free(const Gate& gate) {
  return gate.door == DoorId::none && gate.needs == Abilities::none;
}

std::uint32_t length_between(const Site& a, const Site& b) {
  const float length = glm::distance(a.at, b.at) * Step::per_side + 0.5F;
  return static_cast<std::uint32_t>(std::clamp(length, 1.0F, float{Step::longest}));
}

/// Whether one can go from `cell` to `corner` along z and then along x, through a cell free to all.
bool has_second_way(const Survey& survey, std::uint32_t cell, CellId corner) {
  for (const CellId between : survey.neighbours_of(cell)) {
    const Site& site = survey.sites[number(between)];
    if (site.x == survey.sites[cell].x && site.z == survey.sites[number(corner)].z &&
        is_free(site.gate)) {
      const auto onward = survey.neighbours_of(number(between));
      if (std::ranges::contains(onward, corner)) {
        return true;
      }
    }
  }
  return false;
}

/// A diagonal step needs both ways round it to be open, so it cuts no corner and skips no gate.
void add_steps(const Survey& survey, std::uint32_t cell, std::pmr::vector<Step>& steps) {
  // Real cells have a handful of neighbours. The bound keeps a forged level from taking hours.
  constexpr std::uint32_t crowded = 16;
  const Site& here = survey.sites[cell];
  for (const CellId next : survey.neighbours_of(cell)) {
    const Site& beside = survey.sites[number(next)];
    steps.emplace_back(number(next), length_between(here, beside));
    if (beside.z != here.z || std::abs(beside.x - here.x) != 1 || !is_free(beside.gate) ||
        (std::max)(here.neighbours.count, beside.neighbours.count) > crowded) {
      continue;
    }
    for (const CellId corner : survey.neighbours_of(number(next))) {
      const Site& across = survey.sites[number(corner)];
      if (across.x == beside.x && std::abs(across.z - here.z) == 1 &&
          has_second_way(survey, cell, corner)) {
        steps.emplace_back(number(corner), length_between(here, across));
      }
    }
  }
}

}  // namespace

Survey survey_of(const Level& level) {
  Survey survey{{}, level.cell_neighbours};
  survey.sites.reserve(level.cells.size());
  for (const Cell& cell : level.cells) {
    const Polygon& polygon = level.surface.polygons[cell.place.polygon];
    const Vec3 at = cell.place.at;
    survey.sites.push_back({square_of(at.x, level.cell_size),
                            square_of(at.z, level.cell_size),
                            at / level.cell_size,
                            cell.neighbours,
                            {polygon.door, polygon.needs}});
  }
  return survey;
}

Survey survey_of(const InfluenceGrid& grid) {
  const auto is_open = [&grid](CellId cell) {
    return cell != CellId::none && (grid.blocked.empty() || grid.blocked[number(cell)] == 0);
  };
  Survey survey;
  survey.sites.reserve(std::size_t{grid.columns} * grid.rows);
  survey.neighbours.reserve(4 * survey.sites.capacity());
  for (std::uint32_t z = 0; z < grid.rows; ++z) {
    for (std::uint32_t x = 0; x < grid.columns; ++x) {
      Site site{.x = static_cast<std::int32_t>(x),
                .z = static_cast<std::int32_t>(z),
                .at = {static_cast<float>(x), 0.0F, static_cast<float>(z)},
                .neighbours = {static_cast<std::uint32_t>(survey.neighbours.size()), 0},
                .walkable = is_open(grid.cell(x, z))};
      for (const CellId next :
           {grid.cell(x, z - 1), grid.cell(x - 1, z), grid.cell(x + 1, z), grid.cell(x, z + 1)}) {
        if (site.walkable && is_open(next)) {
          survey.neighbours.push_back(next);
          ++site.neighbours.count;
        }
      }
      survey.sites.push_back(site);
    }
  }
  return survey;
}

void lay_steps(const Survey& survey, Ground& ground) {
  std::map<std::pair<DoorId, Abilities>, std::uint32_t> gate_numbers;
  const auto number_of = [&](const Gate& gate) {
    const auto [entry, is_new] = gate_numbers.try_emplace(
        {gate.door, gate.needs}, static_cast<std::uint32_t>(ground.gates.size()));
    if (is_new) {
      ground.gates.push_back(gate);
    }
    return entry->second;
  };
  number_of({});
  ground.nodes.resize(survey.sites.size() + 1);
  ground.steps.reserve(2 * survey.neighbours.size());
  for (std::uint32_t cell = 0; cell < survey.sites.size(); ++cell) {
    const Gate& gate = survey.sites[cell].gate;
    ground.nodes[cell].gate = is_free(gate) ? 0 : number_of(gate);
    add_steps(survey, cell, ground.steps);
    ground.nodes[cell + 1].first_step = static_cast<std::uint32_t>(ground.steps.size());
  }
}

}  // namespace hackles::influence
