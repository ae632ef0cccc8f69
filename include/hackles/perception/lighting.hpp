#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include <hackles/world/level.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

/// A lamp that is carried, such as a flashlight.
struct Beam {
  static constexpr float range = 15.0F;
  static constexpr float angle = 40.0F;

  ActorId holder = ActorId::none;
  Vec3 from{0.0F};
  Vec3 direction{0.0F};  ///< Of unit length.
};

enum class Lamps : std::uint8_t { all, fixed };

/// How lit each place is, and how much smoke lies between two, by a level's lamps and smoke.
class Lighting {
 public:
  /// Without lamps, all is fully lit.
  explicit Lighting(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : lamps_(memory), beams_(memory), smoke_(memory) {}

  /// A lamp's `LightId` and a cloud's `SmokeId` are the level's.
  explicit Lighting(const Level& level,
                    std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : Lighting(memory) {
    for (const Placed<Light>& light : level.lights) {
      add(light.marker);
    }
    for (const Placed<Smoke>& smoke : level.smoke) {
      add(smoke.marker);
    }
  }

  LightId add(const Light& light) {
    lamps_.push_back(lamp_of(light));
    return static_cast<LightId>(lamps_.size() - 1);
  }

  SmokeId add(const Smoke& smoke) {
    smoke_.push_back({smoke.at, smoke.radius, smoke.density});
    return static_cast<SmokeId>(smoke_.size() - 1);
  }

  Status set(LightId light, bool on) {
    if (number(light) >= lamps_.size()) {
      return fail("light ", number(light), " is unknown; there are ", lamps_.size());
    }
    lamps_[number(light)].on = on;
    return {};
  }

  /// Moves or changes a cloud. A density of 0 clears it.
  Status set(SmokeId id, const Smoke& smoke) {
    if (number(id) >= smoke_.size()) {
      return fail("smoke ", number(id), " is unknown; there are ", smoke_.size());
    }
    smoke_[number(id)] = {smoke.at, smoke.radius, smoke.density};
    return {};
  }

  /// Replaces the carried lamps. They do not make an unlit level dark.
  void set_beams(std::span<const Beam> beams) {
    beams_.clear();
    for (const Beam& beam : beams) {
      beams_.push_back(lamp_of({.at = beam.from,
                                .range = Beam::range,
                                .direction = beam.direction,
                                .angle = Beam::angle}));
    }
  }

  /// Sets `light[i]`, from 0 to 1, for `points[i]`: as the world says, or else by the lamps that
  /// have a clear line to it. An answer that makes no sense counts as dark.
  void measure(std::span<const Vec3> points, World& world, std::span<float> light,
               Lamps lamps = Lamps::all) const {
    std::ranges::fill(light, 0.0F);
    if (points.empty() || world.light(points, light)) {
      for (float& each : light) {
        each = each >= 0.0F && each < infinity ? (std::min)(each, 1.0F) : 0.0F;
      }
      return;
    }
    std::ranges::fill(light, lamps_.empty() ? 1.0F : 0.0F);
    if (!lamps_.empty()) {
      shine(lamps_, points, world, light);
    }
    if (!lamps_.empty() && lamps == Lamps::all) {
      shine(beams_, points, world, light);
    }
  }

  std::size_t lamp_count() const { return lamps_.size(); }

  /// The share of sight that the smoke between two points leaves.
  float haze(Vec3 from, Vec3 to) const {
    float left = 1.0F;
    const float length = glm::distance(from, to);
    for (const Cloud& cloud : smoke_) {
      const float along = glm::dot(cloud.at - from, direction_or(to - from, up));
      const float aside_squared = glm::dot(cloud.at - from, cloud.at - from) - along * along;
      if (const float squared = cloud.radius * cloud.radius - aside_squared; squared > 0.0F) {
        const float half = std::sqrt(squared);
        const float inside = (std::min)(along + half, length) - (std::max)(along - half, 0.0F);
        left *= inside > 0.0F ? std::pow(1.0F - cloud.density, inside) : 1.0F;
      }
    }
    return left;
  }

  static void state(auto& self, auto& archive) { archive(self.lamps_, self.smoke_); }

 private:
  struct Lamp {
    Vec3 at{0.0F};
    Vec3 direction{0.0F};
    float range = 0.0F;
    float brightness = 0.0F;
    float cosine = -1.0F;  ///< Of half its beam.
    bool on = true;

    static void state(auto& self, auto& archive) {
      archive(self.at, self.direction, self.range, self.brightness, self.cosine, self.on);
    }
  };

  struct Cloud {
    Vec3 at{0.0F};
    float radius = 0.0F;
    float density = 0.0F;

    static void state(auto& self, auto& archive) { archive(self.at, self.radius, self.density); }
  };

  static Lamp lamp_of(const Light& light) {
    const float cosine = light.angle < 360.0F ? std::cos(radians(light.angle * 0.5F)) : -2.0F;
    return {light.at, direction_or(light.direction, -up), light.range, light.brightness, cosine,
            light.on};
  }

  /// Adds what `lamps` give to each point.
  static void shine(std::span<const Lamp> lamps, std::span<const Vec3> points, World& world,
                    std::span<float> light) {
    // A lamp often hangs in its own fitting, or right on the ceiling.
    constexpr float fitting = 0.15F;
    constexpr std::size_t batch = 32;
    std::array<Ray, batch> rays;
    std::array<std::pair<std::size_t, float>, batch> shares;
    std::size_t count = 0;
    const auto flush = [&] {
      std::array<float, batch> clear{};
      world.trace({rays.data(), count}, {clear.data(), count});
      for (std::size_t i = 0; i < count; ++i) {
        float& sum = light[shares[i].first];
        sum = (std::min)(1.0F, sum + shares[i].second * trusted_clearness(clear[i]));
      }
      count = 0;
    };
    Box bounds;
    std::ranges::for_each(points, [&bounds](Vec3 point) { bounds.add(point); });
    for (const Lamp& lamp : lamps) {
      const bool may_reach = lamp.on && glm::distance(glm::clamp(lamp.at, bounds.low, bounds.high),
                                                      lamp.at) <= lamp.range;
      for (std::size_t i = 0; may_reach && i < points.size(); ++i) {
        const Vec3 offset = points[i] - lamp.at;
        const float reach = glm::dot(offset, offset) / (lamp.range * lamp.range);
        if (reach < 1.0F && glm::dot(offset, lamp.direction) >= lamp.cosine * glm::length(offset)) {
          rays[count] = {points[i], lamp.at + direction_or(offset, up) *
                                                  (std::min)(fitting, glm::length(offset))};
          shares[count++] = {i, lamp.brightness * (1.0F - reach)};
        }
        if (count == batch) {
          flush();
        }
      }
    }
    if (count > 0) {
      flush();
    }
  }

  std::pmr::vector<Lamp> lamps_;
  std::pmr::vector<Lamp> beams_;
  std::pmr::vector<Cloud> smoke_;
};

}  // namespace hackles
