#include "sim/maps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hackles::sim {
namespace {

GLM_CONSTEXPR const Vec3 chest{0.0F, 1.2F, 0.0F};
constexpr float least_light = 0.01F;
constexpr float danger_half_life = 15.0F;

}  // namespace

Maps::Maps(InfluenceMap its_map, const Locator& locator, std::pmr::memory_resource* memory)
    : map(std::move(its_map)),
      locator_(&locator),
      light_(*map.add_layer("light")),
      cells_(memory) {}

void Maps::enlist(FactionId faction, const Factions& factions) {
  const auto layer_for = [&](std::string_view what) {
    const std::string name = concat(factions.name_of(faction), what);
    const Result<LayerId> known = map.find_layer(name);
    const Result<LayerId> layer = known ? known : map.add_layer(name);
    return layer ? *layer : LayerId::none;
  };
  if (Side& side = sides_[number(faction)]; side.danger == LayerId::none) {
    side = {layer_for(".danger"), layer_for(".allies")};
  }
  if (!grid_) {
    std::vector<Spot> spots;
    spots.reserve(map.cell_count());
    for (const CellId cell : IdRange<CellId>(0, map.cell_count())) {
      spots.push_back({map.position_of(cell), cell});
    }
    grid_.emplace(4.0F, cells_.get_allocator().resource()).assign(spots);
    cells_.reserve(2048);
  }
}

CellId Maps::cell_at(Vec3 feet) const {
  const std::optional<Place> place = locator_->locate(feet);
  return place ? map.cell_at(*place) : CellId::none;
}

void Maps::mark_danger(FactionId faction, Vec3 at, float amount, Seconds now) {
  Side& side = sides_[number(faction)];
  if (const CellId cell = cell_at(at); cell != CellId::none && side.danger != LayerId::none) {
    map.stamp(side.danger, cell, amount, 4.0F);
    side.fades_until = now + 8.0 * danger_half_life;
  }
}

void Maps::fade(const Clock& clock) {
  const std::uint64_t period = steps_in(1.0, clock);
  if (clock.steps() % period != 0) {
    return;
  }
  const auto seconds = static_cast<float>(static_cast<Seconds>(period) * clock.step());
  for (Side& side : sides_) {
    if (side.fades_until > 0.0) {
      side.fades_until = side.fades_until > clock.now() ? side.fades_until : 0.0;
      map.decay(side.danger,
                side.fades_until > 0.0 ? std::exp2(-seconds / danger_half_life) : 0.0F);
    }
  }
}

/// For the cells in `cells_`.
void Maps::measure_light(const Lighting& lighting, World& world) {
  constexpr std::size_t batch = 256;
  for (std::size_t first = 0; first < cells_.size(); first += batch) {
    const std::size_t count = std::min(batch, cells_.size() - first);
    std::array<Vec3, batch> points{};
    std::array<float, batch> light{};
    for (std::size_t i = 0; i < count; ++i) {
      points[i] = map.position_of(cells_[first + i]) + chest;
    }
    lighting.measure({points.data(), count}, world, {light.data(), count}, Lamps::fixed);
    for (std::size_t i = 0; i < count; ++i) {
      map.set(light_, cells_[first + i], light[i]);
    }
  }
}

std::optional<FoundCell> Maps::find_light(const Actor& seeker, float range,
                                          const Lighting& lighting, World& world) {
  const CellId start = cell_at(seeker.pose->feet);
  if (start == CellId::none || !grid_) {
    return std::nullopt;
  }
  // In growing rings, since light is mostly near. No walk is much shorter than the straight line.
  const Vec3 middle = map.position_of(start);
  float measured = -1.0F;
  for (const float share : {0.125F, 0.25F, 0.5F, 1.0F}) {
    const float radius = share * range + 2.0F * map.cell_size();
    cells_.clear();
    grid_->for_each_near(middle, radius, [&](const Spot& spot) {
      if (glm::distance(spot.at, middle) > measured) {
        cells_.push_back(spot.cell);
      }
    });
    measure_light(lighting, world);
    for (const CellId cell : cells_) {
      if (map.level()->door_of(cell) != DoorId::none) {
        map.set(light_, cell, 0.0F);  // He would block the doorway.
      }
    }
    measured = 0.999F * radius;
    const std::optional<FoundCell> found =
        map.nearest(light_, {start, share * range, seeker.faculties->can, least_light});
    if (found && glm::distance(found->at, middle) <= measured) {
      return found;
    }
  }
  return std::nullopt;
}

bool Maps::is_lit(Vec3 floor, const Lighting& lighting, World& world) {
  float light = 0.0F;
  lighting.measure(std::array{floor + chest}, world, {&light, 1}, Lamps::fixed);
  return light >= least_light;
}

void Maps::refresh(Affairs& affairs, World& world) {
  cells_.clear();
  for (const CellId cell : IdRange<CellId>(0, map.cell_count())) {
    cells_.push_back(cell);
  }
  measure_light(affairs.lighting, world);
  for (const Side& side : sides_) {
    if (side.allies != LayerId::none) {
      map.clear(side.allies);
    }
  }
  for (const Actor* actor : affairs.actors.all()) {
    if (actor->senses() && actor->faculties->has_allies) {
      map.stamp(sides_[number(actor->faction)].allies, cell_at(actor->pose->feet), 1.0F, 8.0F);
    }
  }
}

std::vector<Maps::Dangers> Maps::save() const {
  std::vector<Dangers> saved;
  std::vector<float> values;
  for (const FactionId faction : IdRange<FactionId>(0, sides_.size())) {
    if (const Side& side = sides_[number(faction)]; side.danger != LayerId::none) {
      // Even if it is empty: only a faction with a layer takes note of danger.
      Dangers& dangers = saved.emplace_back(Dangers{faction, side.fades_until});
      if (side.fades_until == 0.0) {
        continue;
      }
      values.resize(map.cell_count());
      map.read(side.danger, values);
      for (const CellId cell : IdRange<CellId>(0, values.size())) {
        if (values[number(cell)] != 0.0F) {
          dangers.cells.push_back({cell, values[number(cell)]});
        }
      }
    }
  }
  return saved;
}

Status Maps::check(std::span<const Dangers> saved, const Factions& factions) const {
  const auto is_sound = [&](const Dangers& dangers) {
    return number(dangers.faction) < factions.count() &&
           std::ranges::all_of(
               dangers.cells,
               [this](const Dangers::Cell& each) {
                 return number(each.cell) < map.cell_count() && std::isfinite(each.value);
               });
  };
  return std::ranges::all_of(saved, is_sound) ? Status{} : fail("a danger map does not fit");
}

void Maps::load(std::span<const Dangers> saved, const Factions& factions) {
  for (Side& side : sides_) {
    if (side.fades_until > 0.0) {
      map.clear(side.danger);
    }
    side = {};
  }
  for (const Dangers& dangers : saved) {
    enlist(dangers.faction, factions);
    Side& side = sides_[number(dangers.faction)];
    side.fades_until = std::max(dangers.cells.empty() ? 0.0 : 1e-9, dangers.fades_until);
    for (const auto& [cell, value] : dangers.cells) {
      map.set(side.danger, cell, value);
    }
  }
}

}  // namespace hackles::sim
