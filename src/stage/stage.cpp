#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <hackles/director/director.hpp>
#include <hackles/sim/brain.hpp>

#include "stage/set.hpp"

namespace hackles::stage {

namespace {

Error fault_at(const std::string& origin, const Error& error) {
  return origin.empty() ? error : fail(origin, ": ", error.message);
}

void obey(Set& set, const Command& command) {
  if (set.if_ours(command.actor) == ActorId::none || set.figure(command.actor).role.hold) {
    return;
  }
  Figure& figure = set.figure(command.actor);
  if (const auto* move = command.as<Move>()) {
    figure.course = {
        {move->waypoints.begin(), move->waypoints.end()}, 0, move->speed, command.token};
  } else if (const auto* look = command.as<Look>()) {
    figure.gaze = look->at;
    figure.gaze_token = command.token;
  } else if (const auto* open = command.as<OpenDoor>()) {
    start_opening(set, open->door);
  } else if (const auto* act = command.as<Act>()) {
    figure.animation = {std::string(act->name), set.if_ours(act->target), command.token, set.now};
  } else if (const auto* fire = command.as<Fire>()) {
    shoot(set, figure, fire->at, set.if_ours(fire->target));
  } else if (const auto* suppress = command.as<Suppress>()) {
    shoot(set, figure, suppress->at, ActorId::none);
  } else if (command.as<Crouch>() != nullptr) {
    figure.pose.stance = Stance::crouching;
    figure.crouch_token = command.token;
  } else if (command.token == figure.crouch_token) {
    figure.pose.stance = Stance::standing;
  } else if (command.token == figure.course.token) {
    figure.course = {};
  } else if (command.token == figure.gaze_token) {
    figure.gaze.reset();
  } else if (command.token == figure.animation.token) {
    figure.animation = {};
  }
}

void note_sound(Set& set, Happening& happening) {
  const Event& event = happening.event;
  const auto [last, is_first] =
      set.last_heard.try_emplace({event.actor, event.target, happening.name}, event.time);
  happening.repeats = !is_first && event.target != ActorId::none && event.time - last->second < 3.0;
  last->second = event.time;
  if (happening.repeats) {
    return;
  }
  if (const Result<SoundTrace> trace = set.simulation.why(event.actor, event.noise, set.world)) {
    happening.way = trace->points;
  }
}

void react(Set& set, Event event) {
  if (set.if_ours(event.actor) == ActorId::none) {
    return;
  }
  event.target = set.if_ours(event.target);
  const std::string name(std::exchange(event.name, {}));
  set.log.push_back({event, name});
  if (event.kind == EventKind::heard) {
    note_sound(set, set.log.back());
  }
  take_part_in_fight(set, event);
}

void read_gauge(Set& set) {
  if (!set.menace.empty() && set.now < set.menace.back().time + 0.999) {
    return;
  }
  for (const Figure& figure : set.figures) {
    if (const Director* director =
            figure.options.brain && figure.options.brain->faculties().stalking
                ? set.simulation.director_of(set.id_of(figure))
                : nullptr) {
      set.menace.push_back({set.now, director->gauge().level()});
      return;
    }
  }
}

Result<Set> make_set(const Scenery& scenery, const SimulationOptions& options) {
  Result<Simulation> simulation = Simulation::create(scenery.level, options);
  if (!simulation) {
    return simulation.error();
  }
  const Level& level = *scenery.level;
  Result<MeshWorld> world = MeshWorld::create(
      scenery.collision, std::vector(level.doors.begin(), level.doors.end()), options.memory, 2048,
      static_cast<std::uint8_t>(
          options.workers != nullptr ? std::min<std::size_t>(options.workers->count(), 64) : 1));
  Result<Router> router = world ? Router::create(level.surface) : world.error();
  if (!router) {
    return router.error();
  }
  Set set{scenery.level, *std::move(world), *std::move(router), *std::move(simulation),
          Random(options.seed, number(ActorId::none))};
  set.doors.resize(level.doors.size());
  for (const DoorId door : level.doors.ids()) {
    set_door(set, door, level.doors[door].initial);
  }
  for (const CellId cell : level.cells.ids()) {
    const PolygonId polygon = level.cells[cell].place.polygon;
    if (level.islands[polygon] == IslandId::largest && level.door_of(cell) == DoorId::none &&
        level.surface.polygons[polygon].needs == Abilities::none) {
      set.starts.push_back(cell);
    }
  }
  return set.starts.empty() ? Result<Set>(fail("the level has nowhere to stand")) : std::move(set);
}

}  // namespace

struct Stage::Parts {
  Set set;
  std::multimap<Seconds, Cue> cues{};
  ActorId player = ActorId::none;
  Controls controls{};

  /// Null if there is none; a save may have brought other actors.
  Figure* played() {
    const bool is_there =
        set.if_ours(player) != ActorId::none && set.figure(player).role.brain.empty();
    return is_there ? &set.figure(player) : nullptr;
  }
};

Result<Stage> Stage::create(const Production& production, const SimulationOptions& options) {
  const Scenario& scenario = production.scenario;
  if (scenario.actors.size() > Scenario::most_actors) {
    return fail("there may be only ", Scenario::most_actors, " actors on the stage");
  }
  SimulationOptions seeded = options;
  seeded.seed = scenario.seed;
  seeded.space = {};
  Result<Set> set = make_set(production.scenery, seeded);
  if (!set) {
    return set.error();
  }
  auto parts = std::make_unique<Parts>(Parts{*std::move(set)});
  parts->set.brains = production.brains;
  std::map<std::string_view, int> names;
  for (const Role& role : scenario.actors) {
    const Status status = ++names[role.name] > 1
                              ? fail("two actors are called ", in_quotes(role.name))
                              : add_figure(parts->set, role);
    if (!status) {
      return fault_at(role.origin, status.error());
    }
  }
  for (const Direction& direction : scenario.script) {
    Result<Cue> cue = make_cue(parts->set, direction);
    if (!cue) {
      return fault_at(direction.origin, cue.error());
    }
    parts->cues.emplace(direction.time, *std::move(cue));
  }

  return Stage(std::move(parts));
}

Stage::Stage(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Stage::Stage(Stage&& other) noexcept = default;
Stage& Stage::operator=(Stage&& other) noexcept = default;
Stage::~Stage() = default;

void Stage::frame(Seconds dt) {
  auto& [set, cues, player, controls] = *parts_;
  for (auto cue = cues.upper_bound(set.script_done);
       cue != cues.end() && cue->first <= set.now + 1e-6; ++cue) {
    perform(set, cue->second);
  }
  set.script_done = set.now + 1e-6;
  for (const Figure& figure : set.figures) {
    set.simulation.set_pose(set.id_of(figure), figure.pose);
  }
  if (!set.simulation.tick(dt, set.world) || dt == 0.0) {
    return;
  }
  set.now += dt;
  for (const Command& command : set.simulation.commands()) {
    obey(set, command);
  }
  for (const Event& event : set.simulation.events()) {
    react(set, event);
  }
  for (Figure& figure : set.figures) {
    animate(set, figure);
    if (&figure == parts_->played()) {
      follow_controls(figure, controls);
    } else if (figure.role.roams) {
      roam(set, figure);
    }
  }
  read_gauge(set);
  swing_doors(set);
  move_figures(set, static_cast<float>(dt));
}

void Stage::run(Seconds seconds, double frames_per_second) {
  for (auto frames = std::llround(seconds * frames_per_second); frames > 0; --frames) {
    frame(1.0 / frames_per_second);
  }
}

Status Stage::reload(const std::string& name, const SharedBrain& fresh) {
  Set& set = parts_->set;
  const auto old = set.brains.find(name);
  if (old == set.brains.end()) {
    return fail("nobody on the stage has the brain ", in_quotes(name));
  }
  if (Status status = set.simulation.reload(old->second, fresh); !status) {
    return status;
  }
  old->second = fresh;
  for (Figure& figure : set.figures) {
    if (figure.role.brain == name) {
      figure.options.brain = fresh;
    }
  }
  return {};
}

Status Stage::steer(ActorId id, const Controls& controls) {
  Set& set = parts_->set;
  if (set.if_ours(id) == ActorId::none || !set.figure(id).role.brain.empty()) {
    return fail("actor ", number(id), " is unknown or has a brain, so he cannot be steered");
  }
  if (!is_finite(controls.heading) || !is_finite(controls.aim.value_or(up)) ||
      controls.pace > Pace::run) {
    return fail("the controls need a finite heading and aim, and a known pace");
  }
  if (id != parts_->player) {
    let_go();
  }
  parts_->player = id;
  parts_->controls = controls;
  return {};
}

void Stage::let_go() {
  if (Figure* figure = parts_->played()) {
    end_controls(parts_->set, *figure);
  }
  parts_->player = ActorId::none;
}

Opportunity Stage::opportunity() {
  const Figure* figure = parts_->played();
  return figure != nullptr ? opportunity_for(parts_->set, *figure) : Opportunity{};
}

Opportunity Stage::use() {
  const Opportunity found = opportunity();
  if (found.use != Use::nothing) {
    seize(parts_->set, *parts_->played(), found);
  }
  return found;
}

Result<Vec3> Stage::throw_decoy(Vec3 towards) {
  const Figure* figure = parts_->played();
  if (figure == nullptr || !is_finite(towards)) {
    return fail("a throw needs a player, and a finite point to throw towards");
  }
  return lob_decoy(parts_->set, *figure, towards);
}

DoorState Stage::door_state(DoorId door) const {
  const std::vector<Doorway>& doors = parts_->set.doors;
  return number(door) < doors.size() ? doors[number(door)].status : DoorState::locked;
}

std::vector<std::byte> Stage::save() const { return save_set(parts_->set); }
Status Stage::load(std::span<const std::byte> bytes) { return load_set(parts_->set, bytes); }
Simulation& Stage::simulation() { return parts_->set.simulation; }
const Simulation& Stage::simulation() const { return parts_->set.simulation; }
World& Stage::world() { return parts_->set.world; }
std::span<const Figure> Stage::figures() const { return parts_->set.figures; }
std::span<const Happening> Stage::log() const { return parts_->set.log; }
std::span<const MenaceSample> Stage::menace() const { return parts_->set.menace; }
Result<ActorId> Stage::find(std::string_view name) const { return figure_named(parts_->set, name); }
std::uint64_t Stage::hash() const { return state_hash(parts_->set, simulation().hash()); }

}  // namespace hackles::stage
