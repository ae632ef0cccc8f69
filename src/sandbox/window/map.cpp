#include "sandbox/window/map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace hackles::sandbox {
namespace {

constexpr float full_turn = 2.0F * std::numbers::pi_v<float>;

/// The belief that concerns him most, or a blank one.
Belief keenest_belief(const RecordedActor& actor) {
  const auto found = std::ranges::max_element(actor.beliefs, {}, &Belief::meter);
  return found != actor.beliefs.end() && actor.nature == Nature::person ? *found : Belief{};
}

Colour kind_colour(const RecordedActor& actor) {
  if (actor.nature != Nature::person) {
    return Palette::dim;
  }
  if (actor.brain.empty()) {
    return Palette::green;
  }
  if (actor.tension) {
    return Palette::violet;
  }
  return actor.brain.contains("zombie") ? Colour{176, 190, 96} : Palette::blue;
}

class ScenePainter {
 public:
  explicit ScenePainter(Desk& desk) : desk_(&desk), camera_(desk.camera), now_(desk.scene().time) {
    for (const RecordedActor& actor : desk.scene().actors) {
      if (desk.is_on_storey(actor.pose.feet)) {
        here_.push_back(&actor);
      }
    }
  }

  void paint(Cones& cones) {
    list_->PushClipRect(spot(camera_.corner), spot(camera_.corner + camera_.size));
    if (desk_->layers.has(Layer::cones)) {
      paint_cones(cones);
    }
    paint_doors();
    if (desk_->layers.has(Layer::sounds)) {
      paint_sounds();
    }
    for (const RecordedActor& actor : desk_->scene().actors) {
      paint_intentions(actor);
    }
    paint_shots();
    for (const RecordedActor* actor : here_) {
      paint_actor(*actor);
    }
    for (const RecordedActor& actor : desk_->scene().actors) {
      paint_name(actor);
    }
    if (desk_->live != nullptr) {
      paint_prompt(desk_->live->stage().opportunity());
    }
    list_->PopClipRect();
  }

 private:
  ImVec2 at(Vec3 point) const { return spot(camera_.pixel_of(point)); }
  float body_radius() const { return std::clamp(0.38F * camera_.scale, 4.0F, 14.0F); }

  void line(Vec3 from, Vec3 to, Colour colour, float width = 1.0F) const {
    const bool is_here = desk_->is_on_storey(from) || desk_->is_on_storey(to);
    if (is_here) {
      list_->AddLine(at(from), at(to), ink(colour), width);
    }
  }

  void dashed_line(Vec3 from, Vec3 to, Colour colour) const {
    const int dashes =
        static_cast<int>(std::min(flat_distance(from, to) * camera_.scale / 9.0F, 60.0F)) + 1;
    const Vec3 stride = (to - from) / static_cast<float>(dashes);
    for (int i = 0; i < dashes; ++i, from += stride) {
      list_->AddLine(at(from), at(from + stride * 0.5F), ink(colour));
    }
  }

  /// It fades from `colour` at the first corner to a little of it at `range`.
  void fan(Vec3 apex, std::span<const Vec3> rim, float range, Colour colour) const {
    const auto count = static_cast<int>(rim.size());
    list_->PrimReserve(3 * (count - 1), count + 1);
    const unsigned first = list_->_VtxCurrentIdx;
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    list_->PrimWriteVtx(at(apex), white, ink(colour));
    for (const Vec3 point : rim) {
      const float reach = std::min(flat_distance(apex, point) / std::max(range, 0.01F), 1.0F);
      list_->PrimWriteVtx(at(point), white, ink(faded(colour, 1.0F - 0.85F * reach)));
    }
    for (unsigned i = 1; i < rim.size(); ++i) {
      for (const unsigned corner : {0U, i, i + 1}) {
        list_->PrimWriteIdx(static_cast<ImDrawIdx>(first + corner));
      }
    }
  }

  void paint_cones(Cones& cones) const {
    std::vector<const RecordedActor*> watchers = here_;
    std::erase_if(watchers, [this](const RecordedActor* actor) {
      return actor->cones.empty() || actor->nature != Nature::person || actor->pose.hidden ||
             !camera_.sees(actor->pose.feet, actor->cones.front().range);
    });
    cones.update(watchers, desk_->selected, desk_->scene().doors, desk_->session.world());
    const float thinning =
        std::min(1.0F, std::sqrt(6.0F / static_cast<float>(watchers.size() + 1)));
    for (const RecordedActor* actor : watchers) {
      const Awareness awareness = keenest_belief(*actor).awareness;
      const Colour colour =
          awareness == Awareness::unaware ? kind_colour(*actor) : colour_of(awareness);
      const float strength = actor->id == desk_->selected ? 0.3F : 0.2F * thinning;
      const Sketch& fans = cones.of(actor->id);
      for (std::size_t i = 0; i < std::min(fans.shapes().size(), actor->cones.size()); ++i) {
        fan(actor->pose.feet, fans.points_of(fans.shapes()[i]).subspan(1), actor->cones[i].range,
            faded(colour, i == 0 ? strength : strength * 0.5F));
      }
    }
  }

  void paint_doors() const {
    const auto& doors = desk_->session.level().doors;
    for (std::size_t i = 0; i < std::min(doors.size(), desk_->scene().doors.size()); ++i) {
      const Door& door = doors[static_cast<DoorId>(i)];
      const DoorState state = desk_->scene().doors[i];
      const Colour colour = state == DoorState::locked ? Palette::red : Colour{190, 150, 96};
      const float leaf = state == DoorState::open ? 0.12F : 0.5F;
      line(door.from, glm::mix(door.from, door.to, leaf), colour, 3.0F);
      line(door.to, glm::mix(door.to, door.from, leaf), colour, 3.0F);
    }
  }

  void ring(Vec3 middle, float range, float age, Colour colour) const {
    if (age < 1.0F && desk_->is_on_storey(middle)) {
      list_->AddCircle(at(middle), range * camera_.scale * std::sqrt(std::max(age, 0.0F)),
                       ink(faded(colour, (1.0F - age) * (1.0F - age))), 48, 1.5F);
    }
  }

  void paint_sounds() const {
    constexpr Seconds echo = 1.5;
    int left = 400;
    desk_->session.look_back([&](const Event& event, std::span<const Vec3> way) {
      const auto age = static_cast<float>((now_ - event.time) / echo);
      if (event.kind == EventKind::heard) {
        ring(event.at, 1.2F, age, Palette::teal);
        for (std::size_t i = 1; i < way.size(); ++i) {
          line(way[i - 1], way[i], faded(Palette::teal, 0.8F - 0.8F * age));
        }
      }
      return age < 1.0F && --left > 0;
    });
    for (const Ripple& ripple :
         desk_->live != nullptr ? desk_->live->ripples() : std::span<const Ripple>{}) {
      ring(ripple.at, ripple.range, static_cast<float>(now_ - ripple.time), Palette::teal);
    }
  }

  void paint_shots() const {
    constexpr Seconds flash = 0.15;
    const std::span<const Shot> shots = desk_->session.shots();
    for (auto shot = std::ranges::lower_bound(shots, now_ - flash, {}, &Shot::time);
         shot != shots.end() && shot->time <= now_; ++shot) {
      if (const RecordedActor* shooter = desk_->scene().find(shot->actor)) {
        line(shooter->pose.feet, {shot->at.x, shooter->pose.feet.y, shot->at.z},
             faded({255, 236, 190}, 1.0F - static_cast<float>((now_ - shot->time) / flash)), 1.5F);
      }
    }
  }

  void paint_intentions(const RecordedActor& actor) const {
    const bool is_selected = actor.id == desk_->selected;
    if (actor.nature != Nature::person) {
      return;
    }
    Vec3 before = actor.pose.feet;
    for (std::size_t i = 0;
         i < actor.path.size() && (is_selected || desk_->layers.has(Layer::paths)); ++i) {
      line(before, actor.path[i], faded(kind_colour(actor), is_selected ? 0.8F : 0.45F), 1.5F);
      before = actor.path[i];
    }
    for (const Belief& belief : actor.beliefs) {
      if (!desk_->layers.has(Layer::beliefs) || belief.awareness == Awareness::unaware ||
          !desk_->is_on_storey(belief.at)) {
        continue;
      }
      const Colour colour = faded(Palette::pink, 0.35F + 0.65F * belief.confidence);
      list_->AddNgon(at(belief.at), body_radius() + 3.0F, ink(colour), 4, 1.5F);
      if (desk_->is_on_storey(actor.pose.feet) && (is_selected || here_.size() <= Cones::crowd)) {
        dashed_line(actor.pose.feet, belief.at, faded(colour, 0.7F));
      }
    }
  }

  void paint_beam(const Pose& pose, Vec3 ahead) const {
    constexpr float range = 10.0F;
    std::array<Ray, 9> rays{};
    std::array<Vec3, rays.size()> rim{};
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const float angle = radians(4.0F * static_cast<float>(i) - 16.0F);
      rays[i] = {pose.feet + up * 1.3F,
                 pose.feet + up * 1.3F + rotate_about_up(ahead, angle) * range};
    }
    cut_short(desk_->session.world(), rays);
    std::ranges::transform(rays, rim.begin(), &Ray::to);
    fan(pose.feet, rim, range, {255, 244, 206, 130});
  }

  void paint_actor(const RecordedActor& actor) const {
    const Pose& pose = actor.pose;
    const Pixel middle = camera_.pixel_of(pose.feet);
    const Colour colour = kind_colour(actor);
    const float radius = body_radius() * (actor.tension ? 1.25F : 1.0F) *
                         (pose.stance == Stance::standing ? 1.0F : 0.8F);
    if (actor.id == desk_->selected) {
      list_->AddCircle(spot(middle), radius + 8.0F, ink(faded(Palette::text, 0.8F)), 32);
    }
    if (actor.nature != Nature::person) {
      for (const Pixel arm : {Pixel{0.7F, 0.7F} * radius, Pixel{0.7F, -0.7F} * radius}) {
        list_->AddLine(spot(middle - arm), spot(middle + arm), ink(colour), 2.5F);
      }
      return;
    }
    if (pose.hidden) {
      list_->AddCircle(spot(middle), radius * 0.8F, ink(colour), 16, 2.0F);
      return;
    }
    const Vec3 facing = direction_or(flat(pose.facing), Pose{}.facing);
    if (pose.flashlight) {
      paint_beam(pose, facing);
    }
    const Pixel ahead = Pixel{facing.x, facing.z} * radius;
    const Pixel aside{-ahead.y, ahead.x};
    list_->AddCircleFilled(spot(middle), radius + 1.5F, ink(Palette::night), 16);
    list_->AddTriangleFilled(spot(middle + ahead * 1.75F),
                             spot(middle + ahead * 0.55F + aside * 0.8F),
                             spot(middle + ahead * 0.55F - aside * 0.8F), ink(colour));
    list_->AddCircleFilled(spot(middle), radius, ink(colour), 16);
    if (const Belief belief = keenest_belief(actor); belief.meter > 0.02F) {
      const float top = -full_turn / 4.0F;
      list_->PathArcTo(spot(middle), radius + 4.0F, top,
                       top + full_turn * std::min(belief.meter, 1.0F), 20);
      list_->PathStroke(ink(colour_of(belief.awareness)), 0, 2.0F);
    }
  }

  /// Those who matter most are marked on every storey.
  void paint_name(const RecordedActor& actor) {
    const Pixel middle = camera_.pixel_of(actor.pose.feet);
    const bool is_here = desk_->is_on_storey(actor.pose.feet);
    const bool is_pointed_at =
        is_here && ImGui::IsMousePosValid() &&
        glm::distance(middle, pixel_from(ImGui::GetIO().MousePos)) < body_radius() + 4.0F;
    const bool stands_out = actor.id == desk_->player() || actor.tension;
    if (actor.id != desk_->selected && !is_pointed_at && !stands_out) {
      return;
    }
    const bool is_you = actor.id == desk_->player() && desk_->live->is_played();
    std::string doing = in_words(actor.state.empty() && actor.pose.hidden ? "hidden" : actor.state);
    const Colour colour = faded(kind_colour(actor), is_here ? 1.0F : 0.55F);
    if (!is_here) {
      doing = concat("storey ", desk_->plan.storey_of(actor.pose.feet.y) + 1);
      list_->AddCircle(spot(middle), body_radius() * 0.6F, ink(colour), 12);
    }
    place_tag(middle + Pixel{0.0F, body_radius() + (is_here ? 12.0F : 2.0F)},
              concat(is_you ? "you" : desk_->session.name_of(actor.id), doing.empty() ? "" : " · ",
                     doing),
              colour);
  }

  /// Moves it in from the sides, and down past the tags that it would cover.
  void place_tag(Pixel top, std::string_view text, Colour colour) {
    const Pixel size = size_of(text) + Pixel{10.0F, 5.0F};
    if (camera_.sees(camera_.point_at(top), 2.0F)) {
      top.x = std::min(std::max(top.x, size.x / 2.0F), camera_.size.x - size.x / 2.0F);
    }
    for (const auto& [other, width] : tags_) {
      const Pixel apart = glm::abs(other - top);
      top.y = apart.x < (width + size.x) / 2.0F && apart.y < size.y ? other.y + size.y : top.y;
    }
    tags_.emplace_back(top, size.x);
    write_tag(*list_, top, text, colour);
  }

  void paint_prompt(const stage::Opportunity& opportunity) const {
    if (opportunity.use != stage::Use::nothing && desk_->is_on_storey(opportunity.at)) {
      write_tag(
          *list_, camera_.pixel_of(opportunity.at) - Pixel{0.0F, body_radius() + 28.0F},
          concat(opportunity.use == stage::Use::locked_door ? "" : "E  ", name_of(opportunity.use)),
          Palette::text);
    }
  }

  Desk* desk_;
  Camera camera_;
  Seconds now_;
  ImDrawList* list_ = ImGui::GetBackgroundDrawList();
  std::vector<const RecordedActor*> here_;
  std::vector<std::pair<Pixel, float>> tags_;  ///< Their tops and widths.
};

}  // namespace

Colour colour_of(Awareness awareness) {
  if (awareness == Awareness::unaware) {
    return Palette::text;
  }
  return awareness == Awareness::suspicious ? Palette::amber : Palette::red;
}

void paint_scene(Desk& desk, Cones& cones) { ScenePainter(desk).paint(cones); }

}  // namespace hackles::sandbox
