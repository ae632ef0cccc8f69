#include "sandbox/live.hpp"

#include <algorithm>
#include <cmath>

#include <hackles/director/director.hpp>
#include <hackles/influence/draw.hpp>
#include <hackles/stage/files.hpp>

#include "sandbox/palette.hpp"

namespace hackles::sandbox {
namespace {

void copy_view(const ActorView& view, const stage::Figure& figure, RecordedActor& actor) {
  static_cast<Identity&>(actor) = {view.id,      view.serial,       figure.role.name,
                                   view.faction, figure.role.brain, view.height};
  actor.pose = figure.pose;
  actor.nature = view.nature;
  actor.state = view.state;
  actor.reason = view.reason;
  const auto cones = view.cones != nullptr ? view.cones->cones() : std::span<const Cone>{};
  actor.cones.assign(cones.begin(), cones.end());
  actor.beliefs.assign(view.beliefs.begin(), view.beliefs.end());
  actor.path.clear();
  for (std::size_t i = figure.course.next;
       view.brain != nullptr && i < figure.course.waypoints.size(); ++i) {
    actor.path.push_back(figure.course.waypoints[i].at);
  }
  actor.tension.reset();
  if (view.director != nullptr) {
    actor.tension = {view.director->gauge().level(), view.director->phase()};
  }
}

}  // namespace

Result<std::unique_ptr<Live>> Live::create(stage::Production production,
                                           const std::filesystem::path& input) {
  Result<stage::Stage> stage = stage::Stage::create(production);
  if (!stage) {
    return stage.error();
  }
  std::map<std::string, Tuner> tuners;
  for (const stage::Role& role : production.scenario.actors) {
    if (role.brain.empty() || tuners.contains(role.brain)) {
      continue;
    }
    Result<Tuner> tuner = Tuner::open(production.brains.contains(role.brain)
                                          ? stage::beside(input, role.brain).string()
                                          : role.brain);
    if (!tuner) {
      return tuner.error();
    }
    tuners.emplace(role.brain, *std::move(tuner));
  }
  return std::make_unique<Live>(std::move(production), *std::move(stage), std::move(tuners));
}

Live::Live(stage::Production production, stage::Stage stage, std::map<std::string, Tuner> tuners)
    : production_(std::move(production)), stage_(std::move(stage)), tuners_(std::move(tuners)) {
  for (std::size_t i = 0; i < stage_.figures().size(); ++i) {
    const stage::Role& role = stage_.figures()[i].role;
    player_ = role.brain.empty() && !role.thing ? ActorId{i} : player_;
  }
  look();
}

void Live::advance(Seconds dt) {
  constexpr Seconds remembered = 2.0;
  const auto frames = static_cast<int>(std::ceil(dt / step_seconds - 1e-6));
  for (int i = 0; i < frames; ++i) {
    frame(dt / frames);
  }
  const auto is_old = [since = stage_.simulation().now() - remembered](const auto& each) {
    return each.time < since;
  };
  std::erase_if(shots_, is_old);
  std::erase_if(ripples_, is_old);
}

void Live::frame(Seconds dt) {
  const stage::Figure* figure = is_played() ? &stage_.figures()[number(player_)] : nullptr;
  const float next_footstep = figure != nullptr ? figure->next_footstep : 0.0F;
  const std::uint32_t deaths = figure != nullptr ? figure->deaths : 0;
  const std::size_t samples = stage_.menace().size();
  stage_.frame(dt);
  if (stage_.menace().size() > samples) {
    menace_.push_back(stage_.menace().back());
  }
  if (stage_.simulation().counters().steps > 0) {
    last_step_ = stage_.simulation().counters();
  }
  const Seconds now = stage_.simulation().now();
  for (const Command& command : stage_.simulation().commands()) {
    if (const auto* fire = command.as<Fire>()) {
      shots_.push_back({now, command.actor, fire->target, fire->at});
    } else if (const auto* suppress = command.as<Suppress>()) {
      shots_.push_back({now, command.actor, ActorId::none, suppress->at, true});
    }
  }
  if (figure != nullptr && figure->next_footstep != next_footstep) {
    make_ripple(figure->pose.feet,
                hackles::name_of(figure->pose.hidden ? stage::Pace::sneak : *pace_));
  }
  if (figure != nullptr && figure->deaths != deaths) {
    notices_.push_back({figure->dead ? "You died" : "You died, and start again elsewhere", true});
  }
}

void Live::make_ripple(Vec3 at, std::string_view noise) {
  ripples_.push_back({at, std::ranges::find(stock_noises, noise, &NoiseKind::name)->range,
                      stage_.simulation().now()});
}

void Live::look() {
  Scene& scene = scene_to_fill();
  scene.time = scene.game_time = stage_.simulation().now();
  stage_.simulation().view_actors(views_);
  scene.actors.resize(views_.size());
  for (std::size_t i = 0; i < views_.size(); ++i) {
    copy_view(views_[i], stage_.figures()[number(views_[i].id)], scene.actors[i]);
  }
  scene.doors.clear();
  for (const DoorId door : level().doors.ids()) {
    scene.doors.push_back(stage_.door_state(door));
  }
}

void Live::look_back(const Witness& witness) const {
  const std::span<const stage::Happening> log = stage_.log();
  for (std::size_t i = log.size(); i-- > 0;) {
    Event event = log[i].event;
    event.name = log[i].name;
    if (!witness(event, log[i].way)) {
      return;
    }
  }
}

Dossier Live::dossier_of(ActorId id) {
  Simulation& simulation = stage_.simulation();
  if (const ActorId before = std::exchange(traced_, id); before != id) {
    simulation.trace(before, false);
  }
  Dossier dossier{.tree = simulation.print(id)};
  // A load or a reload ends a trace, and starting one again forgets what it had.
  if (!dossier.tree.contains(" -> failure") && !dossier.tree.contains(" -> success")) {
    simulation.trace(id, true);
  }
  if (const std::optional<Orders> orders = simulation.orders_of(id)) {
    dossier.orders = concat("Squad: ", hackles::name_of(orders->duty));
    if (const std::string why = explain(orders->reason);
        !why.empty() && why != explain(simulation.reason_of(id))) {
      dossier.orders += concat(": ", why);
    }
  } else if (const Director* director = simulation.director_of(id)) {
    dossier.orders = concat("Director: ", explain(director->hint()));
  }
  if (const Result<Noticing> noticing = simulation.why(id, player_, stage_.world())) {
    dossier.why = explain(*noticing);
  }
  return dossier;
}

void Live::steer(const stage::Controls& controls) {
  if (stage_.steer(player_, controls)) {
    pace_ = controls.pace;
  }
}

void Live::let_go() {
  stage_.let_go();
  pace_.reset();
}

void Live::use() {
  const stage::Opportunity used = stage_.use();
  if (used.use == stage::Use::take_down) {
    notices_.push_back({concat("You took down ", name_of(ActorId{used.which}))});
  }
}

void Live::throw_decoy(Vec3 towards) {
  if (const Result<Vec3> landing = stage_.throw_decoy(towards)) {
    make_ripple(*landing, "impact");
  }
}

std::span<const Blip> Live::track() {
  const Result<TrackerReading> reading = stage_.simulation().track(player_, stage_.world());
  if (reading && reading->beeps) {
    make_ripple(stage_.figures()[number(player_)].pose.feet, "tracker");
  }
  return reading ? reading->blips : std::span<const Blip>{};
}

void Live::quicksave() {
  quicksave_ = stage_.save();
  saved_menace_ = menace_;
  notices_.push_back({"Quicksaved"});
}

void Live::quickload() {
  if (check(quicksave_.empty() ? fail("There is no quicksave yet") : stage_.load(quicksave_))) {
    menace_ = saved_menace_;
    shots_.clear();
    ripples_.clear();
    notices_.push_back({"Quickloaded"});
    look();
  }
}

bool Live::check(const Status& status) {
  if (!status) {
    notices_.push_back({status.error().message, true});
  }
  return static_cast<bool>(status);
}

void Live::hand_over(const std::string& brain, const Status& change) {
  if (check(change)) {
    check(stage_.reload(brain, tuners_.at(brain).brain()));
  }
}

void Live::turn(const std::string& brain, std::size_t knob, double value) {
  hand_over(brain, tuners_.at(brain).set(knob, value));
}

void Live::reset_tuning(const std::string& brain) { hand_over(brain, tuners_.at(brain).reset()); }

void Live::save_tuning(const std::string& brain, const std::filesystem::path& folder) {
  const Result<std::filesystem::path> path = tuners_.at(brain).save(folder);
  notices_.push_back(path ? Notice{concat("Wrote ", printable(path->string()))}
                          : Notice{path.error().message, true});
}

void Live::reload_edited_brains() {
  for (auto& [name, tuner] : tuners_) {
    if (!tuner.poll()) {
      continue;
    }
    hand_over(name, tuner.fault().empty() ? Status{} : Error{tuner.fault()});
    if (tuner.fault().empty()) {
      notices_.push_back({concat("Reloaded ", printable(name))});
    }
  }
}

void Live::draw_maps(Layers layers, LayerId& influence, Sketch& sketch) {
  sketch.clear();
  sketch.keep(layers & Layers{Layer::staleness, Layer::search, Layer::claims});
  if (layers.has(Layer::staleness) || layers.has(Layer::search) || layers.has(Layer::claims)) {
    // Only cones and sounds ask the world, and neither is kept.
    Emptiness emptiness;
    stage_.simulation().draw(sketch, emptiness);
  }
  if (layers.has(Layer::influence)) {
    const InfluenceMap& map = stage_.simulation().influence(stage_.world());
    influence_names_.clear();
    for (const LayerId layer : IdRange<LayerId>(0, map.layer_count())) {
      influence_names_.push_back(printable(map.name_of(layer)));
    }
    if (number(influence) >= map.layer_count()) {
      const auto danger = std::ranges::find_if(
          influence_names_, [](const std::string& each) { return each.ends_with(".danger"); });
      influence = static_cast<LayerId>(
          danger != influence_names_.end() ? danger - influence_names_.begin() : 0);
    }
    const std::string_view name = map.name_of(influence);
    const Colour friendly = name == "light" ? Palette::amber : Palette::green;
    sketch.keep({Layer::influence});
    draw(map, influence, sketch, faded(name.ends_with(".danger") ? Palette::red : friendly, 0.7F));
  }
}

}  // namespace hackles::sandbox
