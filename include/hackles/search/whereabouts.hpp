#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include <hackles/core/random.hpp>
#include <hackles/core/time.hpp>
#include <hackles/search/pursuit_tuning.hpp>
#include <hackles/world/level.hpp>

namespace hackles::detail {

/// The chance that a lost target is in each cell. A front runs outwards from where he was last
/// known, carrying the chance that he is still running, and leaves some in each cell that it
/// passes.
class Whereabouts {
 public:
  /// Numbers the cells in the order in which they were reached.
  using Index = std::uint16_t;
  static constexpr Index absent = 0xFFFF;

  struct Node {
    CellId cell = CellId::none;
    float walked = 0.0F;  ///< Metres from the origin, on foot.
    float turned = 0.0F;  ///< To get here he kept straight on, at 0, or turned back, at 1.
    float trust = 1.0F;   ///< Falls if the way here was watched while he would have taken it.
    float weight = 0.0F;  ///< Behind the front, the chance itself. On it, a part of `pull_`.
    Index parent = 0;
    bool on_front = true;
    bool hiding = false;

    static void state(auto& self, auto& archive) {
      archive(self.cell, self.walked, self.turned, self.trust, self.weight, self.parent,
              self.on_front, self.hiding);
    }
  };

  Whereabouts(const Level& level, std::pmr::memory_resource* memory)
      : level_(&level), nodes_(memory), slots_(memory), front_(memory), hideouts_(memory) {}

  void start(const Place& origin, Vec3 velocity, Seconds now, const PursuitTuning& tuning) {
    tuning_ = tuning;
    origin_ = origin.at;
    // Someone who was hardly moving gave less away.
    heading_ = flat(velocity) / (std::max)(1.0F, glm::length(flat(velocity)));
    started_ = now;
    nodes_.clear();
    front_.clear();
    hideouts_.clear();
    reserve();
    slots_.assign(slot_count(), absent);
    points_read_ = 0;
    running_ = 1.0F;
    pull_ = 0.0;
    add({.cell = level_->cell_at(origin)});
  }

  void advance(Seconds now, std::span<const DoorState> doors, std::span<const float> light) {
    constexpr int most_cells_a_call = 256;
    if (front_.empty() || !find_hideouts()) {
      return;
    }
    reserve();
    const double run = (now - started_) * tuning_.speed;
    for (int i = 0; i < most_cells_a_call && !front_.empty() && front_[0].due < run; ++i) {
      std::ranges::pop_heap(front_, std::greater{});
      const Index index = front_.back().index;
      front_.pop_back();
      settle(index, light);
      branch_out(index, doors);
    }
    if (front_.empty()) {
      come_to_rest();
    }
  }

  /// Keeps `kept` of the chance at a node. What a runner loses goes to the rest of the front: that
  /// he is not seen on one way means that he took another.
  void thin(std::size_t index, float kept) {
    Node& node = nodes_[index];
    if (!node.on_front) {
      node.weight *= kept;
      return;
    }
    constexpr float least_trust = 0.05F;
    node.trust = (std::max)(least_trust, node.trust * (0.5F + 0.5F * kept));
    pull_ += pull_of(node) - node.weight;
    node.weight = pull_of(node);
  }

  float chance(const Node& node) const {
    if (!node.on_front) {
      return node.weight;
    }
    return pull_ > node.weight ? running_ * static_cast<float>(node.weight / pull_) : running_;
  }

  Index find(CellId cell) const { return slots_.empty() ? absent : slots_[slot_of(cell)]; }
  std::span<const Node> nodes() const { return nodes_; }
  Vec3 position(const Node& node) const { return level_->cells[node.cell].place.at; }
  bool spreading() const { return !front_.empty(); }
  const Level& level() const { return *level_; }
  const PursuitTuning& tuning() const { return tuning_; }

  Status check() const {
    if (const Status tuned = check_fields(tuning_); !tuned) {
      return tuned.error().in("tuning");
    }
    const auto within = [](double value, double high) { return value >= 0.0 && value <= high; };
    if (nodes_.size() > tuning_.cells || slots_.size() != (nodes_.empty() ? 0 : slot_count()) ||
        hideouts_.size() > most_hideouts || points_read_ > level_->points.size() ||
        !within(running_, 1.0) || !std::isfinite(pull_) || !std::isfinite(started_) ||
        glm::length(heading_) > 1.01F) {
      return fail("its sizes and totals do not fit its tuning and level");
    }
    for (const Node& node : nodes_) {
      if (!level_->cells.contains(node.cell) || node.parent >= nodes_.size() ||
          !within(node.weight, 1.01) || !within(node.turned, 1.0) || !within(node.trust, 1.0) ||
          !within(node.walked, tuning_.range)) {
        return fail("cell ", number(node.cell), " is not the level's, or its chance is no chance");
      }
    }
    const auto is_node = [&](Index index) { return index < nodes_.size(); };
    const auto used = static_cast<std::size_t>(std::ranges::count_if(slots_, is_node));
    const auto unused = static_cast<std::size_t>(std::ranges::count(slots_, absent));
    if (used != nodes_.size() || used + unused != slots_.size() ||
        !std::ranges::all_of(front_, is_node, &Arrival::index)) {
      return fail("it refers to a cell that it has not reached");
    }
    return {};
  }

  static void state(auto& self, auto& archive) {
    archive(self.tuning_, self.origin_, self.heading_, self.started_, self.running_, self.pull_,
            self.points_read_, self.nodes_, self.slots_, self.front_, self.hideouts_);
  }

 private:
  struct Arrival {
    float due = 0.0F;  ///< In metres run.
    Index index = 0;

    auto operator<=>(const Arrival&) const = default;
    static void state(auto& self, auto& archive) { archive(self.due, self.index); }
  };

  static constexpr std::size_t most_hideouts = 64;

  std::size_t slot_count() const { return std::bit_ceil(std::size_t{tuning_.cells} * 2); }

  void reserve() {
    nodes_.reserve(tuning_.cells);
    front_.reserve(tuning_.cells);
    hideouts_.reserve(most_hideouts);
  }

  std::size_t slot_of(CellId cell) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = scramble(number(cell)) & mask;
    while (slots_[slot] != absent && nodes_[slots_[slot]].cell != cell) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /// Reads on through the level's points, and says whether it has got to their end.
  bool find_hideouts() {
    constexpr std::size_t most_points_a_call = 2048;
    const std::size_t end = (std::min)(level_->points.size(), points_read_ + most_points_a_call);
    for (; points_read_ < end; ++points_read_) {
      const Point& point = level_->points[PointId{points_read_}];
      if (point.kind == PointKind::hiding && hideouts_.size() < most_hideouts &&
          glm::distance(point.place.at, origin_) < tuning_.range) {
        hideouts_.push_back(level_->cell_at(point.place));
      }
    }
    return end == level_->points.size();
  }

  float pull_of(const Node& node) const {
    return node.trust / (1.0F + (tuning_.onward - 1.0F) * node.turned);
  }

  void add(Node node) {
    constexpr float metres_lost_turning = 3.0F;
    const auto index = static_cast<Index>(nodes_.size());
    node.weight = pull_of(node);
    pull_ += node.weight;
    slots_[slot_of(node.cell)] = index;
    nodes_.push_back(node);
    front_.push_back({node.walked + metres_lost_turning * node.turned, index});
    std::ranges::push_heap(front_, std::greater{});
  }

  /// How much he would like to stop at `node`, in square metres of plain floor.
  float appeal(const Node& node, std::span<const float> light) const {
    const Cell& cell = level_->cells[node.cell];
    const float square = level_->cell_size * level_->cell_size;
    // A way that is longer than the grid alone would make it has gone round a corner.
    const float detour =
        node.walked - 1.2F * glm::distance(origin_, cell.place.at) - level_->cell_size;
    const float hidden = glm::clamp(detour, 0.0F, 1.0F);
    const bool dark = number(node.cell) < light.size() && light[number(node.cell)] < 0.25F;
    const bool corner = cell.neighbours.count <= 2;
    const float shelter = (1.0F + (tuning_.shelter - 1.0F) * hidden) / tuning_.shelter *
                          (dark ? tuning_.shelter : 1.0F) * (corner ? 2.0F : 1.0F);
    // However small its cell is, it holds a man if it is a hiding place.
    return node.hiding ? (std::max)(shelter, 1.0F) * tuning_.hiding * square : shelter * cell.size;
  }

  /// Takes a node off the front, and leaves there the chance that he stopped.
  void settle(Index index, std::span<const float> light) {
    Node& node = nodes_[index];
    const auto mean_pull = static_cast<float>(pull_ / static_cast<double>(front_.size() + 1));
    pull_ = front_.empty() ? 0.0 : pull_ - node.weight;
    node.on_front = false;
    node.hiding = std::ranges::contains(hideouts_, node.cell);
    const float odds = appeal(node, light) * node.weight / mean_pull / tuning_.ground;
    node.weight = odds > 0.0F ? running_ * (1.0F - 1.0F / (1.0F + odds)) : 0.0F;
    running_ -= node.weight;
  }

  bool can_enter(CellId cell, std::span<const DoorState> doors) const {
    const Polygon& polygon = level_->surface.polygons[level_->cells[cell].place.polygon];
    if (!allows(Abilities::doors, polygon.needs)) {
      return false;
    }
    if (polygon.door == DoorId::none) {
      return true;
    }
    const std::size_t door = number(polygon.door);
    return can_pass(door < doors.size() ? doors[door] : level_->doors[polygon.door].initial,
                    Abilities::doors);
  }

  void branch_out(Index index, std::span<const DoorState> doors) {
    // Beyond this many metres, a way keeps the turn with which it began.
    constexpr float commitment = 5.0F;
    const Node from = nodes_[index];
    const Node before = nodes_[from.parent];
    for (const CellId cell : level_->neighbours_of(from.cell)) {
      if (nodes_.size() == tuning_.cells || find(cell) != absent || !can_enter(cell, doors)) {
        continue;
      }
      // Measured from two cells back, so that a diagonal costs less than the grid's two sides.
      const Vec3 at = level_->cells[cell].place.at;
      const float walked =
          (std::max)(from.walked, before.walked + glm::distance(position(before), at));
      const float ahead = glm::dot(heading_, direction_or(flat(at - position(nodes_[0])), {}));
      const float turned = walked < commitment
                               ? glm::clamp(0.5F * (glm::length(heading_) - ahead), 0.0F, 1.0F)
                               : from.turned;
      if (walked <= tuning_.range) {
        add({.cell = cell,
             .walked = walked,
             .turned = turned,
             .trust = from.trust,
             .parent = index});
      }
    }
  }

  /// There is nowhere left to run, so he has stopped somewhere.
  void come_to_rest() {
    const float stopped = 1.0F - running_;
    for (Node& node : nodes_) {
      node.weight = stopped > 0.0F ? (std::min)(1.0F, node.weight / stopped) : 0.0F;
    }
    running_ = 0.0F;
  }

  const Level* level_;
  PursuitTuning tuning_{};
  Vec3 origin_{0.0F};
  Vec3 heading_{0.0F};
  Seconds started_ = 0.0;
  float running_ = 0.0F;  ///< The chance that he is on the front.
  double pull_ = 0.0;     ///< The sum of the front's weights.
  std::uint32_t points_read_ = 0;
  std::pmr::vector<Node> nodes_;
  std::pmr::vector<Index> slots_;    ///< An open hash table of the nodes, by cell.
  std::pmr::vector<Arrival> front_;  ///< A heap, the first due on top.
  std::pmr::vector<CellId> hideouts_;
};

}  // namespace hackles::detail
