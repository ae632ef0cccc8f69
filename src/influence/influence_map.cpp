#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <hackles/influence/influence_map.hpp>

#include "influence/flood.hpp"
#include "influence/ground.hpp"
#include "influence/kernels.hpp"

namespace hackles {
namespace {

using influence::Ground;
using influence::tidy;

std::shared_ptr<Ground> ground_of(const influence::Survey& survey,
                                  std::pmr::memory_resource* memory) {
  auto ground = std::allocate_shared<Ground>(std::pmr::polymorphic_allocator<>(memory), memory);
  lay_steps(survey, *ground);
  lay_strips(survey, *ground);
  return ground;
}

/// NaN is within no range.
bool is_within(float value, float low, float high) { return value >= low && value <= high; }

Status check_number(std::string_view name, float value, float low = -InfluenceMap::most,
                    float high = InfluenceMap::most) {
  if (is_within(value, low, high)) {
    return {};
  }
  return fail("influence map: ", name, " is ", value, "; it must be from ", low, " to ", high);
}

Status check_count(std::string_view name, std::size_t count, std::size_t wanted) {
  if (count == wanted) {
    return {};
  }
  return fail("influence map: there are ", count, ' ', name, "; there must be ", wanted);
}

Status first_failure(const auto&... statuses) {
  Status first;
  std::ignore = ((statuses || (first = statuses, false)) && ...);
  return first;
}

float strength(Falloff falloff, float t) {
  switch (falloff) {
    case Falloff::linear:
      return 1.0F - t;
    case Falloff::quadratic:
      return (1.0F - t) * (1.0F - t);
    case Falloff::smooth:
      return 1.0F - t * t * (3.0F - 2.0F * t);
    case Falloff::constant:
      break;
  }
  return 1.0F;
}

}  // namespace

InfluenceMap::InfluenceMap(std::shared_ptr<const Ground> ground, std::pmr::memory_resource* memory)
    : ground_(std::move(ground)),
      doors_(memory),
      names_(memory),
      layers_(memory),
      spare_(memory),
      scratch_(memory) {}

Result<InfluenceMap> InfluenceMap::create(const Level& level, std::pmr::memory_resource* memory) {
  if (level.cells.empty() || level.cells.size() > Level::most_cells) {
    return fail("influence map: the level has ", level.cells.size(), " cells; bake one with 1 to ",
                Level::most_cells);
  }
  const auto ground = ground_of(influence::survey_of(level), memory);
  ground->level = &level;
  ground->grid.cell_size = level.cell_size;
  InfluenceMap map(ground, memory);
  map.doors_.reserve(level.doors.size());
  for (const Door& door : level.doors) {
    map.doors_.push_back(door.initial);
  }
  return map;
}

Result<InfluenceMap> InfluenceMap::create(const InfluenceGrid& grid,
                                          std::pmr::memory_resource* memory) {
  const std::uint64_t count = std::uint64_t{grid.columns} * grid.rows;
  if (count == 0 || count > Level::most_cells) {
    return fail("influence map: the grid is ", grid.columns, " by ", grid.rows,
                "; it must have 1 to ", Level::most_cells, " cells");
  }
  if (!is_finite(grid.origin)) {
    return fail("influence map: origin must be finite");
  }
  const Status status = first_failure(
      check_number("cell_size", grid.cell_size, 0.001F, 1000.0F),
      grid.blocked.empty() ? Status{}
                           : check_count("flags in blocked", grid.blocked.size(), count));
  if (!status) {
    return status.error();
  }
  const auto ground = ground_of(influence::survey_of(grid), memory);
  ground->grid = grid;
  ground->grid.blocked = {};
  return InfluenceMap(ground, memory);
}

Result<LayerId> InfluenceMap::add_layer(std::string_view name) {
  if (name.empty()) {
    return fail("influence map: a layer needs a name");
  }
  if (std::ranges::contains(names_, name)) {
    return fail("influence map: there is already a layer \"", printable(name), '"');
  }
  if (names_.size() == most_layers) {
    return fail("influence map: there can be at most ", most_layers, " layers");
  }
  names_.emplace_back(name);
  layers_.emplace_back(ground_->strips.size());
  return static_cast<LayerId>(names_.size() - 1);
}

Result<LayerId> InfluenceMap::find_layer(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end()) {
    return fail("influence map: there is no layer \"", printable(name), "\"; add it first");
  }
  return static_cast<LayerId>(found - names_.begin());
}

std::string_view InfluenceMap::name_of(LayerId layer) const {
  return number(layer) < names_.size() ? std::string_view(names_[number(layer)]) : "";
}

Status InfluenceMap::set_door(DoorId door, DoorState state) {
  if (number(door) >= doors_.size()) {
    return fail("influence map: there is no door ", number(door));
  }
  if (number(state) >= names(state).size()) {
    return fail("influence map: a door must be open, closed or locked");
  }
  doors_[number(door)] = state;
  return {};
}

std::size_t InfluenceMap::cell_count() const { return ground_->cell_count(); }
const Level* InfluenceMap::level() const { return ground_->level; }
Vec3 InfluenceMap::position_of(CellId cell) const { return ground_->position_of(number(cell)); }
float InfluenceMap::cell_size() const { return ground_->grid.cell_size; }

CellId InfluenceMap::cell_at(const Place& place) const {
  const bool is_on_level = level() != nullptr && is_finite(place.at) &&
                           level()->surface.polygons.contains(place.polygon);
  return is_on_level ? level()->cell_at(place) : CellId::none;
}

bool InfluenceMap::is_walkable(CellId cell) const {
  return number(cell) < cell_count() && ground_->nodes[number(cell)].slot != 0;
}

Status InfluenceMap::check_layer(LayerId layer) const {
  return has(layer) ? Status{} : fail("influence map: there is no layer ", number(layer));
}

Status InfluenceMap::check_cell(CellId cell) const {
  return is_walkable(cell) ? Status{}
                           : fail("influence map: cell ", number(cell), " is not a walkable cell");
}

float InfluenceMap::get(LayerId layer, CellId cell) const {
  return has(layer) && is_walkable(cell)
             ? slots_of(layers_[number(layer)])[ground_->nodes[number(cell)].slot]
             : 0.0F;
}

float InfluenceMap::sample(LayerId layer, CellId cell, Vec3 at) const {
  if (!is_walkable(cell) || !is_finite(at)) {
    return 0.0F;
  }
  float sum = 0.0F;
  float weights = 0.0F;
  const auto blend = [&](std::uint32_t other) {
    const Vec3 tent =
        glm::max(1.0F - glm::abs(ground_->position_of(other) - at) / cell_size(), 0.0F);
    sum += tent.x * tent.z * get(layer, CellId{other});
    weights += tent.x * tent.z;
  };
  const auto gate_of = [this](std::uint32_t of) { return ground_->gates[ground_->nodes[of].gate]; };
  blend(number(cell));
  for (const influence::Step step : ground_->steps_from(number(cell))) {
    if (influence::Traveller{doors_}.may_step(gate_of(number(cell)), gate_of(step.cell()))) {
      blend(step.cell());
    }
  }
  return weights > 0.0F ? sum / weights : get(layer, cell);
}

Status InfluenceMap::set(LayerId layer, CellId cell, float value) {
  Status status = first_failure(check_layer(layer), check_cell(cell), check_number("value", value));
  if (status) {
    slots_of(layers_[number(layer)])[ground_->nodes[number(cell)].slot] = tidy(value);
  }
  return status;
}

Status InfluenceMap::stamp(LayerId layer, CellId cell, float amount, float radius,
                           Falloff falloff) {
  Status status =
      first_failure(check_layer(layer), check_cell(cell), check_number("amount", amount),
                    check_number("radius", radius, 0.0F));
  if (status) {
    float* const values = slots_of(layers_[number(layer)]).data();
    const float per_metre = 1.0F / (std::max)(radius, least);
    influence::Flood(*ground_, scratch_)
        .run(
            number(cell), radius, {doors_}, [](std::uint32_t /*cell*/) { return false; },
            [&](std::uint32_t reached, float distance) {
              float& value = values[ground_->nodes[reached].slot];
              value =
                  tidy(value + amount * strength(falloff, (std::min)(distance * per_metre, 1.0F)));
            });
  }
  return status;
}

std::optional<FoundCell> InfluenceMap::search(LayerId layer, const CellQuery& query, float sign,
                                              InfluenceScratch& scratch) const {
  if (!has(layer) || !is_walkable(query.from) || !is_within(query.range, 0.0F, infinity)) {
    return std::nullopt;
  }
  const float* const values = slots_of(layers_[number(layer)]).data();
  const auto value_of = [&](std::uint32_t cell) { return values[ground_->nodes[cell].slot]; };
  const auto matches = [&](std::uint32_t cell) {
    return is_within(value_of(cell), query.at_least, query.at_most);
  };
  const auto rank = [sign](const FoundCell& each) {
    return std::tuple(-sign * each.value, each.distance, each.cell);
  };
  std::optional<FoundCell> found;
  influence::Flood(*ground_, scratch)
      .run(
          number(query.from), query.range, {doors_, query.can, true},
          [&](std::uint32_t cell) { return sign == 0.0F && matches(cell); },
          [&](std::uint32_t cell, float distance) {
            const FoundCell here{
                .cell = CellId{cell}, .value = value_of(cell), .distance = distance};
            if (matches(cell) && (!found || rank(here) < rank(*found))) {
              found = here;
            }
          });
  if (found) {
    found->at = position_of(found->cell);
  }
  return found;
}

std::optional<FoundCell> InfluenceMap::best(LayerId layer, const CellQuery& query,
                                            InfluenceScratch& scratch) const {
  return search(layer, query, 1.0F, scratch);
}

std::optional<FoundCell> InfluenceMap::lowest(LayerId layer, const CellQuery& query,
                                              InfluenceScratch& scratch) const {
  return search(layer, query, -1.0F, scratch);
}

std::optional<FoundCell> InfluenceMap::nearest(LayerId layer, const CellQuery& query,
                                               InfluenceScratch& scratch) const {
  return search(layer, query, 0.0F, scratch);
}

Status InfluenceMap::decay(LayerId layer, float keep) {
  Status status = first_failure(check_layer(layer), check_number("keep", keep, 0.0F, 1.0F));
  if (status) {
    influence::scale(slots_of(layers_[number(layer)]), tidy(keep));
  }
  return status;
}

Status InfluenceMap::spread(LayerId layer, float rate, float keep) {
  Status status = first_failure(check_layer(layer), check_number("rate", rate, 0.0F, 1.0F),
                                check_number("keep", keep, 0.0F, 1.0F));
  if (!status) {
    return status;
  }
  spare_.resize(ground_->strips.size());
  const std::span<const float> from = slots_of(layers_[number(layer)]);
  const std::span<float> to = slots_of(spare_);
  const float flow = tidy(rate * keep);
  influence::diffuse(ground_->strips, from, to, tidy(keep), flow * influence::Strip::share);
  const auto cross = [from, to, flow](const influence::Seam& seam) {
    const float rise = from[seam.neighbour] - from[seam.slot];
    to[seam.slot] = tidy(to[seam.slot] + rise * (seam.share * flow));
  };
  std::ranges::for_each(ground_->seams, cross);
  for (const auto& [seam, doors] : ground_->door_seams) {
    if (doors_[number(doors[0])] == DoorState::open &&
        doors_[number(doors[1])] == DoorState::open) {
      cross(seam);
    }
  }
  layers_[number(layer)].swap(spare_);
  return status;
}

Status InfluenceMap::add(LayerId layer, LayerId other, float weight) {
  Status status =
      first_failure(check_layer(layer), check_layer(other), check_number("weight", weight));
  if (status) {
    influence::add_scaled(slots_of(layers_[number(layer)]), slots_of(layers_[number(other)]),
                          tidy(weight));
  }
  return status;
}

Status InfluenceMap::multiply(LayerId layer, LayerId other) {
  Status status = first_failure(check_layer(layer), check_layer(other));
  if (status) {
    influence::multiply(slots_of(layers_[number(layer)]), slots_of(layers_[number(other)]));
  }
  return status;
}

Status InfluenceMap::normalise(LayerId layer) {
  Status status = check_layer(layer);
  if (status) {
    const float largest = influence::largest_magnitude(slots_of(layers_[number(layer)]));
    influence::divide(slots_of(layers_[number(layer)]), (std::max)(largest, least));
  }
  return status;
}

Status InfluenceMap::clear(LayerId layer) {
  Status status = check_layer(layer);
  if (status) {
    std::ranges::fill(slots_of(layers_[number(layer)]), 0.0F);
  }
  return status;
}

Status InfluenceMap::write(LayerId layer, std::span<const float> values) {
  Status status =
      first_failure(check_layer(layer), check_count("values", values.size(), cell_count()));
  if (!status) {
    return status;
  }
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    if (!is_within(values[cell], -most, most)) {
      return check_number(concat("values[", cell, ']'), values[cell]);
    }
  }
  const std::span<float> slots = slots_of(layers_[number(layer)]);
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    slots[ground_->nodes[cell].slot] = tidy(values[cell]);
  }
  slots[0] = 0.0F;
  return status;
}

Status InfluenceMap::read(LayerId layer, std::span<float> values) const {
  Status status =
      first_failure(check_layer(layer), check_count("values", values.size(), cell_count()));
  for (std::size_t cell = 0; status && cell < values.size(); ++cell) {
    values[cell] = slots_of(layers_[number(layer)])[ground_->nodes[cell].slot];
  }
  return status;
}

Status InfluenceMap::check() const {
  Status status = first_failure(
      check_count("doors", doors_.size(), level() != nullptr ? level()->doors.size() : 0),
      check_count("layers", layers_.size(), names_.size()));
  const auto is_set = [](float value) { return value != 0.0F; };
  for (std::size_t layer = 0; status && layer < layers_.size(); ++layer) {
    const std::span<const float> slots = slots_of(layers_[layer]);
    const auto is_cell_set = [&](const influence::Node& node) {
      return node.slot != 0 && is_set(slots[node.slot]);
    };
    if (slots.size() != ground_->slot_count() ||
        !std::ranges::all_of(slots, [](float value) { return tidy(value) == value; }) ||
        std::ranges::count_if(slots, is_set) !=
            std::ranges::count_if(ground_->nodes, is_cell_set)) {
      status = fail("influence map: layer \"", printable(names_[layer]),
                    "\" is of another level, or holds a value out of range");
    }
  }
  return status;
}

}  // namespace hackles
