#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "influence/ground.hpp"

namespace hackles::influence {
namespace {

/// Joins cells into chains along x, packs the chains of each row into strips, and turns whatever
/// neighbours the strips do not reach into seams. Only speed depends on how well they fit.
class StripLayer {
 public:
  StripLayer(const Survey& survey, Ground& ground)
      : survey_(&survey), sites_(survey.sites), ground_(&ground), east_(sites_.size(), no_row) {}

  void run() {
    const std::vector<std::uint32_t> heads = link_chains();
    ground_->strips.emplace_back();
    for (auto first = heads.begin(); first != heads.end();) {
      const auto last = std::find_if(first, heads.end(), [&](std::uint32_t head) {
        return sites_[head].z != sites_[*first].z;
      });
      pack_row({first, last});
      first = last;
    }
    ground_->strips.emplace_back();
    cells_.resize(ground_->slot_count(), no_row);
    for (std::uint32_t strip = 0; strip < ground_->strips.size(); ++strip) {
      join(strip);
    }
  }

 private:
  /// Chains of one row that do not overlap, from west to east.
  struct Line {
    std::vector<std::uint32_t> heads;
    std::uint32_t last = 0;
  };

  /// Sets `east_`, and returns the first cell of each chain, row by row from west to east.
  std::vector<std::uint32_t> link_chains() {
    std::vector<bool> follows(sites_.size());
    for (std::uint32_t cell = 0; cell < sites_.size(); ++cell) {
      for (const CellId id : survey_->neighbours_of(cell)) {
        const std::uint32_t next = number(id);
        if (!follows[next] && sites_[next].x == sites_[cell].x + 1 &&
            sites_[next].z == sites_[cell].z) {
          east_[cell] = next;
          follows[next] = true;
          break;
        }
      }
    }
    std::vector<std::uint32_t> heads;
    for (std::uint32_t cell = 0; cell < sites_.size(); ++cell) {
      if (sites_[cell].walkable && !follows[cell]) {
        heads.push_back(cell);
      }
    }
    std::ranges::sort(heads, {}, [this](std::uint32_t head) {
      return std::tuple(sites_[head].z, sites_[head].x, head);
    });
    return heads;
  }

  /// Each chain goes on the line that ended nearest to it, so that a line keeps to one storey.
  void pack_row(std::span<const std::uint32_t> heads) {
    constexpr std::size_t most_tried = 64;
    std::vector<Line> lines;
    for (const std::uint32_t head : heads) {
      Line* chosen = nullptr;
      float least = infinity;
      for (Line& line : std::span(lines).last((std::min)(lines.size(), most_tried))) {
        const Vec3 gap = glm::abs(sites_[head].at - sites_[line.last].at);
        const float apart = gap.x + float{Strip::width} * gap.y;
        if (sites_[line.last].x < sites_[head].x && apart < least) {
          least = apart;
          chosen = &line;
        }
      }
      Line& line = chosen != nullptr ? *chosen : lines.emplace_back();
      line.heads.push_back(head);
      for (std::uint32_t cell = head; cell != no_row; cell = east_[cell]) {
        line.last = cell;
      }
    }
    for (const Line& line : lines) {
      give_slots(line);
    }
  }

  void give_slots(const Line& line) {
    std::uint32_t column = no_row;
    for (const std::uint32_t head : line.heads) {
      for (std::uint32_t cell = head; cell != no_row; cell = east_[cell]) {
        const auto x = static_cast<std::uint32_t>(sites_[cell].x);
        if (std::exchange(column, x / Strip::width) != x / Strip::width) {
          ground_->strips.emplace_back();
          cells_.resize(ground_->slot_count(), no_row);
        }
        const auto slot =
            static_cast<std::uint32_t>(cells_.size()) - Strip::width + x % Strip::width;
        ground_->nodes[cell].slot = slot;
        cells_[slot] = cell;
      }
    }
  }

  /// Calls `visit(lane, cell, neighbour)` for each neighbour of each cell of `strip`.
  void for_each_pair(std::uint32_t strip, auto&& visit) const {
    for (std::uint32_t lane = 0; lane < Strip::width; ++lane) {
      if (const std::uint32_t cell = cells_[strip * Strip::width + lane]; cell != no_row) {
        for (const CellId next : survey_->neighbours_of(cell)) {
          visit(lane, cell, number(next));
        }
      }
    }
  }

  /// The first slot of the strip that holds most of this one's neighbours `rows` along z.
  std::uint32_t strip_beside(std::uint32_t strip, std::int32_t rows) const {
    std::array<std::uint32_t, Strip::width> votes{};
    for_each_pair(strip, [&](std::uint32_t lane, std::uint32_t cell, std::uint32_t next) {
      if (sites_[next].x == sites_[cell].x && sites_[next].z == sites_[cell].z + rows) {
        votes[lane] = ground_->nodes[next].slot - lane;
      }
    });
    return std::ranges::max(votes, {}, [&votes](std::uint32_t vote) {
      return vote == 0 ? 0 : std::ranges::count(votes, vote);
    });
  }

  static std::optional<Side> side_of(const Strip& strip, const Seam& seam) {
    const std::uint32_t lane = seam.slot % Strip::width;
    const std::array slots{seam.slot + 1, seam.slot - 1, strip.north + lane, strip.south + lane};
    const auto side = std::ranges::find(slots, seam.neighbour) - slots.begin();
    return side < std::ssize(slots) ? std::optional(static_cast<Side>(side)) : std::nullopt;
  }

  void join(std::uint32_t index) {
    Strip& strip = ground_->strips[index];
    strip.north = strip_beside(index, -1);
    strip.south = strip_beside(index, 1);
    for_each_pair(index, [&](std::uint32_t lane, std::uint32_t cell, std::uint32_t next) {
      // A cell with many neighbours gives each less, or it would give away more than it has.
      const std::uint32_t crowd =
          (std::max)(sites_[cell].neighbours.count, sites_[next].neighbours.count);
      const Seam seam{ground_->nodes[cell].slot, ground_->nodes[next].slot,
                      (std::min)(Strip::share, 1.0F / static_cast<float>(crowd))};
      const auto [door, other] = std::minmax(sites_[cell].gate.door, sites_[next].gate.door);
      const std::optional<Side> side = side_of(strip, seam);
      if (door != DoorId::none) {
        ground_->door_seams.push_back({seam, {door, other == DoorId::none ? door : other}});
      } else if (seam.share < Strip::share || !side) {
        ground_->seams.push_back(seam);
      } else {
        strip.joins[lane] = static_cast<std::int8_t>(strip.joins[lane] | 0x80 >> number(*side));
      }
    });
  }

  const Survey* survey_;
  std::span<const Site> sites_;
  Ground* ground_;
  std::vector<std::uint32_t> east_;   ///< For each cell, the next of its chain.
  std::vector<std::uint32_t> cells_;  ///< For each slot.
};

}  // namespace

void lay_strips(const Survey& survey, Ground& ground) { StripLayer(survey, ground).run(); }

}  // namespace hackles::influence
