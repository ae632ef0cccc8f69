#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hackles/influence/influence_map.hpp>

#include "sandbox/session.hpp"
#include "sandbox/sketch.hpp"
#include "sandbox/tuner.hpp"

namespace hackles::sandbox {

/// A noise of the player's.
struct Ripple {
  Vec3 at{0.0F};
  float range = 0.0F;
  Seconds time = 0.0;
};

/// A line for the person at the window.
struct Notice {
  std::string text{};
  bool is_fault = false;
};

/// A run on a stage, with a player, a quicksave, and brains that can be tuned.
class Live final : public Session {
 public:
  /// The layers that `draw_maps` knows.
  static constexpr Layers maps{Layer::staleness, Layer::influence, Layer::search, Layer::claims};

  /// `input` is the file that the production came from, which brain files are relative to.
  static Result<std::unique_ptr<Live>> create(stage::Production production,
                                              const std::filesystem::path& input);
  Live(stage::Production production, stage::Stage stage, std::map<std::string, Tuner> tuners);

  void advance(Seconds dt) override;
  void look() override;
  const Level& level() const override { return *production_.scenery.level; }
  const TriangleMesh* mesh() const override { return &production_.scenery.collision; }
  World& world() override { return stage_.world(); }
  void look_back(const Witness& witness) const override;
  std::span<const Shot> shots() const override { return shots_; }
  std::span<const stage::MenaceSample> menace() const override { return menace_; }
  Dossier dossier_of(ActorId id) override;

  stage::Stage& stage() { return stage_; }
  const Counters& last_step() const { return last_step_; }

  /// The last person without a brain, or `none`. He roams or follows the script until `steer`.
  ActorId player() const { return player_; }
  bool is_played() const { return pace_.has_value(); }
  void steer(const stage::Controls& controls);
  void let_go();
  void use();
  void throw_decoy(Vec3 towards);
  std::span<const Ripple> ripples() const { return ripples_; }

  /// The tracker's blips, which others may hear it beep for. Call it in each frame that it is up.
  std::span<const Blip> track();

  void quicksave();
  void quickload();

  /// By what roles call the brain.
  const std::map<std::string, Tuner>& tuners() const { return tuners_; }
  void turn(const std::string& brain, std::size_t knob, double value);
  void reset_tuning(const std::string& brain);
  void save_tuning(const std::string& brain, const std::filesystem::path& folder);
  void reload_edited_brains();

  /// Draws those of `layers` that are among `maps`. It costs by the size of the level. If there is
  /// no such `influence` layer, it becomes the first faction's danger, or else the light.
  void draw_maps(Layers layers, LayerId& influence, Sketch& sketch);
  std::span<const std::string> influence_names() const { return influence_names_; }

  /// What has come up since the last call.
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

 private:
  void frame(Seconds dt);
  void make_ripple(Vec3 at, std::string_view noise);
  void hand_over(const std::string& brain, const Status& change);
  bool check(const Status& status);

  stage::Production production_;
  stage::Stage stage_;
  std::map<std::string, Tuner> tuners_;
  ActorId player_ = ActorId::none;
  ActorId traced_ = ActorId::none;
  std::optional<stage::Pace> pace_;
  Counters last_step_;
  std::vector<ActorView> views_;
  std::vector<Shot> shots_;
  std::vector<Ripple> ripples_;
  std::vector<stage::MenaceSample> menace_;
  std::vector<std::byte> quicksave_;
  std::vector<stage::MenaceSample> saved_menace_;
  std::vector<std::string> influence_names_;
  std::vector<Notice> notices_;
};

}  // namespace hackles::sandbox
