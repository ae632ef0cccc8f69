#include "sim/stalker.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <hackles/world/probing.hpp>

namespace hackles::sim {

Result<std::shared_ptr<Stalker>> Stalker::create(Actor& creature, const Territory& territory,
                                                 std::pmr::memory_resource* memory) {
  const StalkingFaculties& faculties = *creature.faculties->stalking;
  const Sectors& sectors = territory.sectors;
  Result<Director> director =
      Director::create(sectors.level(), *territory.locator, faculties.director,
                       Random(Random(creature.random).bits(), 1), memory);
  Result<HabitLearner> learner =
      director ? HabitLearner::create(faculties.habits, static_cast<std::uint32_t>(sectors.size()),
                                      territory.level_checksum, memory)
               : director.error();
  if (!learner) {
    return learner.error();
  }
  return std::allocate_shared<Stalker>(std::pmr::polymorphic_allocator<>(memory), territory,
                                       *std::move(director), *std::move(learner), memory);
}

Stalker::Stalker(const Territory& territory, Director its_director, HabitLearner its_learner,
                 std::pmr::memory_resource* memory)
    : stalk{.sweep = Sweep(territory.sectors, memory),
            .path = {std::pmr::vector<Waypoint>(memory)},
            .haunts = std::pmr::vector<SectorShares>(memory)},
      director(std::move(its_director)),
      learner(std::move(its_learner)),
      territory_(&territory),
      prey_(memory),
      conduct_(memory) {
  stalk.path.waypoints.reserve(64);
  stalk.haunts.reserve(std::min<std::size_t>(territory.sectors.size(), 256));
}

void Stalker::update(Actor& creature, std::span<const Actor* const> players, const Clock& clock,
                     Questions& questions, Outbox& outbox) {
  direct(creature, players, clock, questions, outbox);
  learn(creature, players, clock, questions, outbox);
}

void Stalker::direct(const Actor& creature, std::span<const Actor* const> players,
                     const Clock& clock, Questions& questions, Outbox& outbox) {
  prey_.clear();
  for (const Actor* player : players) {
    prey_.push_back({player->id, *player->pose, player->height, player->objective});
  }
  if (std::exchange(stalk.wants_hint, false)) {
    director.ask_again();
  }
  if (std::exchange(stalk.wants_break, false)) {
    director.begin(PacingPhase::withdraw);
  }
  const Creature it{
      creature.id,
      *creature.pose,
      creature.height,
      stalk.speed > 0.1F ? std::min(stalk.speed, 100.0F) : 0.1F,
      without(creature.faculties->can, Abilities::drops),  // No hint leads into a pit.
      stalk.is_busy || creature.is_suspended,
      stalk.ambushes};
  director.update(it, prey_, questions, questions, static_cast<float>(clock.step()));
  const auto tell = [&](EventKind kind, std::string_view name, Vec3 at, const Reason& reason) {
    outbox.tell({.kind = kind,
                 .actor = creature.id,
                 .time = clock.now(),
                 .at = at,
                 .name = name,
                 .amount = director.gauge().level(),
                 .reason = reason});
  };
  constexpr Seconds longest_flight = 5.0;
  if (clock.now() > thrown_at_ + longest_flight) {
    thrown_from_ = stalk.thrower = AreaId::none;
  }
  if (const Belief* noise = creature.memory.find(ActorId::none);
      thrown_from_ != AreaId::none && noise != nullptr && noise->time == clock.now()) {
    const AreaId area = std::exchange(thrown_from_, AreaId::none);
    stalk.thrower = area;
    const Vec3 at = place_of(director.level(), area).at;
    tell(EventKind::hinted, "thrower", at,
         {Cause::thrower, glm::distance(at, creature.pose->feet)});
  }
  if (!creature.faculties->stalking->is_directed) {
    stalk.hint = {};
    stalk.phase = PacingPhase::build_up;
    return;
  }
  if (std::exchange(stalk.phase, director.phase()) != director.phase()) {
    tell(EventKind::paced, name_of(stalk.phase), creature.pose->feet, {});
  }
  if (const Hint& hint = director.hint(); hint.serial != stalk.hint.serial) {
    stalk.hint = hint;
    stalk.hint.reason.menace = 0.0F;  // From the gauge, a brain could tell how near he is.
    if (hint.kind != HintKind::none) {
      tell(EventKind::hinted, name_of(hint.kind),
           place_of(director.level(), hint.area, hint.vent).at,
           {cause_of(hint.reason.cause), 0.0F, hint.reason.seconds, number(hint.area)});
    }
  }
}

void Stalker::learn(Actor& creature, std::span<const Actor* const> players, const Clock& clock,
                    World& world, Outbox& outbox) {
  constexpr float nearby = 12.0F;
  const StalkingFaculties& faculties = *creature.faculties->stalking;
  conduct_.clear();
  for (const Actor* player : players) {
    const Pose& pose = *player->pose;
    const Belief* belief = creature.memory.find(player->id);
    const bool is_known = belief != nullptr && belief->awareness == Awareness::certain;
    const float distance = glm::distance(pose.feet, creature.pose->feet);
    const std::optional<Place> place = territory_->locator->locate(pose.feet);
    conduct_.push_back(
        {.id = player->id,
         .feet = pose.feet,
         .place = place ? number(territory_->sectors.at(*place)) : no_place,
         .seen = is_known && belief->in_sight,
         .at_risk = is_known || (pose.hidden && distance < nearby),
         .shut_off = pose.hidden || distance > faculties.habits.tuning().tail_distance ||
                     !is_clear(world, {creature.eye(), player->eye(), creature.id, player->id})});
  }
  if (!learner.observe(*creature.pose, conduct_, static_cast<float>(clock.step()))) {
    return;
  }
  for (const Lesson& lesson : learner.lessons()) {
    // The brain's own copy, whose names last as long as the event must.
    const Habit& habit =
        faculties.habits.habits()[static_cast<std::size_t>(lesson.habit - learner.habits().data())];
    const std::string& slot = habit.reward.opens.empty() ? habit.reward.raises : habit.reward.opens;
    const Vec3 at = lesson.place == no_place
                        ? creature.pose->feet
                        : territory_->sectors[SectorId{lesson.place}].bounds.centre();
    outbox.tell({.kind = EventKind::learned,
                 .actor = creature.id,
                 .target = lesson.player,
                 .time = clock.now(),
                 .at = at,
                 .name = slot.empty() ? habit.name : slot,
                 .amount = lesson.earned,
                 .reason = {Cause::habit, 0.0F, 0.0F, lesson.times}});
  }
  if (!learner.lessons().empty()) {
    apply_habits(creature);
  }
}

Status Stalker::take_deed(const Actor& player, std::string_view deed, Seconds now) {
  const std::optional<Place> place = deed == "decoy" && stalk.traces && player.pose
                                         ? territory_->locator->locate(player.pose->feet)
                                         : std::nullopt;
  if (place) {
    thrown_from_ = director.level().area_at(*place);
    thrown_at_ = now;
  }
  return learner.report(player.id, deed);
}

void Stalker::apply_habits(Actor& creature) {
  learner.apply(creature.mind->board());
  stalk.haunts.clear();
  for (const SectorId sector : territory_->sectors.ids()) {
    if (const float extra = learner.shares(number(sector)) - 1.0F; extra > 0.0F) {
      stalk.haunts.push_back({sector, extra});
    }
  }
}

void Stalker::fit_cones(Actor& creature) {
  const ConeSet* base = creature.cones == &cones_ ? base_ : creature.cones;
  if (base != base_ || stalk.rear_range != rear_range_) {
    base_ = base;
    rear_range_ = stalk.rear_range;
    std::array<Cone, ConeSet::most_cones + 1> cones{};
    const std::size_t count = base->cones().size();
    std::ranges::copy(base->cones(), cones.begin());
    cones[count] = creature.faculties->stalking->rear_zone;
    cones[count].range = rear_range_ > 0.0F ? std::min(rear_range_, 1000.0F) : 0.0F;
    const Result<ConeSet> fitted = ConeSet::create({cones.data(), count + 1});
    cones_ = fitted ? *fitted : *base;
  }
  creature.cones = &cones_;
}

std::uint64_t Stalker::habits_checksum() const {
  Writer writer;
  for (const Habit& habit : learner.habits()) {
    writer(habit.name, habit.trigger);
  }
  return checksum(writer.bytes());
}

void Stalker::save(Writer& writer) const {
  Writer provisional;
  provisional(learner);
  writer(stalk, thrown_from_, thrown_at_, director, learner.save(), habits_checksum(),
         std::vector(provisional.bytes().begin(), provisional.bytes().end()));
}

bool Stalker::load(Actor& creature, Reader& reader) {
  std::vector<std::byte> for_good;
  std::uint64_t its_habits = 0;
  std::vector<std::byte> all;
  reader(stalk, thrown_from_, thrown_at_, director, for_good, its_habits, all);
  Reader rest(all);
  if (its_habits == habits_checksum()) {
    rest(learner);
  } else if (!learner.load(for_good)) {
    return false;
  }
  const Level& level = director.level();
  const Hint& hint = stalk.hint;
  const auto is_known = [&level](AreaId area) {
    return area == AreaId::none || level.areas.contains(area);
  };
  if (!reader.ok() || !rest.ok() || !learner.check() || !director.check() || !stalk.sweep.check() ||
      !is_known(stalk.thrower) || !is_known(thrown_from_) ||
      (hint.kind != HintKind::none && !level.areas.contains(hint.area)) ||
      (hint.vent != LinkId::none && !level.surface.links.contains(hint.vent))) {
    return false;
  }
  apply_habits(creature);
  fit_cones(creature);
  return true;
}

}  // namespace hackles::sim
