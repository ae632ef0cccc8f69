#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <hackles/stage/stage.hpp>

namespace hackles::testing {

/// Watches the guards on a stage, frame by frame, and writes down what a player would laugh at:
/// - a move that sticks, or two minutes within two metres, unless he is keeping to light or
/// company;
/// - two guards who are sent to covers less than 0.9 m apart;
/// - dithering: the states A B A B A B begin within 6 s;
/// - shuttling: he sets out from the spots A B A B A B, 2 m or more apart, within 30 s, unless he
/// only follows, or the intruder has started again elsewhere meanwhile.
class Conduct {
 public:
  std::vector<std::string> faults;

  void watch(const stage::Stage& stage) {
    const Simulation& ai = stage.simulation();
    now_ = ai.now();
    records_.resize(stage.figures().size());
    for (const Event& event : ai.events()) {
      if (event.kind == EventKind::stuck) {
        blame(event.actor, concat("is stuck: ", explain(event.reason)));
      } else if (event.kind == EventKind::state) {
        auto& states = records_[number(event.actor)].states;
        if (alternates(states, std::string(event.name), 6.0, std::equal_to{})) {
          blame(event.actor, concat("dithers into ", event.name));
        }
      }
    }
    const Vec3 intruder = stage.figures().back().pose.feet;
    if (glm::distance(std::exchange(intruder_at_, intruder), intruder) > 10.0F) {
      std::ranges::for_each(records_, [](Record& record) { record.starts.clear(); });
    }
    for (const Command& command : ai.commands()) {
      if (const auto* move = command.as<Move>()) {
        const Vec3 start = move->waypoints.front().at;
        const auto is_same = [](Vec3 a, Vec3 b) { return glm::distance(a, b) < 2.0F; };
        if (ai.state_of(command.actor) != "following" &&
            alternates(records_[number(command.actor)].starts, start, 30.0, is_same)) {
          blame(command.actor, concat("shuttles from ", start, " in ", ai.state_of(command.actor)));
        }
      }
    }
    std::vector<Vec3> covers;
    for (const ActorId id : IdRange<ActorId>(0, records_.size())) {
      mind_idling(id, stage.figures()[number(id)].pose.feet, ai.state_of(id));
      if (const auto orders = ai.orders_of(id); orders && orders->cover != CoverId::none) {
        const Vec3 at = ai.level().cover[orders->cover].place.at;
        if (std::ranges::any_of(covers, [at](Vec3 it) { return glm::distance(it, at) < 0.9F; })) {
          blame(id, concat("shares the cover at ", at));
        }
        covers.push_back(at);
      }
    }
  }

 private:
  template <class What>
  using History = std::vector<std::pair<Seconds, What>>;

  struct Record {
    History<std::string> states;
    History<Vec3> starts;
    Vec3 anchor{0.0F};
    Seconds anchored_at = 0.0;
  };

  template <class What>
  bool alternates(History<What>& history, const What& next, Seconds within, auto is_same) const {
    constexpr std::size_t length = 6;
    if (!history.empty() && is_same(history.back().second, next)) {
      return false;
    }
    history.emplace_back(now_, next);
    std::erase_if(history, [&](const auto& each) { return each.first < now_ - within; });
    bool does = history.size() >= length;
    for (std::size_t i = history.size() - length; does && i + 2 < history.size(); ++i) {
      does = is_same(history[i].second, history[i + 2].second);
    }
    history.resize(does ? 0 : history.size());
    return does;
  }

  void mind_idling(ActorId id, Vec3 feet, std::string_view state) {
    Record& record = records_[number(id)];
    const bool may_stay =
        state.empty() || state == "unconscious" || state == "seeking_light" || state == "following";
    const bool is_idle = now_ - record.anchored_at > 120.0;
    if (is_idle) {
      blame(id, concat("idles at ", feet, " in ", state));
    }
    if (may_stay || is_idle || glm::distance(feet, record.anchor) > 2.0F) {
      record.anchor = feet;
      record.anchored_at = now_;
    }
  }

  void blame(ActorId id, const std::string& fault) {
    faults.push_back(concat(Fixed{now_}, " s: actor ", number(id), ' ', fault));
  }

  Seconds now_ = 0.0;
  Vec3 intruder_at_{0.0F};  ///< He is the last of the figures.
  std::vector<Record> records_;
};

/// Eight guards, four fearful ones and a roaming intruder. Every five minutes one is knocked out.
inline stage::Scenario garrison(std::uint64_t seed, Seconds seconds) {
  constexpr std::size_t guards = 12;
  stage::Scenario scenario{.seed = seed};
  for (std::size_t i = 0; i < guards; ++i) {
    scenario.actors.push_back({.name = concat('g', i), .brain = i % 3 == 2 ? "fearful" : "guard"});
  }
  scenario.actors.push_back({.name = "intruder", .roams = true});
  for (std::size_t i = 0; 300.0 * static_cast<Seconds>(i) < seconds; ++i) {
    scenario.script.push_back({.time = 300.0 * static_cast<Seconds>(i) + 60.0,
                               .actor = concat('g', i % guards),
                               .knock_out = 400.0});
  }
  return scenario;
}

}  // namespace hackles::testing
