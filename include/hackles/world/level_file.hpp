#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hackles/core/envelope.hpp>
#include <hackles/world/level_check.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles {

/// What a baked file holds, in Hackles' own space.
struct LevelFile {
  static constexpr std::uint32_t version = 1;

  Level level{};
  std::optional<TriangleMesh> mesh{};  ///< The collision triangles, so that the level runs alone.
};

inline constexpr Format level_format{"\x89HKL\r\n\x1A\n", LevelFile::version, "level",
                                     "copy or bake it again"};

/// The level, and the mesh if there is one, as a file's bytes. Equal levels give equal bytes.
inline std::vector<std::byte> write_level(const Level& level, const TriangleMesh* mesh = nullptr) {
  Writer payload;
  payload(level, mesh != nullptr);
  if (mesh != nullptr) {
    payload(*mesh);
  }
  return seal(level_format, payload.bytes());
}

/// Any bytes are safe to read. What it returns has passed `check`.
inline Result<LevelFile> read_level(std::span<const std::byte> bytes) {
  if (!looks_like(level_format, bytes)) {
    return fail(bytes.empty() ? "the file is empty" : "this is not a baked Hackles level",
                "; make one with `hackles bake`");
  }
  const auto payload = unseal(level_format, bytes);
  if (!payload) {
    return payload.error();
  }
  Level level;
  Reader reader(*payload);
  bool has_mesh = false;
  reader(level, has_mesh);
  TriangleMesh mesh;
  if (has_mesh) {
    reader(mesh);
  }
  if (!reader.ok() || !reader.rest().empty()) {
    return corrupt(level_format, "its data do not follow the format");
  }
  for (const Status& status : {check(level), check(mesh)}) {
    if (!status) {
      return status.error().in("the level is corrupt");
    }
  }
  if (has_mesh) {
    return LevelFile{std::move(level), std::move(mesh)};
  }
  return LevelFile{std::move(level)};
}

}  // namespace hackles
