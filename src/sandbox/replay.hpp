#pragma once

#include <optional>
#include <vector>

#include <hackles/mesh/mesh_world.hpp>
#include <hackles/recording/recording.hpp>

#include "sandbox/session.hpp"

namespace hackles::sandbox {

class Replay final : public Session {
 public:
  explicit Replay(Recording recording);

  void advance(Seconds dt) override { seek(time_ + dt); }
  void look() override;
  const Level& level() const override { return *recording_.level(); }
  const TriangleMesh* mesh() const override { return recording_.mesh(); }
  World& world() override;
  void look_back(const Witness& witness) const override;
  std::span<const Shot> shots() const override { return recording_.shots(); }
  std::span<const stage::MenaceSample> menace() const override { return menace_; }
  Dossier dossier_of(ActorId id) override;

  /// Goes to the nearest time that the recording has.
  void seek(Seconds time);
  const Recording& recording() const { return recording_; }

 private:
  Recording recording_;
  Seconds time_ = 0.0;
  std::optional<Seconds> shown_;
  std::optional<MeshWorld> world_;
  Emptiness emptiness_;
  std::vector<stage::MenaceSample> menace_;
};

}  // namespace hackles::sandbox
