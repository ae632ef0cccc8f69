#include <fstream>
#include <map>
#include <utility>
#include <vector>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <hackles/stage/files.hpp>
#include <hackles/stage/mesh_file.hpp>

namespace hackles::stage {
namespace {

/// Hides a byte order mark, which would cost an OBJ file its first line, and with that perhaps a
/// vertex.
class UnmarkedFiles final : public Assimp::DefaultIOSystem {
 public:
  Assimp::IOStream* Open(const char* file, const char* mode) override {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::string start(mark.size(), '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    Result<std::string> text = start == mark ? read_file(file) : Error{};
    if (!text) {
      return DefaultIOSystem::Open(file, mode);
    }
    const std::string& kept = texts_.try_emplace(file, text->substr(mark.size())).first->second;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(kept.data()),
                                      kept.size());
  }

 private:
  std::map<std::string, std::string> texts_;
};

Status add_instance(const aiMesh& part, const aiMatrix4x4& placement, TriangleMesh& mesh) {
  if (mesh.triangles.size() + part.mNumFaces > TriangleMesh::most_triangles) {
    return fail("more than the limit of ", TriangleMesh::most_triangles, " triangles");
  }
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
    const aiVector3D placed = placement * vertex;
    if (!is_finite(mesh.vertices.emplace_back(placed.x, placed.y, placed.z))) {
      return fail("object ", in_quotes(part.mName.C_Str()),
                  " has a vertex that is not finite: ", Vec3{vertex.x, vertex.y, vertex.z});
    }
  }
  // A mirrored instance would otherwise have its floors face down.
  const unsigned second = placement.Determinant() < 0.0F ? 2 : 1;
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    if (face.mNumIndices == 3) {
      mesh.triangles.push_back({first + face.mIndices[0], first + face.mIndices[second],
                                first + face.mIndices[3 - second]});
    }
  }
  return {};
}

Result<TriangleMesh> flatten(const aiScene& scene) {
  TriangleMesh mesh;
  std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene.mRootNode, {}}};
  while (!pending.empty()) {
    const aiNode& node = *pending.back().first;
    const aiMatrix4x4 placement = pending.back().second * node.mTransformation;
    pending.pop_back();
    for (const unsigned part : std::span(node.mMeshes, node.mNumMeshes)) {
      if (const Status added = add_instance(*scene.mMeshes[part], placement, mesh); !added) {
        return added.error();
      }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      pending.emplace_back(child, placement);
    }
  }
  if (mesh.triangles.empty()) {
    return fail("the file holds no triangles");
  }
  return mesh;
}

}  // namespace

Result<TriangleMesh> read_mesh(const std::filesystem::path& path) {
  if (const Status status = check_file(path); !status) {
    return status.error();
  }
  Assimp::Importer importer;
  importer.SetIOHandler(new UnmarkedFiles);  // The importer owns it.
  const aiScene* scene =
      importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
  Result<TriangleMesh> mesh =
      scene != nullptr ? flatten(*scene)
                       : fail("cannot be read as a mesh: ", printable(importer.GetErrorString()));
  if (!mesh) {
    return mesh.error().in(path.string());
  }
  return mesh;
}

}  // namespace hackles::stage
