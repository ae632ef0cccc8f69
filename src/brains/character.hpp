#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <hackles/brains/thinker.hpp>
#include <hackles/sim/brain.hpp>

namespace hackles::brains {

/// How he sees in some of his states.
struct StateSight {
  std::vector<std::string> states{};
  std::optional<std::vector<Cone>> cones{};
  float range = 1.0F;
  float width = 1.0F;
  float gain = 1.0F;

  static void fields(auto& self, auto& field) {
    field(self.states, required({"states", "The states in which this holds."}));
    field(self.cones, {"cones", "Cones in place of the usual ones."});
    field(self.range, {"range", "Scales each cone's range.", "", 0, 100});
    field(self.width, {"width", "Scales each cone's horizontal angle.", "", 0, 100});
    field(self.gain, {"gain", "Scales each cone's gain.", "", 0, 100});
  }
};

struct SightTuning {
  std::vector<Cone> cones{};
  std::vector<StateSight> by_state{};
  Cone inspection{10.0F, 120.0F, 90.0F};
  std::uint32_t ray_budget = RayBudget{}.rays;
  bool notices_things = true;

  static void fields(auto& self, auto& field) {
    field(self.cones, {"cones", "Where he sees; at most eight."});
    field(self.by_state, {"by_state", "How that changes with his state."});
    field(self.inspection,
          {"inspection", "An area whose centre he sees in this cone is no longer stale."});
    field(self.ray_budget,
          {"ray_budget", "Rays in a step, three to a target; further targets take turns.", "", 6,
           1e6});
    field(self.notices_things,
          {"notices_things", "Whether he looks into things, and the bodies of friends."});
  }
};

struct EarTuning {
  float acuity = 1.0F;

  static void fields(auto& self, auto& field) {
    field(self.acuity, {"acuity", "Scales how far noises carry to him; 0 is deaf.", "", 0, 100});
  }
};

struct AbilityTuning {
  bool doors = true;
  bool vents = false;
  bool drops = false;

  static void fields(auto& self, auto& field) {
    field(self.doors, {"doors", "Whether he opens closed doors."});
    field(self.vents, {"vents", "Whether he crawls through vents."});
    field(self.drops, {"drops", "Whether he jumps down drops."});
  }
};

/// The members that every brain file has.
struct CommonFields {
  std::string extends{};
  std::string faction{};
  SightTuning sight{};
  EarTuning hearing{};
  AwarenessTuning awareness{};
  PatrolTuning patrol{};
  AbilityTuning can{};
  Value slots{};
  Value locks{};
  std::vector<std::string> events{};
  Value subtrees{};
  Value machines{};
  Value tree{};
  Value machine{};

  static void fields(auto& self, auto& field) {
    field(self.extends,
          required({"extends", "The stock brain, or the file, that this one changes."}));
    field(self.faction, {"faction", "For actors that are given none."});
    field(self.sight, {"sight", "What he sees."});
    field(self.hearing, {"hearing", "What he hears."});
    field(self.awareness, {"awareness", "How quickly he grows sure of what he senses."});
    field(self.patrol, {"patrol", "How he chooses the next area."});
    field(self.can, {"can", "His movement profile."});
    field(self.slots, {"slots", "Further flags and numbers, with their starting values."});
    field(self.locks, {"locks", R"(Locks, each starting "open" or "closed".)"});
    field(self.events, {"events", "Further events, which the host or a node raises."});
    field(self.subtrees, {"subtrees", R"(Trees by name, for "subtree" and "do".)"});
    field(self.machines, {"machines", R"(State machines by name, for "do".)"});
    field(self.tree, {"tree", "The behaviour tree that he runs."});
    field(self.machine, {"machine", "The state machine that he runs, in place of a tree."});
  }
};

/// The part of a stock brain that is C++, besides its leaves.
struct Character {
  std::function<void(Blackboard&, Random&)> spawn{};
  std::function<void(Thinker&)> perceive{};  ///< Fills the blackboard before each tick.
  /// Adds what the common fields do not say. It gets the schema with all that the file declares.
  std::function<Status(Faculties&, const Schema&)> endow{};
};

}  // namespace hackles::brains
