#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/actor/pose.hpp>
#include <hackles/actor/reason.hpp>
#include <hackles/core/id.hpp>
#include <hackles/core/time.hpp>
#include <hackles/core/vec.hpp>

namespace hackles {

enum class Awareness : std::uint8_t { unaware, suspicious, certain };
constexpr std::array<std::string_view, 3> names(Awareness /*tag*/) {
  return {"unaware", "suspicious", "certain"};
}

/// How something came to be believed. Only the first two can make anyone certain. `called` is the
/// word of an ally who has the enemy in sight.
enum class Source : std::uint8_t { seen, touched, beam, heard, hurt, told, hinted, called };
constexpr std::array<std::string_view, 8> names(Source /*tag*/) {
  return {"seen", "touched", "beam", "heard", "hurt", "told", "hinted", "called"};
}

constexpr Cause cause_of(Source source) {
  constexpr std::array causes{Cause::in_view, Cause::touch, Cause::beam, Cause::sound,
                              Cause::blow,    Cause::word,  Cause::word, Cause::called};
  return causes[number(source)];
}

enum class Nature : std::uint8_t { person, body, thing };
constexpr std::array<std::string_view, 3> names(Nature /*tag*/) {
  return {"person", "body", "thing"};
}

/// What one actor thinks of another. It changes only with what he perceives.
struct Belief {
  ActorId target = ActorId::none;  ///< `none` for noises that nobody is known to have made.
  Vec3 at{0.0F};                   ///< Where the target's feet last were, or seemed to be.
  Vec3 velocity{0.0F};     ///< How it was then moving; for a sound or beam, the way to its source.
  Seconds time = 0.0;      ///< When that was.
  Seconds seen_at = -1e9;  ///< When it was last seen or touched.
  Seconds called_at = -1e9;  ///< When an ally last called it out.
  float meter = 0.0F;        ///< All senses together, from 0 to 1, which is certain.
  float confidence = 0.0F;   ///< In `at`: 1 for a fresh sighting, and falling with age.
  Awareness awareness = Awareness::unaware;
  Source source = Source::seen;
  Nature nature = Nature::person;
  bool in_sight = false;
  Held held = Held::nothing;

  static void state(auto& self, auto& archive) {
    archive(self.target, self.at, self.velocity, self.time, self.seen_at, self.called_at,
            self.meter, self.confidence, self.awareness, self.source, self.nature, self.in_sight,
            self.held);
  }
};

}  // namespace hackles
