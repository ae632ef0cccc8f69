#include "brains/faculties.hpp"

#include <algorithm>
#include <set>
#include <string_view>
#include <vector>

namespace hackles::brains {
namespace {

/// Adds the states that a file's trees and machines name, or may be given as a parameter.
void gather_states(const Value& value, std::set<std::string_view>& states) {
  for (const Value& item : value.items) {
    if (item.key == "state" || value.key == "with") {
      states.insert(item.text);
    } else if (value.key == "states" && value.kind == ValueKind::object) {
      states.insert(item.key);
    }
    gather_states(item, states);
  }
}

Status check_states(const Cursor& at, const Cursor& file) {
  std::set<std::string_view> known;
  gather_states(*file, known);
  known.erase("");
  // A file that replaces the stock tree need not know which states the stock tuning names.
  const bool is_stock = at->file && at->file->starts_with("the stock ");
  for (const Value& state : at->items) {
    if (!is_stock && !known.contains(state.text)) {
      return at.into(state).unknown("state", state.text, std::vector(known.begin(), known.end()));
    }
  }
  return {};
}

Result<ConeSet> cones_for(const StateSight& sight, const std::vector<Cone>& usual) {
  std::vector<Cone> cones = sight.cones.value_or(usual);
  for (Cone& cone : cones) {
    cone.range *= sight.range;
    cone.horizontal_angle = std::clamp(cone.horizontal_angle * sight.width, 0.1F, 360.0F);
    cone.gain *= sight.gain;
  }
  return ConeSet::create(cones);
}

Status add_cones(const Cursor& file, const SightTuning& tuning, Faculties& faculties) {
  const Cursor sight = *file.member("sight");
  const Result<ConeSet> usual = ConeSet::create(tuning.cones);
  if (!usual) {
    return sight.fault(usual.error().message);
  }
  faculties.cones = *usual;
  for (std::size_t i = 0; i < tuning.by_state.size(); ++i) {
    const Cursor list = *sight.member("by_state");
    const Cursor entry = list.into(list->items[i]);
    const Result<ConeSet> cones = cones_for(tuning.by_state[i], tuning.cones);
    if (Status status = cones ? check_states(*entry.member("states"), file)
                              : entry.fault(cones.error().message);
        !status) {
      return status;
    }
    for (const std::string& state : tuning.by_state[i].states) {
      faculties.cones_by_state[state] = *cones;
    }
  }
  return {};
}

}  // namespace

Result<Faculties> faculties_of(const Cursor& file, const CommonFields& fields) {
  const auto grant = [](bool can, Abilities ability) { return can ? ability : Abilities::none; };
  Faculties faculties{.ray_budget = fields.sight.ray_budget,
                      .notices_things = fields.sight.notices_things,
                      .acuity = fields.hearing.acuity,
                      .inspection = *ConeSet::create(std::span(&fields.sight.inspection, 1)),
                      .awareness = fields.awareness,
                      .patrol = fields.patrol,
                      .can = grant(fields.can.doors, Abilities::doors) |
                             grant(fields.can.vents, Abilities::vents) |
                             grant(fields.can.drops, Abilities::drops),
                      .faction = fields.faction};
  const Status status = add_cones(file, fields.sight, faculties);
  return status ? Result<Faculties>(std::move(faculties)) : status.error();
}

}  // namespace hackles::brains
