#pragma once

#include <filesystem>

#include <hackles/world/triangle_mesh.hpp>

namespace hackles::stage {

/// The triangles of any file that Assimp reads, placed as its scene places them. Materials are
/// ignored.
Result<TriangleMesh> read_mesh(const std::filesystem::path& path);

}  // namespace hackles::stage
