#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <hackles/actor/event.hpp>
#include <hackles/recording/scene.hpp>
#include <hackles/world/level.hpp>
#include <hackles/world/space.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles {

/// What a `Recorder` wrote. It is immutable, and copies share their data.
///
/// Its clock is the game's until a load turns that back; then it runs on.
class Recording {
 public:
  static constexpr std::uint32_t version = 1;

  /// Whether `bytes` start as a recording does, however damaged the rest is.
  static bool recognises(std::span<const std::byte> bytes);

  /// Any bytes are safe to pass, and need not outlive the result. A recording that is cut short or
  /// damaged after its level is read up to there; see `flaw`.
  static Result<Recording> read(std::span<const std::byte> bytes);

  /// Empty if it was finished and is whole, or else why it ends where it does.
  const std::string& flaw() const;

  const std::shared_ptr<const Level>& level() const;
  const TriangleMesh* mesh() const;  ///< Null unless the host gave one.
  Space space() const;               ///< The host's.

  Seconds start() const;
  Seconds end() const;

  /// The scene at the nearest time from `start` to `end`, with poses blended between samples.
  Scene scene_at(Seconds time) const;

  /// Each is in order of time. Events are in Hackles' own space, and their names stay valid.
  std::span<const Appearance> cast() const;
  std::span<const Event> events() const;
  std::span<const Shot> shots() const;
  std::span<const TensionSample> tensions() const;
  std::span<const Rewind> rewinds() const;

  /// The events after `from`, up to and including `to`.
  std::span<const Event> events(Seconds from, Seconds to) const;

  /// What the host called whoever had this id then or last before, or else such as "#17".
  std::string name_of(ActorId id, Seconds time) const;

  /// Who goes by that name at that time, as `name_of` gives it.
  Result<Appearance> find(std::string_view name, Seconds time) const;

 private:
  struct Parts;

  explicit Recording(std::shared_ptr<const Parts> parts);

  std::shared_ptr<const Parts> parts_;
};

}  // namespace hackles
