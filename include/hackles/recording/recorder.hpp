#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

#include <hackles/sim/simulation.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles {

struct RecorderOptions {
  Seconds sample_seconds = 0.1;
  Seconds chunk_seconds = 1.0;
  Seconds key_seconds = 10.0;
  /// The collision triangles, in Hackles' own space, for a viewer to draw and cut cones with.
  const TriangleMesh* mesh = nullptr;
  std::pmr::memory_resource* memory = std::pmr::get_default_resource();

  static void fields(auto& self, auto& field) {
    field(self.sample_seconds,
          {"sample_seconds", "Between two samples of every actor.", "s", 0, 60});
    field(self.chunk_seconds, {"chunk_seconds", "The most that a crash loses.", "s", 0, 3600});
    field(self.key_seconds,
          {"key_seconds", "The most that a reader decodes to seek.", "s", 0, 3600});
  }
};

/// Turns a run into bytes that `Recording` reads. It only looks: the run is the same without it.
class Recorder {
 public:
  /// Records the level at once.
  static Result<Recorder> create(const Simulation& simulation, const RecorderOptions& options = {});

  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// What tools call whoever has this id, from now on.
  void name(ActorId id, std::string_view name);

  /// Call it after each tick of a simulation of the same level.
  void capture(const Simulation& simulation);

  /// The bytes that are ready, often none, for the host to append to its file. They are valid until
  /// the next call of the recorder.
  std::span<const std::byte> take();

  /// The same with all the rest, and a mark that the recording was not cut short.
  std::span<const std::byte> finish();

 private:
  struct Parts;

  explicit Recorder(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace hackles
