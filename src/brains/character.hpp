#pragma once

#include <functional>
#include <string>
#include <vector>

#include <hackles/brains/thinker.hpp>
#include <hackles/sim/brain.hpp>

namespace hackles::brains {

struct SightTuning {
  std::vector<Cone> cones{};
  Cone inspection{10.0F, 120.0F, 90.0F};

  static void fields(auto& self, auto& field) {
    field(self.cones, {"cones", "Where he sees; at most eight."});
    field(self.inspection,
          {"inspection", "An area whose centre he sees in this cone is no longer stale."});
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
    field(self.awareness, {"awareness", "How quickly he grows sure of what he sees."});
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
};

}  // namespace hackles::brains
