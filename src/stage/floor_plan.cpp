#include <array>
#include <cmath>
#include <string_view>

#include <glm/ext/vector_int3.hpp>

#include <hackles/stage/floor_plan.hpp>

namespace hackles::stage {
namespace {

/// Column, storey and row of a character.
using Square = glm::ivec3;

constexpr std::string_view stair_marks = "<>^v";
constexpr std::array<Square, 4> compass{{{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}}};
constexpr Square above{0, 1, 0};
constexpr float door_height = 2.2F;
constexpr float tallest_step = 0.2F;

class Builder {
 public:
  explicit Builder(const FloorPlan& plan) : plan_(&plan) {}

  Status add(Square square) {
    switch (mark(square)) {
      case ' ':
        return {};
      case '.':
        add_top(box_of(square, 0.0F, 0.0F));
        return {};
      case 'o':
      case 'O':
        add_sides(box_of(square, 0.0F, mark(square) == 'o' ? 1.0F : 2.0F), square);
        add_top(box_of(square, 0.0F, mark(square) == 'o' ? 1.0F : 2.0F));
        add_underside(box_of(square, 0.0F, 0.0F));
        return {};
      case '#':
        add_wall(square, 0.0F);
        return {};
      case 'D':
        return add_door(square);
      default:
        return stair_marks.contains(mark(square))
                   ? add_stairs(square)
                   : fail("unknown mark; use one of \"# . D o O < > ^ v\" or a space");
    }
  }

  Building finish() && { return std::move(building_); }

 private:
  char mark(Square square) const {
    const glm::vec<3, std::size_t> at(square);  // Negative numbers become too large.
    const auto& storeys = plan_->storeys;
    const bool inside =
        at.y < storeys.size() && at.z < storeys[at.y].size() && at.x < storeys[at.y][at.z].size();
    return inside ? storeys[at.y][at.z][at.x] : ' ';
  }

  /// How many equal marks follow `square` in a direction.
  int run_from(Square square, Square direction) const {
    int count = 0;
    while (mark(square + direction * (count + 1)) == mark(square)) {
      ++count;
    }
    return count;
  }

  Box box_of(Square square, float bottom, float top) const {
    const Vec3 scale{plan_->cell_size, plan_->storey_height, plan_->cell_size};
    return {Vec3(square) * scale + up * bottom, Vec3(square + Square{1, 0, 1}) * scale + up * top};
  }

  void add_top(const Box& box) {
    const auto [a, b] = box;
    building_.mesh.add_quad({a.x, b.y, a.z}, {a.x, b.y, b.z}, b, {b.x, b.y, a.z});
  }

  void add_underside(const Box& box) {
    const auto [a, b] = box;
    building_.mesh.add_quad(a, {b.x, a.y, a.z}, {b.x, a.y, b.z}, {a.x, a.y, b.z});
  }

  /// Leaves out the sides that a wall next to `square` hides.
  void add_sides(const Box& box, Square square) {
    const auto [a, b] = box;
    const std::array<std::array<Vec3, 2>, 4> feet{{{a, Vec3{a.x, a.y, b.z}},
                                                   {Vec3{b.x, a.y, b.z}, Vec3{b.x, a.y, a.z}},
                                                   {Vec3{b.x, a.y, a.z}, a},
                                                   {Vec3{a.x, a.y, b.z}, Vec3{b.x, a.y, b.z}}}};
    for (std::size_t side = 0; side < compass.size(); ++side) {
      if (mark(square + compass[side]) != '#') {
        const auto [from, to] = feet[side];
        building_.mesh.add_quad(from, to, {to.x, b.y, to.z}, {from.x, b.y, from.z});
      }
    }
  }

  /// Both caps face down, so that nobody can walk on or inside a wall.
  void add_wall(Square square, float bottom) {
    Box box = box_of(square, bottom, 0.0F);
    box.high.y = box_of(square + above, 0.0F, 0.0F).high.y;
    add_sides(box, square);
    add_underside(box);
    if (mark(square + above) == ' ') {
      add_underside(box_of(square + above, 0.0F, 0.0F));
    }
  }

  Status add_door(Square square) {
    add_top(box_of(square, 0.0F, 0.0F));
    add_wall(square, door_height);
    for (const Square along : {Square{1, 0, 0}, Square{0, 0, 1}}) {
      if (mark(square - along) == 'D') {
        return {};
      }
      if (mark(square - along) != '#') {
        continue;
      }
      const int width = run_from(square, along) + 1;
      if (mark(square + along * width) == '#') {
        const Vec3 step = Vec3(along) * plan_->cell_size;
        const Vec3 post = box_of(square, 0.0F, 0.0F).centre() - step * 0.5F;
        building_.doors.push_back({concat("door_", square.y, '_', square.z, '_', square.x), post,
                                   post + step * static_cast<float>(width), door_height});
        return {};
      }
    }
    return fail("a door needs a wall at each end");
  }

  Status add_stairs(Square square) {
    const Square climb = compass[stair_marks.find(mark(square))];
    if (mark(square + above) != ' ') {
      return fail("these stairs run into the storey above; leave spaces over them");
    }
    if (mark(square - climb) == mark(square)) {
      return {};  // The flight is built from its foot.
    }
    const int length = run_from(square, climb) + 1;
    const auto shortest = static_cast<int>(std::ceil(plan_->storey_height / plan_->cell_size));
    if (length < shortest) {
      return fail("these stairs are too steep; make the run at least ", shortest, " marks long");
    }
    const auto steps_per_square = static_cast<int>(
        std::ceil(plan_->storey_height / tallest_step / static_cast<float>(length)));
    const int axis = climb.x != 0 ? 0 : 2;
    for (int step = 0; step < length * steps_per_square; ++step) {
      const Square at = square + climb * (step / steps_per_square);
      const float share =
          static_cast<float>(step + 1) / static_cast<float>(length * steps_per_square);
      const int slice = climb[axis] > 0 ? step % steps_per_square
                                        : steps_per_square - 1 - step % steps_per_square;
      const Box whole = box_of(at, 0.0F, plan_->storey_height * share);
      const auto cut = [&](int slices) {
        return std::lerp(whole.low[axis], whole.high[axis],
                         static_cast<float>(slices) / static_cast<float>(steps_per_square));
      };
      Box box = whole;
      box.low[axis] = cut(slice);
      box.high[axis] = cut(slice + 1);
      building_.mesh.add_box(box);
    }
    return {};
  }

  const FloorPlan* plan_;
  Building building_;
};

}  // namespace

Result<Building> build(const FloorPlan& plan) {
  if (const Status status = check_fields(plan); !status) {
    return status.error().in(plan.origin);
  }
  std::size_t cells = 0;
  for (const auto& rows : plan.storeys) {
    for (const std::string& row : rows) {
      cells += row.size();
    }
  }
  if (cells > FloorPlan::most_cells) {
    return fail(plan.origin, ": more than the limit of ", FloorPlan::most_cells, " marks");
  }
  Builder builder(plan);
  for (std::size_t storey = 0; storey < plan.storeys.size(); ++storey) {
    for (std::size_t row = 0; row < plan.storeys[storey].size(); ++row) {
      for (std::size_t column = 0; column < plan.storeys[storey][row].size(); ++column) {
        if (const Status added = builder.add(Square(column, storey, row)); !added) {
          return fail(plan.origin, ".storeys[", storey, "][", row, "], column ", column, ": ",
                      added.error().message);
        }
      }
    }
  }
  return std::move(builder).finish();
}

}  // namespace hackles::stage
