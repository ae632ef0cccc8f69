#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <hackles/world/outline.hpp>

#include "bake/edges.hpp"

namespace hackles::baking {

/// Stores the values of `pairs` in `all`, grouped by cell, sorted and without repeats.
template <class Value>
void store_runs(const std::vector<std::pair<CellId, Value>>& pairs, Run Cell::* member,
                Table<CellId, Cell>& cells, std::vector<Value>& all) {
  for (const auto& pair : pairs) {
    ++(cells[pair.first].*member).count;
  }
  std::uint32_t next = 0;
  for (Cell& cell : cells) {
    (cell.*member).first = next;
    next += std::exchange((cell.*member).count, 0U);
  }
  std::vector<Value> grouped(pairs.size());
  for (const auto& [cell, value] : pairs) {
    Run& run = cells[cell].*member;
    grouped[run.first + run.count++] = value;
  }
  for (Cell& cell : cells) {
    Run& run = cell.*member;
    const auto values = std::span(grouped).subspan(run.first, run.count);
    std::sort(values.begin(), values.end());
    const auto end = std::unique(values.begin(), values.end());
    run = {static_cast<std::uint32_t>(all.size()),
           static_cast<std::uint32_t>(end - values.begin())};
    all.insert(all.end(), values.begin(), end);
  }
}

/// Cuts each polygon along the grid, and joins the pieces that touch within a square into cells.
class CellMaker {
 public:
  /// The level must have its surface, rooms and cell size.
  explicit CellMaker(Level& level)
      : level_(&level), index_(&level.cell_index), side_(level.cell_size) {}

  void run() {
    for (const PolygonId polygon : level_->surface.polygons.ids()) {
      cut(polygon);
    }
    DisjointSets sets(pieces_.size());
    for_each_edge(level_->surface, [&](const Edge& edge) {
      if (edge.leads()) {
        join_across(edge, sets);
      }
    });
    gather(sets.numbered());
  }

 private:
  struct Piece {
    Place place;
    float size;
    bool holds_middle;
    std::int32_t x;
    std::int32_t z;
  };

  /// A shape that reaches no further than this into a square does not count as being in it.
  static constexpr float graze = 0.002F;

  /// The first and last square that `shape` lies in, along `axis`.
  std::pair<std::int32_t, std::int32_t> squares_under(std::span<const Vec3> shape, int axis) const {
    float low = infinity;
    float high = -infinity;
    for (const Vec3 corner : shape) {
      low = (std::min)(low, corner[axis]);
      high = (std::max)(high, corner[axis]);
    }
    const float middle = (low + high) * 0.5F;
    return {square_of((std::min)(low + graze, middle), side_),
            square_of((std::max)(high - graze, middle), side_)};
  }

  static Squares squares(std::int32_t first, std::int32_t last, std::size_t next) {
    return {first,
            {static_cast<std::uint32_t>(next), static_cast<std::uint32_t>(last - first + 1)}};
  }

  void cut(PolygonId polygon) {
    outline_of(level_->surface, polygon, shape_);
    const auto [first_z, last_z] = squares_under(shape_, 2);
    index_->polygons.add(squares(first_z, last_z, index_->rows.size()));
    for (std::int32_t z = first_z; z <= last_z; ++z) {
      clip_to_square(shape_, 2, z, side_, row_);
      const Outline& row = row_.empty() ? shape_ : row_;
      const auto [first_x, last_x] = squares_under(row, 0);
      index_->rows.push_back(squares(first_x, last_x, pieces_.size()));
      for (std::int32_t x = first_x; x <= last_x; ++x) {
        clip_to_square(row, 0, x, side_, piece_);
        add_piece(polygon, piece_.empty() ? row : piece_, x, z);
      }
      if (z > first_z) {
        link_rows(index_->rows[index_->rows.size() - 2], index_->rows.back());
      }
    }
  }

  void add_piece(PolygonId polygon, const Outline& shape, std::int32_t x, std::int32_t z) {
    const Vec3 middle =
        Vec3{static_cast<float>(x) + 0.5F, 0.0F, static_cast<float>(z) + 0.5F} * side_;
    const float size = (std::max)(twice_size_of(shape) * 0.5F, 0.0F);
    bool holds_middle = size > graze * side_;
    Vec3 sum{0.0F};
    for (std::size_t i = 0; i < shape.size(); ++i) {
      sum += shape[i] - shape[0];
      holds_middle =
          holds_middle && turn(shape[i == 0 ? shape.size() - 1 : i - 1], shape[i], middle) > 0.0F;
    }
    Vec3 at = holds_middle ? middle : shape[0] + sum / static_cast<float>(shape.size());
    // Rounding must not put the place of a sliver into the next square.
    const float reach = 0.5F * (side_ - tolerance_at(middle));
    at = glm::clamp(at, middle - Vec3{reach, infinity, reach},
                    middle + Vec3{reach, infinity, reach});
    const auto slot = static_cast<std::uint32_t>(pieces_.size());
    if (x > index_->rows.back().first) {
      touching_.emplace_back(slot - 1, slot);
    }
    pieces_.push_back({{at, polygon}, size, holds_middle, x, z});
  }

  /// Rows that share no column meet at a corner of the grid, and are linked there.
  void link_rows(const Squares& a, const Squares& b) {
    const auto end = [](const Squares& row) {
      return row.first + static_cast<std::int32_t>(row.run.count);
    };
    std::int32_t x = (std::max)(a.first, b.first);
    do {
      touching_.emplace_back(a.nearest(x), b.nearest(x));
    } while (++x < (std::min)(end(a), end(b)));
  }

  bool alike(PolygonId a, PolygonId b) const {
    const auto& polygons = level_->surface.polygons;
    return level_->polygon_rooms[a] == level_->polygon_rooms[b] &&
           polygons[a].door == polygons[b].door && polygons[a].needs == polygons[b].needs;
  }

  /// Visits each stretch of the edge between two grid lines.
  void join_across(const Edge& edge, DisjointSets& sets) {
    shares_.assign({0.0F, 1.0F});
    for (const int axis : {0, 2}) {
      const float from = edge.from[axis];
      const float to = edge.to[axis];
      const std::int32_t last = square_of((std::max)(from, to), side_);
      for (std::int32_t line = square_of((std::min)(from, to), side_) + 1; line <= last; ++line) {
        shares_.push_back(
            std::clamp((static_cast<float>(line) * side_ - from) / (to - from), 0.0F, 1.0F));
      }
    }
    std::ranges::sort(shares_);
    const float least_share = (std::min)(2.0F * graze / edge.length(), 0.25F);
    for (std::size_t i = 1; i < shares_.size(); ++i) {
      if (shares_[i] - shares_[i - 1] < least_share) {
        continue;
      }
      const Vec3 at = edge.from + (edge.to - edge.from) * ((shares_[i - 1] + shares_[i]) * 0.5F);
      const std::int32_t x = square_of(at.x, side_);
      const std::int32_t z = square_of(at.z, side_);
      const std::uint32_t a = index_->slot(edge.polygon, x, z);
      const std::uint32_t b = index_->slot(edge.neighbour, x, z);
      if (pieces_[a].x == pieces_[b].x && pieces_[a].z == pieces_[b].z &&
          alike(edge.polygon, edge.neighbour)) {
        sets.join(a, b);
      } else {
        touching_.emplace_back(a, b);
      }
    }
  }

  void gather(const DisjointSets::Numbering& sets) {
    auto& cells = level_->cells = Table<CellId, Cell>(sets.count);
    Table<CellId, float> best(sets.count, -1.0F);
    std::vector<std::pair<CellId, PolygonId>> polygons;
    for (std::size_t slot = 0; slot < pieces_.size(); ++slot) {
      const Piece& piece = pieces_[slot];
      const CellId cell{sets.set_of[slot]};
      index_->cells.push_back(cell);
      polygons.emplace_back(cell, piece.place.polygon);
      cells[cell].size += piece.size;
      if (const float merit = piece.holds_middle ? infinity : piece.size; merit > best[cell]) {
        best[cell] = merit;
        cells[cell].place = piece.place;
      }
    }
    for (Cell& cell : cells) {
      cell.place.at = level_->surface.on_ground(cell.place.polygon, cell.place.at);
    }
    std::vector<std::pair<CellId, CellId>> neighbours;
    neighbours.reserve(2 * touching_.size());
    for (const auto& [a, b] : touching_) {
      if (index_->cells[a] != index_->cells[b]) {
        neighbours.emplace_back(index_->cells[a], index_->cells[b]);
        neighbours.emplace_back(index_->cells[b], index_->cells[a]);
      }
    }
    store_runs(polygons, &Cell::polygons, cells, level_->cell_polygons);
    store_runs(neighbours, &Cell::neighbours, cells, level_->cell_neighbours);
  }

  Level* level_;
  CellIndex* index_;
  float side_;
  std::vector<Piece> pieces_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> touching_;
  Outline shape_;
  Outline row_;
  Outline piece_;
  std::vector<float> shares_;
};

}  // namespace hackles::baking
