#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/director/menace.hpp>
#include <hackles/director/pacing.hpp>

namespace hackles {

struct HintTuning {
  float widest_exclusion = 14.0F;
  float tightest_exclusion = 3.0F;
  float lead_seconds = 8.0F;
  float foresight_seconds = 14.0F;
  float variety = 5.0F;
  float linger_seconds = 10.0F;
  float drift = 5.0F;
  float ambush_chance = 0.3F;
  float withdraw_distance = 36.0F;
  float personal_space = 22.0F;
  float objective_chance = 0.5F;

  float exclusion(float urgency) const {
    return glm::mix(widest_exclusion, tightest_exclusion, urgency);
  }

  static void fields(auto& self, auto& field) {
    field(self.widest_exclusion,
          {"widest_exclusion", "At first, no hint leads nearer a player.", "m", 0, 1000});
    field(self.tightest_exclusion,
          {"tightest_exclusion", "The same, once patience has run out.", "m", 0, 1000});
    field(self.lead_seconds, {"lead_seconds", "How far ahead of him it aims.", "s", 0, 60});
    field(self.foresight_seconds,
          {"foresight_seconds", "The most, along his way to his objective.", "s", 0, 600});
    field(self.variety, {"variety", "Chance adds up to this to an area's distance.", "m", 0, 1000});
    field(self.linger_seconds,
          {"linger_seconds", "How long a hint lasts once it is there.", "s", 0, 3600});
    field(self.drift,
          {"drift", "A sweep is dropped when he moves this much further off.", "m", 0.1, 1000});
    field(self.ambush_chance, {"ambush_chance", "That a hint favours a vent.", "", 0, 1});
    field(self.withdraw_distance,
          {"withdraw_distance", "How far from every player it withdraws, on foot.", "m", 1, 1000});
    field(self.personal_space,
          {"personal_space", "It moves on if he comes this near its retreat.", "m", 0, 1000});
    field(self.objective_chance,
          {"objective_chance", "That it spends a break near his objective.", "", 0, 1});
  }

  Status check() const {
    return tightest_exclusion <= widest_exclusion
               ? Status{}
               : fail("tightest_exclusion exceeds widest_exclusion");
  }
};

enum class DirectorPreset : std::uint8_t { mild, standard, intense };
constexpr std::array<std::string_view, 3> names(DirectorPreset /*tag*/) {
  return {"mild", "default", "intense"};
}

struct DirectorTuning {
  MenaceTuning menace{};
  PacingTuning pacing{};
  HintTuning hints{};

  static constexpr DirectorTuning preset(DirectorPreset preset) {
    switch (preset) {
      case DirectorPreset::mild:
        return {.pacing = {.peak = 0.6F,
                           .uneasy = 0.45F,
                           .patience = 80.0F,
                           .shortest_relax = 45.0F,
                           .longest_relax = 60.0F},
                .hints = {.widest_exclusion = 18.0F,
                          .tightest_exclusion = 5.0F,
                          .ambush_chance = 0.1F,
                          .objective_chance = 0.2F}};
      case DirectorPreset::intense:
        return {.pacing = {.peak = 0.95F,
                           .calm = 0.4F,
                           .patience = 30.0F,
                           .shortest_peak = 8.0F,
                           .longest_peak = 12.0F,
                           .longest_relax = 33.0F},
                .hints = {.widest_exclusion = 8.0F,
                          .tightest_exclusion = 2.0F,
                          .ambush_chance = 0.5F,
                          .withdraw_distance = 30.0F,
                          .personal_space = 18.0F,
                          .objective_chance = 0.8F}};
      default:
        return {};
    }
  }

  static void fields(auto& self, auto& field) {
    field(self.menace, {"menace", "What fills the gauge."});
    field(self.pacing, {"pacing", "When it closes in and backs off."});
    field(self.hints, {"hints", "Where it is sent."});
  }

  Status check() const {
    if (const Status valid = pacing.check(); !valid) {
      return valid.error().in("pacing");
    }
    const Status valid = hints.check();
    return valid ? valid : valid.error().in("hints");
  }
};

}  // namespace hackles
