#pragma once

#include "brains/character.hpp"

namespace hackles::brains {

struct GuardFile {
  CommonFields common{};

  static void fields(auto& self, auto& field) { CommonFields::fields(self.common, field); }
};

Character define(const GuardFile& file, Words& words);

}  // namespace hackles::brains
