#include "sandbox/replay.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hackles/recording/why.hpp>

namespace hackles::sandbox {

Replay::Replay(Recording recording) : recording_(std::move(recording)), time_(recording_.start()) {
  if (const TriangleMesh* triangles = recording_.mesh()) {
    const auto& doors = recording_.level()->doors;
    if (Result<MeshWorld> made =
            MeshWorld::create(*triangles, std::vector(doors.begin(), doors.end()))) {
      world_.emplace(*std::move(made));
    }
  }
  for (const TensionSample& sample : recording_.tensions()) {
    if (sample.actor == recording_.tensions().front().actor) {
      menace_.push_back({sample.time, sample.menace});
    }
  }
  look();
}

void Replay::seek(Seconds time) {
  if (!std::isnan(time)) {
    time_ = std::max(recording_.start(), std::min(time, recording_.end()));
  }
}

void Replay::look() {
  if (std::exchange(shown_, time_) == time_) {
    return;
  }
  scene_to_fill() = recording_.scene_at(time_);
  for (std::size_t i = 0; world_ && i < scene().doors.size(); ++i) {
    world_->set_door(static_cast<DoorId>(i), scene().doors[i]);
  }
}

World& Replay::world() { return world_ ? static_cast<World&>(*world_) : emptiness_; }

void Replay::look_back(const Witness& witness) const {
  std::span<const Event> events = recording_.events(recording_.start() - 1.0, time_);
  while (!events.empty() && witness(events.back(), {})) {
    events = events.first(events.size() - 1);
  }
}

Dossier Replay::dossier_of(ActorId id) {
  const Result<std::string> text = why(recording_, recording_.name_of(id, time_), time_);
  return {.why = text ? *text : text.error().message};
}

}  // namespace hackles::sandbox
