#include <algorithm>
#include <utility>
#include <vector>

#include <hackles/recording/why.hpp>

#include "sandbox/window/desk.hpp"

namespace hackles::sandbox {
namespace {

void begin_bar(const char* name, float y, float pivot, float width) {
  ImGui::SetNextWindowPos({0.0F, y}, ImGuiCond_Always, {0.0F, pivot});
  ImGui::SetNextWindowSize({width, 0.0F});
  ImGui::Begin(name, nullptr, fixed_panel);
}

float end_bar() {
  const float height = ImGui::GetWindowHeight();
  ImGui::End();
  return height;
}

void leave_gap() { ImGui::SameLine(0.0F, 22.0F); }

void show_clock(Desk& desk) {
  if (chip("Pause", desk.is_paused, Palette::amber)) {
    desk.is_paused = !desk.is_paused;
  }
  if (chip("Step", false)) {
    desk.step();
  }
  if (chip(concat(desk.speed, "×"), desk.speed != 1.0)) {
    desk.change_speed(desk.speed < 8.0 ? 2.0 : 1.0 / 64.0);
  }
  if (desk.live != nullptr) {
    leave_gap();
    if (chip("Quicksave", false)) {
      desk.live->quicksave();
    }
    if (chip("Quickload", false)) {
      desk.live->quickload();
    }
  }
}

void show_storeys(Desk& desk) {
  leave_gap();
  say("Storey", Palette::dim);
  ImGui::SameLine();
  for (std::size_t storey = 0; storey < desk.plan.storeys(); ++storey) {
    if (chip(concat(storey + 1), storey == desk.storey)) {
      desk.show_storey(storey);
    }
  }
}

void show_overlays(Desk& desk) {
  for (std::size_t i = 0; i < overlays.size(); ++i) {
    const auto& [name, layer, colour, help] = overlays[i];
    ImGui::BeginDisabled(!desk.can_show(layer));
    if (chip(concat((i + 1) % 10, ' ', name), desk.layers.has(layer), colour)) {
      desk.layers.toggle(layer);
    }
    ImGui::EndDisabled();
    explain_last_item(desk.can_show(layer) ? help : "A recording does not hold this.");
  }
  if (desk.layers.has(Layer::influence)) {
    ImGui::NewLine();
    const std::span<const std::string> names = desk.live->influence_names();
    for (const LayerId id : IdRange<LayerId>(0, names.size())) {
      if (chip(names[number(id)], id == desk.influence, Palette::red)) {
        desk.influence = id;
      }
    }
  }
}

struct Binding {
  std::string_view key;
  std::string_view meaning;
  bool is_on = false;
};

void show_keys(std::initializer_list<Binding> bindings) {
  for (const auto& [key, meaning, is_on] : bindings) {
    if (ImGui::GetContentRegionAvail().x < size_of(key).x + size_of(meaning).x + 6.0F) {
      ImGui::NewLine();
    }
    say(key, is_on ? Palette::green : Palette::text);
    ImGui::SameLine();
    say(meaning, is_on ? Palette::green : Palette::dim);
    ImGui::SameLine(0.0F, 18.0F);
  }
}

void show_scrubber(Replay& replay) {
  const Seconds start = replay.recording().start();
  const Seconds end = replay.recording().end();
  Seconds time = replay.scene().time;
  ImGui::SetNextItemWidth(-1.0F);
  if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &start, &end, "%.1f s")) {
    replay.seek(time);
  }
  if (!replay.recording().flaw().empty()) {
    say_wrapped(replay.recording().flaw(), Palette::amber);
  }
}

bool is_worth_telling(const Event& event) {
  using enum EventKind;
  return !std::ranges::contains(
      std::array{heard, state, patrol, gait, hinted, sweeping, searching, held_back}, event.kind);
}

/// The latest events, in the map's lower left corner.
void show_journal(const Desk& desk, ImDrawList& list) {
  constexpr Seconds lasts = 8.0;
  constexpr float line_height = 20.0F;
  Pixel corner = desk.camera.corner + Pixel{14.0F, desk.camera.size.y - 26.0F};
  int lines_left = 3;
  int events_left = 2000;
  desk.session.look_back([&](Event event, std::span<const Vec3> /*way*/) {
    const auto age = static_cast<float>((desk.scene().time - event.time) / lasts);
    if (age < 1.0F && is_worth_telling(event)) {
      event.reason = {};
      const std::string text = concat(desk.session.name_of(event.actor), ' ',
                                      narrate(event, desk.session.name_of(event.target)));
      write_tag(list, corner + Pixel{size_of(text).x / 2.0F, 0.0F}, text,
                faded(blend(Palette::text, Palette::dim, std::max(age, 0.0F)), 4.0F - 4.0F * age));
      corner.y -= line_height;
      --lines_left;
    }
    return age < 1.0F && lines_left > 0 && --events_left > 0;
  });
}

}  // namespace

float show_top_bar(Desk& desk, float width) {
  begin_bar("top", 0.0F, 0.0F, width);
  ImGui::AlignTextToFramePadding();
  say(printable(desk.title));
  leave_gap();
  show_clock(desk);
  if (desk.plan.storeys() > 1) {
    show_storeys(desk);
  }
  say_at_right(concat(Fixed{desk.scene().time}, " s"), Palette::dim);
  show_overlays(desk);
  return end_bar();
}

float show_bottom_bar(Desk& desk, float width) {
  begin_bar("bottom", ImGui::GetIO().DisplaySize.y, 1.0F, width);
  if (desk.replay != nullptr) {
    show_scrubber(*desk.replay);
    show_keys({{"Left Right", "seek"}});
  } else if (desk.player() != ActorId::none) {
    show_keys({{"WASD", "move"},
               {"Shift", "run"},
               {"C", "sneak", desk.sneaks},
               {"E", "use, hide, take down"},
               {"G", "decoy"},
               {"F", "flashlight", desk.has_flashlight_on},
               {"T", "tracker", desk.has_tracker_up},
               {"P", "autopilot", !desk.live->is_played()}});
    ImGui::NewLine();
  }
  show_keys({{"Click", "select"},
             {"N", "next"},
             {"Drag Wheel Home", "view"},
             {"PgUp PgDn", "storey"},
             {"Space", "pause"},
             {".", "step"},
             {"- +", "speed"}});
  if (desk.live != nullptr) {
    show_keys({{"F5 F9", "save, load"}});
  }
  return end_bar();
}

void show_messages(Desk& desk) {
  constexpr double notice_lasts = 4.0;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  show_journal(desk, list);
  std::vector<Notice> notices;
  if (desk.live != nullptr) {
    for (const auto& [name, tuner] : desk.live->tuners()) {
      if (!tuner.fault().empty()) {
        notices.push_back(
            {concat(tuner.fault(), "\nThe brain runs as it did before the edit."), true});
      }
    }
  }
  if (desk.notice_age < notice_lasts && !desk.notice.text.empty() &&
      (notices.empty() || !notices.back().text.starts_with(desk.notice.text))) {
    notices.push_back(desk.notice);
  }
  if (notices.empty()) {
    return;
  }
  const Camera& camera = desk.camera;
  ImGui::SetNextWindowPos(spot(camera.corner + Pixel{camera.size.x / 2.0F, 10.0F}),
                          ImGuiCond_Always, {0.5F, 0.0F});
  ImGui::Begin("notices", nullptr,
               fixed_panel | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(camera.size.x * 0.8F);
  for (const Notice& notice : notices) {
    say(notice.text, notice.is_fault ? Palette::red : Palette::green);
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace hackles::sandbox
