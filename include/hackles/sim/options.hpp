#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/workers.hpp>
#include <hackles/director/blip.hpp>
#include <hackles/perception/sound.hpp>
#include <hackles/sim/shared_brain.hpp>
#include <hackles/sim/wishes.hpp>
#include <hackles/world/space.hpp>

namespace hackles {

struct SimulationOptions {
  Space space{};
  std::uint64_t seed = 0;
  double steps_per_second = 30.0;
  Seconds longest_frame = 0.25;
  Seconds patience = 3.0;
  HearingTuning hearing{};
  TrackerTuning tracker{};
  std::pmr::memory_resource* memory = std::pmr::get_default_resource();
  /// With these, `World` and `memory` get calls from several threads at once.
  Workers* workers = nullptr;

  static void fields(auto& self, auto& field) {
    field(self.space, {"space", "The axes and unit of all that passes in and out."});
    field(self.steps_per_second, {"steps_per_second", "How often actors think.", "Hz", 1, 1000});
    field(self.longest_frame,
          {"longest_frame", "A longer frame counts as this long.", "s", 0.001, 60});
    field(self.patience,
          {"patience", "A move fails after this long at a standstill.", "s", 0.1, 3600});
    field(self.hearing, {"hearing", "What sound loses on its way."});
    field(self.tracker, {"tracker", "What the motion tracker shows."});
  }
};

struct ActorOptions {
  SharedBrain brain{};  ///< Without one, the actor is only there to be noticed.
  /// By default the brain's own, or "intruder" for an actor without a brain.
  std::string faction{};
  std::vector<std::string> zones{};  ///< If there are any, he patrols only these.
  float height = 1.8F;               ///< Standing, in metres.
  /// Not a person but a thing that should not be there, such as an open grate. All who notice
  /// things look into it once.
  bool thing = false;
  std::string route{};  ///< One of the level's, which he patrols in place of stale areas.
};

/// How often an actor senses and thinks: on every step, every fourth, or every sixteenth. A noise,
/// a call, a hit or a report always has him think at once.
enum class Detail : std::uint8_t { full, reduced, distant };
constexpr std::array<std::string_view, 3> names(Detail /*tag*/) {
  return {"full", "reduced", "distant"};
}

/// What the host has an actor do in place of his brain. He goes, and then acts.
struct Errand {
  std::optional<Vec3> go_to{};
  Pace pace{};                    ///< In metres a second.
  std::optional<Vec3> look_at{};  ///< Once he is there.
  std::string act{};
  float act_timeout = 10.0F;
  bool then_resume = false;  ///< Whether it succeeds or fails.

  static void fields(auto& self, auto& field) {
    field(self.go_to, {"go_to", "Where he goes.", "", -1e9, 1e9});
    Pace::fields(self.pace, field);
    field(self.look_at, {"look_at", "What he looks at once he is there.", "", -1e9, 1e9});
    field(self.act, {"act", "The animation that he then plays."});
    field(self.act_timeout,
          {"act_timeout", "It fails after this long without a report.", "s", 0.01, 1e6});
    field(self.then_resume, {"then_resume", "Whether his brain then takes over again."});
  }
};

}  // namespace hackles
