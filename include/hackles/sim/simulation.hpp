#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/actor/event.hpp>
#include <hackles/blackboard/slot.hpp>
#include <hackles/core/draw.hpp>
#include <hackles/director/pacing.hpp>
#include <hackles/perception/factions.hpp>
#include <hackles/sim/actor_view.hpp>
#include <hackles/sim/counters.hpp>
#include <hackles/sim/noticing.hpp>
#include <hackles/sim/options.hpp>
#include <hackles/squad/orders.hpp>
#include <hackles/world/level.hpp>
#include <hackles/world/space.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

class CoverMap;
class Director;
class HabitLearner;
class InfluenceMap;
class Staleness;

/// What `Simulation::draw` uses, besides `stale_colour`.
inline constexpr Colour cone_colour{40, 140, 255, 50};
inline constexpr Colour path_colour{70, 70, 90, 110};
inline constexpr Colour belief_colour{200, 30, 160, 200};
inline constexpr Colour danger_colour{200, 0, 0, 140};

struct TrackerReading {
  std::span<const Blip> blips{};  ///< In metres, the nearest first. Valid until the next reading.
  bool beeps = false;             ///< Play the sound now; enemies within 1.5 m will hear it.
};

/// Owns the actors and runs their senses and brains. Points, directions and speeds that pass in or
/// out are in the host's space. A call that is refused changes nothing.
class Simulation {
 public:
  static constexpr std::size_t most_actors = 1'000'000;
  static constexpr std::uint32_t save_version = 1;

  static Result<Simulation> create(std::shared_ptr<const Level> level,
                                   const SimulationOptions& options = {});
  static Result<Simulation> create(Level level, const SimulationOptions& options = {}) {
    return create(std::make_shared<const Level>(std::move(level)), options);
  }

  /// A simulation that was moved from may only be assigned to or destroyed.
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// The actor takes part from his first `set_pose`.
  Status add(ActorId id, const ActorOptions& options = {});

  /// Frees his claims, and makes everyone forget him. During a tick, it waits for the step's end.
  Status remove(ActorId id);

  /// Gives every actor who has the brain `old` the brain `fresh`, in the next step. He keeps his
  /// beliefs, slots and locks. If only tuning differs he carries on; otherwise he is halted first.
  Status reload(const SharedBrain& old, const SharedBrain& fresh);

  /// Sets how two factions regard each other. All start as enemies.
  Status set_relation(std::string_view one, std::string_view other, Relation relation);

  Status set_pose(ActorId id, const Pose& pose);

  /// Refuses, by name, a zone or route of his that he could not reach from his pose on the level's
  /// surface, even with every door open.
  Status check_beat(ActorId id) const;

  Status set_detail(ActorId id, Detail detail);

  /// Tells routes about a door. For sight, the host's `World` must show it likewise.
  Status set_door(DoorId door, DoorState state);

  /// Has the next step look again for the hatches, wells and windows that sound passes, as the
  /// first one does. Call it when one has opened or shut; doors do not need it.
  void survey_again();

  /// Says how a command ended. It is optional: arrival is also seen from poses, and a move that
  /// stalls fails by itself. A report for a command that is no longer in force is ignored.
  void report(Token token, Report report);

  /// Adds a kind of noise, or changes one of the `stock_noises`.
  Status define_noise(const NoiseKind& kind);

  /// It is heard in the next step.
  Status noise(const Noise& noise);

  /// Two actors' bodies are in contact, which makes each certain of the other if they are enemies.
  Status touch(ActorId one, ActorId other);

  /// Only this changes a brain's health. If it was `by` an enemy, he learns roughly where that one
  /// is; from within arm's length it counts as a touch.
  Status hit(ActorId id, float damage, ActorId by = ActorId::none);

  /// Makes him suspect that `target`, who may be `none`, is at `at`. `source` is `told`,
  /// `hinted`, or `called`, which sends a guard into the fight.
  Status tell(ActorId observer, ActorId target, Vec3 at, Source source = Source::told);

  /// Switches one of the level's lights.
  Status set_light(LightId light, bool on);

  /// Adds a cloud to the level's own. `set_smoke` changes any; use a cleared one again.
  Result<SmokeId> add_smoke(const Smoke& smoke);
  Status set_smoke(SmokeId id, const Smoke& smoke);

  /// The actor dies in the next step. His body stays until he is removed, for his friends to find.
  Status kill(ActorId id);

  /// From the next step he lies as a body does, until he is woken or `seconds` have passed.
  Status knock_out(ActorId id, Seconds seconds = 1e9);
  Status wake(ActorId id);

  /// From the next step his brain rests, and his commands are cancelled. He still senses.
  Status suspend(ActorId id);

  /// Suspends him, and has him do this in place of any earlier errand. An `obeyed` event ends it.
  Status order(ActorId id, const Errand& errand);

  /// Hands him back to his brain, which starts from its top with all that he has come to believe.
  Status resume(ActorId id);

  // For a creature, such as the hunter. Its players are its enemies that have no brain.

  /// Where the game wants him to go, so that a director can head him off or wait there.
  Status set_objective(ActorId player, std::optional<Vec3> at);

  /// Tells every creature's habits of a deed: "hiding", "under", "vent", "decoy", "fire", or one
  /// that a habit names. `kill` and `remove` discard what he did lately.
  Status report_deed(ActorId player, std::string_view deed);

  Status begin_phase(ActorId creature, PacingPhase phase);

  /// `radius`, in metres, is for a no-search point.
  Result<PointId> add_search_point(ActorId creature, Vec3 at, PointKind kind, float radius = 2.0F);
  Status remove_search_point(ActorId creature, PointId point);

  /// What it has learned for good, to keep apart from checkpoints. Load it after the checkpoint.
  Result<std::vector<std::byte>> save_habits(ActorId creature) const;
  Status load_habits(ActorId creature, std::span<const std::byte> bytes);

  /// Null for other actors. Both are in Hackles' own space, and valid until the next tick or load.
  const Director* director_of(ActorId creature) const;
  const HabitLearner* habits_of(ActorId creature) const;

  /// Reads the motion tracker. Call it in each frame in which he holds it up.
  Result<TrackerReading> track(ActorId holder, World& world);

  /// Sets a slot or lock, or raises an event, that the actor's brain declares. Points and numbers
  /// pass as they are, unconverted.
  template <SlotValue T>
  Status set(ActorId id, std::string_view slot, T value) {
    const Result<Word*> words = find_slot(id, slot, slot_type<T>);
    if (words) {
      detail::store(*words, value);
    }
    return words ? Status{} : words.error();
  }

  /// Reads one likewise, such as a zombie's "health".
  template <SlotValue T>
  Result<T> get(ActorId id, std::string_view slot) const {
    const Result<Word*> words = find_slot(id, slot, slot_type<T>);
    return words ? Result<T>(detail::from_words<T>(*words)) : words.error();
  }

  /// Moves game time on by `dt`, in as many fixed steps as are due, which may be none.
  Status tick(Seconds dt, World& world);

  /// All that changes in play, as of the last tick and the calls since. Not during a tick.
  Result<std::vector<std::byte>> save() const;

  /// Replaces all of that, actors too; `commands` then gives those still in force. Brains are found
  /// by name among `brains`, and then among those that this simulation has had.
  Status load(std::span<const std::byte> bytes, std::span<const SharedBrain> brains = {});

  /// What the last tick produced, in order.
  std::span<const Command> commands() const;
  std::span<const Event> events() const;

  const Counters& counters() const;

  Seconds now() const;
  const Level& level() const;
  const SimulationOptions& options() const;

  /// Such as "calm_patrol". Empty for an actor without a brain, or an unknown one.
  std::string_view state_of(ActorId id) const;

  /// Why he does what he does; `explain` turns it into words.
  Reason reason_of(ActorId id) const;

  /// What his squad wants of him, while he fights.
  std::optional<Orders> orders_of(ActorId id) const;

  /// What `observer` thinks of `target`, if anything. Its `meter` suits a detection indicator.
  std::optional<Belief> belief(ActorId observer, ActorId target) const;

  /// Why `observer` does or does not notice `target` just now; see `noticing.hpp`. It is slow.
  Result<Noticing> why(ActorId observer, ActorId target, World& world) const;

  /// The way of a recent noise to where the listener is now, and what it lost.
  Result<SoundTrace> why(ActorId listener, NoiseId noise, World& world) const;

  /// His tree or machine as text. After `trace`, it shows each node's last outcome too.
  std::string print(ActorId id) const;
  Status trace(ActorId id, bool on);

  /// Fills `views` with each actor who has a pose, in order of id.
  void view_actors(std::vector<ActorView>& views) const;

  /// By `DoorId`.
  std::span<const DoorState> doors() const;

  /// These three are in Hackles' own space.
  const Staleness& staleness() const;
  const CoverMap& cover() const;

  /// The layers "light", and "FACTION.danger" and "FACTION.allies" for each faction with guards.
  /// It brings them up to date, which costs by the size of the level.
  const InfluenceMap& influence(World& world) const;

  /// Equal for two simulations in the same state.
  std::uint64_t hash() const;

  /// Draws staleness, danger, hunts, posts, paths, beliefs, the ways of sounds just heard, and
  /// cones as `world` cuts them off.
  void draw(DrawSink& sink, World& world) const;

 private:
  struct Parts;

  explicit Simulation(std::unique_ptr<Parts> parts);
  Result<Word*> find_slot(ActorId id, std::string_view slot, SlotType type) const;

  std::unique_ptr<Parts> parts_;
};

}  // namespace hackles
