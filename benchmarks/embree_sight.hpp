#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <hackles/perception/sight.hpp>

#include "embree_world.hpp"

namespace hackles::bench {

/// Sight as a careful programmer writes it on Embree: a uniform grid, cones with their
/// trigonometry done beforehand, and streams of rays. It allocates nothing once warm.
class EmbreeSight {
 public:
  void set_targets(std::span<const Target> targets) {
    bounds_ = {};
    for (const Target& target : targets) {
      bounds_.add(target.point);
    }
    columns_ = square_of(bounds_.high).x + 1;
    const auto index_of = [this](Vec3 point) {
      const glm::uvec3 square = square_of(point);
      return square.z * columns_ + square.x;
    };
    starts_.assign(index_of(bounds_.high) + 3, 0);
    for (const Target& target : targets) {
      ++starts_[index_of(target.point) + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(targets.size());
    for (std::uint32_t i = 0; i < targets.size(); ++i) {
      sorted_[starts_[index_of(targets[i].point) + 1]++] = {targets[i], i};
    }
  }

  std::span<const Sighting> look(std::span<const Observer> observers, const EmbreeWorld& world) {
    seen_.clear();
    for (std::uint32_t index = 0; index < observers.size(); ++index) {
      const Observer& observer = observers[index];
      const Vec3 gap = glm::clamp(observer.eye, bounds_.low, bounds_.high) - observer.eye;
      if (glm::dot(gap, gap) > observer.cones->range() * observer.cones->range()) {
        continue;
      }
      const Axes head = head_axes(observer.facing).value_or(Axes{});
      const Box box = observer.cones->bounds(observer.eye, head);
      const glm::uvec3 low = square_of(box.low);
      const glm::uvec3 high = square_of(box.high);
      for (std::uint32_t row = low.z; row <= high.z; ++row) {
        const std::uint32_t end = starts_[row * columns_ + high.x + 1];
        for (std::uint32_t slot = starts_[row * columns_ + low.x]; slot < end; ++slot) {
          consider(observer, index, head, sorted_[slot]);
        }
      }
      if (stream_.size() >= EmbreeWorld::stream_size) {
        cast(world);
      }
    }
    if (!stream_.empty()) {
      cast(world);
    }
    return seen_;
  }

 private:
  struct Listed {
    Target target;
    std::uint32_t index = 0;
  };

  glm::uvec3 square_of(Vec3 point) const {
    return (glm::clamp(point, bounds_.low, bounds_.high) - bounds_.low) / 8.0F;
  }

  void consider(const Observer& observer, std::uint32_t index, const Axes& head,
                const Listed& listed) {
    const auto& [id, point, kind] = listed.target;
    const Vec3 offset = point - observer.eye;
    const float squared = glm::dot(offset, offset);
    const float range = observer.cones->range();
    if (squared > range * range || id == observer.id || (kind & observer.sees) == 0) {
      return;
    }
    const Vec3 local = head.to_local(offset);
    unsigned cones = 0;
    unsigned bit = 1;
    for (const ConeShape& shape : observer.cones->shapes()) {
      cones |= shape.holds(local, squared) ? bit : 0;
      bit *= 2;
    }
    if (cones != 0) {
      stream_.push_back(EmbreeWorld::segment(observer.eye, point));
      waiting_.push_back(
          {index, listed.index, static_cast<ConeMask>(cones), std::sqrt(squared), 1});
    }
  }

  void cast(const EmbreeWorld& world) {
    world.cast(stream_);
    for (std::size_t i = 0; i < stream_.size(); ++i) {
      if (EmbreeWorld::got_through(stream_[i])) {
        seen_.push_back(waiting_[i]);
      }
    }
    stream_.clear();
    waiting_.clear();
  }

  Box bounds_;
  std::uint32_t columns_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<Listed> sorted_;
  std::vector<RTCRay> stream_;
  std::vector<Sighting> waiting_;
  std::vector<Sighting> seen_;
};

}  // namespace hackles::bench
