#pragma once

#include "brains/guard.hpp"

namespace hackles::brains {

struct FearfulFile : GuardFile {
  FearTuning fear{};
  float light_range = 25.0F;
  float follow_range = 40.0F;

  static void fields(auto& self, auto& field) {
    GuardFile::fields(self, field);
    field(self.fear, {"fear", "What frightens him, and what he then does."});
    field(self.light_range, {"light_range", "How far he goes for light.", "m", 0, 200});
    field(self.follow_range, {"follow_range", "How far he goes for company.", "m", 0, 1000});
  }
};

Character define(const FearfulFile& file, Words& words);

}  // namespace hackles::brains
