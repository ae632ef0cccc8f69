#pragma once

#include <vector>

#include <hackles/sim/stalk.hpp>

#include "brains/character.hpp"

namespace hackles::brains {

struct HunterSpeeds {
  float sweeping = 2.0F;
  float travelling = 3.0F;
  float hurrying = 4.2F;
  float chasing = 4.8F;

  static void fields(auto& self, auto& field) {
    field(self.sweeping, {"sweeping", "From point to point.", "m/s", 0.05, 100});
    field(self.travelling, {"travelling", "To a place far off, or a noise.", "m/s", 0.05, 100});
    field(self.hurrying,
          {"hurrying", "On a fresh trail, or when the director is impatient.", "m/s", 0.05, 100});
    field(self.chasing, {"chasing", "Before it has learned to be faster.", "m/s", 0.05, 100});
  }
};

struct DirectorFields {
  bool on = true;
  DirectorPreset preset = DirectorPreset::standard;
  DirectorTuning tuning{};

  static void fields(auto& self, auto& field) {
    field(self.on, {"on", "Without hints it sweeps by the odds alone, and gives no breaks."});
    field(self.preset, {"preset", "What the rest of the director's tuning starts from."});
    DirectorTuning::fields(self.tuning, field);
  }

  Status check() const { return tuning.check(); }
};

struct HunterFile {
  CommonFields common{};
  HunterSpeeds speeds{};
  Cone rear_zone{1.5F, 360.0F, 180.0F};
  float reach = 1.0F;
  float damage = 1000.0F;
  float pain_limit = 60.0F;
  SweepTuning sweep{};
  DirectorFields director{};
  HabitTuning learning{};
  std::vector<Habit> habits{};

  /// Call it before the file is read, which reports a preset that is unknown.
  void take_presets(const Cursor& file);

  static void fields(auto& self, auto& field) {
    CommonFields::fields(self.common, field);
    field(self.speeds, {"speeds", "How fast it moves."});
    field(self.rear_zone, {"rear_zone", "A further cone, whose range habits can grow."});
    field(self.reach, {"reach", "From how far it kills.", "m", 0.1, 100});
    field(self.damage, {"damage", "The amount of its `struck` events.", "", 0, 1e9});
    field(self.pain_limit,
          {"pain_limit", "This much damage within a few seconds drives it off.", "", 0.001, 1e9});
    field(self.sweep, {"sweep", "How it searches a place."});
    field(self.director, {"director", "How it is paced and steered."});
    field(self.learning, {"learning", "What counts as a habit."});
    field(self.habits, {"habits", "What it learns from what players keep doing."});
  }
};

Character define(const HunterFile& file, Words& words);

}  // namespace hackles::brains
