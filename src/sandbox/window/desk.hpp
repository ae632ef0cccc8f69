#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sandbox/live.hpp"
#include "sandbox/plan.hpp"
#include "sandbox/replay.hpp"
#include "sandbox/window/theme.hpp"

namespace hackles::sandbox {

struct Overlay {
  std::string_view name;
  Layer layer;
  Colour colour;
  std::string_view help;
};

/// In the order of their keys, 1 to 9 and 0.
inline constexpr std::array<Overlay, 10> overlays{{
    {"Cones", Layer::cones, Palette::blue, "Where each actor can see."},
    {"Sounds", Layer::sounds, Palette::teal,
     "Your noises, and the ways by which sounds are heard."},
    {"Beliefs", Layer::beliefs, Palette::pink, "Where each actor thinks that his enemies are."},
    {"Paths", Layer::paths, Palette::text, "Where everyone is going."},
    {"Staleness", Layer::staleness, Palette::amber, "What has not been looked at for long."},
    {"Influence", Layer::influence, Palette::red, "Light, and each faction's danger and allies."},
    {"Search", Layer::search, Palette::pink, "Where a lost enemy may be; sweeps, and hints."},
    {"Cover", Layer::cover, Palette::green, "Low cover in green, and high cover in blue."},
    {"Claims", Layer::claims, Palette::teal, "Posts, bounds, and where the director is steering."},
    {"Markers", Layer::markers, Palette::violet, "Links, points, lights, smoke and routes."},
}};

/// Seconds of processor time, in all frames so far.
struct FrameCosts {
  double simulation = 0.0;
  double own = 0.0;
  double drawing = 0.0;
  std::size_t frames = 0;

  std::string summary() const {
    const auto each = [this](double seconds) {
      return Fixed{1e3 * seconds / static_cast<double>(std::max<std::size_t>(frames, 1)), 2};
    };
    return concat("In ", frames, " frames, the mean processor time was ", each(simulation),
                  " ms for the simulation, ", each(own), " ms for the window's own work, and ",
                  each(drawing), " ms for drawing.");
  }
};

/// What the parts of the window share.
struct Desk {
  Session& session;
  Live* live;  ///< One of these two is the session, and the other is null.
  Replay* replay;
  std::string title;
  Plan plan;

  Camera camera{};
  std::size_t storey = 0;
  bool follows = true;  ///< The view keeps with the player, or else with the selected actor.
  Layers layers{Layer::cones, Layer::sounds, Layer::beliefs};
  LayerId influence = LayerId::none;
  Sketch maps{};
  std::uint64_t maps_drawn = 0;  ///< How often.

  ActorId selected = ActorId::none;
  Dossier dossier{};
  bool shows_whole_tree = false;
  std::string tuned_brain{};

  bool is_paused = false;
  double speed = 1.0;
  int steps_due = 0;

  bool sneaks = false;
  bool has_flashlight_on = false;
  bool has_tracker_up = false;

  Notice notice{};
  double notice_age = 0.0;
  FrameCosts costs{};

  const Scene& scene() const { return session.scene(); }
  ActorId player() const { return live != nullptr ? live->player() : ActorId::none; }
  bool is_on_storey(Vec3 floor) const { return plan.storey_of(floor.y) == storey; }
  bool can_show(Layer layer) const { return live != nullptr || !Live::maps.has(layer); }

  void select(ActorId id) {
    selected = id;
    if (const RecordedActor* actor = scene().find(id); actor != nullptr && !actor->brain.empty()) {
      tuned_brain = actor->brain;
    }
  }

  void show_storey(std::size_t wanted) {
    if (wanted < plan.storeys()) {
      storey = wanted;
      follows = false;
    }
  }

  void step() {
    is_paused = true;
    ++steps_due;
  }

  void change_speed(double factor) { speed = std::clamp(speed * factor, 0.125, 8.0); }
};

// map.cpp
Colour colour_of(Awareness awareness);

// input.cpp
void press_key(Desk& desk, int keycode, bool is_repeat);
void follow_pointer(Desk& desk);
void steer_player(Desk& desk);

// bars.cpp. Each of the first two gives its height.
float show_top_bar(Desk& desk, float width);
float show_bottom_bar(Desk& desk, float width);
void show_messages(Desk& desk);

// side_panel.cpp
void show_side_panel(Desk& desk, Pixel corner, Pixel size);

// tuning_panel.cpp
void show_tuning(Desk& desk);

inline constexpr ImGuiWindowFlags fixed_panel =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
    ImGuiWindowFlags_NoFocusOnAppearing;

}  // namespace hackles::sandbox
