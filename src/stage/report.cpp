#include <algorithm>
#include <cmath>
#include <vector>

#include <hackles/core/schema.hpp>
#include <hackles/json/text.hpp>
#include <hackles/recording/why.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/stage/report.hpp>

namespace hackles::stage {
namespace {

struct Coverage {
  std::size_t areas = 0;  ///< On the largest island, as are the rest.
  std::size_t seen = 0;
  double mean_staleness = 0.0;
};

Coverage coverage_of(const Simulation& simulation) {
  const Level& level = simulation.level();
  Coverage coverage;
  for (const AreaId id : level.areas.ids()) {
    if (level.areas[id].island == IslandId::largest) {
      ++coverage.areas;
      coverage.seen += simulation.staleness().was_ever_seen(id) ? 1U : 0U;
      coverage.mean_staleness +=
          static_cast<double>(simulation.staleness().of(id, simulation.now()));
    }
  }
  coverage.mean_staleness /= static_cast<double>(std::max<std::size_t>(coverage.areas, 1));
  return coverage;
}

struct Tally {
  int saw = 0;
  int stuck = 0;
};

std::vector<Tally> tallies_of(const Stage& stage) {
  std::vector<Tally> tallies(stage.figures().size());
  for (const auto& [event, name, repeats, way] : stage.log()) {
    tallies[number(event.actor)].saw += event.kind == EventKind::saw ? 1 : 0;
    tallies[number(event.actor)].stuck += event.kind == EventKind::stuck ? 1 : 0;
  }
  return tallies;
}

std::string_view state_of(const Stage& stage, std::size_t index) {
  const Figure& figure = stage.figures()[index];
  if (!figure.role.brain.empty()) {
    return stage.simulation().state_of(ActorId{index});
  }
  if (figure.is_down()) {
    return figure.dead ? "dead" : "unconscious";
  }
  if (figure.pose.hidden) {
    return "hidden";
  }
  return figure.role.roams ? "roaming" : "scripted";
}

std::string hash_of(const Stage& stage) {
  std::string digits;
  hackles::detail::append_number(digits, stage.hash(), 16);
  return std::string(16 - digits.size(), '0') + digits;
}

std::string padded(std::string_view text, std::size_t width, bool to_the_right = false) {
  const std::string gap(width - std::min(width, text.size()), ' ');
  return to_the_right ? concat(gap, text) : concat(text, gap);
}

std::size_t name_width(const Stage& stage) {
  std::size_t width = 5;
  for (const Figure& figure : stage.figures()) {
    width = std::max(width, std::min<std::size_t>(figure.role.name.size(), 24));
  }
  return width;
}

std::string sentence_for(const Stage& stage, const Happening& happening) {
  Event event = happening.event;
  event.name = happening.name;
  return narrate(
      event, event.target == ActorId::none ? "" : stage.figures()[number(event.target)].role.name);
}

/// The events that opened a lock of a creature's brain, in order.
std::vector<const Happening*> unlocks_of(const Stage& stage) {
  std::vector<const Happening*> unlocks;
  for (const Happening& happening : stage.log()) {
    const SharedBrain& brain = stage.figures()[number(happening.event.actor)].options.brain;
    if (happening.event.kind == EventKind::learned && brain &&
        brain->schema().find<Lock>(happening.name)) {
      unlocks.push_back(&happening);
    }
  }
  return unlocks;
}

/// How the players with a style have fared, and what creatures have unlocked.
std::string scores_of(const Stage& stage) {
  std::string text;
  for (const Figure& figure : stage.figures()) {
    if (figure.role.style != PlayStyle::none) {
      text += concat(printable(figure.role.name), ", a ", name_of(figure.role.style),
                     ": objectives ", figure.objectives, ", deaths ", figure.deaths, '\n');
    }
  }
  for (const Happening* unlock : unlocks_of(stage)) {
    text += concat(printable(stage.figures()[number(unlock->event.actor)].role.name), " unlocked ",
                   printable(unlock->name), " at ", Fixed{unlock->event.time}, " s\n");
  }
  return text.empty() ? text : '\n' + text;
}

double rounded(double value) { return std::round(value * 1000.0) / 1000.0; }

std::vector<double> rounded(Vec3 point) {
  return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

Value value_of(const Stage& stage, const Happening& happening) {
  const Event& event = happening.event;
  Value value = object({{"time", rounded(event.time)},
                        {"actor", stage.figures()[number(event.actor)].role.name},
                        {"kind", event.kind}});
  if (event.target != ActorId::none) {
    value.set("target", to_value(stage.figures()[number(event.target)].role.name));
  }
  if (!happening.name.empty()) {
    value.set(event.kind == EventKind::state ? "state" : "name", to_value(happening.name));
  }
  if (event.amount != 0.0F) {
    value.set("amount", to_value(event.amount));
  }
  value.set("at", to_value(rounded(event.at)));
  if (event.reason.cause != Cause::none) {
    value.set("why", to_value(explain(event.reason)));
  }
  return value;
}

}  // namespace

std::string describe(const Level& level) {
  double size = 0.0;
  double largest = 0.0;
  for (const Area& area : level.areas) {
    size += static_cast<double>(area.size);
    largest += area.island == IslandId::largest ? static_cast<double>(area.size) : 0.0;
  }
  const auto count = [](const auto& rows) {
    return std::ranges::count_if(rows,
                                 [](const auto& row) { return row.island == IslandId::largest; });
  };
  return concat(level.surface.polygons.size(), " polygons, ", level.doors.size(), " doors, ",
                level.cover.size(), " cover points; ", Fixed{largest, 0}, " of ", Fixed{size, 0},
                " m2 are connected, in ", count(level.rooms), " rooms and ", count(level.areas),
                " areas");
}

std::string doubt_about(const TriangleMesh& mesh) {
  Vec3 facing{0.0F};
  for (const auto& [a, b, c] : mesh.triangles) {
    facing += glm::max(
        glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]), 0.0F);
  }
  const Vec3 size = mesh.bounds().size();
  if (facing.z < 1.2F * facing.y || size.y < 1.5F * size.z) {
    return "";
  }
  return concat(
      "the level is ", Fixed{size.y, 0}, " m tall and ", Fixed{size.z, 0},
      R"( m deep, and more of it faces z than y; if z is up, set "up": "z" in a level description)");
}

std::string timeline(const Stage& stage) {
  const std::size_t width = name_width(stage);

  std::string text;
  for (const Happening& happening : stage.log()) {
    const Event& event = happening.event;
    if (happening.repeats) {
      continue;
    }
    text += concat(padded(concat(Fixed{event.time}), 7, true), "  ",
                   padded(printable(stage.figures()[number(event.actor)].role.name), width), "  ",
                   sentence_for(stage, happening), '\n');
  }
  return text;
}

std::string summary(const Stage& stage) {
  const std::size_t width = name_width(stage);
  const auto row = [width](std::string_view name, std::string_view state, std::string_view walked,
                           std::string_view climbed, std::string_view saw, std::string_view stuck,
                           std::string_view at) {
    return concat(padded(printable(name), width), "  ", padded(printable(state), 15),
                  padded(walked, 9, true), padded(climbed, 9, true), padded(saw, 5, true),
                  padded(stuck, 7, true), "  ", at, '\n');
  };
  std::string text = row("actor", "state", "walked", "climbed", "saw", "stuck", "at");
  const std::vector<Tally> tallies = tallies_of(stage);
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const Figure& figure = stage.figures()[i];
    text += row(figure.role.name, state_of(stage, i), concat(Fixed{figure.walked, 0}, " m"),
                concat(Fixed{figure.visited.size().y}, " m"), concat(tallies[i].saw),
                concat(tallies[i].stuck), concat(figure.pose.feet));
  }
  const Coverage coverage = coverage_of(stage.simulation());
  return concat(text, scores_of(stage), '\n', Fixed{stage.simulation().now()},
                " s: ", coverage.seen, " of ", coverage.areas, " areas seen, mean staleness ",
                Fixed{coverage.mean_staleness, 0}, " s, hash ", hash_of(stage), '\n');
}

std::string json_report(const Stage& stage) {
  const std::vector<Tally> tallies = tallies_of(stage);
  Value actors{.kind = ValueKind::array};
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const Figure& figure = stage.figures()[i];
    actors.items.push_back(object({{"name", figure.role.name},
                                   {"state", state_of(stage, i)},
                                   {"at", rounded(figure.pose.feet)},
                                   {"walked", rounded(figure.walked)},
                                   {"climbed", rounded(figure.visited.size().y)},
                                   {"stuck", tallies[i].stuck},
                                   {"objectives", figure.objectives},
                                   {"deaths", figure.deaths}}));
  }
  Value events{.kind = ValueKind::array};
  for (const Happening& happening : stage.log()) {
    events.items.push_back(value_of(stage, happening));
  }
  Value unlocks{.kind = ValueKind::array};
  for (const Happening* unlock : unlocks_of(stage)) {
    unlocks.items.push_back(value_of(stage, *unlock));
  }
  const Coverage coverage = coverage_of(stage.simulation());
  Value report = object({{"hash", hash_of(stage)},
                         {"seconds", rounded(stage.simulation().now())},
                         {"areas", coverage.areas},
                         {"areas_seen", coverage.seen},
                         {"mean_staleness", rounded(coverage.mean_staleness)}});
  report.set("actors", std::move(actors));
  report.set("unlocks", std::move(unlocks));
  report.set("events", std::move(events));
  return json::print(report);
}

}  // namespace hackles::stage
