#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>

#include <CLI/CLI.hpp>

#include <hackles/crt/screen.hpp>

#include "cli/commands.hpp"
#include "cli/view.hpp"

namespace hackles::cli {
namespace {

enum ExitStatus : std::uint8_t { fine, bad_input, wrong_usage };

constexpr const char* level_kinds = "a mesh, a level description or a baked level";

/// Unlike `CLI::Range`, it refuses "nan".
CLI::Validator between(double low, double high) {
  return {[low, high](const std::string& text) {
            double value = 0.0;
            const bool fits =
                CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
            return fits ? "" : concat(in_quotes(text), " is not a number from ", low, " to ", high);
          },
          ""};
}

void add_cast(CLI::App* command, CastRequest& request) {
  command->add_option("INPUT", request.input, concat("A scenario, ", level_kinds))->required();
  command->add_option("--guards", request.guards, "Guards to add; 4 on a level with nobody else")
      ->check(between(0, 1e5));
  command->add_option("--fearful", request.fearful, "Fearful guards to add")
      ->check(between(0, 1e5));
  command->add_option("--zombies", request.zombies, "Zombies to add")->check(between(0, 1e5));
  command->add_flag("--hunter", request.hunter, "Add the hunter, with its director");
  CLI::Option* intruder = command->add_flag("--intruder", request.intruder,
                                            "Add someone who roams; he is armed against zombies");
  const auto styles = names(stage::PlayStyle{});
  command
      ->add_option_function<std::string>(
          "--style",
          [&request, styles](const std::string& style) {
            request.style =
                static_cast<stage::PlayStyle>(std::ranges::find(styles, style) - styles.begin());
          },
          "The intruder's trick; hider by default against the hunter")
      ->check(CLI::IsMember(std::vector<std::string>(styles.begin(), styles.end())))
      ->needs(intruder);
  command->add_option("--seed", request.seed, "The same seed gives the same run")
      ->check(between(0, 0x1p64));
}

CLI::App* add_run(CLI::App& app, RunRequest& request) {
  CLI::App* command = app.add_subcommand("run", "Run actors on a level, and tell what they did");
  add_cast(command, request);
  command->add_option("--seconds", request.seconds, "Game time; by default the scenario's, or 60")
      ->check(between(0, 1e7));
  command->add_option("--fps", request.fps, "The host's frame rate; 30 by default")
      ->check(between(1, 1e4));
  command->add_option("--threads", request.threads, "Threads to think on; the run is the same")
      ->check(between(1, 64));
  command->add_option("--save", request.save, "Save at the end")->type_name("FILE");
  command->add_option("--load", request.load, "Go on from a save of this level, with its actors")
      ->type_name("FILE");
  command->add_option("--record", request.record, "Write a recording, for why and view")
      ->type_name("FILE");
  CLI::Option* json =
      command->add_flag("--json", request.json, "Print JSON in place of the timeline");
  command->add_option("--svg", request.svg, "Write a picture of each storey")->type_name("FILE");
  command->add_option("--tree", request.trees, "Print this actor's tree or machine at the end")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->excludes(json);
  command
      ->add_option("--why", request.whys,
                   "Say at the end why this actor does or does not notice the others")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->excludes(json);
  return command;
}

CLI::App* add_audit(CLI::App& app, AuditRequest& request) {
  CLI::App* command =
      app.add_subcommand("audit", "Run a level with many seeds, and report what is wrong with it");
  add_cast(command, request);
  command->add_option("--seconds", request.seconds, "Of each run; the scenario's, or 600")
      ->check(between(1, 1e7));
  auto add_field = [command](auto& member, const Field& field) {
    std::string name = concat("--", field.name);
    std::ranges::replace(name, '_', '-');
    command
        ->add_option(name, member,
                     concat(field.help, "; ", member, field.unit.empty() ? "" : " ", field.unit,
                            " by default"))
        ->check(between(field.low, field.high));
  };
  stage::AuditOptions::fields(request.options, add_field);
  command->add_option("--threads", request.threads, "Runs at once; by default one for each core")
      ->check(between(1, 64));
  command->add_flag("--json", request.json, "Print JSON in place of the text");
  command->add_option("--heat-maps", request.heat_maps, "Write three SVG heat maps there")
      ->type_name("FOLDER");
  return command;
}

CLI::App* add_why(CLI::App& app, WhyRequest& request) {
  CLI::App* command =
      app.add_subcommand("why", "Say what an actor of a recording believed and did, and why");
  command->add_option("RECORDING", request.input, "From a game, or from run --record")->required();
  command->add_option("--actor", request.actor, "His name, or his id as in #17")
      ->type_name("NAME")
      ->required();
  command->add_option("--at", request.at, "The time in the recording")
      ->type_name("SECONDS")
      ->check(between(0, 1e9))
      ->required();
  return command;
}

CLI::App* add_bake(CLI::App& app, BakeRequest& request) {
  CLI::App* command = app.add_subcommand("bake", "Bake a level into a file that a game can load");
  command->add_option("INPUT", request.input, "A mesh or a level description")->required();
  CLI::Option_group* outputs = command->add_option_group("Outputs");
  outputs->add_option("-o,--output", request.output, "The baked level, such as station.hlevel")
      ->type_name("FILE");
  outputs->add_option("--svg", request.svg, "A picture of its rooms, portals and cover")
      ->type_name("FILE");
  outputs->require_option();
  return command;
}

CLI::App* add_crt(CLI::App& app, CrtRequest& request) {
  CLI::App* command = app.add_subcommand("crt", "Show an image as an old monitor would");
  command->add_option("IN", request.input, "A PNG, JPEG, BMP or TGA image")->required();
  command->add_option("OUT", request.output, "A .png, .jpg, .bmp or .tga file")->required();
  command->add_option("--preset", request.preset,
                      "access_tuner (the default), motion_tracker, terminal, vhs or a tuning file");
  command->add_option("--intensity", request.intensity, "0 is a clean signal; 1 by default")
      ->check(between(0, crt::Screen::highest_intensity));
  command->add_option("--seed", request.seed, "The same seed gives the same picture")
      ->check(between(0, 0x1p64));
  command->add_option("--time", request.time, "Seconds since the screen was turned on")
      ->check(between(0, 86'400));
  return command;
}

int dispatch(int argc, char** argv) {
  CLI::App app{"Stealth and horror game AI: bake levels, run actors on them, and check files.",
               "hackles"};
  app.set_version_flag("--version", HACKLES_VERSION);
  app.require_subcommand(1);

  ExitStatus exit_status = fine;
  const auto report = [&exit_status](const Status& status) {
    if (!status) {
      std::cerr << "hackles: " << status.error().message << '\n';
      exit_status = bad_input;
    }
  };
  RunRequest run_request;
  add_run(app, run_request)->callback([&] { report(run(run_request)); });
  AuditRequest audit_request;
  add_audit(app, audit_request)->callback([&] { report(audit(audit_request)); });
  WhyRequest why_request;
  add_why(app, why_request)->callback([&] { report(why(why_request)); });
  BakeRequest bake_request;
  add_bake(app, bake_request)->callback([&] { report(bake(bake_request)); });
  CrtRequest crt_request;
  add_crt(app, crt_request)->callback([&] { report(show_on_crt(crt_request)); });

  std::vector<std::string> files;
  CLI::App* command = app.add_subcommand("check", "Check files without running them");
  command
      ->add_option("FILE", files,
                   concat("A brain, a scenario, a recording, a CRT tuning, ", level_kinds))
      ->required();
  command->callback([&] {
    for (const std::string& file : files) {
      report(check(file));
    }
  });

  std::string name;
  command = app.add_subcommand("init", "Print a stock brain's file, to edit");
  command->add_option("BRAIN", name, "guard, fearful, hunter or zombie")->required();
  command->callback([&] { report(init(name)); });

  CastRequest view_request;
  command = app.add_subcommand("view", "Play, watch and tune a level, or open a recording");
  add_cast(command, view_request);
  command->get_option("INPUT")->description(concat("A recording, a scenario, ", level_kinds));
  command->callback([&] { report(view(view_request)); });

  command = app.add_subcommand("schema", "Print a JSON Schema, for completion in an editor");
  command->add_option("KIND", name, "level, scenario, crt, guard, fearful, hunter or zombie");
  command->add_flag("--markdown")->description("Print the reference page for all kinds instead");
  command->require_option(1);
  command->callback([&] { report(name.empty() ? reference() : schema(name)); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? fine : wrong_usage;
  }
  report(std::cout.flush() ? Status{} : fail("standard output cannot be written"));
  return exit_status;
}

}  // namespace
}  // namespace hackles::cli

int main(int argc, char** argv) {
  try {
    return hackles::cli::dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "hackles: " << error.what() << '\n';
    return hackles::cli::bad_input;
  }
}
