#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <hackles/recording/scene.hpp>
#include <hackles/stage/stage.hpp>

namespace hackles::sandbox {

/// What there is to say about one actor, as lines of text.
struct Dossier {
  std::string orders{};
  std::string tree{};
  std::string why{};
};

/// What the window shows: a run as it happens, or a recording.
class Session {
 public:
  static constexpr Seconds step_seconds = 1.0 / 30.0;

  /// Gets an event, and the way that it took if it is a sound and that is known. False stops.
  using Witness = std::function<bool(const Event& event, std::span<const Vec3> way)>;

  Session() = default;
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  /// Moves game time on. Zero still does what does not depend on it.
  virtual void advance(Seconds dt) = 0;

  /// Brings `scene` up to date.
  virtual void look() = 0;
  const Scene& scene() const { return scene_; }

  virtual const Level& level() const = 0;
  virtual const TriangleMesh* mesh() const = 0;
  virtual World& world() = 0;

  /// Shows `witness` the events up to now, the newest first.
  virtual void look_back(const Witness& witness) const = 0;

  /// Both are in order of time, and may go on past now.
  virtual std::span<const Shot> shots() const = 0;
  virtual std::span<const stage::MenaceSample> menace() const = 0;

  /// It is slow.
  virtual Dossier dossier_of(ActorId id) = 0;

  /// Safe to print.
  std::string name_of(ActorId id) const {
    const RecordedActor* actor = scene_.find(id);
    if (actor != nullptr && !actor->name.empty()) {
      return printable(actor->name);
    }
    return id == ActorId::none ? "something" : concat('#', number(id));
  }

 protected:
  Scene& scene_to_fill() { return scene_; }

 private:
  Scene scene_;
};

/// A world in which nothing is in the way.
struct Emptiness final : World {
  void trace(std::span<const Ray> /*rays*/, std::span<float> clear) override {
    std::ranges::fill(clear, 1.0F);
  }
};

}  // namespace hackles::sandbox
