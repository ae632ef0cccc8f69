#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <hackles/stage/figure.hpp>
#include <hackles/stage/input.hpp>
#include <hackles/stage/player.hpp>

namespace hackles::stage {

/// An event of the simulation, kept.
struct Happening {
  Event event{};  ///< Without its `name`.
  std::string name{};
  /// For a sound: it only follows others like it, such as footsteps, within three seconds.
  bool repeats = false;
  std::vector<Vec3> way{};  ///< That a sound took, unless it repeats.
};

/// The first creature's gauge, read once a second.
struct MenaceSample {
  Seconds time = 0.0;
  float menace = 0.0F;
};

/// A small reference host. It moves the figures, works the doors, settles fights and follows the
/// script, and it knows the simulation only as a game would.
class Stage {
 public:
  static Result<Stage> create(const Production& production, const SimulationOptions& options = {});

  Stage(Stage&& other) noexcept;
  Stage& operator=(Stage&& other) noexcept;
  ~Stage();

  /// One frame of the host's.
  void frame(Seconds dt);

  /// As many frames as make up `seconds`.
  void run(Seconds seconds, double frames_per_second = 30.0);

  /// The simulation's save with the figures, the doors and the script's progress: what a game's own
  /// save would be. It holds no log and no trails.
  std::vector<std::byte> save() const;

  /// Replaces the actors with those of the save. Brain files must be among the production's.
  Status load(std::span<const std::byte> bytes);

  /// Gives `fresh` to all whose role names the brain `name`; see `Simulation::reload`.
  Status reload(const std::string& name, const SharedBrain& fresh);

  /// Makes a figure without a brain the player. He follows `controls`, and does not roam, until the
  /// next call or `let_go`.
  Status steer(ActorId id, const Controls& controls);
  void let_go();

  /// What the player could use now. `use` does it too.
  Opportunity opportunity();
  Opportunity use();

  /// The player throws something that makes a noise. Gives where it lands.
  Result<Vec3> throw_decoy(Vec3 towards);

  DoorState door_state(DoorId door) const;  ///< Locked, if the level has no such door.
  Simulation& simulation();
  const Simulation& simulation() const;
  World& world();
  std::span<const Figure> figures() const;
  std::span<const Happening> log() const;
  std::span<const MenaceSample> menace() const;

  /// The id of the figure of that name.
  Result<ActorId> find(std::string_view name) const;

  /// Of the simulation and the figures together.
  std::uint64_t hash() const;

 private:
  struct Parts;

  explicit Stage(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace hackles::stage
