#include <algorithm>
#include <array>
#include <cmath>

#include <hackles/stage/audit.hpp>
#include <hackles/stage/picture.hpp>
#include <hackles/world/level_draw.hpp>

namespace hackles::stage {
namespace {

constexpr std::array<Colour, 5> heat_colours{
    {{255, 244, 200}, {254, 214, 130}, {250, 160, 70}, {225, 85, 45}, {150, 25, 50}}};
constexpr Colour finding_colour{0, 60, 220};

/// Passes on the floor and the walls.
class BarePlan final : public DrawSink {
 public:
  explicit BarePlan(DrawSink& sink) : sink_(&sink) {}

  void line(std::span<const Vec3> points, Style style) override {
    sink_->line(style.layer == Layer::walls ? points : points.first(0), style);
  }
  void fill(std::span<const Vec3> corners, Style style) override {
    sink_->fill(style.layer == Layer::floor ? corners : corners.first(0), style);
  }
  void dot(Vec3 /*at*/, Style /*style*/) override {}
  void label(Vec3 /*at*/, std::string_view /*text*/, Style /*style*/) override {}

 private:
  DrawSink* sink_;
};

/// The map that shows where each concern's findings are.
constexpr std::array<Heat, names(Concern{}).size()> heat_of_concern{
    Heat::staleness, Heat::staleness, Heat::traffic, Heat::traffic, Heat::pressure, Heat::pressure};

constexpr std::array<std::string_view, names(Concern{}).size()> marks{
    "never seen", "unreachable", "stuck", "predictable", "no cover", "no break"};

/// The power of two from which the top colour starts, so that about a twentieth gets it.
float top_band(std::vector<float> values) {
  std::erase(values, 0.0F);
  std::ranges::sort(values);
  return values.empty() ? 1.0F : std::exp2(std::round(std::log2(values[values.size() * 19 / 20])));
}

}  // namespace

std::string heat_map(const Audit& audit, Heat heat, std::string_view title) {
  constexpr std::array<std::string_view, names(Heat{}).size()> meanings{
      "mean time unseen", "traffic, for each run", "pressure, for each run"};
  const Level& level = *audit.level;
  Picture picture(level, audit.islands);
  BarePlan plan(picture);
  draw(level, plan, audit.islands);
  for (const Door& door : level.doors) {
    picture.line(std::array{door.from, door.to}, {Layer::portals, LevelColours::door});
  }
  std::vector<float> values = audit.heat[number(heat)];
  for (const CellId cell : level.cells.ids()) {
    const IslandId island = level.islands[level.cells[cell].place.polygon];
    values[number(cell)] *= std::ranges::contains(audit.islands, island) ? 1.0F : 0.0F;
  }
  // Each band starts at twice the one before.
  const float second = top_band(values) / 8.0F;
  for (const CellId cell : level.cells.ids()) {
    if (const float value = values[number(cell)]; value > 0.0F) {
      const float band = std::clamp(std::floor(std::log2(value / second)) + 1.0F, 0.0F, 4.0F);
      for_each_outline(level, cell, [&](std::span<const Vec3> outline) {
        picture.fill(outline, {Layer::staleness, heat_colours[static_cast<std::size_t>(band)]});
      });
    }
  }
  picture.explain(heat_colours[0], concat("under ", second, " s"));
  for (std::size_t band = 1; band < heat_colours.size(); ++band) {
    picture.explain(heat_colours[band],
                    concat("from ", second * static_cast<float>(1U << (band - 1)), " s"));
  }
  for (std::size_t i = 0; i < audit.inspections.size(); ++i) {
    for (const Finding& finding : audit.inspections[i].findings) {
      if (heat_of_concern[i] == heat) {
        picture.dot(finding.at, {Layer::actors, finding_colour});
        picture.label(finding.at, marks[i], {Layer::actors, finding_colour});
      }
    }
  }
  picture.explain(finding_colour, "findings");
  return picture.svg(concat(title, ": ", meanings[number(heat)]));
}

}  // namespace hackles::stage
