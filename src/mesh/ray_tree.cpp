// Top-down construction by the surface area heuristic over bins (Wald, "On fast Construction of
// SAH-based Bounding Volume Hierarchies", 2007), splitting each node until it has eight children.
#include "mesh/ray_tree.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hackles::mesh {
namespace {

constexpr std::size_t bin_count = 16;

/// From this depth on, groups are halved, which brings any allowed mesh down to leaves in time.
constexpr std::size_t halving_depth = RayTree::most_depth - 9;

struct Item {
  Box box;
  std::uint32_t triangle = 0;
};

/// A box round some items, and how many they are.
struct Heap {
  Box box;
  std::size_t count = 0;

  void add(const Box& other, std::size_t items) {
    box.low = glm::min(box.low, other.low);
    box.high = glm::max(box.high, other.high);
    count += items;
  }
};

struct Group {
  std::span<Item> items;
  Box box;
  Box centres;
};

/// Proportional to the chance that a line of sight meets the box. Those are mostly level, so they
/// seldom come in by the top or the bottom, and floors end up in flat boxes of their own.
float exposure(const Box& box) {
  const Vec3 size = box.size();
  return size.y * (size.x + size.z) + 0.15F * size.x * size.z;
}

/// A subtree costs less than all its leaves would: their count to the power of three quarters.
float cost_of(const Heap& heap) {
  const std::size_t leaves = (heap.count + width - 1) / width;
  const float root = std::sqrt(static_cast<float>(leaves));
  return leaves == 0 ? infinity : exposure(heap.box) * root * std::sqrt(root);
}

/// Wide enough that any ray which the triangle test accepts, rounding included, meets it.
Box padded_box(const Triangle& triangle) {
  Box box;
  for (const Vec3 corner : triangle) {
    box.add(corner);
  }
  const Vec3 size = box.size();
  const Vec3 pad = (size.x + size.y + size.z) * 0x1p-19F + glm::abs(box.low) * 0x1p-22F;
  return {box.low - pad, box.high + pad};
}

Group group_of(std::span<Item> items) {
  Heap all;
  Box centres;
  for (const Item& item : items) {
    all.add(item.box, 1);
    centres.add(item.box.centre());
  }
  return {items, all.box, centres};
}

/// Moves the items on one side of the best plane to the front, and says how many they are.
/// Zero if no plane parts them.
std::size_t part_by_area(const Group& group) {
  const Vec3 scale = (bin_count - 0.01F) / glm::max(group.centres.size(), 1e-12F);
  const auto bins_of = [&](const Item& item) {
    return glm::ivec3{(item.box.centre() - group.centres.low) * scale};
  };
  std::array<std::array<Heap, bin_count>, 3> heaps{};
  for (const Item& item : group.items) {
    const glm::uvec3 bins(bins_of(item));
    heaps[0][bins.x].add(item.box, 1);
    heaps[1][bins.y].add(item.box, 1);
    heaps[2][bins.z].add(item.box, 1);
  }

  float least = infinity;
  int best_axis = 0;
  int best_bin = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto& row = heaps[static_cast<std::size_t>(axis)];
    std::array<float, bin_count> cost_from{};
    Heap above;
    for (std::size_t bin = bin_count - 1; bin > 0; --bin) {
      above.add(row[bin].box, row[bin].count);
      cost_from[bin] = cost_of(above);
    }
    Heap below;
    for (std::size_t bin = 1; bin < bin_count; ++bin) {
      below.add(row[bin - 1].box, row[bin - 1].count);
      if (const float cost = cost_of(below) + cost_from[bin]; cost < least) {
        least = cost;
        best_axis = axis;
        best_bin = static_cast<int>(bin);
      }
    }
  }

  // Not std::partition, whose order differs between standard libraries.
  std::size_t front = 0;
  for (Item& item : group.items) {
    if (bins_of(item)[best_axis] < best_bin) {
      std::swap(item, group.items[front++]);
    }
  }
  return front;
}

class Builder {
 public:
  Builder(std::span<const Triangle> triangles, std::span<Seat> seats)
      : triangles_(triangles), seats_(seats) {}

  RayTree build(std::pmr::memory_resource* memory) {
    std::vector<Item> items(triangles_.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) {
      items[i] = {padded_box(triangles_[i]), i};
    }
    fill_node(0, group_of(items), 1);

    RayTree tree{{nodes_.begin(), nodes_.end(), memory},
                 {children_.begin(), children_.end(), memory},
                 {leaves_.size(), Pack{}, memory}};
    for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
      for (std::size_t lane = 0; lane < leaves_[leaf].size(); ++lane) {
        const std::uint32_t triangle = leaves_[leaf][lane].triangle;
        tree.leaves[leaf].set(lane, triangles_[triangle]);
        seats_[triangle] = seat_at(leaf, lane);
      }
    }
    return tree;
  }

 private:
  /// Up to eight groups, made by splitting the most exposed one again and again.
  static std::vector<Group> divide(const Group& whole, bool halve) {
    const auto urgency = [halve](const Group& group) {
      if (group.items.size() <= width) {
        return -1.0F;
      }
      return halve ? static_cast<float>(group.items.size()) : exposure(group.box);
    };
    std::vector<Group> groups;
    groups.reserve(width);
    groups.push_back(whole);
    while (groups.size() < width) {
      Group& next = *std::ranges::max_element(groups, {}, urgency);
      const std::span<Item> items = next.items;
      if (items.size() <= width) {
        break;
      }
      std::size_t front = halve ? 0 : part_by_area(next);
      front = front == 0 ? items.size() / 2 : front;
      next = group_of(items.first(front));
      groups.push_back(group_of(items.subspan(front)));
    }
    return groups;
  }

  void fill_node(std::size_t index, const Group& whole, std::size_t depth) {
    std::vector<Group> groups = divide(whole, depth >= halving_depth);
    // Nodes first, then leaves.
    const auto is_leaf = [](const Group& group) { return group.items.size() <= width; };
    std::ranges::sort(groups, {}, [&](const Group& group) {
      return std::pair{is_leaf(group), group.items.data()};
    });
    const std::span<Group> rest{std::ranges::find_if(groups, is_leaf), groups.end()};
    const auto inner_count = static_cast<std::uint32_t>(groups.size() - rest.size());
    const auto first_node = static_cast<std::uint32_t>(nodes_.size());
    children_[index] = {first_node, static_cast<std::uint32_t>(leaves_.size()), inner_count,
                        (1U << inner_count) - 1};
    for (const Group& leaf : rest) {
      leaves_.emplace_back(leaf.items);
    }
    for (std::size_t lane = 0; lane < width; ++lane) {
      const Box box = lane < groups.size() ? groups[lane].box : Box{};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        nodes_[index].sides[2 * axis * width + lane] = box.low[static_cast<int>(axis)];
        nodes_[index].sides[(2 * axis + 1) * width + lane] = box.high[static_cast<int>(axis)];
      }
    }
    nodes_.resize(first_node + inner_count);
    children_.resize(nodes_.size());
    for (std::size_t lane = 0; lane < inner_count; ++lane) {
      fill_node(first_node + lane, groups[lane], depth + 1);
    }
  }

  std::span<const Triangle> triangles_;
  std::span<Seat> seats_;
  std::vector<Node> nodes_{1};
  std::vector<Children> children_{1};
  std::vector<std::span<const Item>> leaves_;
};

}  // namespace

RayTree build_ray_tree(std::span<const Triangle> triangles, std::span<Seat> seats,
                       std::pmr::memory_resource* memory) {
  return Builder{triangles, seats}.build(memory);
}

}  // namespace hackles::mesh
