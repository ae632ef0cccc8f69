#include "stage/pacing_chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "stage/svg.hpp"

namespace hackles::stage {
namespace {

constexpr float plot_top = 30.0F;
constexpr float plot_height = 160.0F;
constexpr float lesson_height = 16.0F;
constexpr float plot_left = 130.0F;
constexpr std::array<Colour, 4> phase_colours{
    {{250, 190, 70, 70}, {225, 40, 40, 110}, {120, 110, 220, 70}, {70, 180, 120, 70}}};

/// When each lock, number or haunt was learned or grew, in the order in which they first did.
using Lessons = std::vector<std::pair<std::string, std::vector<Seconds>>>;

class Chart {
 public:
  Chart(const Stage& stage, ActorId creature, float width)
      : stage_(&stage),
        creature_(creature),
        start_(stage.menace().front().time),
        end_(std::max(stage.menace().back().time, start_ + 1.0)),
        width_(width - plot_left) {}

  std::string draw(const Lessons& lessons) const {
    std::string svg = text_at(0.0F, 14.0F, R"( font-size="15")", "Menace and phases");
    for (std::size_t i = 0; i < phase_colours.size(); ++i) {
      const float x = plot_left + 40.0F + 100.0F * static_cast<float>(i);
      svg += box(x, 3.0F, 14.0F, 12.0F, phase_colours[i]) +
             text_at(x + 19.0F, 13.0F, "", names(PacingPhase{})[i]);
    }
    svg += phases() + axes() + gauge();
    float y = plot_top + plot_height + 2.0F * lesson_height;
    svg += row(y, "kills", times_of(EventKind::struck), {0, 0, 0});
    for (const auto& [name, times] : lessons) {
      svg += row(y += lesson_height, name, times, {150, 30, 160});
    }
    return svg;
  }

 private:
  float x_of(Seconds time) const {
    return plot_left +
           width_ * static_cast<float>(std::clamp((time - start_) / (end_ - start_), 0.0, 1.0));
  }

  static std::string box(float x, float y, float width, float height, Colour colour) {
    return concat("<path", paint("fill", colour), " d=\"M", Fixed{x}, ',', Fixed{y}, 'h',
                  Fixed{width}, 'v', Fixed{height}, 'h', Fixed{-width}, "z\"/>\n");
  }

  std::vector<Seconds> times_of(EventKind kind) const {
    std::vector<Seconds> times;
    for (const Happening& each : stage_->log()) {
      if (each.event.kind == kind && each.event.actor == creature_) {
        times.push_back(each.event.time);
      }
    }
    return times;
  }

  std::string phases() const {
    constexpr auto all = names(PacingPhase{});
    std::string svg;
    float from = plot_left;
    std::size_t phase = 0;
    for (const Happening& each : stage_->log()) {
      if (each.event.kind == EventKind::paced && each.event.actor == creature_) {
        svg += box(from, plot_top, x_of(each.event.time) - from, plot_height, phase_colours[phase]);
        from = x_of(each.event.time);
        phase = static_cast<std::size_t>(std::ranges::find(all, each.name) - all.begin());
      }
    }
    return svg + box(from, plot_top, plot_left + width_ - from, plot_height, phase_colours[phase]);
  }

  std::string axes() const {
    std::string svg;
    for (const float level : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
      const float y = plot_top + plot_height * (1.0F - level);
      svg += box(plot_left, y, width_, 0.5F, {120, 120, 130}) +
             text_at(plot_left - 6.0F, y + 4.0F, R"( text-anchor="end")", concat(level));
    }
    const double spacing =
        15.0 * std::exp2(std::ceil(std::log2(std::max(1.0, (end_ - start_) / 240.0))));
    for (auto tick = static_cast<int>(std::ceil(start_ / spacing)); tick * spacing <= end_;
         ++tick) {
      svg += text_at(x_of(tick * spacing), plot_top + plot_height + 13.0F,
                     R"( font-size="10" fill="#889" text-anchor="middle")",
                     concat(tick * spacing, " s"));
    }
    return svg;
  }

  std::string gauge() const {
    std::string points;
    for (const auto& [time, menace] : stage_->menace()) {
      points +=
          concat(Fixed{x_of(time)}, ',', Fixed{plot_top + plot_height * (1.0F - menace)}, ' ');
    }
    return concat(R"(<polyline fill="none" stroke="#000" stroke-width="1.2" points=")", points,
                  "\"/>\n");
  }

  std::string row(float y, std::string_view name, std::span<const Seconds> times,
                  Colour colour) const {
    std::string svg = text_at(plot_left - 6.0F, y + 4.0F, R"( text-anchor="end")", name) +
                      box(plot_left, y, width_, 0.5F, {200, 200, 205});
    for (const Seconds time : times) {
      svg += box(x_of(time) - 1.5F, y - 5.0F, 3.0F, 10.0F, colour);
    }
    return svg;
  }

  const Stage* stage_;
  ActorId creature_;
  Seconds start_;
  Seconds end_;
  float width_;
};

}  // namespace

void add_pacing_chart(const Stage& stage, Picture& picture) {
  if (stage.menace().empty()) {
    return;
  }
  ActorId creature{0};
  while (number(creature) < stage.figures().size() &&
         stage.simulation().director_of(creature) == nullptr) {
    creature = ActorId{number(creature) + 1};
  }
  Lessons lessons;
  for (const Happening& each : stage.log()) {
    if (each.event.kind == EventKind::learned && each.event.actor == creature) {
      const auto known = std::ranges::find(lessons, each.name, &Lessons::value_type::first);
      (known != lessons.end() ? *known : lessons.emplace_back(each.name, 0))
          .second.push_back(each.event.time);
    }
  }
  picture.set_footer(
      plot_top + plot_height + lesson_height * static_cast<float>(lessons.size() + 4),
      [&stage, creature, lessons](float width) {
        return Chart(stage, creature, width).draw(lessons);
      });
}

}  // namespace hackles::stage
