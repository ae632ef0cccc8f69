#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hackles/search/whereabouts.hpp>
#include <hackles/world/routes.hpp>
#include <hackles/world/world.hpp>

namespace hackles {

/// What a searcher has in view: a wedge seen from above, of any height.
struct Searchlight {
  Vec3 eye{0.0F};
  Vec3 facing{0.0F};
  float range = 15.0F;   ///< Within this he would notice the target.
  float angle = 100.0F;  ///< The full horizontal angle, in degrees.
  ActorId searcher = ActorId::none;
};

/// Where a searcher should go next.
struct Lead {
  Place place{};
  float share = 0.0F;     ///< The chance that the target is in the area round it.
  float distance = 0.0F;  ///< On foot.
};

/// One squad's hunt for one target that it has lost. It never learns where he really is.
class Pursuit {
 public:
  struct Claim {
    ActorId searcher = ActorId::none;
    std::uint16_t node = 0;
    float share = 0.0F;  ///< When it was claimed.

    static void state(auto& self, auto& archive) { archive(self.searcher, self.node, self.share); }
  };

  /// `level` must outlive this. Memory is taken by the first `start`, in proportion to
  /// `PursuitTuning::cells`.
  explicit Pursuit(const Level& level,
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : map_(level, memory), tried_(memory), patches_(memory), claims_(memory), ranked_(memory) {}

  /// Begins, or begins again on a new clue. All claims are dropped.
  Status start(const Place& last_known, Vec3 velocity, Seconds now,
               const PursuitTuning& tuning = {}) {
    if (const Status tuned = check_fields(tuning); !tuned) {
      return tuned.error().in("pursuit");
    }
    if (!level().surface.polygons.contains(last_known.polygon) || !is_finite(last_known.at)) {
      return fail("pursuit: the last known place is not on the level's surface");
    }
    if (!is_finite(velocity) || !std::isfinite(now)) {
      return fail("pursuit: the velocity and the time must be finite");
    }
    map_.start(last_known, velocity, now, tuning);
    tried_.clear();
    patches_.clear();
    claims_.clear();
    looks_ = 0;
    enrol();
    return {};
  }

  /// Spreads the chance as far as he could have run by `now`, by at most 256 cells a call. `doors`
  /// is by `DoorId`; a door beyond its end is as the level starts it. `light`, if given, is by
  /// `CellId`, from 0 to 1.
  void advance(Seconds now, std::span<const DoorState> doors = {},
               std::span<const float> light = {}) {
    map_.advance(now, doors, light);
    enrol();
  }

  /// Clears cells that he sees, with one batch of at most `PursuitTuning::rays` rays. A hiding
  /// place is cleared only from close by.
  void look(const Searchlight& light, World& world) {
    rank_cells_in(light);
    std::array<Ray, most_rays> rays;
    std::array<float, most_rays> clear{};
    const std::size_t count = (std::min)(ranked_.size(), std::size_t{map_.tuning().rays});
    if (count == 0) {
      return;
    }
    std::ranges::partial_sort(ranked_, ranked_.begin() + static_cast<std::ptrdiff_t>(count));
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3 floor = map_.position(map_.nodes()[ranked_[i].second]);
      rays[i] = {light.eye, floor + up * map_.tuning().height, light.searcher};
    }
    world.trace({rays.data(), count}, {clear.data(), count});
    ++looks_;
    for (std::size_t i = 0; i < count; ++i) {
      tried_[ranked_[i].second].look = looks_;
      map_.thin(ranked_[i].second, 1.0F - trusted_clearness(clear[i]));
    }
  }

  /// Claims the best spot that he can reach, in place of his last, or nothing if none is left. If
  /// he stands at his last, that counts as searched.
  std::optional<Lead> choose(ActorId searcher, Vec3 from, Abilities can, Routes& routes) {
    if (const Claim* last = claim_of(searcher);
        last != nullptr && glm::distance(from, place_of(*last).at) < arms_reach) {
      map_.thin(last->node, 0.0F);
    }
    release(searcher);
    if (!is_finite(from)) {
      return std::nullopt;
    }
    rank_patches(from);
    for (std::span<Ranked> rest = ranked_; !rest.empty();) {
      const std::span<Ranked> best = rest.first((std::min)(shortlist, rest.size()));
      std::ranges::partial_sort(rest, best.end());
      if (const std::optional<Lead> lead = claim_best(best, searcher, from, can, routes)) {
        return lead;
      }
      rest = rest.subspan(best.size());
    }
    return std::nullopt;
  }

  /// Whether he has a claim, and a good part of what drew him there is still unseen.
  bool worth_going(ActorId searcher) const {
    const Claim* claim = claim_of(searcher);
    if (claim == nullptr) {
      return false;
    }
    float share = 0.0F;
    for (std::size_t i = 0; i < tried_.size(); ++i) {
      share += tried_[i].patch == tried_[claim->node].patch ? map_.chance(map_.nodes()[i]) : 0.0F;
    }
    return share > 0.3F * claim->share;
  }

  void release(ActorId searcher) {
    std::erase_if(claims_, [&](const Claim& claim) { return claim.searcher == searcher; });
  }

  /// He could not get to his spot after all. It is released, and its area is not offered again.
  void give_up(ActorId searcher) {
    if (const Claim* claim = claim_of(searcher)) {
      patches_[tried_[claim->node].patch].barred = true;
    }
    release(searcher);
  }

  /// The chance that he is somewhere not yet seen. It is 1 at the start, and never rises.
  float remaining() const {
    float sum = 0.0F;
    for_each_cell([&](CellId /*cell*/, float chance) { sum += chance; });
    return (std::min)(sum, 1.0F);
  }

  float at(CellId cell) const {
    const auto index = map_.find(cell);
    return index == detail::Whereabouts::absent ? 0.0F : map_.chance(map_.nodes()[index]);
  }

  /// Calls `visit(CellId, float chance)` for each cell that he may have reached.
  void for_each_cell(auto&& visit) const {
    for (const Node& node : map_.nodes()) {
      visit(node.cell, map_.chance(node));
    }
  }

  std::span<const Claim> claims() const { return claims_; }
  const Place& place_of(const Claim& claim) const {
    return level().cells[map_.nodes()[claim.node].cell].place;
  }
  const Level& level() const { return map_.level(); }

  /// Whether state that was read from untrusted bytes is safe to use with this level.
  Status check() const {
    if (const Status valid = map_.check(); !valid) {
      return valid.error().in("pursuit");
    }
    if (tried_.size() != map_.nodes().size() || patches_.size() > tried_.size() ||
        std::ranges::any_of(tried_, [&](Tried each) { return each.patch >= patches_.size(); }) ||
        std::ranges::any_of(claims_, [&](Claim each) { return each.node >= tried_.size(); })) {
      return fail("pursuit: a claim or an area refers to a cell that it has not reached");
    }
    return {};
  }

  static void state(auto& self, auto& archive) {
    archive(self.map_, self.tried_, self.patches_, self.claims_, self.looks_);
  }

 private:
  using Node = detail::Whereabouts::Node;
  using Ranked = std::pair<float, std::uint16_t>;  ///< Minus the appeal of a node or a patch.

  /// What the searchers keep for each node.
  struct Tried {
    std::uint16_t patch = 0;
    std::uint16_t look = 0;  ///< The last that cast a ray at it.

    static void state(auto& self, auto& archive) { archive(self.patch, self.look); }
  };

  /// The nodes of one area. All but the first two members are scratch.
  struct Patch {
    AreaId area = AreaId::none;
    bool barred = false;
    std::uint16_t spot = 0;
    float share = 0.0F;
    float spot_appeal = 0.0F;
    Vec3 moment{0.0F};

    static void state(auto& self, auto& archive) { archive(self.area, self.barred); }
  };

  static constexpr std::size_t most_rays = 256;
  static constexpr std::size_t shortlist = 8;
  static constexpr float arms_reach = 1.5F;
  static constexpr float negligible = 1e-7F;

  const Claim* claim_of(ActorId searcher) const {
    const auto found = std::ranges::find(claims_, searcher, &Claim::searcher);
    return found == claims_.end() ? nullptr : &*found;
  }

  /// Sorts the nodes that are new into patches.
  void enrol() {
    constexpr std::size_t usual_searchers = 32;
    const std::span<const Node> nodes = map_.nodes();
    if (nodes.size() == tried_.size()) {
      return;
    }
    const std::size_t cells = map_.tuning().cells;
    const std::size_t most_patches = cells / 8;
    tried_.reserve(cells);
    ranked_.reserve(cells);
    patches_.reserve(most_patches);
    claims_.reserve(usual_searchers);
    for (const Node& node : nodes.subspan(tried_.size())) {
      const AreaId area = level().cells[node.cell].area;
      std::size_t patch = node.parent < tried_.size() ? tried_[node.parent].patch : 0;
      if (patches_.empty() || patches_[patch].area != area) {
        const auto found = std::ranges::find(patches_, area, &Patch::area);
        // Where areas are tiny and the patches run out, a node joins its parent's.
        if (found != patches_.end() || patches_.size() < most_patches) {
          patch = static_cast<std::size_t>(found - patches_.begin());
        }
        if (patch == patches_.size()) {
          patches_.push_back({.area = area});
        }
      }
      tried_.push_back(
          {static_cast<std::uint16_t>(patch), static_cast<std::uint16_t>(looks_ - 16)});
    }
  }

  /// Likely and near cells come first. So do those that have waited long for a ray, or else a
  /// likely place behind a wall would take every one.
  void rank_cells_in(const Searchlight& light) {
    constexpr float hiding_range = 3.0F;
    const Vec3 facing = direction_or(flat(light.facing), {});
    const float cosine = std::cos(radians(0.5F * (std::min)(light.angle, 360.0F)));
    ranked_.clear();
    for (std::size_t i = 0; i < tried_.size(); ++i) {
      const Node& node = map_.nodes()[i];
      if (node.weight < negligible) {
        continue;
      }
      const Vec3 offset = map_.position(node) + up * map_.tuning().height - light.eye;
      const float distance = glm::length(offset);
      if (!(distance <= light.range) || (node.hiding && distance > hiding_range)) {
        continue;
      }
      const float level_distance = glm::length(flat(offset));
      if (glm::dot(offset, facing) >= cosine * level_distance || distance < arms_reach) {
        const auto wait = static_cast<std::uint16_t>(looks_ - tried_[i].look);
        const float appeal = map_.chance(node) * (static_cast<float>(wait) + 1.0F);
        ranked_.emplace_back(-appeal / (4.0F + distance * distance), static_cast<std::uint16_t>(i));
      }
    }
  }

  /// Gives each patch its share, and its spot: a likely cell near the middle of what is left.
  void sum_patches() {
    for (Patch& patch : patches_) {
      patch = {.area = patch.area, .barred = patch.barred};
    }
    for (std::size_t i = 0; i < tried_.size(); ++i) {
      const float chance = map_.chance(map_.nodes()[i]);
      patches_[tried_[i].patch].share += chance;
      patches_[tried_[i].patch].moment += chance * map_.position(map_.nodes()[i]);
    }
    for (std::size_t i = 0; i < tried_.size(); ++i) {
      const Node& node = map_.nodes()[i];
      Patch& patch = patches_[tried_[i].patch];
      if (node.weight >= negligible) {
        const float off_centre = glm::distance(map_.position(node), patch.moment / patch.share);
        const float appeal = map_.chance(node) / (2.0F + off_centre);
        if (appeal > patch.spot_appeal) {
          patch.spot_appeal = appeal;
          patch.spot = static_cast<std::uint16_t>(i);
        }
      }
    }
  }

  Vec3 spot_of(const Patch& patch) const { return map_.position(map_.nodes()[patch.spot]); }

  /// Its share for each metre of the way, and less near the spots that others have claimed.
  float appeal_of(const Patch& patch, float distance) const {
    constexpr float metres_to_search = 6.0F;
    // Another storey is further away than it looks.
    const Vec3 stretch{1.0F, 4.0F, 1.0F};
    float appeal = patch.share / (metres_to_search + distance);
    for (const Claim& claim : claims_) {
      const float apart = glm::length((place_of(claim).at - spot_of(patch)) * stretch);
      appeal *= apart < map_.tuning().spacing ? 0.1F + 0.9F * apart / map_.tuning().spacing : 1.0F;
    }
    return appeal;
  }

  void rank_patches(Vec3 from) {
    sum_patches();
    ranked_.clear();
    for (std::size_t i = 0; i < patches_.size(); ++i) {
      const Patch& patch = patches_[i];
      if (patch.spot_appeal > 0.0F && !patch.barred) {
        ranked_.emplace_back(-appeal_of(patch, glm::distance(from, spot_of(patch))),
                             static_cast<std::uint16_t>(i));
      }
    }
  }

  std::optional<Lead> claim_best(std::span<const Ranked> few, ActorId searcher, Vec3 from,
                                 Abilities can, Routes& routes) {
    std::array<Vec3, shortlist> spots{};
    std::array<float, shortlist> distances{};
    distances.fill(infinity);
    for (std::size_t i = 0; i < few.size(); ++i) {
      spots[i] = spot_of(patches_[few[i].second]);
    }
    routes.find_distances(from, {spots.data(), few.size()}, can, {distances.data(), few.size()});
    std::size_t best = few.size();
    float most = -1.0F;
    for (std::size_t i = 0; i < few.size(); ++i) {
      const float appeal = appeal_of(patches_[few[i].second], distances[i]);
      if (distances[i] < infinity && appeal > most) {
        most = appeal;
        best = i;
      }
    }
    if (best == few.size()) {
      return std::nullopt;
    }
    const Patch& patch = patches_[few[best].second];
    claims_.push_back({searcher, patch.spot, patch.share});
    return Lead{place_of(claims_.back()), patch.share, distances[best]};
  }

  detail::Whereabouts map_;
  std::pmr::vector<Tried> tried_;
  std::pmr::vector<Patch> patches_;
  std::pmr::vector<Claim> claims_;
  std::uint16_t looks_ = 0;
  std::pmr::vector<Ranked> ranked_;
};

}  // namespace hackles
