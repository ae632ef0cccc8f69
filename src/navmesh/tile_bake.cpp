#include "navmesh/tile_bake.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

namespace hackles::detail {
namespace {

/// A range of heights, in metres.
struct Band {
  float low = 0.0F;
  float high = 0.0F;
};

/// Groups a tile's floors into bands of at most `tallest`, as far as gaps between them allow.
std::vector<Band> bands_of(const TriangleMesh& mesh, const Tiling& tiling, const Tile& tile,
                           float gap, float tallest) {
  std::vector<Band> floors;
  for (const std::uint32_t index : tile.triangles) {
    if (tiling.is_floor[index]) {
      const Box box = bounds_of(triangle_of(mesh, index));
      floors.push_back({box.low.y, box.high.y});
    }
  }
  std::ranges::sort(floors, {}, &Band::low);
  const auto merged = [](const std::vector<Band>& parts, auto belong_together) {
    std::vector<Band> bands;
    for (const Band part : parts) {
      if (bands.empty() || !belong_together(bands.back(), part)) {
        bands.push_back(part);
      }
      bands.back().high = std::max(bands.back().high, part.high);
    }
    return bands;
  };
  return merged(merged(floors, [gap](Band band, Band next) { return next.low < band.high + gap; }),
                [tallest](Band band, Band next) { return next.high < band.low + tallest; });
}

/// Recast's steps for one band of one tile.
class BandBake {
 public:
  BandBake(const BakeSettings& settings, const Tiling& tiling, const Tile& tile, Band band)
      : settings_(&settings),
        tiling_(&tiling),
        tile_(&tile),
        band_(band),
        height_cells_(
            static_cast<int>(std::ceil(settings.agent_height / settings.cell_height - 1e-3F))),
        climb_cells_(static_cast<int>(settings.agent_climb / settings.cell_height + 1e-3F)) {}

  Status run(const TriangleMesh& mesh, int layer, std::vector<TileData>& baked) {
    if (!voxelise(mesh)) {
      return fail("Recast ran out of memory");
    }
    const std::span cells(open_->cells, static_cast<std::size_t>(open_->width * open_->height));
    if (std::ranges::any_of(cells,
                            [](rcCompactCell cell) { return cell.count > RC_NOT_CONNECTED; })) {
      return fail("more than ", RC_NOT_CONNECTED, " floors lie over one another");
    }
    if (!trace_polygons() || (polygons_->npolys > 0 && !pack(layer, baked))) {
      return fail("the floor is too intricate for Recast; simplify it, or change \"cell_size\"");
    }
    return {};
  }

 private:
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  /// The low corner of the tile's cell (x, z), at the foot of the band.
  Vec3 corner(int x, int z) const {
    const Vec3 cells{tile_->x * Tiling::tile_cells + x, 0, tile_->z * Tiling::tile_cells + z};
    Vec3 point = tiling_->origin + cells * settings_->cell_size;
    point.y = (std::floor(band_.low / settings_->cell_height) - 2.0F) * settings_->cell_height;
    return point;
  }

  float top() const { return band_.high + settings_->agent_height + 2.0F * settings_->cell_height; }

  bool voxelise(const TriangleMesh& mesh) {
    const int border = tiling_->border_cells;
    const Vec3 rest = (tiling_->floor_bounds.high - corner(0, 0)) / settings_->cell_size;
    const int width = std::min(Tiling::tile_cells, static_cast<int>(rest.x) + 2) + 2 * border;
    const int depth = std::min(Tiling::tile_cells, static_cast<int>(rest.z) + 2) + 2 * border;
    // Recast works in the tile's own coordinates, which stay exact far from the origin. It rounds
    // heights up, so the slight lift keeps a floor at a round height from gaining a whole cell.
    const Vec3 shift = corner(-border, -border) + up * (0.02F * settings_->cell_height);
    const Vec3 low{0.0F};
    const Vec3 high{static_cast<float>(width) * settings_->cell_size, top() - shift.y,
                    static_cast<float>(depth) * settings_->cell_size};
    const Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
    if (!solid || !open_ ||
        !rcCreateHeightfield(&context_, *solid, width, depth, &low.x, &high.x, settings_->cell_size,
                             settings_->cell_height)) {
      return false;
    }
    for (const std::uint32_t index : tile_->triangles) {
      Triangle triangle = triangle_of(mesh, index);
      for (Vec3& point : triangle) {
        point -= shift;
      }
      if (!rcRasterizeTriangle(&context_, &triangle[0].x, &triangle[1].x, &triangle[2].x,
                               tiling_->is_floor[index] ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid,
                               climb_cells_)) {
        return false;
      }
    }
    rcFilterLowHangingWalkableObstacles(&context_, climb_cells_, *solid);
    rcFilterLedgeSpans(&context_, height_cells_, climb_cells_, *solid);
    rcFilterWalkableLowHeightSpans(&context_, height_cells_, *solid);
    return rcBuildCompactHeightfield(&context_, height_cells_, climb_cells_, *solid, *open_);
  }

  /// Whether a region passes over itself, as on spiral stairs.
  bool a_region_coils() const {
    for (const rcCompactCell cell :
         std::span(open_->cells, static_cast<std::size_t>(open_->width * open_->height))) {
      for (std::span column(open_->spans + cell.index, cell.count); column.size() > 1;
           column = column.subspan(1)) {
        const unsigned short region = column[0].reg;
        if (region != 0 && (region & RC_BORDER_REG) == 0 &&
            std::ranges::count(column, region, &rcCompactSpan::reg) > 1) {
          return true;
        }
      }
    }
    return false;
  }

  /// A watershed gives the best polygons, but loses a floor that coils.
  bool find_regions() {
    constexpr int least_island_cells = 8 * 8;
    constexpr int merged_region_cells = 20 * 20;
    const int border = tiling_->border_cells;
    return rcBuildDistanceField(&context_, *open_) &&
           rcBuildRegions(&context_, *open_, border, least_island_cells, merged_region_cells) &&
           (!a_region_coils() ||
            rcBuildLayerRegions(&context_, *open_, border, least_island_cells));
  }

  bool trace_polygons() {
    constexpr float wall_error_cells = 1.3F;
    const int longest_wall_cells = static_cast<int>(12.0F / settings_->cell_size);
    const Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
    if (!contours || !polygons_ || !detail_) {
      return false;
    }
    return open_->spanCount == 0 ||
           (rcErodeWalkableArea(&context_, tiling_->radius_cells, *open_) && find_regions() &&
            rcBuildContours(&context_, *open_, wall_error_cells, longest_wall_cells, *contours) &&
            rcBuildPolyMesh(&context_, *contours, DT_VERTS_PER_POLYGON, *polygons_) &&
            rcBuildPolyMeshDetail(&context_, *polygons_, *open_, 6.0F * settings_->cell_size,
                                  settings_->cell_height, *detail_));
  }

  bool pack(int layer, std::vector<TileData>& baked) {
    // Recast puts its detail a cell higher than its polygons.
    const Vec3 shift =
        corner(-tiling_->border_cells, -tiling_->border_cells) - up * settings_->cell_height;
    for (int i = 0; i < 3 * detail_->nverts; ++i) {
      detail_->verts[i] += shift[i % 3];
    }
    const auto count = static_cast<std::size_t>(polygons_->npolys);
    const std::vector<unsigned short> flags(count, 1);
    const std::vector<unsigned char> areas(count, 0);
    dtNavMeshCreateParams params{};
    params.verts = polygons_->verts;
    params.vertCount = polygons_->nverts;
    params.polys = polygons_->polys;
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = polygons_->npolys;
    params.nvp = polygons_->nvp;
    params.detailMeshes = detail_->meshes;
    params.detailVerts = detail_->verts;
    params.detailVertsCount = detail_->nverts;
    params.detailTris = detail_->tris;
    params.detailTriCount = detail_->ntris;
    params.tileX = tile_->x;
    params.tileY = tile_->z;
    params.tileLayer = layer;
    const Vec3 low = corner(0, 0);
    const Vec3 high = flat(corner(Tiling::tile_cells, Tiling::tile_cells)) + up * top();
    rcVcopy(params.bmin, &low.x);
    rcVcopy(params.bmax, &high.x);
    params.walkableHeight = settings_->agent_height;
    params.walkableRadius = settings_->agent_radius;
    params.walkableClimb = settings_->agent_climb;
    params.cs = settings_->cell_size;
    params.ch = settings_->cell_height;
    params.buildBvTree = true;
    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &bytes, &size)) {
      return false;
    }
    baked.push_back({std::unique_ptr<unsigned char, FreeTileData>(bytes), size, params.polyCount});
    return true;
  }

  const BakeSettings* settings_;
  const Tiling* tiling_;
  const Tile* tile_;
  Band band_;
  int height_cells_;
  int climb_cells_;
  rcContext context_{false};
  Owned<rcCompactHeightfield> open_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  Owned<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

Status bake_tile(const TriangleMesh& mesh, const BakeSettings& settings, const Tiling& tiling,
                 const Tile& tile, std::vector<TileData>& baked) {
  const float margin = settings.agent_height + 6.0F * settings.cell_height;
  const float tallest = RC_SPAN_MAX_HEIGHT * settings.cell_height - margin;
  int layer = 0;
  for (const Band band : bands_of(mesh, tiling, tile, margin, tallest)) {
    const Status status =
        band.high - band.low <= tallest
            ? BandBake(settings, tiling, tile, band).run(mesh, layer++, baked)
            : fail("the floor rises ", Fixed{band.high - band.low, 0},
                   " m without a break, and the limit is ", Fixed{tallest, 0},
                   R"( m; check "scale" in the level description, or raise "cell_height")");
    if (!status) {
      const Vec3 middle = Vec3{tile.x, 0, tile.z} + 0.5F;
      const Vec3 at = flat(tiling.origin + middle * (settings.cell_size * Tiling::tile_cells));
      return status.error().in(concat("near ", at + up * band.low));
    }
  }
  return {};
}

}  // namespace hackles::detail
