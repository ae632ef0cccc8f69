#include "brains/tending.hpp"

namespace hackles::brains {
namespace {

struct Leaving {
  bool hunt = true;

  static void fields(auto& self, auto& field) {
    field(self.hunt, {"hunt", "Whether he takes the place as a lead on an enemy."});
  }
};

Outcome leave_casualty(const Tending& slots, Thinker& thinker, Turn /*turn*/, const Leaving& how) {
  auto& [agent, board] = thinker;
  if (how.hunt) {
    slots.tracking.take_up(board, {.at = board.get(slots.casualty_at), .time = agent.now},
                           agent.now);
  } else if (board.get(slots.tracking.target) == board.get(slots.casualty)) {
    slots.tracking.forget_lead(board);
  }
  board.set(slots.casualty, ActorId::none);
  return Outcome::success;
}

Outcome go_to_casualty(const Tending& slots, Thinker& thinker, Turn turn, const Pace& pace) {
  constexpr float beside = 1.2F;
  Agent& agent = thinker.agent;
  const Vec3 body = thinker.board.get(slots.casualty_at);
  const float distance = glm::distance(agent.pose.feet, body);
  if (distance < beside) {
    agent.stop();
    return Outcome::success;
  }
  if (turn.starting) {
    agent.because({Cause::casualty, distance});
    agent.go_to(body, pace);
  }
  return outcome_of_move(agent);
}

}  // namespace

Tending::Tending(const Tracking& its_tracking, Schema& schema)
    : tracking(its_tracking),
      has_casualty(schema.add("has_casualty", false, "He has found a body, and not yet left it.")),
      casualty(schema.add("casualty", ActorId::none, "Whose body that is.")),
      casualty_at(schema.add("casualty_at", Vec3{0.0F})),
      woke(schema.add("woke", Signal::quiet, "Raised when he comes round from a knock-out.")) {}

void Tending::perceive(Thinker& thinker) const {
  auto& [agent, board] = thinker;
  for (const Belief& belief : agent.beliefs) {
    if (belief.nature == Nature::body && belief.awareness == Awareness::certain &&
        board.get(casualty) == ActorId::none) {
      board.set(casualty, belief.target);
      board.set(casualty_at, belief.at);
    }
  }
  board.set(has_casualty, board.get(casualty) != ActorId::none);
  if (agent.news.woke) {
    board.raise(woke);
  }
}

void Tending::add_leaves(Words& words, float alert_range) const {
  const auto add_deed = [&](std::string_view name, std::string_view help, auto deed) {
    const auto run = [slots = *this, deed](Thinker& thinker, Turn /*turn*/) {
      deed(slots, thinker,
           Trail{.at = thinker.board.get(slots.casualty_at), .time = thinker.agent.now});
      return Outcome::success;
    };
    words.action(name, run).help(help);
  };
  words.action<Pace>("go_to_casualty", std::bind_front(go_to_casualty, *this), stand_still)
      .help("Goes up to the body that he has found.");
  add_deed("call_for_help", "Tells the allies in range where the body is.",
           [alert_range](const Tending& /*slots*/, Thinker& thinker, const Trail& scene) {
             thinker.agent.call_out({scene, Source::told, alert_range});
           });
  add_deed("wake_casualty", "Brings him round, if he is within reach and alive.",
           [](const Tending& slots, Thinker& thinker, const Trail& /*scene*/) {
             thinker.agent.wake(thinker.board.get(slots.casualty));
           });
  words.action<Leaving>("leave_casualty", std::bind_front(leave_casualty, *this))
      .help("Is done with the body.");
}

}  // namespace hackles::brains
