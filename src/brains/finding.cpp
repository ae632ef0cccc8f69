#include "brains/finding.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <hackles/route/locator.hpp>
#include <hackles/world/probing.hpp>

namespace hackles::brains {
namespace {

enum class Sought : std::uint8_t {
  lead,
  hint,
  hiding_place,
  low_cover,
  vent_mouth,
  vent_end,
  other_side,
  thrower,
  way_out,
  way_back,
  haunt,
};
constexpr std::array<std::string_view, 11> names(Sought /*tag*/) {
  return {"lead",       "hint",    "hiding_place", "low_cover", "vent_mouth", "vent_end",
          "other_side", "thrower", "way_out",      "way_back",  "haunt"};
}

struct Finding {
  Sought what = Sought::lead;
  float range = 8.0F;

  static void fields(auto& self, auto& field) {
    field(self.what, required({"what", "The kind of spot."}));
    field(self.range,
          {"range", "How far from itself, or for another side, from the lead.", "m", 0, 1000});
  }
};

struct Find {
  Vec3 spot{0.0F};
  Vec3 beyond{0.0F};
};

/// One search. Each function gives the spot of its name, if there is one in range.
class Finder {
 public:
  Finder(Agent& agent, Vec3 lead, float range)
      : agent_(&agent),
        level_(&agent.around.level),
        feet_(agent.pose.feet),
        lead_(lead),
        range_(range) {}

  std::optional<Find> hint() const {
    const Hint& hint = agent_->stalk->hint;
    if (hint.kind == HintKind::none) {
      return std::nullopt;
    }
    const Vec3 at = place_of(*level_, hint.area, hint.vent).at;
    if (hint.vent == LinkId::none) {
      return Find{at, at};
    }
    const Link& link = level_->surface.links[hint.vent];
    return Find{at, at == link.from ? link.to : link.from};
  }

  std::optional<Find> hiding_place() {
    for (const Point& point : level_->points) {
      if (point.kind == PointKind::hiding) {
        offer_nearby({point.place.at, point.place.at}, glm::distance(point.place.at, feet_));
      }
    }
    return best_;
  }

  std::optional<Find> low_cover() {
    for (const Cover& cover : level_->cover) {
      if (cover.height == CoverHeight::low && glm::distance(cover.place.at, feet_) <= range_) {
        offer_nearby({cover.place.at, cover.place.at + cover.facing}, agent_->random.unit());
      }
    }
    return best_;
  }

  std::optional<Find> vent_mouth() {
    for (const Link& link : level_->surface.links) {
      if (allows(link.needs, Abilities::vents)) {
        offer_nearby({link.from, link.to}, glm::distance(link.from, feet_));
        offer_nearby({link.to, link.from}, glm::distance(link.to, feet_));
      }
    }
    return best_;
  }

  /// From where it would come at the lead from a side, by a way that keeps clear of the lead.
  std::optional<Find> other_side() {
    constexpr float berth = 4.0F;
    if (walk(feet_, lead_) == infinity || path().length < 2.0F * berth) {
      return std::nullopt;
    }
    const float direct = path().length;
    const Vec3 usual = final_heading();
    for_each_round(lead_, [&](Vec3 at) {
      if (walk(at, lead_) > 1.5F * range_ || glm::dot(final_heading(), usual) > 0.35F ||
          walk(feet_, at) > 2.0F * direct + 15.0F) {
        return;
      }
      if (nearest_approach() < berth) {
        return;
      }
      offer({at, lead_}, path().length);
    });
    return best_;
  }

  /// Each throw is traced once.
  std::optional<Find> thrower() const {
    const AreaId area = std::exchange(agent_->stalk->thrower, AreaId::none);
    return area != AreaId::none ? std::optional(Find{place_of(*level_, area).at, lead_})
                                : std::nullopt;
  }

  /// Far from the lead and out of its sight, by a way that does not lead towards it.
  std::optional<Find> way_out() {
    const float gap = glm::distance(feet_, lead_);
    for_each_round(feet_, [&](Vec3 at) {
      const float cost = agent_->random.unit() + (sees(lead_ + up * 1.6F, at) ? 1.0F : 0.0F) -
                         glm::distance(at, lead_) / range_;
      if (cost < least_ && walk(feet_, at) < 2.0F * range_) {
        offer({at, feet_}, cost + 0.5F * std::max(0.0F, gap - nearest_approach()));
      }
    });
    return best_;
  }

  std::optional<Find> haunt() {
    const Stalk& stalk = *agent_->stalk;
    const Vec3 middle = hint().value_or(Find{feet_}).spot;
    for (const auto& [sector, shares] : stalk.haunts) {
      for (const SweepPoint& point : stalk.sweep.sectors()[sector].points) {
        if (glm::distance(point.place.at, middle) <= range_) {
          offer_reachable({point.place.at, point.place.at}, agent_->random.unit() - shares);
        }
      }
    }
    return best_;
  }

 private:
  Path& path() const { return agent_->stalk->path; }

  /// Leaves the way on foot in `path`, and gives its length.
  float walk(Vec3 from, Vec3 to) const {
    agent_->around.routes.find_path(
        from, to, without(agent_->can, Abilities::vents | Abilities::drops), path());
    return path().reach == Reach::complete ? path().length : infinity;
  }

  /// How near `path` comes to the lead.
  float nearest_approach() const {
    const auto& way = path().waypoints;
    float least = infinity;
    for (std::size_t i = 1; i < way.size(); ++i) {
      least = std::min(least,
                       glm::distance(nearest_on_segment(way[i - 1].at, way[i].at, lead_), lead_));
    }
    return least;
  }

  Vec3 final_heading() const {
    const auto& way = path().waypoints;
    return direction_or(flat(way.back().at - way[way.size() < 2 ? 0 : way.size() - 2].at), up);
  }

  bool sees(Vec3 eye, Vec3 floor) const {
    return is_clear(agent_->around.world, {eye, floor + up * 0.8F, agent_->id});
  }

  /// Visits places on two rings, at the range and at two thirds of it.
  void for_each_round(Vec3 middle, auto visit) const {
    constexpr int count = 20;
    for (int i = 0; i < count; ++i) {
      const Vec3 offset = rotate_about_up({range_ * (i % 2 == 0 ? 1.0F : 0.67F), 0.0F, 0.0F},
                                          radians(360.0F / count) * static_cast<float>(i));
      if (const auto place = agent_->around.locator.locate(middle + offset, {1.5F, 2.0F, 2.0F})) {
        visit(place->at);
      }
    }
  }

  void offer(const Find& find, float cost) {
    if (cost < least_) {
      best_ = find;
      least_ = cost;
    }
  }

  void offer_reachable(const Find& find, float cost) {
    if (cost < least_ && walk(feet_, find.spot) < infinity) {
      offer(find, cost);
    }
  }

  void offer_nearby(const Find& find, float cost) {
    if (cost < least_ && glm::distance(find.spot, feet_) <= range_ &&
        !agent_->stalk->sweep.sectors().forbids(find.spot) &&
        walk(feet_, find.spot) <= 1.5F * range_) {
      offer(find, cost);
    }
  }

  Agent* agent_;
  const Level* level_;
  Vec3 feet_;
  Vec3 lead_;
  float range_;
  std::optional<Find> best_;
  float least_ = infinity;
};

std::optional<Find> look_for(Sought what, Finder finder, Vec3 lead, const Find& last) {
  switch (what) {
    case Sought::lead:
      return Find{lead, lead};
    case Sought::hint:
      return finder.hint();
    case Sought::hiding_place:
      return finder.hiding_place();
    case Sought::low_cover:
      return finder.low_cover();
    case Sought::vent_mouth:
      return finder.vent_mouth();
    case Sought::other_side:
      return finder.other_side();
    case Sought::thrower:
      return finder.thrower();
    case Sought::way_out:
      return finder.way_out();
    case Sought::haunt:
      return finder.haunt();
    default:
      return Find{last.beyond, last.spot};
  }
}

}  // namespace

void add_finding_leaf(const Tracking& tracking, const Prowling& prowling, Words& words) {
  const auto find = [has_lead = tracking.has_lead, lead_at = tracking.lead_at,
                     lead_age = tracking.lead_age, spot = prowling.spot, beyond = prowling.beyond](
                        Thinker& thinker, Turn /*turn*/, const Finding& how) {
    constexpr std::array<Cause, names(Sought{}).size()> causes{Cause::last_known_position,
                                                               Cause::hint,
                                                               Cause::hiding_place,
                                                               Cause::low_cover,
                                                               Cause::vent_mouth,
                                                               Cause::vent_end,
                                                               Cause::other_side,
                                                               Cause::thrower,
                                                               Cause::way_out,
                                                               Cause::way_back,
                                                               Cause::haunt};
    auto& [agent, board] = thinker;
    const Vec3 lead = board.get(has_lead) ? board.get(lead_at) : agent.pose.feet;
    const std::optional<Find> found = look_for(how.what, Finder(agent, lead, how.range), lead,
                                               {board.get(spot), board.get(beyond)});
    if (!found) {
      return Outcome::failure;
    }
    board.set(spot, found->spot);
    board.set(beyond, found->beyond);
    agent.because({causes[number(how.what)], glm::distance(agent.pose.feet, found->spot),
                   board.get(lead_age)});
    return Outcome::success;
  };
  words.action<Finding>("find", find).help("Makes a place of that kind its spot, or fails.");
}

}  // namespace hackles::brains
