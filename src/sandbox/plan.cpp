#include "sandbox/plan.hpp"

#include <array>
#include <cmath>

#include <hackles/route/locator.hpp>
#include <hackles/stage/storeys.hpp>
#include <hackles/world/level_draw.hpp>

#include "sandbox/palette.hpp"

namespace hackles::sandbox {
namespace {

struct Drafter {
  const Level& level;
  const Locator& locator;
  std::vector<bool> reached;
  Sketch& sketch;

  bool shows(PolygonId polygon) const { return reached[number(level.polygon_rooms[polygon])]; }

  /// The surface keeps a body's radius from the walls, so a rim round its edge fills that gap.
  void draw_rim(Vec3 from, Vec3 to) const {
    const float width = level.surface.body.radius + 0.1F;
    const Vec3 along = direction_or(flat(to - from), Vec3{0.0F}) * width;
    const Vec3 aside{along.z, 0.0F, -along.x};
    sketch.fill(std::array{from - aside, to - aside, to + (along - aside) * 0.7F, to + along,
                           to + (along + aside) * 0.7F, to + aside, from + aside},
                {Layer::floor, Palette::floor});
  }

  void draw_floor(bool has_walls) const {
    Outline shape;
    for (const PolygonId polygon : level.surface.polygons.ids()) {
      if (!shows(polygon)) {
        continue;
      }
      outline_of(level.surface, polygon, shape);
      sketch.fill(shape, {Layer::floor, Palette::floor});
      const auto ring = level.surface.corners_of(polygon);
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const std::array edge{ring[i].at, ring[next_corner(i, ring.size())].at};
        if (ring[i].neighbour == PolygonId::none && has_walls) {
          draw_rim(edge[0], edge[1]);
        } else if (ring[i].neighbour == PolygonId::none) {
          sketch.line(edge, {Layer::walls, Palette::wall});
        }
      }
    }
  }

  /// A level line on an upright face counts if it is at the knees or the eyes of someone beside it.
  /// So faces that are buried in a solid are left out.
  void draw_contour(Vec3 from, Vec3 to, Vec3 normal, bool at_eyes) const {
    const Vec3 drop = up * (at_eyes ? 1.4F : 0.15F);
    const Vec3 aside = glm::normalize(flat(normal)) * (level.surface.body.radius + 0.25F);
    const Snap snap{0.3F, slice_height, 0.0F};
    const int pieces = static_cast<int>(std::min(glm::distance(from, to) / 2.0F, 500.0F)) + 1;
    const Vec3 piece = (to - from) / static_cast<float>(pieces);
    for (int i = 0; i < pieces; ++i, from += piece) {
      const Vec3 probe = from + piece * 0.5F - drop;
      std::optional<Place> floor = locator.locate(probe + aside, snap);
      floor = floor && shows(floor->polygon) ? floor : locator.locate(probe - aside, snap);
      if (floor && shows(floor->polygon)) {
        const Vec3 foot{from.x, floor->at.y, from.z};
        sketch.line(std::array{foot, foot + piece},
                    {Layer::walls, at_eyes ? Palette::wall : Palette::low_wall});
      }
    }
  }

  void draw_face(Triangle face, bool at_eyes) const {
    constexpr float most_slices = 400.0F;
    const Vec3 normal = direction_or(glm::cross(face[1] - face[0], face[2] - face[0]), up);
    if (std::abs(normal.y) > 0.6F) {
      return;
    }
    std::ranges::sort(face, {}, [](Vec3 corner) { return corner.y; });
    const auto [low, middle, high] = face;
    const float first = (std::floor(low.y / slice_height - 0.46F) + 1.46F) * slice_height;
    const auto slices =
        static_cast<int>(std::min(std::ceil((high.y - first) / slice_height), most_slices));
    for (int i = 0; i < slices; ++i) {
      const float y = first + static_cast<float>(i) * slice_height;
      const auto cut = [y](Vec3 a, Vec3 b) {
        return glm::mix(a, b, std::clamp((y - a.y) / std::max(b.y - a.y, 1e-6F), 0.0F, 1.0F));
      };
      draw_contour(cut(low, high), y < middle.y ? cut(low, middle) : cut(middle, high), normal,
                   at_eyes);
    }
  }

  void draw_walls(const TriangleMesh& mesh) const {
    for (const bool at_eyes : {false, true}) {
      for (const auto& [a, b, c] : mesh.triangles) {
        draw_face({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, at_eyes);
      }
    }
  }

  static constexpr float slice_height = 0.5F;
};

}  // namespace

Plan::Plan(const Level& level, const TriangleMesh* mesh, std::span<const Vec3> feet) {
  const Locator locator(level.surface);
  std::vector<IslandId> islands;
  for (const Vec3 at : feet) {
    const std::optional<Place> place = locator.locate(at);
    if (place && !std::ranges::contains(islands, level.islands[place->polygon])) {
      islands.push_back(level.islands[place->polygon]);
    }
  }
  draw(level, sketch_, islands);
  sketch_.keep({Layer::floor, Layer::walls});

  const Drafter drafter{level, locator, rooms_in_reach(level, islands), sketch_};
  drafter.draw_floor(mesh != nullptr);
  if (mesh != nullptr) {
    drafter.draw_walls(*mesh);
  }
  std::vector<Vec3> floor;
  for (const Cell& cell : level.cells) {
    if (drafter.shows(cell.place.polygon)) {
      floor.push_back(cell.place.at);
      bounds_.add(cell.place.at);
    }
  }
  if (floor.empty()) {
    bounds_.add(Vec3{0.0F});
  }
  bounds_ = {bounds_.low - 1.0F, bounds_.high + 1.0F};
  cuts_ = stage::storey_cuts(floor, level.cell_size);
}

}  // namespace hackles::sandbox
