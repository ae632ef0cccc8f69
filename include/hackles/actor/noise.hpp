#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <hackles/core/fields.hpp>

namespace hackles {

/// Counts the noises of one simulation, from 1.
enum class NoiseId : std::uint32_t { none = 0 };

struct NoiseKind {
  std::string_view name{};
  float range = 10.0F;
  float alarm = 0.3F;

  static void fields(auto& self, auto& field) {
    field(self.range, {"range", "How far it carries in open air.", "m", 0, 10'000});
    field(self.alarm, {"alarm", "What it adds to a meter, heard from close by.", "", 0, 1});
  }
};

inline constexpr std::array<NoiseKind, 6> stock_noises{{{"sneak", 2.0F, 0.05F},
                                                        {"walk", 8.0F, 0.1F},
                                                        {"run", 16.0F, 0.2F},
                                                        {"impact", 20.0F, 0.3F},
                                                        {"tracker", 1.5F, 0.2F},
                                                        {"gunshot", 60.0F, 1.0F}}};

struct Noise {
  Vec3 at{0.0F};
  std::string_view kind = "impact";
  /// Who made it. Only his enemies mind it. Everyone minds a noise without one, such as a decoy's.
  ActorId source = ActorId::none;
  float loudness = 1.0F;  ///< Scales the kind's range: more on metal, less on carpet.
};

}  // namespace hackles
