#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hackles/sim/options.hpp>
#include <hackles/world/door.hpp>

namespace hackles::stage {

/// The one trick of an intruder who makes for objectives past a creature.
enum class PlayStyle : std::uint8_t { none, hider, runner, tailer, decoy };
constexpr std::array<std::string_view, 5> names(PlayStyle /*tag*/) {
  return {"none", "hider", "runner", "tailer", "decoy"};
}

struct Role {
  std::string name{};
  std::string brain{};
  std::string faction{};
  std::optional<Vec3> at{};
  Vec3 facing{1.0F, 0.0F, 0.0F};
  Stance stance = Stance::standing;
  Held held = Held::nothing;
  bool flashlight = false;
  bool thing = false;
  std::vector<std::string> zones{};
  std::string route{};
  Detail detail = Detail::full;
  std::optional<float> health{};
  bool hold = false;
  bool roams = false;
  PlayStyle style = PlayStyle::none;
  std::string origin{};

  static void fields(auto& self, auto& field) {
    field(self.name, required({"name", "What the script and the output call him."}));
    field(self.brain, {"brain", "A stock brain, or a brain file relative to this one."});
    field(self.faction, {"faction", R"(By default his brain's, or "intruder" without one.)"});
    field(self.at,
          {"at", "Where his feet start; by default somewhere in the largest connected part.", "m",
           -1e6, 1e6});
    field(self.facing, {"facing", "Where he looks at first."});
    field(self.stance, {"stance", "How he starts."});
    field(self.held, {"held", "What he has in his hands."});
    field(self.flashlight, {"flashlight", "Whether he shines one ahead."});
    field(self.thing, {"thing", "Not a person, but something small that should not be there."});
    field(self.zones, {"zones", "The zones that he patrols; by default everywhere."});
    field(self.route, {"route", "The fixed route that he patrols, in place of zones."});
    field(self.detail, {"detail", "How often he thinks."});
    field(self.health,
          {"health", "By default 100, and bullets do not harm one who follows the script.", "",
           0.001, 1e9});
    field(self.hold, {"hold", "The stage ignores his commands."});
    field(self.roams,
          {"roams", "Without a brain: he wanders, flees when seen, and fights zombies if armed."});
    field(
        self.style,
        {"style", "For one who roams: he makes for objectives, with this trick against a hunter."});
  }
};

/// One line of a scenario's script. It does all that it names.
struct Direction {
  Seconds time = 0.0;
  std::string actor{};
  std::optional<Vec3> teleport{};
  std::optional<Vec3> walk_to{};
  float speed = 1.5F;
  std::optional<Vec3> facing{};
  std::optional<Stance> stance{};
  std::optional<Held> held{};
  std::optional<bool> flashlight{};
  std::optional<bool> hidden{};
  std::string noise{};
  std::optional<Vec3> at{};
  float loudness = 1.0F;
  std::string light{};
  bool on = true;
  std::optional<float> hit{};
  bool kill = false;
  std::optional<Seconds> knock_out{};
  bool wake = false;
  bool suspend = false;
  std::optional<Errand> order{};
  bool resume = false;
  std::string alert_to{};
  std::string deed{};
  std::string set{};
  double to = 1.0;
  std::string door{};
  DoorState door_state = DoorState::open;
  std::string origin{};

  bool concerns_a_brain() const {
    return suspend || order || resume || !alert_to.empty() || !set.empty();
  }

  bool concerns_an_actor() const {
    return teleport || walk_to || facing || stance || held || flashlight || hidden || hit || kill ||
           knock_out || wake || !deed.empty() || concerns_a_brain();
  }

  static void fields(auto& self, auto& field) {
    field(self.time, required({"time", "When it happens.", "s", 0, 1e7}));
    field(self.actor, {"actor", "To whom."});
    field(self.teleport, {"teleport", "Puts his feet there.", "m", -1e6, 1e6});
    field(self.walk_to, {"walk_to", "Walks an actor without a brain there.", "m", -1e6, 1e6});
    field(self.speed, {"speed", "Of that walk.", "m/s", 0.05, 100});
    field(self.facing, {"facing", "Turns him."});
    field(self.stance, {"stance", "Changes his stance."});
    field(self.held, {"held", "Changes what he holds."});
    field(self.flashlight, {"flashlight", "Switches his flashlight."});
    field(
        self.hidden,
        {"hidden", "Hides him as in a locker, where nobody sees or bumps into him, or ends that."});
    field(self.noise, {"noise",
                       "Makes a noise: sneak, walk, run, impact, tracker or gunshot. It is the "
                       "actor's, if one is named."});
    field(self.at, {"at", "Where; by default at the actor's feet.", "m", -1e6, 1e6});
    field(self.loudness, {"loudness", "Scales its range.", "", 0, 1000});
    field(self.light, {"light", "The name of a light to switch."});
    field(self.on, {"on", "What that light becomes."});
    field(self.hit, {"hit", "Hits him, with this damage.", "", 0, 1e9});
    field(self.kill, {"kill", "Kills him."});
    field(self.knock_out,
          {"knock_out", "Knocks him out for this long, unless he is woken.", "s", 0, 1e9});
    field(self.wake, {"wake", "Wakes him."});
    field(self.suspend, {"suspend", "Stops his brain."});
    field(self.order, {"order", "Stops his brain, and has him do this."});
    field(self.resume, {"resume", "Hands him back to his brain."});
    field(self.alert_to, {"alert_to", "Tells him where this enemy is, as an ally's call would."});
    field(self.deed, {"deed", "Tells a hunter's habits that he did this, such as \"hiding\"."});
    field(self.set, {"set", "The name of a number, flag or lock of his brain."});
    field(self.to, {"to", "What that becomes; 0 is false, or closed.", "", -1e9, 1e9});
    field(self.door, {"door", "The name of a door to set."});
    field(self.door_state, {"state", "What that door becomes."});
  }
};

/// A level, who is in it, and what happens to them. Positions are in metres with Y up, as in the
/// picture and the output.
struct Scenario {
  static constexpr std::size_t most_actors = 100'000;

  std::string level{};
  Seconds seconds = 60.0;
  std::uint64_t seed = 1;
  std::vector<Role> actors{};
  std::vector<Direction> script{};

  static void fields(auto& self, auto& field) {
    field(self.level,
          required({"level", "A mesh, level description or baked level, relative to this file."}));
    field(self.seconds, {"seconds", "How long it runs.", "s", 0, 1e7});
    field(self.seed, {"seed", "The same seed gives the same run.", "", 0, 1e15});
    field(self.actors, {"actors", "Who is there."});
    field(self.script, {"script", "What happens, in any order."});
  }
};

}  // namespace hackles::stage
