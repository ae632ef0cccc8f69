#include <algorithm>
#include <cmath>
#include <numeric>

#include <hackles/route/walk.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/world/lookup.hpp>
#include <hackles/world/probing.hpp>

#include "stage/set.hpp"

namespace hackles::stage {
namespace {

constexpr float elbow_room = 0.7F;  // Between the middles of two figures.
constexpr float jostling_speed = 0.8F;
constexpr float turning_speed = radians(360.0F);

auto open_polygons(const Set& set) {
  return [&set](PolygonId id) {
    const DoorId door = set.level->surface.polygons[id].door;
    return door == DoorId::none || set.doors[number(door)].status == DoorState::open;
  };
}

void step_to(Figure& figure, Place place) {
  figure.walked += glm::distance(figure.pose.feet, place.at);
  figure.pose.feet = place.at;
  figure.polygon = place.polygon;
  figure.visited.add(place.at);
  if (glm::distance(figure.trails.back().back(), place.at) > 0.4F) {
    figure.trails.back().push_back(place.at);
  }
}

PolygonId polygon_under(const Set& set, Vec3 feet) {
  return set.router.locator().locate(feet).value_or(Place{}).polygon;
}

/// Goes at most `stride` along the present leg. Gives what is left of it, or nothing if he is not
/// yet at the leg's end.
std::optional<float> advance(Set& set, Figure& figure, float stride) {
  const Course& course = figure.course;
  const Vec3 feet = figure.pose.feet;
  const Vec3 goal = course.waypoints[course.next].at;
  const bool is_walk = course.next > 0 && course.waypoints[course.next - 1].link == LinkId::none &&
                       figure.polygon != PolygonId::none;
  const float distance = is_walk ? flat_distance(feet, goal) : glm::distance(feet, goal);
  const bool arrives = distance <= stride;
  const Vec3 wanted = arrives ? goal : glm::mix(feet, goal, stride / distance);
  if (is_walk) {
    step_to(figure, slide(set.level->surface, figure.place(), wanted, open_polygons(set)));
  } else {
    step_to(figure, {wanted, arrives ? polygon_under(set, wanted) : PolygonId::none});
  }
  return arrives && flat_distance(figure.pose.feet, goal) < 0.02F ? std::optional(stride - distance)
                                                                  : std::nullopt;
}

void follow_course(Set& set, Figure& figure, float dt) {
  Course& course = figure.course;
  for (float stride = course.speed * dt; course.is_under_way();) {
    const std::optional<float> left = advance(set, figure, stride);
    if (!left) {
      return;
    }
    stride = *left;
    if (++course.next == course.waypoints.size()) {
      set.simulation.report(std::exchange(course.token, Token::none), Report::done);
    }
  }
}

void turn_head(Figure& figure, float dt) {
  const Course& course = figure.course;
  Vec3 wanted = direction_or(flat(figure.pose.facing), Pose{}.facing);
  if (figure.gaze) {
    wanted = direction_or(*figure.gaze - figure.pose.eye(figure.options.height), wanted);
  } else if (course.is_under_way()) {
    wanted = direction_or(flat(course.waypoints[course.next].at - figure.pose.feet), wanted);
  } else if (figure.role.brain.empty()) {
    return;
  }
  const Vec3 from = direction_or(flat(figure.pose.facing), Pose{}.facing);
  const Vec3 to = direction_or(flat(wanted), from);
  const float angle = std::atan2(turn(Vec3{0.0F}, from, to), glm::dot(from, to));
  const Vec3 level =
      rotate_about_up(from, std::clamp(angle, -turning_speed * dt, turning_speed * dt));
  figure.pose.facing = level * std::max(glm::length(flat(wanted)), 0.05F) + up * wanted.y;
}

bool is_in_vent(const Set& set, const Figure& figure) {
  const Course& course = figure.course;
  const LinkId link = course.is_under_way() && course.next > 0
                          ? course.waypoints[course.next - 1].link
                          : LinkId::none;
  return (figure.animation.token != Token::none && figure.animation.name == "lurk") ||
         is_vent(*set.level, link);
}

void make_footsteps(Set& set, Figure& figure) {
  constexpr float stride = 1.4F;
  if (figure.walked < figure.next_footstep || !figure.course.is_under_way()) {
    return;
  }
  figure.next_footstep = figure.walked + stride;
  const float speed = figure.course.speed;
  const std::string_view louder = speed < 3.5F ? "walk" : "run";
  const bool sneaks = speed < 1.6F || figure.pose.stance != Stance::standing;
  set.simulation.noise({figure.pose.feet, sneaks ? "sneak" : louder, set.id_of(figure)});
}

/// Reports who touches whom, and gives how strongly each figure is pushed by those too near him.
std::vector<Vec3> crowding(Set& set) {
  const std::vector<Figure>& figures = set.figures;
  std::vector<std::size_t> order(figures.size());
  std::ranges::iota(order, 0);
  std::erase_if(order, [&figures](std::size_t i) {
    return figures[i].is_down() || figures[i].role.thing || figures[i].pose.hidden;
  });
  std::ranges::sort(order, {},
                    [&figures](std::size_t i) { return std::pair(figures[i].pose.feet.x, i); });
  std::vector<Vec3> pushes(figures.size(), Vec3{0.0F});
  for (auto one = order.begin(); one != order.end(); ++one) {
    for (auto other = one + 1; other != order.end(); ++other) {
      const Vec3 apart = figures[*other].pose.feet - figures[*one].pose.feet;
      if (apart.x > elbow_room) {
        break;
      }
      const float overlap = 1.0F - glm::length(apart) / elbow_room;
      if (overlap > 0.0F &&
          is_clear(set.world, {figures[*one].pose.feet + up, figures[*other].pose.feet + up})) {
        set.simulation.touch(ActorId{*one}, ActorId{*other});
        // A little to one side, so that two who meet head on pass each other.
        const Vec3 push =
            rotate_about_up(direction_or(flat(apart), Pose{}.facing), 0.5F) * (overlap * 4.0F);
        pushes[*one] -= push;
        pushes[*other] += push;
      }
    }
  }
  return pushes;
}

/// A push is weaker than his walk, and never takes him out of line of his next waypoint, so that
/// crowds cannot trap anyone.
void jostle(const Set& set, Figure& figure, Vec3 push, float dt) {
  const Course& course = figure.course;
  const float speed = course.is_under_way() ? course.speed * 0.7F : jostling_speed;
  const Vec3 shove = push / std::max(1.0F, glm::length(push)) * (speed * dt);
  const Surface& surface = set.level->surface;
  const Place place = slide(surface, figure.place(), figure.pose.feet + shove, open_polygons(set));
  if (course.is_under_way()) {
    const Vec3 goal = course.waypoints[course.next].at;
    const Walk rest = walk_straight(surface, place, goal);
    if (course.next == 0 || !rest.arrived || std::abs(rest.end.at.y - goal.y) > 0.5F) {
      return;
    }
  }
  step_to(figure, place);
}

}  // namespace

void teleport(const Set& set, Figure& figure, Vec3 to) {
  figure.pose.feet = to;
  figure.polygon = polygon_under(set, to);
  figure.visited.add(to);
  figure.trails.push_back({to});
}

void walk_to(Set& set, Figure& figure, Vec3 goal, float speed) {
  Path path;
  set.router.find_path(figure.pose.feet, goal, Abilities::doors, path);
  figure.course = {.waypoints = {path.waypoints.begin(), path.waypoints.end()}, .speed = speed};
}

void move_figures(Set& set, float dt) {
  const std::vector<Vec3> pushes = crowding(set);
  for (Figure& figure : set.figures) {
    const bool is_scripted = figure.role.brain.empty() && !figure.role.roams;
    if (figure.is_down() || figure.held_by != ActorId::none || (figure.role.hold && !is_scripted)) {
      continue;
    }
    // He has no brain to ask for doors, so he opens them as he comes to them.
    for (std::size_t i = std::max(figure.course.next, 1U) - 1;
         figure.role.brain.empty() && i < figure.course.waypoints.size(); ++i) {
      const Waypoint& waypoint = figure.course.waypoints[i];
      if (waypoint.door != DoorId::none && glm::distance(waypoint.at, figure.pose.feet) < 1.5F) {
        start_opening(set, waypoint.door);
      }
    }
    follow_course(set, figure, dt);
    turn_head(figure, dt);
    if (figure.role.brain.empty()) {
      make_footsteps(set, figure);
    } else if (allows(figure.options.brain->faculties().can, Abilities::vents)) {
      figure.pose.hidden = is_in_vent(set, figure);
    }
    const Vec3 push = pushes[number(set.id_of(figure))];
    if (push != Vec3{0.0F} && !is_scripted && figure.polygon != PolygonId::none) {
      jostle(set, figure, push, dt);
    }
  }
}

}  // namespace hackles::stage
