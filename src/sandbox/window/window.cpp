#include "sandbox/window/window.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <ostream>
#include <thread>

#include "sandbox/tracker_screen.hpp"
#include "sandbox/window/display.hpp"
#include "sandbox/window/map.hpp"

namespace hackles::sandbox {
namespace {

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Slow work that is redone at once when what it is for changes, and otherwise only now and then.
template <class Subject>
class Chore {
 public:
  bool is_due(const Subject& subject, Seconds game_time, Seconds interval) {
    const double now = ImGui::GetTime();
    if (subject_ == subject && (game_time == game_time_ || now < done_ + interval)) {
      return false;
    }
    subject_ = subject;
    game_time_ = game_time;
    done_ = now;
    return true;
  }

 private:
  std::optional<Subject> subject_;
  Seconds game_time_ = 0.0;
  double done_ = 0.0;
};

class Window {
 public:
  Window(Desk& desk, Display& display, std::ostream& log)
      : desk_(&desk), display_(&display), log_(&log) {}

  /// False once the window is closed.
  bool take_events() {
    for (SDL_Event event; Display::poll(event);) {
      const bool is_key = event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput;
      if (event.type == SDL_QUIT ||
          (is_key && event.key.keysym.sym == SDLK_q && (event.key.keysym.mod & KMOD_CTRL) != 0)) {
        return false;
      }
      if (is_key) {
        press_key(*desk_, event.key.keysym.sym, event.key.repeat != 0);
      }
    }
    return true;
  }

  void frame() {
    Desk& desk = *desk_;
    double mark = processor_seconds();
    const auto lap = [&mark] {
      const double start = std::exchange(mark, processor_seconds());
      return mark - start;
    };
    Display::begin_frame();
    const Seconds dt = std::min(ImGui::GetIO().DeltaTime, 0.1F);
    if (desk.live != nullptr) {
      steer_player(desk);
    }
    const Seconds game_dt =
        desk.is_paused ? std::exchange(desk.steps_due, 0) * Session::step_seconds : dt * desk.speed;
    desk.costs.own += lap();
    desk.session.advance(game_dt);
    desk.costs.simulation += lap();

    desk.session.look();
    do_chores(dt);
    lay_out();
    follow_pointer(desk);
    follow_actor();
    paint_scene(desk, cones_);
    show_tracker(game_dt);
    show_messages(desk);
    const ImDrawList& backdrop = backdrop_.of(desk);
    ImGui::Render();
    display_->set_title(title());
    desk.costs.own += lap();
    display_->draw(backdrop);
    desk.costs.drawing += lap();
    ++desk.costs.frames;
  }

 private:
  void do_chores(Seconds dt) {
    Desk& desk = *desk_;
    const Seconds now = desk.scene().time;
    if (dossier_.is_due(desk.selected, now, 0.1)) {
      desk.dossier = desk.session.dossier_of(desk.selected);
    }
    if (desk.live == nullptr) {
      return;
    }
    constexpr double cells_a_second = 20'000.0;
    const Layers maps = desk.layers & Live::maps;
    const auto cells = static_cast<double>(desk.session.level().cells.size());
    if (maps_.is_due({maps, desk.influence}, maps.empty() ? 0.0 : now,
                     std::max(0.25, cells / cells_a_second))) {
      desk.live->draw_maps(maps, desk.influence, desk.maps);
      ++desk.maps_drawn;
    }
    if (files_.is_due(true, ImGui::GetTime(), 0.5)) {
      desk.live->reload_edited_brains();
    }
    desk.notice_age += dt;
    for (Notice& notice : desk.live->take_notices()) {
      if (notice.text != desk.notice.text || desk.notice_age > 0.5) {
        *log_ << notice.text << '\n' << std::flush;
      }
      desk.notice = std::move(notice);
      desk.notice_age = 0.0;
    }
  }

  void lay_out() {
    Desk& desk = *desk_;
    const Pixel size = pixel_from(ImGui::GetIO().DisplaySize);
    const float width = size.x - std::floor(std::min(380.0F, size.x * 0.4F));
    const float top = show_top_bar(desk, width);
    const float bottom = show_bottom_bar(desk, width);
    show_side_panel(desk, {width, 0.0F}, {size.x - width, size.y});
    // The whole level stays in view as the window changes, unless one has moved away from that.
    Camera whole = desk.camera;
    whole.frame(desk.plan.bounds());
    const bool was_whole = whole == desk.camera || desk.costs.frames == 0;
    desk.camera.corner = {0.0F, top};
    desk.camera.size = glm::max(Pixel{width, size.y - top - bottom}, 1.0F);
    if (was_whole) {
      desk.camera.frame(desk.plan.bounds());
    }
  }

  void follow_actor() {
    Desk& desk = *desk_;
    const bool is_played = desk.live != nullptr && desk.live->is_played();
    const RecordedActor* actor = desk.scene().find(is_played ? desk.player() : desk.selected);
    if (desk.follows && actor != nullptr) {
      desk.storey = desk.plan.storey_of(actor->pose.feet.y);
      desk.camera.keep_in_view(actor->pose.feet, desk.plan.bounds());
    }
  }

  void show_tracker(Seconds dt) {
    Desk& desk = *desk_;
    const RecordedActor* holder = desk.scene().find(desk.player());
    if (!desk.has_tracker_up || holder == nullptr) {
      return;
    }
    if (dt > 0.0 || !tracker_picture_) {
      const std::span<const stage::MenaceSample> menace = desk.session.menace();
      const Vec3 facing = holder->pose.facing;
      tracker_picture_ = display_->upload(
          tracker_.draw(desk.live->track(), std::atan2(facing.x, -facing.z) / radians(1.0F),
                        menace.empty() ? 0.0F : menace.back().menace, dt),
          TrackerScreen::side);
    }
    constexpr auto side = static_cast<float>(TrackerScreen::side);
    constexpr float margin = 14.0F;
    Pixel start = desk.camera.corner + desk.camera.size - margin - side;
    if (glm::all(glm::greaterThan(desk.camera.pixel_of(holder->pose.feet), start - 60.0F))) {
      start.y = desk.camera.corner.y + margin;  // Or it would cover him.
    }
    const Pixel end = start + side;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(spot(start - 4.0F), spot(end + 4.0F), ink(Palette::raised), 14.0F);
    list.AddImageRounded(*tracker_picture_, spot(start), spot(end), {0.0F, 0.0F}, {1.0F, 1.0F},
                         IM_COL32_WHITE, 10.0F);
  }

  std::string title() const {
    const Desk& desk = *desk_;
    std::string text = concat(printable(desk.title), ", storey ", desk.storey + 1);
    if (desk.selected != ActorId::none) {
      text += concat(", ", desk.session.name_of(desk.selected));
    }
    if (desk.is_paused) {
      text += concat(", paused at ", Fixed{desk.scene().time, 2}, " s");
    }
    return text + " - Hackles";
  }

  Desk* desk_;
  Display* display_;
  std::ostream* log_;
  Backdrop backdrop_;
  Cones cones_;
  TrackerScreen tracker_;
  std::optional<ImTextureID> tracker_picture_;
  Chore<ActorId> dossier_;
  Chore<std::pair<Layers, LayerId>> maps_;
  Chore<bool> files_;
};

Status run_window(Session& session, Live* live, Replay* replay, const std::string& title,
                  std::ostream& log) {
  std::vector<Vec3> feet;
  feet.reserve(session.scene().actors.size());
  for (const RecordedActor& actor : session.scene().actors) {
    feet.push_back(actor.pose.feet);
  }
  Desk desk{session, live, replay, title, Plan(session.level(), session.mesh(), feet)};
  const auto& actors = session.scene().actors;
  const auto first = std::ranges::find(
      actors, false, [](const RecordedActor& actor) { return actor.brain.empty(); });
  desk.select(first != actors.end() ? first->id : ActorId::none);

  Display display;
  if (Status status = display.open(); !status) {
    return status;
  }
  Window window(desk, display, log);
  // Where nothing waits for the screen, this keeps the window from spinning.
  constexpr std::chrono::milliseconds shortest_frame{8};
  while (window.take_events()) {
    const auto next = std::chrono::steady_clock::now() + shortest_frame;
    window.frame();
    std::this_thread::sleep_until(next);
  }
  log << desk.costs.summary() << '\n';
  return {};
}

}  // namespace

Status show(Live& live, const std::string& title, std::ostream& log) {
  return run_window(live, &live, nullptr, title, log);
}

Status show(Replay& replay, const std::string& title, std::ostream& log) {
  return run_window(replay, nullptr, &replay, title, log);
}

}  // namespace hackles::sandbox
