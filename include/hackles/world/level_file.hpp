#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <hackles/core/archive.hpp>
#include <hackles/world/level_check.hpp>
#include <hackles/world/triangle_mesh.hpp>

namespace hackles {

/// What a baked file holds, in Hackles' own space.
struct LevelFile {
  static constexpr std::uint32_t version = 1;

  Level level{};
  std::optional<TriangleMesh> mesh{};  ///< The collision triangles, so that the level runs alone.
};

namespace detail {

/// The high bit and the line ends show up a file that was copied as text, as in PNG.
inline constexpr std::string_view level_magic = "\x89HKL\r\n\x1A\n";

struct LevelHeader {
  std::uint32_t version = LevelFile::version;
  std::uint64_t size = 0;  ///< Of the payload, which follows.
  std::uint64_t checksum = 0;

  static void state(auto& self, auto& archive) { archive(self.version, self.size, self.checksum); }
};

/// The payload, if the header vouches for it.
inline Result<std::span<const std::byte>> level_payload(std::span<const std::byte> after_magic) {
  Reader reader(after_magic);
  LevelHeader header;
  reader(header);
  const auto payload = reader.rest();
  if (header.version > LevelFile::version) {
    return fail("the level has format version ", header.version, ", newer than this build's ",
                LevelFile::version, "; update Hackles, or bake it again");
  }
  if (!reader.ok()) {
    return fail("the level is truncated within its header; copy or bake it again");
  }
  if (payload.size() < header.size) {
    return fail("the level is truncated: it has ", payload.size(), " of ", header.size,
                " bytes of data; copy or bake it again");
  }
  if (payload.size() > header.size) {
    return fail("the level is corrupt: ", payload.size() - header.size,
                " stray bytes follow its data; copy or bake it again");
  }
  if (header.version != LevelFile::version || checksum(payload) != header.checksum) {
    return fail("the level is corrupt: its checksum or version is wrong; copy or bake it again");
  }
  return payload;
}

}  // namespace detail

/// Whether `bytes` start as a baked level does, however damaged the rest is.
inline bool looks_like_level(std::span<const std::byte> bytes) {
  const auto magic = std::as_bytes(std::span(detail::level_magic));
  return bytes.size() >= magic.size() && std::ranges::equal(bytes.first(magic.size()), magic);
}

/// The level, and the mesh if there is one, as a file's bytes. Equal levels give equal bytes.
inline std::vector<std::byte> write_level(const Level& level, const TriangleMesh* mesh = nullptr) {
  Writer payload;
  payload(level, mesh != nullptr);
  if (mesh != nullptr) {
    payload(*mesh);
  }
  Writer header;
  header(
      detail::LevelHeader{.size = payload.bytes().size(), .checksum = checksum(payload.bytes())});
  std::vector<std::byte> bytes;
  for (const std::span<const std::byte> part :
       {std::as_bytes(std::span(detail::level_magic)), header.bytes(), payload.bytes()}) {
    bytes.insert(bytes.end(), part.begin(), part.end());
  }
  return bytes;
}

/// Any bytes are safe to read. What it returns has passed `check`.
inline Result<LevelFile> read_level(std::span<const std::byte> bytes) {
  if (!looks_like_level(bytes)) {
    return fail(bytes.empty() ? "the file is empty" : "this is not a baked Hackles level",
                "; make one with `hackles bake`");
  }
  const auto payload = detail::level_payload(bytes.subspan(detail::level_magic.size()));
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
    return fail("the level is corrupt: its data do not follow the format; bake it again");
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
