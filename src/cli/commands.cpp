#include "cli/commands.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <set>
#include <thread>

#include <hackles/brains/brains.hpp>
#include <hackles/json/text.hpp>
#include <hackles/recording/why.hpp>
#include <hackles/stage/files.hpp>
#include <hackles/stage/reference.hpp>
#include <hackles/stage/replay.hpp>
#include <hackles/stage/report.hpp>
#include <hackles/stage/thread_pool.hpp>
#include <hackles/world/level_file.hpp>

#include "cli/progress_bar.hpp"

namespace hackles::cli {
namespace {

void add_cast(stage::Scenario& scenario, const CastRequest& request) {
  std::set<std::string> taken;
  for (const stage::Role& role : scenario.actors) {
    taken.insert(role.name);
  }
  const auto add = [&](int count, const std::string& brain) {
    for (int i = 1; count > 0; ++i) {
      if (const std::string name = concat(brain, i); !taken.contains(name)) {
        scenario.actors.push_back({.name = name, .brain = brain});
        --count;
      }
    }
  };
  // A bare level would show nothing without someone in it.
  const bool is_bare =
      scenario.level.empty() && request.zombies == 0 && request.fearful == 0 && !request.hunter;
  add(request.guards.value_or(is_bare ? 4 : 0), "guard");
  add(request.fearful, "fearful");
  add(request.zombies, "zombie");
  if (request.hunter) {
    scenario.actors.push_back({.name = "hunter", .brain = "hunter"});
  }
  if (request.intruder) {
    using stage::PlayStyle;
    scenario.actors.push_back(
        {.name = "intruder",
         .held = request.zombies > 0 ? Held::ranged : Held::nothing,
         .roams = true,
         .style = request.style.value_or(request.hunter ? PlayStyle::hider : PlayStyle::none)});
  }
}

std::string file_name(const std::string& path) {
  return std::filesystem::path(path).filename().string();
}

void warn_about(const stage::Scenery& scenery) {
  if (const std::string doubt = stage::doubt_about(scenery.collision); !doubt.empty()) {
    std::cerr << "hackles: warning: " << doubt << '\n';
  }
}

Result<stage::Stage> set_up(const stage::Production& production, const RunRequest& request,
                            Workers& workers) {
  Result<stage::Stage> stage = stage::Stage::create(
      production, {.longest_frame = std::max(0.25, 1.0 / request.fps), .workers = &workers});
  if (!stage || request.load.empty()) {
    return stage;
  }
  const Result<std::string> bytes = stage::read_file(request.load);
  if (!bytes) {
    return bytes.error();
  }
  const Status status = stage->load(std::as_bytes(std::span(*bytes)));
  return status ? std::move(stage) : status.error().in(request.load);
}

/// What one actor makes of each of the others who could matter to him.
std::string noticings_of(stage::Stage& stage, ActorId observer) {
  const std::string name = printable(stage.figures()[number(observer)].role.name);
  if (stage.figures()[number(observer)].dead) {
    return concat('\n', name, " is dead, and notices nothing\n");
  }
  std::string text;
  for (std::size_t i = 0; i < stage.figures().size(); ++i) {
    const Result<Noticing> noticing = stage.simulation().why(observer, ActorId{i}, stage.world());
    if (noticing &&
        (noticing->relation == Relation::hostile || noticing->nature != Nature::person)) {
      text += concat('\n', name, " about ", printable(stage.figures()[i].role.name), ":\n",
                     explain(*noticing));
    }
  }
  return text;
}

Status check_has_brain(const stage::Stage& stage, const std::vector<std::string>& names,
                       std::string_view option) {
  for (const std::string& name : names) {
    const Result<ActorId> actor = stage.find(name);
    if (!actor || stage.figures()[number(*actor)].role.brain.empty()) {
      return (actor ? fail(in_quotes(name), " has no brain") : actor.error()).in(option);
    }
  }
  return {};
}

Status check_recording(const std::string& file) {
  const Result<Recording> recording = stage::read_recording(file);
  if (!recording || !recording->flaw().empty()) {
    return recording ? fail(recording->flaw()).in(file) : recording.error();
  }
  std::cout << printable(file) << ": ok, a recording from "
            << concat(Fixed{recording->start()}, " to ", Fixed{recording->end()}, " s\n");
  return {};
}

Status write_heat_maps(const stage::Audit& audit, const AuditRequest& request) {
  std::error_code error;
  std::filesystem::create_directories(request.heat_maps, error);
  Status status = error ? fail(error.message()).in(request.heat_maps) : Status{};
  for (const stage::Heat heat : IdRange<stage::Heat>(0, audit.heat.size())) {
    const std::string svg = stage::heat_map(audit, heat, file_name(request.input));
    status = status ? write_output(concat(request.heat_maps, '/', name_of(heat), ".svg"),
                                   request.input, std::as_bytes(std::span(svg)))
                    : status;
  }
  return status;
}

Status run_recorded(stage::Stage& stage, const stage::Production& production,
                    const RunRequest& request) {
  Result<Recorder> recorder = stage::recorder_for(stage, {.mesh = &production.scenery.collision});
  if (!recorder) {
    return recorder.error();
  }
  for (auto frames = std::llround(production.scenario.seconds * request.fps); frames > 0;
       --frames) {
    stage.frame(1.0 / request.fps);
    recorder->capture(stage.simulation());
  }
  return write_output(request.record, request.input, recorder->finish());
}

}  // namespace

Result<stage::Production> produce(const CastRequest& request) {
  Result<stage::Production> production =
      stage::open_production(request.input, ProgressBar().progress());
  if (production) {
    warn_about(production->scenery);
    stage::Scenario& scenario = production->scenario;
    scenario.seed = request.seed.value_or(scenario.seed);
    scenario.seconds = request.seconds.value_or(scenario.seconds);
    add_cast(scenario, request);
  }
  return production;
}

Status write_output(const std::string& path, const std::string& input,
                    std::span<const std::byte> bytes) {
  std::error_code error;
  if (std::filesystem::equivalent(path, input, error)) {
    return fail("this is the input; choose another name for the output").in(path);
  }
  return stage::write_file(path, bytes);
}

Status run(const RunRequest& request) {
  const Result<stage::Production> production = produce(request);
  stage::ThreadPool workers(static_cast<std::size_t>(request.threads));
  Result<stage::Stage> stage =
      production ? set_up(*production, request, workers) : production.error();
  if (!stage) {
    return stage.error();
  }
  const Status named = check_has_brain(*stage, request.trees, "--tree");
  if (Status status = named ? check_has_brain(*stage, request.whys, "--why") : named; !status) {
    return status;
  }
  for (const std::string& name : request.trees) {
    stage->simulation().trace(*stage->find(name), true);
  }
  if (request.record.empty()) {
    stage->run(production->scenario.seconds, request.fps);
  } else if (Status status = run_recorded(*stage, *production, request); !status) {
    return status;
  }
  if (!request.save.empty()) {
    if (Status status = write_output(request.save, request.input, stage->save()); !status) {
      return status;
    }
  }
  if (request.json) {
    std::cout << stage::json_report(*stage);
  } else {
    std::cout << printable(file_name(request.input)) << ": "
              << stage::describe(stage->simulation().level()) << "\n\n"
              << stage::timeline(*stage) << '\n'
              << stage::summary(*stage);
  }
  for (const std::string& name : request.trees) {
    std::cout << '\n' << printable(name) << ":\n" << stage->simulation().print(*stage->find(name));
  }
  for (const std::string& name : request.whys) {
    std::cout << noticings_of(*stage, *stage->find(name));
  }
  if (request.svg.empty()) {
    return {};
  }
  const std::string svg = stage::run_picture(
      *stage,
      concat(file_name(request.input), " after ", Fixed{stage->simulation().now(), 0}, " s"));
  return write_output(request.svg, request.input, std::as_bytes(std::span(svg)));
}

Status why(const WhyRequest& request) {
  const Result<Recording> recording = stage::read_recording(request.input);
  if (!recording) {
    return recording.error();
  }
  if (!recording->flaw().empty()) {
    std::cerr << "hackles: warning: " << recording->flaw() << '\n';
  }
  const Result<std::string> text = hackles::why(*recording, request.actor, request.at);
  std::cout << (text ? *text : "");
  return text ? Status{} : text.error().in(request.input);
}

Status audit(const AuditRequest& request) {
  constexpr Seconds ten_minutes = 600.0;
  Result<stage::Production> production = produce(request);
  if (!production) {
    return production.error();
  }
  if (stage::Scenario& scenario = production->scenario; scenario.level.empty()) {
    scenario.seconds = request.seconds.value_or(ten_minutes);
  }
  const auto cores = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 64U));
  stage::ThreadPool workers(static_cast<std::size_t>(request.threads.value_or(cores)));
  const Result<stage::Audit> audit = stage::audit(*production, request.options, &workers);
  if (!audit) {
    return audit.error().in(request.input);
  }
  std::cout << (request.json
                    ? stage::audit_json(*audit)
                    : concat(printable(file_name(request.input)), ": ", stage::audit_text(*audit)));
  const Status written = request.heat_maps.empty() ? Status{} : write_heat_maps(*audit, request);
  return written && !audit->passed() ? fail("the audit failed").in(request.input) : written;
}

Status bake(const BakeRequest& request) {
  const Result<stage::Scenery> scenery = stage::open_level(request.input, ProgressBar().progress());
  if (!scenery) {
    return scenery.error();
  }
  warn_about(*scenery);
  Status status;
  if (!request.output.empty()) {
    status = write_output(request.output, request.input,
                          write_level(*scenery->level, &scenery->collision));
  }
  if (status && !request.svg.empty()) {
    const std::string svg = stage::level_picture(*scenery->level, file_name(request.input));
    status = write_output(request.svg, request.input, std::as_bytes(std::span(svg)));
  }
  if (status) {
    std::cout << printable(request.output.empty() ? request.input : request.output) << ": "
              << stage::describe(*scenery->level) << '\n';
  }
  return status;
}

Status check(const std::string& file) {
  const auto status_of = [](const auto& result) { return result ? Status{} : result.error(); };
  if (stage::is_recording(file)) {
    return check_recording(file);
  }
  const Result<stage::FileKind> kind = stage::kind_of(file);
  if (!kind) {
    return kind.error();
  }
  Status status;
  if (*kind == stage::FileKind::brain) {
    status = status_of(stage::read_brain(file));
  } else if (*kind == stage::FileKind::crt_tuning) {
    status = status_of(stage::read_crt_tuning(file));
  } else if (*kind == stage::FileKind::scenario) {
    const Result<stage::Production> production =
        stage::open_production(file, ProgressBar().progress());
    status = production ? status_of(stage::Stage::create(*production)) : production.error();
  } else {
    status = status_of(stage::open_level(file, ProgressBar().progress()));
  }
  if (status) {
    std::cout << printable(file) << ": ok, " << name_of(*kind) << '\n';
  }
  return status;
}

Status init(const std::string& brain) {
  const Result<std::string_view> text = brains::stock_text(brain);
  std::cout << (text ? *text : "");
  return text ? Status{} : text.error();
}

Status schema(const std::string& kind) {
  const Result<Value> schema = stage::schema_named(kind);
  std::cout << (schema ? json::print(*schema) : "");
  return schema ? Status{} : schema.error();
}

Status reference() {
  std::cout << stage::reference_page();
  return {};
}

}  // namespace hackles::cli
