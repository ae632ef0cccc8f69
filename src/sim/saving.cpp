// Saves, loads and the state hash.

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <hackles/core/envelope.hpp>

#include "sim/parts.hpp"
#include "sim/posture.hpp"
#include "sim/soundness.hpp"

namespace hackles {
namespace {

constexpr Format save_format{"\x89HKS\r\n\x1A\n", Simulation::save_version, "save",
                             "load an earlier one"};

struct SavedBrain {
  BrainIdentity identity{};
  std::uint64_t fingerprint = 0;

  static void state(auto& self, auto& archive) { archive(self.identity, self.fingerprint); }
};

std::uint32_t count_of(const auto& things) { return static_cast<std::uint32_t>(things.size()); }

/// Writes all that is saved but the brains, which it lists in the order of their first use.
std::vector<SavedBrain> write_play(sim::Affairs& affairs, const sim::Maps& maps, Writer& writer) {
  std::vector<SavedBrain> brains;
  writer(affairs.clock, affairs, maps.save(), count_of(affairs.actors));
  for (const sim::Actor* actor : affairs.actors.all()) {
    std::uint32_t brain = no_row;
    if (actor->brain) {
      const auto known = std::ranges::find(brains, actor->brain->identity(), &SavedBrain::identity);
      brain = static_cast<std::uint32_t>(known - brains.begin());
      if (known == brains.end()) {
        brains.push_back({actor->brain->identity(), actor->brain->fingerprint()});
      }
    }
    writer(actor->id, brain, *actor);
    if (actor->brain) {
      actor->mind->save(writer);
      Writer stalker;
      if (actor->stalker) {
        actor->stalker->save(stalker);
      }
      writer(count_of(stalker.bytes()));
      writer.append(stalker.bytes());
    }
  }
  writer(count_of(affairs.teams));
  for (const sim::Team& team : affairs.teams) {
    writer(team);
  }
  return brains;
}

/// The same brain, or else the only one of that name, which has been patched since. Null if there
/// is none. Those that are among `taken` are no patch of this one.
Result<SharedBrain> find_among(std::span<const SharedBrain> brains, const BrainIdentity& identity,
                               std::span<const SavedBrain> taken) {
  SharedBrain namesake;
  bool is_ambiguous = false;
  for (const SharedBrain& brain : brains) {
    if (brain && brain->identity() == identity) {
      return brain;
    }
    if (brain && brain->identity().name == identity.name &&
        !std::ranges::contains(taken, brain->identity(), &SavedBrain::identity)) {
      is_ambiguous = is_ambiguous || (namesake && namesake->identity() != brain->identity());
      namesake = brain;
    }
  }
  if (is_ambiguous) {
    return fail("the save needs the brain ", in_quotes(identity.name),
                ", and several have that name; pass only the right one");
  }
  return namesake;
}

/// Two namesakes of one save become the same brain only if there is no other.
Result<SharedBrain> find_brain(const BrainIdentity& identity, std::span<const SavedBrain> saved,
                               std::span<const SharedBrain> offered,
                               std::span<const SharedBrain> known) {
  for (const std::span<const SavedBrain> taken : {saved, saved.first(0)}) {
    for (const std::span<const SharedBrain> brains : {offered, known}) {
      if (Result<SharedBrain> brain = find_among(brains, identity, taken); !brain || *brain) {
        return brain;
      }
    }
  }
  return fail("the save needs the brain ", in_quotes(identity.name), "; pass it to load");
}

/// His tree has changed, so nothing that the old one began goes on. He keeps what he knows.
void restart(sim::Actor& actor, Staleness& staleness, sim::Outbox& outbox) {
  sim::Journey& journey = actor.journey;
  actor.next_move.reset();
  if (actor.link() != LinkId::none) {
    actor.next_move.emplace();
  } else {
    if (journey.claim != AreaId::none) {
      staleness.claim(journey.claim, ActorId::none);
    }
    outbox.cancel(actor, journey.token);
    outbox.cancel(actor, journey.door_token);
    journey.path.waypoints.clear();
    journey = {.path = std::move(journey.path), .gait = journey.gait};
  }
  sim::Posture& posture = actor.posture;
  for (Token* token : {&posture.look, &posture.crouch, &posture.aim, &posture.act}) {
    outbox.cancel(actor, *token);
  }
  actor.beat.heads_for_stop = false;
  actor.news.act_ended.reset();
  actor.news.hit_window = false;
  actor.is_roused = true;
  actor.briefing = {};
  actor.needs = {};
  actor.team = sim::TeamId::none;
}

/// A save as it is read, before anything depends on it.
class Loader {
 public:
  Loader(Reader& reader, sim::Affairs& affairs, std::pmr::memory_resource* memory)
      : cancels(memory), reader_(&reader), affairs_(&affairs), memory_(memory) {}

  sim::Outbox cancels;  ///< Of the commands of those who restart.

  /// `equip(Actor&)` gives a creature its stalker.
  Status read_actors(std::span<const SavedBrain> saved, std::span<const SharedBrain> brains,
                     auto equip) {
    std::uint32_t count = 0;
    (*reader_)(count);
    for (std::uint32_t i = 0; i < count && reader_->ok(); ++i) {
      ActorId id = ActorId::none;
      std::uint32_t brain = no_row;
      (*reader_)(id, brain);
      if (id == ActorId::none || affairs_->actors.find(id) != nullptr ||
          (brain != no_row && brain >= brains.size()) || i == Simulation::most_actors) {
        return fail("an actor is there twice, or has an unknown brain");
      }
      sim::Actor actor(id, 0, memory_);
      if (brain != no_row) {
        actor.take_brain(brains[brain], actor.random);
      }
      (*reader_)(actor);
      if (!reader_->ok() || !is_sound(actor, *affairs_) ||
          (actor.mind && !(equip(actor) && read_mind(actor)))) {
        return fail("the state of actor ", number(id), " makes no sense");
      }
      if (actor.senses() && !actor.is_suspended &&
          saved[brain].fingerprint != actor.brain->fingerprint()) {
        restart(actor, affairs_->staleness, cancels);
      }
      affairs_->actors.add(std::move(actor));
    }
    return {};
  }

  Status read_teams() {
    std::uint32_t count = 0;
    (*reader_)(count);
    for (std::uint32_t i = 0; i < count && reader_->ok(); ++i) {
      sim::Team& team = affairs_->teams.emplace_back(*affairs_->level, memory_);
      (*reader_)(team);
      if (Status status = check(team, *affairs_); !status) {
        return status;
      }
    }
    for (sim::Actor* actor : affairs_->actors.all()) {
      if (actor->team == sim::TeamId::none) {
        continue;
      }
      if (number(actor->team) >= affairs_->teams.size()) {
        return fail("actor ", number(actor->id), " is in an unknown squad");
      }
      affairs_->team_of(*actor).members.push_back(actor);
    }
    std::ranges::for_each(affairs_->teams, drop_leavers);
    return {};
  }

 private:
  bool read_mind(sim::Actor& actor) {
    std::vector<std::byte> stalker;
    const bool is_whole = actor.mind->load(*reader_);
    (*reader_)(stalker);
    actor.choose_cones();
    Reader rest(stalker);
    return is_whole && (stalker.empty() || !actor.stalker || actor.stalker->load(actor, rest));
  }

  static void drop_leavers(sim::Team& team) {
    for (const squad::Member& member :
         std::vector(team.squad.members().begin(), team.squad.members().end())) {
      if (!std::ranges::binary_search(team.members, member.id, {}, &sim::Actor::id)) {
        team.squad.dismiss(member.id);
      }
    }
    team.in_contact = team.in_contact && !team.members.empty();
    team.is_hunting = team.is_hunting && !team.members.empty();
  }

  Reader* reader_;
  sim::Affairs* affairs_;
  std::pmr::memory_resource* memory_;
};

}  // namespace

std::uint64_t Simulation::Parts::identify_level() {
  if (!level_checksum) {
    level_checksum = state_hash(*level);
  }
  return *level_checksum;
}

std::uint64_t Simulation::hash() const {
  Writer writer;
  write_play(parts_->affairs, parts_->maps, writer);
  return checksum(writer.bytes());
}

Result<std::vector<std::byte>> Simulation::save() const {
  if (parts_->ticking) {
    return fail("a simulation cannot be saved during a tick");
  }
  Writer play;
  const std::vector<SavedBrain> brains = write_play(parts_->affairs, parts_->maps, play);
  Writer payload;
  payload(parts_->identify_level(), brains);
  payload.append(play.bytes());
  return seal(save_format, payload.bytes());
}

Status Simulation::load(std::span<const std::byte> bytes, std::span<const SharedBrain> brains) {
  Parts& parts = *parts_;
  const auto payload =
      parts.ticking ? fail("a save cannot be loaded during a tick") : unseal(save_format, bytes);
  if (!payload) {
    return payload.error();
  }
  Reader reader(*payload);
  std::uint64_t its_level = 0;
  std::vector<SavedBrain> saved;
  reader(its_level, saved);
  if (reader.ok() && its_level != parts.identify_level()) {
    return fail("the save is from another level, or from another bake of this one");
  }
  std::vector<SharedBrain> found;
  for (const SavedBrain& each : reader.ok() ? saved : std::vector<SavedBrain>{}) {
    const Result<SharedBrain> brain = find_brain(each.identity, saved, brains, parts.known_brains);
    if (!brain) {
      return brain.error();
    }
    found.push_back(*brain);
  }

  sim::Affairs affairs(*parts.level, parts.options);
  Clock clock = affairs.clock;
  std::vector<sim::Maps::Dangers> dangers;
  reader(clock, affairs, dangers);
  Loader loader(reader, affairs, parts.options.memory);
  Status status =
      affairs.clock.resume_from(clock) ? check(affairs) : fail("its time makes no sense");
  status = status ? parts.maps.check(dangers, affairs.factions) : status;
  status =
      status ? loader.read_actors(saved, found, std::bind_front(&Parts::equip, &parts)) : status;
  status = status ? loader.read_teams() : status;
  if (!reader.ok() || (status && !reader.rest().empty())) {
    return corrupt(save_format, "its data do not follow the format");
  }
  if (!status) {
    return corrupt(save_format, status.error().message);
  }
  parts.outbox.clear();
  parts.outbox.take_from(loader.cancels);
  parts.adopt(std::move(affairs), dangers);
  return {};
}

void Simulation::Parts::adopt(sim::Affairs loaded, std::span<const sim::Maps::Dangers> dangers) {
  loaded.noises.define_as(affairs.noises);
  affairs = std::move(loaded);
  survey_is_due = true;
  for (const DoorId door : level->doors.ids()) {
    pass_on(door);
  }
  maps.load(dangers, affairs.factions);
  cover.free_all();
  for (sim::Team& team : affairs.teams) {
    team.squad.claim(cover);
  }
  for (sim::Actor* actor : affairs.actors.all()) {
    if (actor->chore) {
      actor->chore->act = keep(actor->chore->errand.act);
    }
    if (actor->brain) {
      enrol(*actor);
      repeat_commands(*actor, keep(actor->posture.act_name), outbox);
    }
  }
  outbox.seal(options.space);
}

}  // namespace hackles
