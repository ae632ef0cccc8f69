#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/actor/pose.hpp>
#include <hackles/perception/awareness.hpp>
#include <hackles/perception/factors.hpp>
#include <hackles/perception/lighting.hpp>
#include <hackles/perception/sight.hpp>

namespace hackles {

/// Someone or something that can be seen.
struct Subject {
  ActorId id = ActorId::none;
  Pose pose{};
  float height = 1.8F;
  float speed = 0.0F;
  std::uint32_t kind = 1;  ///< As for a `Target`.

  Vec3 point(std::size_t index) const { return pose.body_point(height, body_points[index].share); }
};

/// How much of one subject one observer has in view.
struct View {
  std::uint32_t observer = 0;
  std::uint32_t subject = 0;
  ConeMask cones = 0;     ///< Those that hold a visible point.
  float distance = 0.0F;  ///< To the nearest such point.
  float exposure = 0.0F;  ///< The share of the body's points that are visible.
  float haze = 0.0F;      ///< The share of sight that smoke and glass leave.
  float light = 0.0F;     ///< On the subject.
};

inline Factors factors_of(const View& view, const Subject& subject, const ConeSet& cones,
                          const AwarenessTuning& tuning, bool primed = false) {
  constexpr float running_speed = 4.0F;
  const std::array stances{1.0F, tuning.crouching, tuning.prone};
  Factors factors{
      .light = std::lerp(tuning.darkness, 1.0F, view.light),
      .stance = stances[(std::min<std::size_t>)(number(subject.pose.stance), 2)],
      .motion = std::lerp(1.0F, tuning.running, (std::min)(subject.speed / running_speed, 1.0F)),
      .exposure = view.exposure,
      .haze = view.haze,
      .priming = primed ? tuning.primed : 1.0F};
  for (std::uint32_t i = 0; i < cones.cones().size(); ++i) {
    const Cone& cone = cones.cones()[i];
    if ((view.cones >> i & 1U) != 0 && cone.range > 0.0F) {
      const float share = (std::min)(view.distance / cone.range, 1.0F);
      const float nearness = 1.0F / std::lerp(tuning.near_seconds, tuning.far_seconds, share);
      if (nearness * cone.gain > factors.nearness * factors.gain) {
        factors.cone = i;
        factors.nearness = nearness;
        factors.gain = cone.gain;
      }
    }
  }
  factors.too_faint = factors.product() * tuning.slowest_seconds < 1.0F;
  return factors;
}

/// `Sight` for whole bodies: several points on each, and the light and smoke that they are in.
class Vision {
 public:
  explicit Vision(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : sight_(memory),
        targets_(memory),
        sorted_(memory),
        views_(memory),
        light_of_(memory),
        probed_(memory),
        probes_(memory),
        light_(memory) {}

  /// The views, by rising observer and then subject, valid until the next look. A hidden subject is
  /// never in view, and one with a flashlight is fully lit.
  std::span<const View> look(std::span<const Observer> observers, std::span<const Subject> subjects,
                             const Lighting& lighting, World& world) {
    set_subjects(subjects);
    return look(observers, lighting, world);
  }

  /// For several looks at the same subjects, which must stay where they are meanwhile.
  void set_subjects(std::span<const Subject> subjects) {
    subjects_ = subjects;
    targets_.clear();
    for (const Subject& subject : subjects) {
      for (std::size_t i = 0; i < body_points.size(); ++i) {
        targets_.push_back({subject.id, subject.point(i), subject.pose.hidden ? 0 : subject.kind});
      }
    }
    sight_.set_targets(targets_);
    light_of_.assign(subjects.size(), unmeasured);
  }

  std::span<const View> look(std::span<const Observer> observers, const Lighting& lighting,
                             World& world) {
    gather(sight_.look(observers, world));
    shade(observers, lighting, world);
    return views_;
  }

  /// For sight, in the last look; those for light come on top.
  std::size_t rays_cast() const { return sight_.rays_cast(); }

 private:
  void gather(std::span<const Sighting> sightings) {
    sorted_.assign(sightings.begin(), sightings.end());
    std::ranges::sort(sorted_, [](const Sighting& a, const Sighting& b) {
      return std::pair(a.observer, a.target) < std::pair(b.observer, b.target);
    });
    views_.clear();
    for (const Sighting& sighting : sorted_) {
      const auto subject = static_cast<std::uint32_t>(sighting.target / body_points.size());
      if (views_.empty() || views_.back().observer != sighting.observer ||
          views_.back().subject != subject) {
        views_.push_back({.observer = sighting.observer, .subject = subject, .distance = infinity});
      }
      View& view = views_.back();
      view.cones |= sighting.cones;
      view.distance = (std::min)(view.distance, sighting.distance);
      view.exposure += 1.0F;
      view.haze += sighting.clear;
    }
  }

  /// Light is measured once for each subject that anyone has in view.
  void shade(std::span<const Observer> observers, const Lighting& lighting, World& world) {
    constexpr std::size_t chest = 1;
    probed_.clear();
    probes_.clear();
    for (const View& view : views_) {
      if (light_of_[view.subject] == unmeasured) {
        light_of_[view.subject] = 0.0F;
        probed_.push_back(view.subject);
        probes_.push_back(subjects_[view.subject].point(chest));
      }
    }
    light_.resize(probes_.size());
    lighting.measure(probes_, world, light_);
    for (std::size_t i = 0; i < probed_.size(); ++i) {
      light_of_[probed_[i]] = light_[i];
    }
    for (View& view : views_) {
      const Subject& subject = subjects_[view.subject];
      view.light = subject.pose.flashlight ? 1.0F : light_of_[view.subject];
      view.haze *=
          lighting.haze(observers[view.observer].eye, subject.point(chest)) / view.exposure;
      view.exposure /= body_points.size();
    }
  }

  static constexpr float unmeasured = -1.0F;

  Sight sight_;
  std::span<const Subject> subjects_;
  std::pmr::vector<Target> targets_;
  std::pmr::vector<Sighting> sorted_;
  std::pmr::vector<View> views_;
  std::pmr::vector<float> light_of_;  ///< By subject.
  std::pmr::vector<std::uint32_t> probed_;
  std::pmr::vector<Vec3> probes_;
  std::pmr::vector<float> light_;
};

}  // namespace hackles
