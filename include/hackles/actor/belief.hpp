#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/actor/pose.hpp>
#include <hackles/core/id.hpp>
#include <hackles/core/time.hpp>
#include <hackles/core/vec.hpp>

namespace hackles {

enum class Awareness : std::uint8_t { unaware, suspicious, certain };
constexpr std::array<std::string_view, 3> names(Awareness /*tag*/) {
  return {"unaware", "suspicious", "certain"};
}

/// What one actor thinks of another. It changes only with what he perceives.
struct Belief {
  ActorId target = ActorId::none;
  Vec3 at{0.0F};        ///< Where the target's feet last were.
  Vec3 velocity{0.0F};  ///< How it was then moving.
  Seconds time = 0.0;   ///< When that was.
  float meter = 0.0F;   ///< From 0 to 1, which is certain.
  Awareness awareness = Awareness::unaware;
  bool in_sight = false;
  Held held = Held::nothing;

  static void state(auto& self, auto& archive) {
    archive(self.target, self.at, self.velocity, self.time, self.meter, self.awareness,
            self.in_sight, self.held);
  }
};

}  // namespace hackles
