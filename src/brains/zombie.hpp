#pragma once

#include "brains/character.hpp"

namespace hackles::brains {

struct HealthTuning {
  float least = 10.0F;
  float most = 50.0F;

  Status check() const { return least <= most ? Status{} : fail("least is above most"); }

  static void fields(auto& self, auto& field) {
    field(self.least, {"least", "Health is drawn evenly from this...", "", 0.001, 1e9});
    field(self.most, {"most", "...up to this.", "", 0.001, 1e9});
  }
};

struct LungeChances {
  float nothing = 0.1F;
  float melee = 0.2F;
  float ranged = 0.8F;

  static void fields(auto& self, auto& field) {
    field(self.nothing, {"nothing", "At someone with empty hands.", "", 0, 1});
    field(self.melee, {"melee", "At someone with a melee weapon.", "", 0, 1});
    field(self.ranged, {"ranged", "At someone with a ranged weapon.", "", 0, 1});
  }
};

struct ZombieFile {
  CommonFields common{};
  HealthTuning health{};
  float stagger_chance = 0.5F;
  LungeChances lunge_chance{};
  float lunge_range = 3.5F;
  float reach = 1.3F;
  float damage = 10.0F;

  static void fields(auto& self, auto& field) {
    CommonFields::fields(self.common, field);
    field(self.health, {"health", "Drawn when it is added."});
    field(self.stagger_chance, {"stagger_chance", "That a hit staggers it.", "", 0, 1});
    field(self.lunge_chance,
          {"lunge_chance", "That it lunges, rolled once as it comes into range."});
    field(self.lunge_range, {"lunge_range", "From how far it lunges.", "m", 0, 100});
    field(self.reach, {"reach", "From how far a blow or a lunge connects.", "m", 0.1, 100});
    field(self.damage, {"damage", "The amount of its `struck` events.", "", 0, 1e9});
  }
};

Character define(const ZombieFile& file, Words& words);

}  // namespace hackles::brains
