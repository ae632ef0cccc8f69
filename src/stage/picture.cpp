#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <hackles/stage/picture.hpp>
#include <hackles/stage/storeys.hpp>
#include <hackles/world/level_draw.hpp>

#include "stage/svg.hpp"

namespace hackles::stage {
namespace {

constexpr float margin = 36.0F;  // Pixels round each plan.
constexpr float longest_side = 900.0F;
constexpr float legend_entry_width = 180.0F;
constexpr float legend_row_height = 22.0F;

float line_width(Layer layer) {
  switch (layer) {
    case Layer::portals:
    case Layer::actors:
      return 2.5F;
    case Layer::floor:
    case Layer::areas:
    case Layer::cones:
      return 0.7F;
    default:
      return 1.4F;
  }
}

/// Marks x along the top of a plan and z down its left side, in metres.
std::string axes_of(const Box& frame, float scale) {
  const float spacing = 5.0F * std::exp2(std::ceil(std::log2(std::max(1.0F, 12.0F / scale))));
  std::string axes;
  for (const int axis : {0, 2}) {
    const auto last = static_cast<int>(std::floor(frame.high[axis] / spacing));
    for (auto tick = static_cast<int>(std::ceil(frame.low[axis] / spacing)); tick <= last; ++tick) {
      const float metres = static_cast<float>(tick) * spacing;
      const float along = (metres - frame.low[axis]) * scale;
      axes += text_at(axis == 0 ? along : -15.0F, axis == 0 ? -4.0F : along + 3.0F,
                      R"( font-size="10" fill="#889" text-anchor="middle")", concat(metres));
    }
  }
  return axes;
}

}  // namespace

Picture::Picture(const Level& level, std::span<const IslandId> others) {
  constexpr float headroom = 2.0F;
  const std::vector<bool> shown = rooms_in_reach(level, others);
  std::vector<Vec3> floor;
  for (const Cell& cell : level.cells) {
    if (shown[number(level.room_at(cell.place))]) {
      floor.push_back(cell.place.at);
      frame_.add(cell.place.at);
    }
  }
  if (floor.empty()) {
    frame_.add(Vec3{0.0F});
  }
  for (const float cut : storey_cuts(floor, level.cell_size)) {
    storeys_.push_back({.top = cut});
  }
  frame_ = {frame_.low - headroom, frame_.high + headroom};
  storeys_.push_back({.top = frame_.high.y});
  for (const Vec3 point : floor) {
    storey_at(point.y)->floor.add(point);
  }
}

Picture::Storey* Picture::storey_at(float height) {
  const auto found = std::ranges::upper_bound(storeys_, height, {}, &Storey::top);
  return found == storeys_.end() ? nullptr : &*found;
}

void Picture::add(float height, Shape shape) {
  // A cone starts at the eye, and belongs to the storey of the feet.
  constexpr float eye_height = 1.5F;
  const bool is_cone = shape.style.layer == Layer::cones;
  if (Storey* storey = storey_at(is_cone ? shape.points[0].y - eye_height : height)) {
    storey->shapes.push_back(std::move(shape));
  }
}

void Picture::line(std::span<const Vec3> points, Style style) {
  const auto height_of = [points](std::size_t leg) {
    return (points[leg].y + points[leg + 1].y) * 0.5F;
  };
  std::size_t first = 0;
  for (std::size_t end = 1; end < points.size(); ++end) {
    if (end + 1 == points.size() || storey_at(height_of(end)) != storey_at(height_of(first))) {
      const auto part = points.subspan(first, end + 1 - first);
      add(height_of(first), {Form::line, style, {part.begin(), part.end()}});
      first = end;
    }
  }
}

void Picture::fill(std::span<const Vec3> corners, Style style) {
  Box box;
  for (const Vec3 corner : corners) {
    box.add(corner);
  }
  if (!box.empty()) {
    add(box.centre().y, {Form::fill, style, {corners.begin(), corners.end()}});
  }
}

void Picture::dot(Vec3 at, Style style) { add(at.y, {Form::dot, style, {at}}); }

void Picture::label(Vec3 at, std::string_view text, Style style) {
  add(at.y, {Form::label, style, {at}, std::string(text)});
}

void Picture::explain(Colour colour, std::string_view meaning) {
  legend_.emplace_back(colour, meaning);
}

std::string Picture::plan_of(const Storey& storey, float scale) const {
  const auto look_of = [](const Shape* shape) {
    const auto [red, green, blue, alpha] = shape->style.colour;
    return std::tuple(shape->form == Form::label, shape->style.layer, shape->form, red, green, blue,
                      alpha);
  };
  std::vector<const Shape*> shapes;
  shapes.reserve(storey.shapes.size());
  for (const Shape& shape : storey.shapes) {
    shapes.push_back(&shape);
  }
  std::ranges::sort(shapes, {},
                    [&look_of](const Shape* shape) { return std::pair(look_of(shape), shape); });

  // Shapes that look alike share one path, which is smaller and shows no seams.
  std::string plan;
  std::string path;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const auto& [form, style, points, text] = *shapes[i];
    if (form == Form::label) {
      const Vec3 at = (points[0] - frame_.low) * scale;
      plan += text_at(at.x + 7.0F, at.z - 6.0F, paint("fill", style.colour), text);
      continue;
    }
    for (const Vec3& point : points) {
      const Vec3 at = (point - frame_.low) * scale;
      path += concat(&point == points.data() ? 'M' : ' ', Fixed{at.x}, ',', Fixed{at.z});
    }
    path += form == Form::line ? "" : "z";
    if (i + 1 == shapes.size() || look_of(shapes[i + 1]) != look_of(shapes[i])) {
      const float width = line_width(style.layer) * (form == Form::dot ? 4.0F : 1.0F);
      const std::string stroke = concat(R"( fill="none" stroke-width=")", Fixed{width}, '"',
                                        paint("stroke", style.colour));
      plan += concat("<path", form == Form::fill ? paint("fill", style.colour) : stroke, " d=\"",
                     std::exchange(path, {}), "\"/>\n");
    }
  }
  return plan;
}

std::string Picture::svg(std::string_view title) const {
  const float scale = longest_side / std::max(frame_.size().x, frame_.size().z);
  const Vec3 plan = frame_.size() * scale;
  const std::size_t columns = std::min<std::size_t>(storeys_.size(), storeys_.size() > 4 ? 3 : 2);
  const float width = std::max(static_cast<float>(columns) * (plan.x + margin) + margin, 640.0F);

  std::string body = text_at(margin, 30.0F, R"( font-size="20")", title);
  float x = margin;
  float y = 56.0F;
  for (const auto& [colour, meaning] : legend_) {
    if (x + legend_entry_width > width) {
      x = margin;
      y += legend_row_height;
    }
    body += concat("<path", paint("fill", colour), " d=\"M", Fixed{x}, ',', Fixed{y},
                   "h14v-11h-14z\"/>\n", text_at(x + 20.0F, y - 1.0F, "", meaning));
    x += legend_entry_width;
  }
  for (std::size_t i = 0; i < storeys_.size(); ++i) {
    const Box& floor = storeys_[i].floor;
    x = margin + static_cast<float>(i % columns) * (plan.x + margin);
    y += i % columns != 0 ? 0.0F : margin * 1.5F + (i == 0 ? 0.0F : plan.z);
    const std::string size = concat(" width=\"", Fixed{plan.x}, "\" height=\"", Fixed{plan.z}, '"');
    const std::string heading = concat("Storey ", i + 1, ": floors at ", Fixed{floor.low.y}, " to ",
                                       Fixed{floor.high.y}, " m");
    body += concat("<g transform=\"translate(", Fixed{x}, ',', Fixed{y}, ")\">\n",
                   text_at(0.0F, -20.0F, R"( font-size="15")", heading), axes_of(frame_, scale),
                   "<svg", size, "><rect", size, " fill=\"#c9ccd4\"/>\n",
                   plan_of(storeys_[i], scale), "</svg></g>\n");
  }
  y += plan.z + margin;
  if (footer_) {
    body += concat("<g transform=\"translate(", Fixed{margin}, ',', Fixed{y}, ")\">\n",
                   footer_(width - 2.0F * margin), "</g>\n");
  }
  const std::string size = concat(Fixed{width, 0}, ' ', Fixed{y + footer_height_, 0});
  return concat(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 )", size,
                R"(" font-family="sans-serif" font-size="12" stroke-linecap="round")",
                R"( stroke-linejoin="round"><rect width="100%" height="100%" fill="#fff"/>)", '\n',
                body, "</svg>\n");
}

}  // namespace hackles::stage
