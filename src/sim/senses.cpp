#include "sim/senses.hpp"

#include <algorithm>
#include <utility>

#include <hackles/route/walk.hpp>

namespace hackles::sim {
namespace {

Subject subject_of(const Actor& actor) {
  Subject subject{actor.id, *actor.pose, actor.height, actor.speed, Factions::bit(actor.faction)};
  subject.kind = actor.nature() == Nature::person ? subject.kind : anything;
  if (actor.nature() == Nature::body) {
    // It lies low, but makes no effort to hide.
    subject.pose.stance = Stance::standing;
    subject.height *= height_share(Stance::prone);
  }
  return subject;
}

void measure_speed(Actor& actor, Seconds now) {
  constexpr float teleport_speed = 25.0F;
  const float speed = glm::distance(actor.sampled_feet, actor.pose->feet) /
                      static_cast<float>(now - actor.sampled_at);
  actor.speed =
      actor.sampled_at > 0.0 && speed < teleport_speed ? 0.5F * (actor.speed + speed) : 0.0F;
  actor.sampled_feet = actor.pose->feet;
  actor.sampled_at = now;
}

}  // namespace

Senses::Senses(const Level& level, const Locator& locator, std::pmr::memory_resource* memory)
    : lighting(level, memory),
      level_(&level),
      locator_(&locator),
      vision_(memory),
      area_sight_(memory),
      observers_(memory),
      watchers_(memory),
      subjects_(memory),
      shown_(memory),
      beams_(memory),
      beam_rays_(memory),
      letters_(memory),
      clues_(memory) {
  std::vector<Target> centres;
  for (const Area& area : level.areas) {
    centres.push_back({.point = area.centre.at + up * (level.surface.body.height * 0.6F)});
  }
  area_sight_.set_targets(centres);
  letters_.reserve(64);
  clues_.reserve(64);
}

void Senses::post(ActorId observer, const Clue& clue) {
  letters_.push_back({observer, letters_.empty() ? 0 : letters_.back().order + 1, clue});
}

void Senses::forget(ActorId id) {
  std::erase_if(letters_,
                [id](const Letter& each) { return each.observer == id || each.clue.target == id; });
}

void Senses::watch(Actors& actors, const Factions& factions, World& world, Moment moment,
                   Outbox& outbox) {
  gather_subjects(actors, gather_observers(actors, factions), moment);
  gather_beams(world);
  std::span<const View> views = vision_.look(observers_, subjects_, lighting, world);
  std::ranges::sort(letters_, {},
                    [](const Letter& each) { return std::pair(each.observer, each.order); });
  std::span<const Letter> letters = letters_;
  for (std::uint32_t i = 0; i < watchers_.size(); ++i) {
    Actor& actor = *watchers_[i];
    clues_.clear();
    for (; !views.empty() && views[0].observer == i; views = views.subspan(1)) {
      add_seen(actor, views[0], factions, moment.now);
    }
    for (; !letters.empty() && letters[0].observer <= actor.id; letters = letters.subspan(1)) {
      if (letters[0].observer == actor.id) {
        clues_.push_back(blurred(letters[0].clue, actor));
      }
    }
    actor.memory.update(clues_, actor.brain->faculties().awareness, moment, [&](Event event) {
      event.actor = actor.id;
      outbox.tell(event);
    });
  }
  letters_.clear();
}

/// Gives the kinds that anyone looks for.
std::uint32_t Senses::gather_observers(Actors& actors, const Factions& factions) {
  observers_.clear();
  watchers_.clear();
  std::uint32_t wanted = 0;
  for (auto& [id, actor] : actors) {
    if (!actor.thinks()) {
      continue;
    }
    const Faculties& faculties = actor.brain->faculties();
    const std::uint32_t sees =
        factions.enemies_of(actor.faction) | (faculties.notices_things ? anything : 0);
    const Belief* focus = focus_of(actor.memory.beliefs(), actor.pose->feet);
    actor.budget.rays = faculties.ray_budget;
    actor.budget.first = focus != nullptr ? focus->target : ActorId::none;
    observers_.push_back({id, actor.eye(), actor.pose->facing, actor.cones, sees, &actor.budget});
    watchers_.push_back(&actor);
    wanted |= sees;
  }
  return wanted;
}

void Senses::gather_subjects(Actors& actors, std::uint32_t wanted, Moment moment) {
  subjects_.clear();
  shown_.clear();
  beams_.clear();
  beam_rays_.clear();
  for (auto& [id, actor] : actors) {
    if (!actor.pose) {
      continue;
    }
    if (moment.fresh) {
      measure_speed(actor, moment.now);
    }
    const Subject subject = subject_of(actor);
    if (actor.pose->flashlight) {
      beams_.push_back({id, subject.point(1), actor.pose->facing});
    }
    if ((subject.kind & wanted) != 0) {
      subjects_.push_back(subject);
      shown_.push_back(&actor);
    }
  }
  lighting.set_beams(beams_);
}

void Senses::gather_beams(World& world) {
  const std::size_t people = subjects_.size();
  for (std::size_t i = 0; i < people; ++i) {
    const Subject holder = subjects_[i];
    if (holder.pose.flashlight && holder.kind != anything) {
      beam_rays_.push_back(
          {holder.point(1), holder.point(1) + holder.pose.facing * Beam::range, holder.id});
      subjects_.push_back({holder.id, {.flashlight = true}, 0.0F, holder.speed, holder.kind});
    }
  }
  cut_short(world, beam_rays_, 7);
  for (std::size_t i = 0; i < beam_rays_.size(); ++i) {
    // A little short of the wall, so that rays from the side do not graze it.
    const Ray& ray = beam_rays_[i];
    subjects_[people + i].pose.feet = ray.to + direction_or(ray.from - ray.to, Vec3{0.0F}) * 0.05F;
  }
}

void Senses::add_seen(const Actor& observer, const View& view, const Factions& factions,
                      Seconds now) {
  const Subject& subject = subjects_[view.subject];
  const AwarenessTuning& tuning = observer.brain->faculties().awareness;
  const float rate =
      factors_of(view, subject, *observer.cones, tuning, observer.memory.is_primed(tuning, now))
          .rate();
  if (rate == 0.0F) {
    return;
  }
  if (view.subject >= shown_.size()) {
    // He can see which way the light comes from, but not how far.
    const Ray& beam = beam_rays_[view.subject - shown_.size()];
    clues_.push_back({subject.id, Source::beam, on_floor(subject.pose.feet, Vec3{0.0F}), rate,
                      view.distance, 0.5F, direction_or(flat(beam.from - beam.to), Vec3{0.0F})});
    return;
  }
  const Actor& target = *shown_[view.subject];
  // An enemy's body is no news.
  if (target.nature() != Nature::body ||
      factions.relation(observer.faction, target.faction) != Relation::hostile) {
    clues_.push_back({.target = subject.id,
                      .at = subject.pose.feet,
                      .amount = rate,
                      .distance = view.distance,
                      .held = subject.pose.held,
                      .nature = target.nature()});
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
    return level_->surface.polygons[id].door == DoorId::none;
  };
  return walk_straight(level_->surface, *place, place->at + offset, is_no_door).end.at;
}

void Senses::inspect(const Actors& actors, World& world, const Clock& clock, Staleness& staleness) {
  // A few looks a second are enough, and the actors take turns.
  const auto period = static_cast<std::uint64_t>(std::max(1.0, 0.25 / clock.step()));
  observers_.clear();
  for (const auto& [id, actor] : actors) {
    if (actor.thinks() && (scramble(number(id)) + clock.steps()) % period == 0) {
      observers_.push_back(
          {id, actor.eye(), actor.pose->facing, &actor.brain->faculties().inspection});
    }
  }
  for (const Sighting& sighting : area_sight_.look(observers_, world)) {
    staleness.see(AreaId{sighting.target}, clock.now());
  }
}

SightAccount Senses::account(const Actor& observer, const Actor& target, World& world,
                             Seconds now) {
  const AwarenessTuning& tuning = observer.brain->faculties().awareness;
  return account_for({observer.id, observer.eye(), observer.pose->facing, observer.cones},
                     subject_of(target), tuning, observer.memory.is_primed(tuning, now), lighting,
                     world);
}

}  // namespace hackles::sim
