#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <hackles/bake/grid.hpp>
#include <hackles/bake/polygons.hpp>
#include <hackles/world/outline.hpp>

#include "bake/checks.hpp"

namespace hackles {

namespace baking {
namespace {

/// Walkable cells of a row, from column `first` up to but not including `end`.
struct Strip {
  int first = 0;
  int end = 0;
};
using Strips = std::vector<Strip>;

/// Sweeps down the rows with a square body, growing rectangles wherever it fits.
class GridSweep {
 public:
  explicit GridSweep(const Grid& grid)
      : grid_(grid),
        cell_metres_(static_cast<double>(grid.space.length_in(grid.cell_size))),
        radius_(static_cast<double>(grid.body.radius) / cell_metres_) {}

  /// Rectangles in the host's space.
  std::vector<Outline> run(std::span<const Strips> rows) && {
    // The body starts to overlap row k at k - radius, and leaves it at k + 1 + radius.
    const double bottom = static_cast<double>(rows.size()) - radius_;
    std::size_t first = 0;
    std::size_t last = 0;
    for (double at = radius_; at < bottom - thinnest();) {
      while (static_cast<double>(first + 1) + radius_ <= at + thinnest()) {
        ++first;
      }
      while (static_cast<double>(last + 1) - radius_ <= at + thinnest()) {
        ++last;
      }
      advance(common_to(rows.subspan(first, last + 1 - first)), at);
      at = (std::min)(static_cast<double>(first + 1) + radius_,
                      static_cast<double>(last + 1) - radius_);
    }
    advance({}, bottom);
    return std::move(rectangles_);
  }

 private:
  /// In cells. Anything thinner is left out.
  double thinnest() const { return 0.02 / cell_metres_; }

  Strips common_to(std::span<const Strips> rows) const {
    Strips common{{0, grid_.columns}};
    for (const Strips& row : rows) {
      Strips both;
      for (std::size_t i = 0, j = 0; i < common.size() && j < row.size();) {
        const Strip strip{(std::max)(common[i].first, row[j].first),
                          (std::min)(common[i].end, row[j].end)};
        if (strip.end - strip.first > 2.0 * radius_ + thinnest()) {
          both.push_back(strip);
        }
        ++(common[i].end < row[j].end ? i : j);
      }
      common = std::move(both);
    }
    return common;
  }

  /// A rectangle that is still growing, in cells.
  struct Open {
    double left;
    double right;
    double top;
  };

  /// Rectangles carry on where they fill most of a strip, so that a room stays whole past a
  /// doorway at its side, and a doorway does not run on through a room.
  void advance(const Strips& strips, double at) {
    std::vector<Open> next;
    std::size_t seen = 0;
    for (const Strip& strip : strips) {
      double left = strip.first + radius_;
      const double right = strip.end - radius_;
      for (; seen < open_.size() && open_[seen].left < left; ++seen) {
        close(open_[seen], at);
      }
      std::size_t end = seen;
      double filled = 0.0;
      for (; end < open_.size() && open_[end].right <= right; ++end) {
        filled += open_[end].right - open_[end].left;
      }
      const auto fill_up_to = [&](double limit) {
        if (limit - left > thinnest()) {
          next.push_back({left, limit, at});
        }
      };
      for (; seen < end && filled >= 0.5 * (right - strip.first - radius_); ++seen) {
        fill_up_to(open_[seen].left);
        next.push_back(open_[seen]);
        left = open_[seen].right;
      }
      fill_up_to(right);
    }
    for (; seen < open_.size(); ++seen) {
      close(open_[seen], at);
    }
    open_ = std::move(next);
  }

  void close(const Open& open, double bottom) {
    const auto corner = [this](double column, double row) {
      const auto size = static_cast<double>(grid_.cell_size);
      Vec3 point = grid_.origin;
      point.x += static_cast<float>(column * size);
      point[grid_.space.up == UpAxis::y ? 2 : 1] += static_cast<float>(row * size);
      return point;
    };
    rectangles_.push_back({corner(open.left, open.top), corner(open.left, bottom),
                           corner(open.right, bottom), corner(open.right, open.top)});
  }

  Grid grid_;
  double cell_metres_;
  double radius_;  ///< In cells.
  std::vector<Open> open_;
  std::vector<Outline> rectangles_;
};

Status check_grid(const Grid& grid) {
  for (const Status& status : {check_fields(grid), check_body(grid.body)}) {
    if (!status) {
      return status.error().in("grid");
    }
  }
  if (std::int64_t{grid.columns} * grid.rows > Grid::most_cells) {
    return fail("the grid has ", grid.columns, " by ", grid.rows, " cells; the limit is ",
                Grid::most_cells);
  }
  if (const float metres = grid.space.length_in(grid.cell_size); metres < 0.049F) {
    return fail("the grid's cells are ", metres,
                " m wide; the least is 0.05 m. cell_size is in the host's unit");
  }
  return {};
}

}  // namespace
}  // namespace baking

Result<Surface> surface_from_grid(const Grid& grid,
                                  const std::function<bool(int column, int row)>& walkable) {
  if (const Status status = baking::check_grid(grid); !status) {
    return status.error();
  }
  std::vector<baking::Strips> rows(static_cast<std::size_t>(grid.rows));
  for (int row = 0; row < grid.rows; ++row) {
    baking::Strips& strips = rows[static_cast<std::size_t>(row)];
    for (int column = 0; column < grid.columns; ++column) {
      if (!walkable(column, row)) {
        continue;
      }
      if (strips.empty() || strips.back().end != column) {
        strips.push_back({column, column});
      }
      ++strips.back().end;
    }
  }
  const std::vector<Outline> rectangles = baking::GridSweep(grid).run(rows);
  if (rectangles.empty()) {
    return fail("nowhere in the grid is there room for a body of radius ", grid.body.radius,
                " m; check the walkable cells, cell_size and the space's scale");
  }
  return surface_from_polygons(rectangles, grid.space, grid.body);
}

}  // namespace hackles
