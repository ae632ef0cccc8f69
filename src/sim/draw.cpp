#include <array>
#include <vector>

#include <hackles/director/draw.hpp>
#include <hackles/influence/draw.hpp>
#include <hackles/search/draw.hpp>
#include <hackles/squad/draw.hpp>
#include <hackles/staleness/draw.hpp>
#include <hackles/world/converted_sink.hpp>
#include <hackles/world/converted_world.hpp>

#include "sim/parts.hpp"

namespace hackles {
namespace {

void draw_actor(const sim::Actor& actor, DrawSink& sink, World& world) {
  for (const Cone& cone : actor.cones->cones()) {
    draw_cone(sink, world, actor.eye(), actor.pose->facing, cone, {Layer::cones, cone_colour});
  }
  if (actor.journey.is_under_way()) {
    std::vector<Vec3> way{actor.pose->feet};
    for (const Waypoint& waypoint :
         std::span(actor.journey.path.waypoints).subspan(actor.journey.leg + 1)) {
      way.push_back(waypoint.at);
    }
    sink.line(way, {Layer::paths, path_colour});
  }
  for (const Belief& belief : actor.memory.beliefs()) {
    if (belief.awareness != Awareness::unaware) {
      sink.line(std::array{actor.pose->feet, belief.at}, {Layer::beliefs, belief_colour});
      sink.dot(belief.at, {Layer::beliefs, belief_colour});
    }
  }
}

}  // namespace

void Simulation::draw(DrawSink& sink, World& world) const {
  ConvertedSink outside(sink, parts_->options.space);
  ConvertedWorld inside(world, parts_->options.space);
  std::vector<IslandId> islands{IslandId::largest};
  sim::Affairs& affairs = parts_->affairs;
  for (const sim::Actor* actor : affairs.actors.all()) {
    if (!actor->senses()) {
      continue;
    }
    draw_actor(*actor, outside, inside);
    if (actor->stalker) {
      hackles::draw(actor->stalker->stalk.sweep, outside);
    }
    if (actor->stalker && actor->faculties->stalking->is_directed) {
      hackles::draw(actor->stalker->director, outside);
    }
    constexpr Seconds echo = 2.0;
    if (const auto* noise = affairs.noises.find(actor->last_heard);
        noise != nullptr && now() - noise->time < echo) {
      hackles::draw(parts_->ears.trace(*noise, *actor, inside), outside);
    }
    const std::optional<Place> place = parts_->router.locator().locate(actor->pose->feet);
    if (place && !std::ranges::contains(islands, level().islands[place->polygon])) {
      islands.push_back(level().islands[place->polygon]);
    }
  }
  hackles::draw(affairs.staleness, now(), outside, islands);
  for (const FactionId faction : IdRange<FactionId>(0, affairs.factions.count())) {
    if (const LayerId danger = parts_->maps.danger_of(faction); danger != LayerId::none) {
      hackles::draw(parts_->maps.map, danger, outside, danger_colour);
    }
  }
  for (const sim::Team& team : affairs.teams) {
    hackles::draw(team.squad, outside);
    if (team.is_hunting) {
      hackles::draw(team.pursuit, outside);
    }
  }
}

}  // namespace hackles
