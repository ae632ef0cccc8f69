#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include <hackles/route/funnel.hpp>
#include <hackles/route/route_map.hpp>
#include <hackles/route/walk.hpp>
#include <hackles/world/routes.hpp>

namespace hackles::detail {

/// Turns a corridor into waypoints: where the way bends, where it meets a door or a link, and where
/// the slope of the ground changes.
class PathWriter {
 public:
  PathWriter(const RouteMap& map, std::pmr::memory_resource* memory)
      : map_(&map), profile_(memory), meetings_(map.relief.most_creases(), memory) {}

  /// `crossings` must lead from the one place to the other, and if `straight`, on a straight line.
  void write(Place from, std::span<const std::uint32_t> crossings, Vec3 to, bool straight,
             Path& path) {
    const Gates& gates = map_->gates;
    path.waypoints.assign(1, {from.at});
    for (std::size_t i = 0; gates.tracts.size() > gates.polygons && i + 1 < crossings.size();) {
      const Crossing& onto = gates.crossings[crossings[i]];
      if (!gates.is_link(onto.into)) {
        ++i;
        continue;
      }
      write_walk(from, crossings.first(i), onto.right, false, path);
      const Crossing& off = gates.crossings[crossings[i + 1]];
      path.waypoints.back().link = LinkId{onto.into - gates.polygons};
      path.waypoints.push_back({off.right});
      from = {off.right, PolygonId{off.into}};
      crossings = crossings.subspan(i + 2);
      i = 0;
    }
    write_walk(from, crossings, to, straight, path);
    if (path.waypoints.size() == 1) {
      path.waypoints.push_back({});
    }
    path.waypoints.back() = {to};
    path.length = 0.0F;
    for (std::size_t i = 1; i < path.waypoints.size(); ++i) {
      path.length += glm::distance(path.waypoints[i - 1].at, path.waypoints[i].at);
    }
  }

 private:
  /// How far a leg may stray from the samples of the ground under it, in metres.
  static constexpr float sag = 0.2F;

  struct Sample {
    float along = 0.0F;
    float height = 0.0F;
  };

  /// A crease, and how far its ends lie to the left of a course.
  struct Meeting {
    std::uint32_t crease = 0;
    float side_a = 0.0F;
    float side_b = 0.0F;
  };

  void write_walk(Place from, std::span<const std::uint32_t> crossings, Vec3 to, bool straight,
                  Path& path) {
    tolerance_ = tolerance_at(to);
    std::uint32_t polygon = number(from.polygon);
    bool plain = map_->is_plain(polygon);
    for (Bend apex{from.at, 0}; apex.crossed <= crossings.size();) {
      const Bend bend = straight ? Bend{to, crossings.size() + 1}
                                 : next_bend(map_->gates, crossings, apex, to, 0.25F * tolerance_);
      const auto leg =
          crossings.first((std::min)(bend.crossed, crossings.size())).subspan(apex.crossed);
      if (!plain || !is_level(apex.at, leg, bend.at)) {
        write_leg(apex.at, polygon, leg, bend.at, path);
      }
      add(bend.at, path);
      if (!leg.empty()) {
        polygon = map_->gates.crossings[leg.back()].into;
        plain = map_->gates.crossings[leg.back()].plain;
      }
      apex = bend;
    }
  }

  /// Whether a leg needs no waypoint between its ends, since it is level and meets no door.
  bool is_level(Vec3 from, std::span<const std::uint32_t> leg, Vec3 to) const {
    float low = (std::min)(from.y, to.y);
    float high = (std::max)(from.y, to.y);
    bool plain = true;
    for (const std::uint32_t id : leg) {
      const Crossing& crossing = map_->gates.crossings[id];
      low = (std::min)({low, crossing.right.y, crossing.left.y});
      high = (std::max)({high, crossing.right.y, crossing.left.y});
      plain &= crossing.plain;
    }
    return plain && high - low <= sag;
  }

  /// Adds the waypoints that a leg needs between its ends.
  void write_leg(Vec3 from, std::uint32_t polygon, std::span<const std::uint32_t> leg, Vec3 to,
                 Path& path) {
    const Course course(from, to);
    DoorId door = map_->gates.tracts[polygon].door;
    mark(door, path);
    profile_.assign(1, {0.0F, from.y});
    for (const std::uint32_t id : leg) {
      const Crossing& crossing = map_->gates.crossings[id];
      Sample sample = meeting(course, crossing.right, crossing.left);
      sample.along = glm::clamp(sample.along, profile_.back().along, course.length);
      // A gate is straight, but the ground along it need not be: a crease there knows better.
      if (!sample_creases(polygon, course, sample.along)) {
        profile_.push_back(sample);
      }
      polygon = crossing.into;
      const DoorId before = std::exchange(door, map_->gates.tracts[polygon].door);
      if (door != DoorId::none && door != before) {
        follow_profile(course, profile_, path);
        profile_.erase(profile_.begin(), profile_.end() - 1);
        add(point_at(course, profile_.back()), path);
        mark(door, path);
      }
    }
    sample_creases(polygon, course, course.length);
    profile_.push_back({course.length, to.y});
    follow_profile(course, profile_, path);
  }

  /// The point of the segment from a to b that is nearest to the course's line.
  static Sample meeting(const Course& course, Vec3 a, Vec3 b) {
    const float side = course.leftwards(a);
    const float across = side - course.leftwards(b);
    if (std::abs(across) <= course.tolerance) {
      const Vec3 nearest = nearest_on_segment(a, b, course.origin);
      return {course.along(nearest), nearest.y};
    }
    const Vec3 point = a + (b - a) * glm::clamp(side / across, 0.0F, 1.0F);
    return {course.along(point), point.y};
  }

  /// Extends the profile across one polygon, up to `end`. Returns whether it has a sample there.
  bool sample_creases(std::uint32_t polygon, const Course& course, float end) {
    const auto creases = map_->relief.creases_of(polygon);
    if (creases.empty()) {
      return false;
    }
    // Which creases the line meets cannot be predicted, so they are picked without branches.
    std::size_t met = 0;
    for (std::uint32_t i = 0; i < creases.size(); ++i) {
      const float side_a = course.leftwards(creases[i][0]);
      const float side_b = course.leftwards(creases[i][1]);
      const float apart = std::abs(side_a - side_b);
      meetings_[met] = {i, side_a, side_b};
      met += std::abs(side_a + side_b) < (std::min)(apart + 2.0F * course.tolerance, 3.0F * apart)
                 ? 1U
                 : 0U;
    }
    const float begin = profile_.back().along;
    for (const Meeting& at : std::span(meetings_).first(met)) {
      const auto& [a, b] = creases[at.crease];
      const Vec3 point = a + (b - a) * (at.side_a / (at.side_a - at.side_b));
      const float along = course.along(point);
      if (along > begin + course.tolerance && along < end + course.tolerance) {
        insert({(std::min)(along, end), point.y});
      }
    }
    return profile_.back().along > end - course.tolerance;
  }

  void insert(Sample sample) {
    std::size_t at = profile_.size();
    profile_.push_back(sample);
    for (; profile_[at - 1].along > sample.along; --at) {
      profile_[at] = profile_[at - 1];
    }
    profile_[at] = sample;
  }

  static Vec3 point_at(const Course& course, Sample sample) {
    return flat(course.at(sample.along)) + up * sample.height;
  }

  /// Adds those inner samples that keep the rest within `sag` (Douglas and Peucker, 1973).
  void follow_profile(const Course& course, std::span<const Sample> samples, Path& path) const {
    while (samples.size() > 2 && samples.back().along - samples.front().along > tolerance_) {
      const Sample first = samples.front();
      const float slope =
          (samples.back().height - first.height) / (samples.back().along - first.along);
      std::size_t worst = 0;
      float most = sag;
      for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
        const float off =
            std::abs(samples[i].height - first.height - slope * (samples[i].along - first.along));
        worst = off > most ? i : worst;
        most = (std::max)(most, off);
      }
      if (worst == 0) {
        return;
      }
      follow_profile(course, samples.first(worst + 1), path);
      add(point_at(course, samples[worst]), path);
      samples = samples.subspan(worst);
    }
  }

  /// Skips a point that the path is at already.
  void add(Vec3 point, Path& path) const {
    const Vec3 step = glm::abs(point - path.waypoints.back().at);
    if (step.x + step.z > tolerance_ || step.y > sag) {
      path.waypoints.push_back({point});
    }
  }

  /// Marks the leg that is about to start.
  static void mark(DoorId door, Path& path) {
    const Waypoint last = path.waypoints.back();
    if (door == DoorId::none || door == last.door) {
      return;
    }
    if (last.door != DoorId::none) {
      path.waypoints.push_back(last);
    }
    path.waypoints.back().door = door;
  }

  const RouteMap* map_;
  float tolerance_ = 0.0F;
  std::pmr::vector<Sample> profile_;  ///< Of the ground under the present leg.
  std::pmr::vector<Meeting> meetings_;
};

}  // namespace hackles::detail
