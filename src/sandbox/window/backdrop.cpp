#include <vector>

#include "sandbox/window/map.hpp"

namespace hackles::sandbox {
namespace {

/// The library's colours are for white paper.
Colour for_the_dark(Colour colour) { return blend(colour, {255, 255, 255}, 0.3F); }

class SketchPainter {
 public:
  SketchPainter(const Desk& desk, ImDrawList& list) : desk_(&desk), list_(&list) {}

  void paint(const Sketch& sketch, Layers layers) {
    for (const Sketch::Shape& shape : sketch.shapes()) {
      if (layers.has(shape.style.layer) && is_on_storey(shape) &&
          desk_->camera.sees(shape.bounds)) {
        paint(sketch, shape, colour_for(shape));
      }
    }
  }

  /// What shows through wells and beyond the edges of the storey in view.
  void paint_floor_below(const Sketch& sketch) {
    for (const Sketch::Shape& shape : sketch.shapes()) {
      if (shape.style.layer == Layer::floor &&
          desk_->plan.storey_of(shape.bounds.centre().y) + 1 == desk_->storey &&
          desk_->camera.sees(shape.bounds)) {
        paint(sketch, shape, Palette::below);
      }
    }
  }

 private:
  bool is_on_storey(const Sketch::Shape& shape) const {
    return desk_->plan.storey_of(shape.bounds.low.y) <= desk_->storey &&
           desk_->plan.storey_of(shape.bounds.high.y) >= desk_->storey;
  }

  static Colour colour_for(const Sketch::Shape& shape) {
    const Layer layer = shape.style.layer;
    if (layer == Layer::floor || layer == Layer::walls) {
      return shape.style.colour;
    }
    if (shape.form == Sketch::Form::label) {
      return blend(shape.style.colour, Palette::text, 0.6F);
    }
    return shape.form == Sketch::Form::fill
               ? faded(shape.style.colour, layer == Layer::staleness ? 0.4F : 0.55F)
               : for_the_dark(shape.style.colour);
  }

  void paint(const Sketch& sketch, const Sketch::Shape& shape, Colour colour) {
    points_.clear();
    for (const Vec3 point : sketch.points_of(shape)) {
      points_.push_back(spot(desk_->camera.pixel_of(point)));
    }
    const auto count = static_cast<int>(points_.size());
    if (shape.form == Sketch::Form::fill) {
      // Smooth edges would show as seams between neighbours.
      const ImDrawListFlags flags = std::exchange(list_->Flags, ImDrawListFlags_AllowVtxOffset);
      list_->AddConvexPolyFilled(points_.data(), count, ink(colour));
      list_->Flags = flags;
    } else if (shape.form == Sketch::Form::line) {
      const bool is_bold = colour == Palette::wall && desk_->camera.scale > 8.0F;
      list_->AddPolyline(points_.data(), count, ink(colour), 0, is_bold ? 2.0F : 1.0F);
    } else if (shape.form == Sketch::Form::dot) {
      list_->AddCircleFilled(points_[0], 3.5F, ink(colour), 10);
    } else {
      write_tag(*list_, pixel_from(points_[0]) + Pixel{0.0F, 6.0F}, shape.text, colour);
    }
  }

  const Desk* desk_;
  ImDrawList* list_;
  std::vector<ImVec2> points_;
};

/// What a player can use: a box for a hiding place, and a grille for the mouth of a vent.
void paint_fixtures(const Desk& desk, ImDrawList& list) {
  const float half = std::min(0.32F * desk.camera.scale, 9.0F);
  const auto paint = [&](Vec3 at, Colour colour, std::initializer_list<float> slats) {
    if (!desk.is_on_storey(at) || !desk.camera.sees(at, 1.0F) || half < 3.0F) {
      return;
    }
    const Pixel middle = glm::floor(desk.camera.pixel_of(at));
    list.AddRect(spot(glm::floor(middle - half)), spot(glm::ceil(middle + half)),
                 ink(faded(colour, 0.6F)), 2.0F);
    for (const float slat : slats) {
      const float y = std::round(middle.y + slat * half);
      list.AddLine({middle.x - half + 2.0F, y}, {middle.x + half - 3.0F, y},
                   ink(faded(colour, 0.6F)));
    }
  };
  const Level& level = desk.session.level();
  for (const Point& point : level.points) {
    if (point.kind == PointKind::hiding) {
      paint(point.place.at, faded(Palette::violet, 0.8F), {});
    }
  }
  for (const Link& link : level.surface.links) {
    if (allows(link.needs, Abilities::vents)) {
      paint(link.from, Palette::teal, {-0.4F, 0.3F});
      paint(link.to, Palette::teal, {-0.4F, 0.3F});
    }
  }
}

}  // namespace

const ImDrawList& Backdrop::of(const Desk& desk) {
  const std::tuple cause{desk.camera, desk.storey, desk.layers, desk.maps_drawn};
  if (std::exchange(cause_, cause) == cause) {
    return list_;
  }
  list_._ResetForNewFrame();
  list_.PushTextureID(ImGui::GetIO().Fonts->TexID);
  list_.PushClipRect(spot(desk.camera.corner), spot(desk.camera.corner + desk.camera.size));
  SketchPainter painter(desk, list_);
  const Sketch& plan = desk.plan.sketch();
  painter.paint_floor_below(plan);
  painter.paint(plan, {Layer::floor});
  painter.paint(desk.maps, desk.layers & Layers{Layer::staleness, Layer::influence});
  painter.paint(desk.maps, desk.layers & Layers{Layer::search});
  painter.paint(plan, {Layer::walls});
  paint_fixtures(desk, list_);
  painter.paint(plan, desk.layers & Layers{Layer::cover, Layer::markers});
  painter.paint(desk.maps, desk.layers & Layers{Layer::claims});
  return list_;
}

}  // namespace hackles::sandbox
