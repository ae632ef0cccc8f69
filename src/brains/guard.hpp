#pragma once

#include "brains/fighting.hpp"

namespace hackles::brains {

struct GuardSpeeds {
  float calm = 1.4F;
  float investigating = 1.8F;
  float fighting = 4.0F;
  float hunting = 2.4F;
  float alerted = 2.0F;

  static void fields(auto& self, auto& field) {
    field(self.calm, {"calm", "On a calm patrol.", "m/s", 0.05, 100});
    field(self.investigating, {"investigating", "To a glimpse or a noise.", "m/s", 0.05, 100});
    field(self.fighting, {"fighting", "To cover, and on a fresh trail.", "m/s", 0.05, 100});
    field(self.hunting, {"hunting", "While he searches.", "m/s", 0.05, 100});
    field(self.alerted, {"alerted", "On patrol, once alerted.", "m/s", 0.05, 100});
  }
};

struct InvestigationTuning {
  float seconds = 30.0F;
  float range = 7.0F;

  static void fields(auto& self, auto& field) {
    field(self.seconds, {"seconds", "He gives up this long after the last clue.", "s", 3, 3600});
    field(self.range, {"range", "How far past that place he looks.", "m", 0, 1000});
  }
};

struct GuardFile {
  CommonFields common{};
  GuardSpeeds speeds{};
  InvestigationTuning investigation{};
  ContactTuning contact{};
  SquadTuning squad{};
  float hunt_seconds = 60.0F;
  PursuitTuning pursuit{};

  static void fields(auto& self, auto& field) {
    CommonFields::fields(self.common, field);
    field(self.speeds, {"speeds", "How fast he moves in each state."});
    field(self.investigation, {"investigation", "How he checks a glimpse or a noise."});
    field(self.contact, {"contact", "When he fights, and whom he tells."});
    field(self.squad, {"squad", "How he fights."});
    field(self.hunt_seconds,
          {"hunt_seconds", "He gives up a hunt this long after the last clue.", "s", 3, 36'000});
    field(self.pursuit, {"pursuit", "Where he thinks that a lost enemy goes."});
  }
};

Character define(const GuardFile& file, Words& words);

/// For a brain that adds to a guard, and so needs his tracking.
Character define_guard(const GuardFile& file, const Tracking& tracking, Words& words);

}  // namespace hackles::brains
