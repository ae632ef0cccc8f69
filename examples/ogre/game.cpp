#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>

#include <hackles/brains/brains.hpp>
#include <hackles/core/archive.hpp>
#include <hackles/sim/adapter_check.hpp>
#include <hackles/world/lookup.hpp>

namespace game {

using hackles::concat;
using hackles::DoorState;

namespace {

hackles::Simulation with_door_open(Physics& physics, hackles::World& world) {
  physics.raise_door(1);
  hackles::Simulation ai = make_simulation(world);
  physics.raise_door(0);
  return ai;
}

}  // namespace

Game::Game() : ai_(with_door_open(physics_, world_)), door_(must(find_door(ai_.level(), "store"))) {
  const hackles::SharedBrain guard = hackles::brains::guard();
  enter(0, Kind::player, {570, 350, 0}, {.faction = "intruder"});
  enter(1, Kind::guard, sentry_post + Vec3{0, 100, 0}, {.brain = guard, .route = "post"});
  enter(2, Kind::guard, {1200, 1200, 0}, {.brain = guard});
  enter(3, Kind::guard, {1500, 1600, 300}, {.brain = guard});
  enter(4, Kind::hunter, {2850, 300, 0}, {.brain = hackles::brains::hunter()});
  must(ai_.set_relation("security", "creature", hackles::Relation::neutral));
  show_poses();
  must(ai_.set_objective(player().id, way_out));

  const std::vector<hackles::AdapterFinding> findings = check_adapter(ai_, world_);
  for (const hackles::AdapterFinding& finding : findings) {
    say(finding.message);
  }
  say(concat("the adapter check found ", findings.size(), " faults"));
}

void Game::enter(std::size_t index, Kind kind, Vec3 feet, const hackles::ActorOptions& options) {
  const hackles::Held held = kind == Kind::hunter ? hackles::Held::nothing : hackles::Held::ranged;
  state_.characters.at(index) = {hackles::ActorId{index}, kind, {.feet = feet, .held = held}};
  must(ai_.add(hackles::ActorId{index}, options));
}

void Game::show_poses() {
  for (const Character& one : state_.characters) {
    physics_.place_body(one.index(), one.is_alive() ? std::optional(one.pose.feet) : std::nullopt);
    must(ai_.set_pose(one.id, one.pose));
  }
}

void Game::step(const Controls& controls) {
  show_poses();
  must(ai_.tick(step_seconds, world_));
  for (const hackles::Command& command : ai_.commands()) {
    carry_out(command);
  }
  for (const hackles::Event& event : ai_.events()) {
    react(event);
  }

  for (Character& one : state_.characters) {
    const bool was_hidden = one.pose.hidden;
    if (one.is_alive() && one.kind == Kind::player) {
      move_player(controls);
    } else if (one.is_alive()) {
      one.obey(step_seconds, physics_, ai_);
    }
    if (one.pose.hidden != was_hidden) {
      say(concat(cast.at(one.index()), was_hidden ? " leaves" : " enters", " the vent"));
    }
  }
  jostle();
  move_door();
  std::erase_if(tracers_, [](const Tracer& tracer) { return tracer.seconds_left < 0; });
  for (Tracer& tracer : tracers_) {
    tracer.seconds_left -= step_seconds;
  }
}

void Game::carry_out(const hackles::Command& command) {
  Character& one = state_.characters.at(number(command.actor));
  one.duties.take(command);
  if (const auto* aimed = command.as<hackles::Fire>()) {
    shoot(one, aimed->at - one.eye());
  } else if (const auto* blind = command.as<hackles::Suppress>()) {
    shoot(one, blind->at - one.eye());
  } else if (command.as<hackles::OpenDoor>() != nullptr) {
    state_.door_opens = true;
  }
}

void Game::react(const hackles::Event& event) {
  using enum hackles::EventKind;
  if (event.kind == struck) {
    hurt(state_.characters.at(number(event.target)), event.amount, event.actor);
  }
  if (event.kind != heard && event.kind != gait) {
    const std::string why = explain(event.reason);
    say(concat(cast.at(number(event.actor)), ' ', name_of(event.kind),
               event.name.empty() ? "" : " ", event.name, why.empty() ? "" : ": ", why));
  }
}

void Game::move_player(const Controls& controls) {
  Character& me = state_.characters.front();
  look(controls.turn * 2 * step_seconds, 0);
  const Vec3 ahead = glm::normalize(from_above(me.pose.facing));
  const Vec3 heading = ahead * controls.forward + glm::cross(ahead, z_up) * controls.right;
  const float upright = controls.runs ? 520 : 260;
  me.pose.stance = controls.crouches ? hackles::Stance::crouching : hackles::Stance::standing;
  me.walk(hackles::direction_or(heading, heading) * (controls.crouches ? 130 : upright),
          step_seconds, physics_, ai_);
  if (!state_.escaped && glm::distance(me.pose.feet, way_out) < 100) {
    state_.escaped = true;
    say("you have escaped");
  }
}

void Game::look(float left, float up) {
  Vec3& facing = state_.characters.front().pose.facing;
  const float yaw = std::atan2(facing.y, facing.x) + left;
  const float pitch = std::clamp(std::asin(facing.z) + up, -1.4F, 1.4F);
  facing = {std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), std::sin(pitch)};
}

/// Characters do not block one another, so none can jam a doorway. They push, and feel it.
void Game::jostle() {
  const auto is_about = [](const Character& one) { return one.is_alive() && !one.pose.hidden; };
  for (Character& one : state_.characters) {
    for (const Character& other : state_.characters) {
      const Vec3 apart = one.pose.feet - other.pose.feet;
      if (one.id != other.id && is_about(one) && is_about(other) && glm::length(apart) < 55) {
        const Vec3 away = hackles::direction_or(from_above(apart), {1, 0, 0});
        const Vec3 push = (away + glm::cross(away, z_up) * 0.5F) * (80 * step_seconds);
        one.pose.feet = physics_.walk(one.pose.feet, push, 0);
        ai_.touch(one.id, other.id);
      }
    }
  }
}

void Game::use_door() {
  if (player().is_alive() && glm::distance(player().eye(), shut_door.centre()) < 300) {
    state_.door_opens = !state_.door_opens;
  }
}

/// Bullet's door slides, and blocks sight as far as it has come. For routes it is open or not.
void Game::move_door() {
  const Vec3 margin{35, 0, 10};
  const Box doorway{shut_door.low - margin, shut_door.high + margin};
  for (const Character& one : state_.characters) {
    state_.door_opens |= state_.door_raised > 0 && doorway.contains(one.pose.feet);
  }
  const float before = state_.door_raised;
  const float change = (state_.door_opens ? 2.0F : -2.0F) * step_seconds;
  state_.door_raised = std::clamp(before + change, 0.0F, 1.0F);
  physics_.raise_door(state_.door_raised);
  if ((before == 1) != (state_.door_raised == 1)) {
    must(ai_.set_door(door_, state_.door_opens ? DoorState::open : DoorState::closed));
    say(state_.door_opens ? "the door is open" : "the door shuts");
  }
}

void Game::fire() {
  if (player().is_alive()) {
    shoot(player(), player().pose.facing);
    ai_.report_deed(player().id, "fire");
  }
}

void Game::shoot(const Character& shooter, Vec3 direction) {
  const bool is_mine = shooter.kind == Kind::player;
  const auto stray = [&] { return is_mine ? 0 : state_.random.between(-0.06F, 0.06F); };
  const Vec3 line = hackles::direction_or(direction, z_up) + Vec3{stray(), stray(), stray()};
  // Bullet ignores the capsule in which a ray starts.
  const Physics::Hit hit = physics_.cast(shooter.eye(), shooter.eye() + line * 4000.0F,
                                         Physics::scenery | Physics::characters);
  tracers_.push_back({shooter.eye() - z_up * 25.0F, hit.at});
  ai_.noise({.at = shooter.eye(), .kind = "gunshot", .source = shooter.id});
  if (hit.body && *hit.body != shooter.index()) {
    hurt(state_.characters.at(*hit.body), is_mine ? 35 : 8, shooter.id);
  }
}

void Game::hurt(Character& victim, float damage, hackles::ActorId by) {
  say(concat(cast.at(number(by)), " hit ", cast.at(victim.index())));
  ai_.hit(victim.id, damage, by);
  if (victim.kind != Kind::hunter) {
    victim.health = std::max(0.0F, victim.health - damage);
  }
  if (!victim.is_alive()) {
    victim.pose.stance = hackles::Stance::prone;
    ai_.kill(victim.id);
  }
}

void Game::ask_why() {
  for (const Character& one : state_.characters) {
    if (one.kind != Kind::player && one.is_alive()) {
      say(concat(cast.at(one.index()), ": ",
                 explain(must(ai_.why(one.id, player().id, world_)).sight)));
    }
  }
}

void Game::save(const std::filesystem::path& file) {
  hackles::Writer writer;
  writer(state_);
  writer.append(must(ai_.save()));
  std::ofstream out(file, std::ios::binary);
  std::ranges::transform(writer.bytes(), std::ostreambuf_iterator(out),
                         [](std::byte byte) { return static_cast<char>(byte); });
  say(out.flush() ? concat("saved ", summary()) : concat("cannot write ", file.string()));
}

void Game::load(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  const std::string bytes{std::istreambuf_iterator(in), {}};
  hackles::Reader reader(std::as_bytes(std::span(bytes)));
  State loaded = state_;
  reader(loaded);
  const hackles::Status status =
      reader.ok() ? ai_.load(reader.rest()) : hackles::fail("it is missing or damaged");
  if (!status) {
    say(concat("cannot load ", file.string(), ": ", status.error().message));
    return;
  }
  state_ = std::move(loaded);
  physics_.raise_door(state_.door_raised);
  tracers_.clear();
  for (const hackles::Command& command : ai_.commands()) {
    if (command.as<hackles::Cancel>() != nullptr) {  // His brain has changed since the save.
      carry_out(command);
    }
  }
  say(concat("loaded ", summary()));
}

std::string Game::summary() const {
  return concat("second ", hackles::Fixed{ai_.now()}, " at ", player().pose.feet, " with health ",
                player().health, ", hash ", hackles::state_hash(state_, ai_.hash()));
}

void Game::say(const std::string& line) {
  std::cout << concat(hackles::Fixed{ai_.now()}, ' ', line, '\n') << std::flush;
  news_.push_back(line);
  if (news_.size() > 4) {
    news_.pop_front();
  }
}

}  // namespace game
