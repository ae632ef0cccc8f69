#include "sim/senses.hpp"

#include <algorithm>
#include <utility>

#include <hackles/route/walk.hpp>
#include <hackles/world/lookup.hpp>

namespace hackles::sim {
namespace {

/// A vent is a straight line that may pass through rooms, of which he must see nothing.
bool is_in_duct(const Actor& actor, const Level& level) {
  return allows(actor.faculties->can, Abilities::vents) && is_vent(level, actor.link());
}

}  // namespace

Senses::Senses(const Affairs& affairs, const Census& census, const Locator& locator,
               std::pmr::memory_resource* memory)
    : affairs_(&affairs),
      census_(&census),
      locator_(&locator),
      vision_(memory),
      area_sight_(memory),
      observers_(memory),
      clues_(memory),
      areas_seen_(memory) {
  std::vector<Target> centres;
  for (const Area& area : affairs.level->areas) {
    centres.push_back({.point = area.centre.at + up * (affairs.level->surface.body.height * 0.6F)});
  }
  area_sight_.set_targets(centres);
  clues_.reserve(64);
  areas_seen_.reserve(256);
}

void Senses::begin_step() {
  vision_.set_subjects(census_->subjects());
  areas_seen_.clear();
}

void Senses::watch(std::span<const Due> actors, bool fresh, World& world, Outbox& outbox) {
  if (actors.empty()) {
    return;
  }
  observers_.clear();
  for (const auto& [actor, steps] : actors) {
    const std::uint32_t sees = affairs_->factions.enemies_of(actor->faction) |
                               (actor->faculties->notices_things ? anything : 0);
    const Belief* focus = focus_of(actor->memory.beliefs(), actor->pose->feet);
    actor->budget.rays = actor->faculties->ray_budget;
    actor->budget.first = focus != nullptr ? focus->target : ActorId::none;
    const ConeSet* cones = is_in_duct(*actor, *affairs_->level) ? nullptr : actor->cones;
    observers_.push_back(
        {actor->id, actor->eye(), actor->pose->facing, cones, sees, &actor->budget});
  }
  std::span<const View> views = vision_.look(observers_, affairs_->lighting, world);
  std::span<const Mail::Letter> letters = affairs_->mail.from(actors.front().actor->id);
  const auto step = static_cast<float>(affairs_->clock.step());
  for (std::uint32_t i = 0; i < actors.size(); ++i) {
    Actor& actor = *actors[i].actor;
    clues_.clear();
    for (; !views.empty() && views[0].observer == i; views = views.subspan(1)) {
      add_seen(actor, views[0]);
    }
    for (; !letters.empty() && letters[0].observer <= actor.id; letters = letters.subspan(1)) {
      if (letters[0].observer == actor.id) {
        clues_.push_back(blurred(letters[0].clue, actor));
      }
    }
    const Moment moment{affairs_->now(), step * static_cast<float>(actors[i].steps), fresh};
    actor.memory.update(clues_, actor.faculties->awareness, moment, [&](Event event) {
      event.actor = actor.id;
      outbox.tell(event);
    });
  }
}

void Senses::add_seen(const Actor& observer, const View& view) {
  const Subject& subject = census_->subjects()[view.subject];
  const AwarenessTuning& tuning = observer.faculties->awareness;
  const bool is_primed = observer.memory.is_primed(tuning, affairs_->now());
  const float rate = factors_of(view, subject, *observer.cones, tuning, is_primed).rate();
  if (rate == 0.0F) {
    return;
  }
  const Actor* target = census_->actor_of(view.subject);
  if (target == nullptr) {
    // He can see which way the light comes from, but not how far.
    const Ray& beam = census_->beam_of(view.subject);
    clues_.push_back({subject.id, Source::beam, on_floor(subject.pose.feet, Vec3{0.0F}), rate,
                      view.distance, 0.5F, direction_or(flat(beam.from - beam.to), Vec3{0.0F})});
    return;
  }
  // An enemy's body is no news.
  if (target->nature() != Nature::body ||
      affairs_->factions.relation(observer.faction, target->faction) != Relation::hostile) {
    clues_.push_back({.target = subject.id,
                      .at = subject.pose.feet,
                      .amount = rate,
                      .distance = view.distance,
                      .held = subject.pose.held,
                      .nature = target->nature()});
  }
}

Clue Senses::blurred(Clue clue, Actor& observer) const {
  constexpr float widest_error = 0.25F;  // Of the distance, for the faintest clue.
  clue.distance = glm::distance(observer.pose->feet, clue.at);
  if (clue.source == Source::heard || clue.source == Source::hurt) {
    const float radius =
        widest_error * (1.0F - clue.confidence) * clue.distance * std::sqrt(observer.random.unit());
    clue.at = on_floor(clue.at, rotate_about_up({radius, 0.0F, 0.0F},
                                                radians(observer.random.between(0.0F, 360.0F))));
  }
  return clue;
}

/// The floor under `point`, moved by `offset` as far as the walls let it.
Vec3 Senses::on_floor(Vec3 point, Vec3 offset) const {
  const std::optional<Place> place =
      locator_->locate(point, {.sideways = 1.0F, .above = 2.5F, .below = 0.5F});
  if (!place) {
    return point + offset;
  }
  const auto is_no_door = [this](PolygonId id) {
    return affairs_->level->surface.polygons[id].door == DoorId::none;
  };
  return walk_straight(affairs_->level->surface, *place, place->at + offset, is_no_door).end.at;
}

void Senses::inspect(std::span<const Due> actors, World& world) {
  // A few looks a second are enough.
  const std::uint64_t period = steps_in(0.25, affairs_->clock);
  observers_.clear();
  for (const auto& [actor, steps] : actors) {
    if (is_turn_of(actor->id, affairs_->clock, period, steps) &&
        !is_in_duct(*actor, *affairs_->level)) {
      observers_.push_back(
          {actor->id, actor->eye(), actor->pose->facing, &actor->faculties->inspection});
    }
  }
  for (const Sighting& sighting : area_sight_.look(observers_, world)) {
    areas_seen_.push_back(AreaId{sighting.target});
  }
}

}  // namespace hackles::sim
