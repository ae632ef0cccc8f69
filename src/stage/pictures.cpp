#include <array>
#include <map>
#include <vector>

#include <hackles/stage/picture.hpp>
#include <hackles/stage/report.hpp>
#include <hackles/staleness/draw.hpp>
#include <hackles/world/level_draw.hpp>

#include "stage/pacing_chart.hpp"

namespace hackles::stage {
namespace {

constexpr std::array<Colour, 6> brain_colours{
    {{20, 90, 200}, {0, 140, 90}, {130, 60, 190}, {150, 90, 40}, {110, 110, 0}, {60, 60, 130}}};
constexpr Colour intruder_colour{220, 30, 30};
constexpr Colour sighting_colour{0, 0, 0};

constexpr std::size_t most_named = 24;

/// Passes on only the layers that tell the shape of a level.
class Backdrop final : public DrawSink {
 public:
  explicit Backdrop(DrawSink& sink) : sink_(&sink) {}

  void line(std::span<const Vec3> points, Style style) override {
    if (style.layer == Layer::walls || style.colour == LevelColours::light ||
        style.colour == LevelColours::link) {
      sink_->line(points, style);
    }
  }
  void fill(std::span<const Vec3> corners, Style style) override {
    if (style.layer == Layer::floor || style.colour == LevelColours::smoke) {
      sink_->fill(corners, style);
    }
  }
  void dot(Vec3 at, Style style) override {
    if (style.colour == LevelColours::light) {
      sink_->dot(at, style);
    }
  }
  void label(Vec3 /*at*/, std::string_view /*text*/, Style /*style*/) override {}

 private:
  DrawSink* sink_;
};

/// Large islands that are no roof over the largest one, nor a pit under it.
std::vector<IslandId> other_large_parts(const Level& level) {
  std::map<IslandId, Box> boxes;
  std::map<IslandId, float> sizes;
  for (const Area& area : level.areas) {
    boxes[area.island].add(area.centre.at);
    sizes[area.island] += area.size;
  }
  const Box main = boxes[IslandId::largest];
  std::vector<IslandId> islands;
  for (const auto& [island, box] : boxes) {
    if (sizes[island] > 0.25F * sizes[IslandId::largest] &&
        !main.contains({box.centre().x, main.low.y, box.centre().z})) {
      islands.push_back(island);
    }
  }
  return islands;
}

void draw_figure(const Figure& figure, Colour colour, bool named, DrawSink& sink) {
  Colour faint = colour;
  faint.alpha = 150;
  for (std::vector<Vec3> trail : figure.trails) {
    trail.insert(trail.end(), trail == figure.trails.back() ? 1 : 0, figure.pose.feet);
    sink.line(trail, {Layer::trails, faint});
  }
  sink.dot(figure.pose.feet, {Layer::actors, figure.is_down() ? Colour{120, 120, 120} : colour});
  if (named) {
    sink.label(figure.pose.feet, figure.role.name, {Layer::actors, colour});
  }
}

}  // namespace

std::string run_picture(Stage& stage, std::string_view title) {
  const Level& level = stage.simulation().level();
  std::vector<IslandId> islands;
  for (const Figure& figure : stage.figures()) {
    if (figure.polygon != PolygonId::none &&
        !std::ranges::contains(islands, level.islands[figure.polygon])) {
      islands.push_back(level.islands[figure.polygon]);
    }
  }
  Picture picture(level, islands);
  Backdrop backdrop(picture);
  draw(level, backdrop, islands);
  for (const Door& door : level.doors) {
    picture.line(std::array{door.from, door.to}, {Layer::portals, LevelColours::door});
  }
  stage.simulation().draw(picture, stage.world());
  std::size_t count = 0;
  for (const Figure& figure : stage.figures()) {
    const bool has_brain = !figure.role.brain.empty();
    draw_figure(figure, has_brain ? brain_colours[count++ % brain_colours.size()] : intruder_colour,
                !has_brain || stage.figures().size() <= most_named, picture);
  }
  for (const auto& [event, name, repeats, way] : stage.log()) {
    if (event.kind == EventKind::saw) {
      picture.dot(event.at, {Layer::beliefs, sighting_colour});
    }
    picture.line(way, {Layer::sounds, sound_colour});
    if (!way.empty()) {
      picture.dot(way.front(), {Layer::sounds, sound_colour});
    }
  }
  picture.explain(stale_colour, concat("unseen for ", stalest_drawn, " s or more"));
  picture.explain(cone_colour, "cones of sight");
  picture.explain(brain_colours[0], "trails, a colour each");
  picture.explain(intruder_colour, "intruder's trail");
  picture.explain(sighting_colour, "sightings");
  picture.explain(sound_colour, "sounds that were heard");
  picture.explain(path_colour, "the way ahead");
  picture.explain(belief_colour, "beliefs");
  picture.explain(LevelColours::door, "doors");
  add_pacing_chart(stage, picture);
  return picture.svg(title);
}

std::string level_picture(const Level& level, std::string_view title) {
  const std::vector<IslandId> islands = other_large_parts(level);
  Picture picture(level, islands);
  draw(level, picture, islands);
  picture.explain(LevelColours::rooms[1], "rooms, a tint each");
  picture.explain(LevelColours::area, "borders of patrol areas");
  picture.explain(LevelColours::opening, "portals");
  picture.explain(LevelColours::door, "doors");
  picture.explain(LevelColours::link, "vents, drops and links");
  picture.explain(LevelColours::low_cover, "low cover");
  picture.explain(LevelColours::high_cover, "high cover");
  picture.explain(LevelColours::hiding, "hiding places");
  picture.explain(LevelColours::unreachable, "out of reach");
  return picture.svg(title);
}

}  // namespace hackles::stage
