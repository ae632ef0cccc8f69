#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <hackles/brains/brains.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/stage/stage.hpp>

#include "support/plans.hpp"

namespace hackles::testing {

/// How one run of the hunter against one intruder went.
struct Ordeal {
  stage::PlayStyle style = stage::PlayStyle::none;
  std::uint32_t objectives = 0;
  std::uint32_t deaths = 0;
  int stuck = 0;
  std::vector<std::string> unlocks{};
  Seconds longest_lull = 0.0;  ///< With the gauge under a quarter.
  int long_lulls = 0;          ///< Of three minutes.
  int peaks = 0;
  int peaks_without_a_break = 0;  ///< Which is 30 s on end with the gauge under a half.
  int spikes = 0;                 ///< The gauge passing 0.8, whoever causes it.
  int spikes_without_a_break = 0;
};

struct OrdealRules {
  bool is_directed = true;
  bool learns = true;
  Seconds seconds = 1800.0;
};

inline void judge_lulls(const stage::Stage& stage, Ordeal& ordeal) {
  Seconds stirred = 0.0;
  bool is_long_lull = false;
  for (const auto& [time, menace] : stage.menace()) {
    stirred = menace >= 0.25F ? time : stirred;
    ordeal.longest_lull = std::max(ordeal.longest_lull, time - stirred);
    ordeal.long_lulls +=
        !std::exchange(is_long_lull, time - stirred >= 180.0) && is_long_lull ? 1 : 0;
  }
}

inline void judge_pacing(const stage::Stage& stage, Ordeal& ordeal) {
  judge_lulls(stage, ordeal);
  std::vector<Seconds> peaks;
  for (const stage::Happening& each : stage.log()) {
    peaks.insert(peaks.end(), each.event.kind == EventKind::paced && each.name == "peak" ? 1 : 0,
                 each.event.time);
  }
  Seconds uneasy = 0.0;
  bool peak_is_owed = false;
  bool spike_is_owed = false;
  bool is_spike = false;
  for (const auto& [time, menace] : stage.menace()) {
    uneasy = menace >= 0.5F ? time : uneasy;
    if (time - uneasy >= 30.0) {
      peak_is_owed = spike_is_owed = false;
    }
    if (static_cast<std::size_t>(ordeal.peaks) < peaks.size() &&
        peaks[static_cast<std::size_t>(ordeal.peaks)] <= time) {
      ++ordeal.peaks;
      ordeal.peaks_without_a_break += std::exchange(peak_is_owed, true) ? 1 : 0;
    }
    if (!is_spike && menace >= 0.8F) {
      ++ordeal.spikes;
      ordeal.spikes_without_a_break += std::exchange(spike_is_owed, true) ? 1 : 0;
    }
    is_spike = menace >= (is_spike ? 0.5F : 0.8F);
  }
}

inline Ordeal run_ordeal(const stage::Scenery& scenery, stage::PlayStyle style, std::uint64_t seed,
                         const OrdealRules& rules = {}) {
  const SharedBrain brain =
      must(brains::load({"it", concat(R"({"extends": "hunter", "director": {"on": )",
                                      rules.is_directed ? "true}" : "false}",
                                      rules.learns ? "}" : R"(, "habits": []})")}));
  stage::Stage stage = must(stage::Stage::create(
      {scenery,
       {.seed = seed,
        .actors = {{.name = "it", .brain = "it"}, {.name = "he", .roams = true, .style = style}}},
       {{"it", brain}}}));
  stage.run(rules.seconds);
  Ordeal ordeal{style, stage.figures()[1].objectives, stage.figures()[1].deaths};
  for (const stage::Happening& each : stage.log()) {
    ordeal.stuck += each.event.kind == EventKind::stuck ? 1 : 0;
    if (each.event.kind == EventKind::learned && brain->schema().find<Lock>(each.name)) {
      ordeal.unlocks.push_back(each.name);
    }
  }
  judge_pacing(stage, ordeal);
  return ordeal;
}

}  // namespace hackles::testing
