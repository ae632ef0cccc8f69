#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/core/random.hpp>
#include <hackles/stage/baking.hpp>

#include "perception/hearing_reference.hpp"
#include "perception/hearing_scene.hpp"
#include "support/levels.hpp"

namespace hackles::testing::hearing_properties {
namespace {

/// Rooms of 5 m, four by three, with doors, gaps and pillars. The middle of each room is free.
Rows random_storey(Random& random) {
  Rows rows(19, std::string(25, '.'));
  for (std::size_t z = 0; z < 19; ++z) {
    for (std::size_t x = 0; x < 25; ++x) {
      const bool pillar = x % 6 % 2 == 0 && z % 6 % 2 == 0 && random.chance(0.2F);
      rows[z][x] = x % 6 == 0 || z % 6 == 0 || pillar ? '#' : '.';
    }
  }
  for (std::size_t z = 0; z < 18; z += 6) {
    for (std::size_t x = 0; x < 24; x += 6) {
      const auto mark = [&random] { return std::string_view("#.DD")[random.below(4)]; };
      const std::size_t along = 1 + random.below(5);
      rows[z + along][x] = x > 0 ? mark() : '#';
      rows[z][x + along] = z > 0 ? mark() : '#';
    }
  }
  return rows;
}

/// With a vent. Every fourth has a second storey, with stairs.
Acoustics random_building(Random& random, std::uint64_t seed, const HearingTuning& tuning) {
  std::vector<Rows> storeys{random_storey(random)};
  if (seed % 4 == 0) {
    storeys.push_back(random_storey(random));
    for (std::size_t z = 8; z < 11; ++z) {
      storeys[0][z].replace(7, 5, z == 9 ? ".>>>." : ".....");
      storeys[1][z].replace(7, 5, z == 9 ? ".   ." : ".....");
    }
  }
  const Vec3 mouth{3.5F + 6.0F * static_cast<float>(random.below(4)), 0.0F, 15.5F};
  return acoustics_of(storeys, {.vents = {{.from = {3.5F, 0.0F, 3.5F}, .to = mouth}}}, tuning);
}

Table<DoorId, DoorState> shuffle_doors(Acoustics& scene, Random& random) {
  Table<DoorId, DoorState> states;
  for (const DoorId door : scene.level->doors.ids()) {
    states.add(static_cast<DoorState>(random.below(3)));
    scene.set_door(door, states[door]);
  }
  return states;
}

struct Crowd {
  Crowd(const Level& level, Random& random) {
    const auto anywhere = [&] {
      const Place& place = level.cells[CellId{random.below(level.cells.size())}].place;
      return glm::mix(place.at, level.surface.centre_of(place.polygon), 0.1F * random.unit());
    };
    for (int i = 0; i < 8; ++i) {
      sounds.push_back({.at = anywhere(), .range = random.between(2.0F, 45.0F)});
    }
    for (int i = 0; i < 40; ++i) {
      listeners.push_back(standing_at(anywhere()));
      listeners.back().acuity = random.between(0.5F, 1.5F);
    }
  }

  std::vector<Sound> sounds;
  std::vector<Listener> listeners;
};

const Heard* find(std::span<const Heard> all, std::size_t sound, std::size_t listener) {
  const auto found = std::ranges::find_if(
      all, [&](const Heard& heard) { return heard.sound == sound && heard.listener == listener; });
  return found == all.end() ? nullptr : &*found;
}

/// What the rules make of one pair, once `plain` has spread the sound.
float plain_cost(Acoustics& scene, const PlainSound& plain, const Place& source, float range,
                 const Listener& listener) {
  const HearingTuning tuning;
  Vec3 nearest = listener.feet;
  nearest.y = std::clamp(source.at.y, listener.feet.y, listener.ear.y);
  const float straight = glm::distance(source.at, nearest);
  if (sees(scene.world, source.at + up * (0.75F * scene.level->surface.body.height),
           listener.ear)) {
    return straight;
  }
  return std::min(
      plain.cost_to(place_at(*scene.level, listener.feet)),
      range >= tuning.loud_range ? tuning.wall + tuning.wall_metre * straight : infinity);
}

TEST(HearingProperty, AgreesWithAPlainSearchOverRandomPlansAndDoors) {
  const HearingTuning tuning{.corner = 0.0F};
  std::array<int, 4> ways{};
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    Acoustics scene = random_building(random, seed, tuning);
    UniformWorld without_openings(0.0F);
    scene.hearing.survey(without_openings);
    PlainSound plain(*scene.level, tuning);
    const auto doors = shuffle_doors(scene, random);
    const Crowd crowd(*scene.level, random);
    const auto all = scene.hearing.listen(crowd.sounds, crowd.listeners, scene.world);
    for (std::size_t s = 0; s < crowd.sounds.size(); ++s) {
      const Place source = place_at(*scene.level, crowd.sounds[s].at);
      plain.spread(source, doors);
      for (std::size_t l = 0; l < crowd.listeners.size(); ++l) {
        const float range = crowd.sounds[s].range * crowd.listeners[l].acuity;
        const float cost =
            plain_cost(scene, plain, source, crowd.sounds[s].range, crowd.listeners[l]);
        const Heard* heard = find(all, s, l);
        EXPECT_NEAR(heard != nullptr ? heard->strength * range : 0.0F, std::max(range - cost, 0.0F),
                    0.6F + 0.02F * std::min(cost, range))
            << "seed " << seed << ", sound " << s << ", listener " << l;
        ways[number(heard != nullptr ? heard->way : SoundWay::direct)] += heard != nullptr ? 1 : 0;
      }
    }
  }
  EXPECT_THAT(ways, ::testing::Each(::testing::Gt(20)));
}

void expect_agreement(const SoundTrace& trace, const Heard* heard) {
  ASSERT_EQ(trace.heard(), heard != nullptr) << explain(trace);
  if (heard != nullptr) {
    EXPECT_EQ(*heard, (Heard{heard->sound, heard->listener, trace.strength(), trace.lost.distance,
                             trace.from, trace.way, heard->onward}));
    const bool bent = trace.way == SoundWay::around || trace.way == SoundWay::vent;
    EXPECT_NEAR(glm::length(flat(heard->onward)), bent ? 1.0F : 0.0F, 1e-4F);
    const SoundLoss& lost = trace.lost;
    EXPECT_NEAR(lost.distance + lost.corners + lost.doors + lost.vents + lost.walls + trace.left,
                trace.range, 1e-3F);
  }
}

void expect_traces_to_agree(Acoustics& scene, Random& random) {
  shuffle_doors(scene, random);
  const Crowd crowd(*scene.level, random);
  const auto all = scene.hearing.listen(crowd.sounds, crowd.listeners, scene.world);
  EXPECT_TRUE(std::ranges::is_sorted(
      all, {}, [](const Heard& heard) { return std::pair(heard.listener, heard.sound); }));
  SoundTrace trace;
  for (std::size_t s = 0; s < crowd.sounds.size(); ++s) {
    for (std::size_t l = 0; l < crowd.listeners.size(); ++l) {
      scene.hearing.trace(crowd.sounds[s], crowd.listeners[l], scene.world, trace);
      expect_agreement(trace, find(all, s, l));
    }
  }
}

Acoustics acoustics_from(const std::filesystem::path& file) {
  const stage::Scenery scenery = must(stage::bake(must(stage::read_level_source(file))));
  return {*scenery.level, scenery.collision};
}

TEST(HearingProperty, APairTracedAloneIsExactlyWhatACrowdHeard) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed, 1);
    Acoustics scene = random_building(random, seed, {});
    expect_traces_to_agree(scene, random);
  }
}

TEST(HearingProperty, OpeningsDoNotDependOnWhichDoorsWereShut) {
  Acoustics shut = acoustics_from(station_file);
  Acoustics open = acoustics_from(station_file);
  for (const DoorId door : open.level->doors.ids()) {
    open.set_door(door, DoorState::open);
  }
  shut.hearing.survey(shut.world);
  open.hearing.survey(open.world);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto listen = [seed](Acoustics& scene) {
      Random random(seed);
      shuffle_doors(scene, random);
      const Crowd crowd(*scene.level, random);
      return scene.hearing.listen(crowd.sounds, crowd.listeners, scene.world);
    };
    EXPECT_TRUE(std::ranges::equal(listen(shut), listen(open))) << "seed " << seed;
  }
}

TEST(SlowHearing, TracesAgreeOnEveryLevel) {
  for (const auto& file : level_files()) {
    SCOPED_TRACE(file.string());
    Acoustics scene = acoustics_from(file);
    Random random(2);
    for (int round = 0; round < 20; ++round) {
      expect_traces_to_agree(scene, random);
    }
  }
}

}  // namespace
}  // namespace hackles::testing::hearing_properties
