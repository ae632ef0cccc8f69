#include "navmesh/detour_search.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>

namespace hackles::detail {
namespace {

/// Where a mover passes from one polygon to the next.
Vec3 doorstep(const DetourPolygon& from, const dtLink& link, const DetourPolygon& to) {
  if (!from.is_ground()) {
    return from.corner(link.edge);
  }
  if (!to.is_ground()) {
    std::size_t end = 1;
    to.for_each_link(
        [&](const dtLink& back) { end = back.ref == from.ref && back.edge == 0 ? 0 : end; });
    return to.corner(end);
  }
  constexpr unsigned char inside_tile = 0xFF;
  const float share =
      link.side == inside_tile ? 0.5F : static_cast<float>(link.bmin + link.bmax) / 510.0F;
  return glm::mix(from.corner(link.edge), from.corner(link.edge + 1U), share);
}

}  // namespace

void DetourSearch::start(DetourPlace from, std::optional<Vec3> aim, const dtQueryFilter& filter) {
  filter_ = &filter;
  aim_ = aim.value_or(from.at);
  eagerness_ = aim ? infinity : 0.0F;
  for (int area = 0; area < DT_MAX_AREAS; ++area) {
    eagerness_ = std::min(eagerness_, filter.getAreaCost(area));
  }
  ++round_;
  tiles_.resize(static_cast<std::size_t>(navmesh_->getMaxTiles()));
  open_.clear();
  closed_.clear();
  offer(from, 0.0F, 0);
}

float DetourSearch::cost_to(DetourPlace goal) {
  while (!visit_of(goal.ref).closed && !open_.empty()) {
    close_next();
  }
  const Visit& visit = visit_of(goal.ref);
  const float cost = filter_->getAreaCost(DetourPolygon(*navmesh_, goal.ref).poly->getArea());
  return visit.cost + glm::distance(visit.at, goal.at) * cost;
}

void DetourSearch::trace(dtPolyRef goal, std::pmr::vector<dtPolyRef>& corridor) {
  corridor.clear();
  for (dtPolyRef ref = goal; ref != 0; ref = visit_of(ref).parent) {
    corridor.push_back(ref);
  }
  std::ranges::reverse(corridor);
}

DetourSearch::Visit& DetourSearch::visit_of(dtPolyRef ref) {
  std::pmr::vector<Visit>& visits = tiles_[navmesh_->decodePolyIdTile(ref)];
  const std::size_t index = navmesh_->decodePolyIdPoly(ref);
  if (index >= visits.size()) {
    visits.resize(static_cast<std::size_t>(DetourPolygon(*navmesh_, ref).tile->header->polyCount));
  }
  if (visits[index].round != round_) {
    visits[index] = {.round = round_};
  }
  return visits[index];
}

void DetourSearch::offer(DetourPlace place, float cost, dtPolyRef parent) {
  Visit& visit = visit_of(place.ref);
  const auto total = [this](Vec3 at, float so_far) {
    return so_far + glm::distance(at, aim_) * eagerness_;
  };
  if (!visit.closed && total(place.at, cost) < total(visit.at, visit.cost)) {
    visit = {place.at, cost, parent, false, round_};
    open_.emplace_back(total(place.at, cost), place.ref);
    std::ranges::push_heap(open_, std::greater{});
  }
}

void DetourSearch::close_next() {
  std::ranges::pop_heap(open_, std::greater{});
  const DetourPolygon polygon(*navmesh_, open_.back().second);
  open_.pop_back();
  if (std::exchange(visit_of(polygon.ref).closed, true)) {
    return;
  }
  closed_.push_back(polygon.ref);
  const Visit here = visit_of(polygon.ref);
  const float cost = filter_->getAreaCost(polygon.poly->getArea());
  polygon.for_each_link([&](const dtLink& link) {
    const DetourPolygon next(*navmesh_, link.ref);
    if (passes(*filter_, next)) {
      const Vec3 at = doorstep(polygon, link, next);
      offer({at, link.ref}, here.cost + glm::distance(here.at, at) * cost, polygon.ref);
    }
  });
}

}  // namespace hackles::detail
