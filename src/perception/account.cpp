#include <array>
#include <string>

#include <hackles/perception/account.hpp>
#include <hackles/perception/vision.hpp>

namespace hackles {

SightAccount account_for(Observer observer, const Subject& subject, const AwarenessTuning& tuning,
                         bool primed, const Lighting& lighting, World& world) {
  SightAccount account{.hidden = subject.pose.hidden};
  if (observer.cones == nullptr) {
    return account;
  }
  account.range = observer.cones->range();
  for (std::size_t i = 0; i < body_points.size(); ++i) {
    SightAccount::Point& point = account.points[i];
    const Vec3 offset = subject.point(i) - observer.eye;
    const float cosine = glm::dot(direction_or(offset, up), direction_or(observer.facing, up));
    point.distance = glm::length(offset);
    point.off_centre = std::acos(glm::clamp(cosine, -1.0F, 1.0F)) / radians(1.0F);
    for (std::size_t cone = 0; cone < observer.cones->cones().size(); ++cone) {
      const bool inside =
          contains(observer.cones->cones()[cone], observer.eye, observer.facing, subject.point(i));
      point.cones |= static_cast<ConeMask>(inside ? 1U << cone : 0U);
    }
    std::array ray{Ray{observer.eye, subject.point(i), observer.id, subject.id}};
    if (point.cones != 0 && !is_clear(world, ray[0])) {
      cut_short(world, ray);
      point.blocked_at = glm::distance(ray[0].from, ray[0].to);
    }
  }
  observer.budget = nullptr;
  observer.sees = subject.kind;
  Vision vision;
  for (const View& view : vision.look({&observer, 1}, {&subject, 1}, lighting, world)) {
    account.factors = factors_of(view, subject, *observer.cones, tuning, primed);
  }
  return account;
}

std::string explain(const Factors& factors) {
  const auto times = [](std::string_view name, float factor) {
    return concat(" x ", name, ' ', Fixed{factor, 2});
  };
  const std::string sum =
      concat(Fixed{factors.nearness, 2}, " a second for the distance", times("gain", factors.gain),
             times("light", factors.light), times("stance", factors.stance),
             times("motion", factors.motion), times("exposure", factors.exposure),
             times("smoke", factors.haze), times("priming", factors.priming));
  return factors.too_faint
             ? concat("too faint to notice: ", sum)
             : concat("the meter fills in ", Fixed{1.0F / factors.rate()}, " s: ", sum);
}

std::string explain(const SightAccount& account) {
  const SightAccount::Point& chest = account.points[1];
  std::string blocked;
  std::string outside;
  bool in_a_cone = false;
  for (std::size_t i = 0; i < body_points.size(); ++i) {
    const SightAccount::Point& point = account.points[i];
    in_a_cone = in_a_cone || point.cones != 0;
    outside += point.cones == 0 ? concat("; ", body_points[i].name, " in no cone") : "";
    if (point.blocked_at) {
      blocked += concat("; ", body_points[i].name, " blocked ", Fixed{*point.blocked_at},
                        " m from the eye");
    }
  }
  const std::string where = concat(Fixed{chest.distance}, " m away and ",
                                   Fixed{chest.off_centre, 0}, " degrees off centre");
  if (account.hidden) {
    return "not seen: hidden";
  }
  if (account.factors) {
    return concat("in view in cone ", account.factors->cone, ", ", where, blocked, outside, "; ",
                  explain(*account.factors));
  }
  if (in_a_cone) {
    return concat("not seen: in a cone, ", where, blocked, outside);
  }
  return chest.distance > account.range
             ? concat("not seen: ", where, ", and no cone reaches past ", account.range, " m")
             : concat("not seen: ", where, ", which is in no cone");
}

}  // namespace hackles
