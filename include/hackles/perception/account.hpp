#pragma once

#include <array>
#include <optional>
#include <string>

#include <hackles/perception/cone.hpp>
#include <hackles/perception/factors.hpp>

namespace hackles {

class Lighting;
struct AwarenessTuning;
struct Observer;
struct Subject;

/// Why an observer does or does not see a subject just now.
struct SightAccount {
  struct Point {
    ConeMask cones = 0;
    float distance = 0.0F;
    float off_centre = 0.0F;            ///< Degrees from where the observer looks.
    std::optional<float> blocked_at{};  ///< Metres from the eye, for a point in a cone.
  };

  std::array<Point, body_points.size()> points{};
  bool hidden = false;
  float range = 0.0F;                ///< Of the longest cone.
  std::optional<Factors> factors{};  ///< If any of the subject is in view.
};

/// Looks again, with no ray budget, and finds where each blocked ray ends. It is slow, and
/// allocates.
SightAccount account_for(Observer observer, const Subject& subject, const AwarenessTuning& tuning,
                         bool primed, const Lighting& lighting, World& world);

std::string explain(const Factors& factors);
std::string explain(const SightAccount& account);

}  // namespace hackles
