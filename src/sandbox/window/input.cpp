#include <algorithm>
#include <cmath>

#include "sandbox/window/desk.hpp"
#include "sandbox/window/display.hpp"

namespace hackles::sandbox {
namespace {

Vec3 pointed_at(const Desk& desk) {
  const Camera& camera = desk.camera;
  return camera.point_at(
      glm::clamp(pixel_from(ImGui::GetIO().MousePos), camera.corner, camera.corner + camera.size));
}

void select_next(Desk& desk) {
  const std::vector<RecordedActor>& actors = desk.scene().actors;
  auto next = std::ranges::upper_bound(actors, desk.selected, {}, &RecordedActor::id);
  next = next == actors.end() ? actors.begin() : next;
  if (next != actors.end()) {
    desk.select(next->id);
    desk.follows = true;
  }
}

void select_under(Desk& desk, Pixel pointer) {
  float least = std::max(16.0F, 0.6F * desk.camera.scale);
  ActorId nearest = ActorId::none;
  for (const RecordedActor& actor : desk.scene().actors) {
    const float distance = glm::distance(desk.camera.pixel_of(actor.pose.feet), pointer);
    if (distance < least && desk.is_on_storey(actor.pose.feet)) {
      least = distance;
      nearest = actor.id;
    }
  }
  if (nearest != ActorId::none) {
    desk.select(nearest);
  }
}

void press_live_key(Desk& desk, Live& live, int keycode) {
  switch (keycode) {
    case SDLK_e:
      live.use();
      break;
    case SDLK_g:
      live.throw_decoy(pointed_at(desk));
      break;
    case SDLK_c:
      desk.sneaks = !desk.sneaks;
      break;
    case SDLK_f:
      desk.has_flashlight_on = !desk.has_flashlight_on;
      break;
    case SDLK_t:
      desk.has_tracker_up = !desk.has_tracker_up && live.player() != ActorId::none;
      break;
    case SDLK_p:
      live.is_played() ? live.let_go() : live.steer({});
      break;
    case SDLK_F5:
      live.quicksave();
      break;
    case SDLK_F9:
      live.quickload();
      break;
    default:
      break;
  }
}

void press_once(Desk& desk, int keycode) {
  switch (keycode) {
    case SDLK_SPACE:
      desk.is_paused = !desk.is_paused;
      break;
    case SDLK_MINUS:
    case SDLK_EQUALS:
    case SDLK_PLUS:
      desk.change_speed(keycode == SDLK_MINUS ? 0.5 : 2.0);
      break;
    case SDLK_PAGEUP:
    case SDLK_PAGEDOWN:
      desk.show_storey(keycode == SDLK_PAGEUP ? desk.storey + 1 : desk.storey - 1);
      break;
    case SDLK_HOME:
      desk.camera.frame(desk.plan.bounds());
      desk.follows = true;
      break;
    case SDLK_n:
      select_next(desk);
      break;
    case SDLK_ESCAPE:
      desk.select(ActorId::none);
      break;
    default:
      if (desk.live != nullptr) {
        press_live_key(desk, *desk.live, keycode);
      }
  }
}

}  // namespace

void press_key(Desk& desk, int keycode, bool is_repeat) {
  if (keycode == SDLK_PERIOD) {
    desk.step();
  } else if ((keycode == SDLK_LEFT || keycode == SDLK_RIGHT) && desk.replay != nullptr) {
    desk.replay->advance(keycode == SDLK_LEFT ? -1.0 : 1.0);
  } else if (keycode >= SDLK_0 && keycode <= SDLK_9 && !is_repeat) {
    const Layer layer = overlays[static_cast<std::size_t>(keycode - SDLK_0 + 9) % 10].layer;
    if (desk.can_show(layer)) {
      desk.layers.toggle(layer);
    }
  } else if (!is_repeat) {
    press_once(desk, keycode);
  }
}

void follow_pointer(Desk& desk) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) {
    return;
  }
  if (io.MouseWheel != 0.0F) {
    desk.camera.zoom(std::pow(1.2F, io.MouseWheel), pixel_from(io.MousePos));
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    select_under(desk, pixel_from(io.MousePos));
  } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    desk.camera.centre -= Vec3{io.MouseDelta.x, 0.0F, io.MouseDelta.y} / desk.camera.scale;
    desk.follows = false;
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Right) && desk.live != nullptr) {
    desk.live->throw_decoy(pointed_at(desk));
  }
}

void steer_player(Desk& desk) {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  const auto held = [keys](SDL_Scancode one, SDL_Scancode other) {
    return !ImGui::GetIO().WantTextInput && (keys[one] != 0 || keys[other] != 0) ? 1.0F : 0.0F;
  };
  stage::Controls controls{
      .heading = {held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) -
                      held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
                  0.0F,
                  held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - held(SDL_SCANCODE_W, SDL_SCANCODE_UP)},
      .pace = desk.sneaks ? stage::Pace::sneak : stage::Pace::walk,
      .flashlight = desk.has_flashlight_on};
  if (held(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT) > 0.0F) {
    controls.pace = stage::Pace::run;
  }
  if (desk.has_flashlight_on) {
    controls.aim = pointed_at(desk);
  }
  const bool moves = controls.heading != Vec3{0.0F};
  if (moves || desk.live->is_played()) {
    desk.live->steer(controls);
  }
  desk.follows = desk.follows || (moves && desk.live->is_played());
}

}  // namespace hackles::sandbox
