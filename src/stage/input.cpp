#include <algorithm>
#include <array>
#include <fstream>

#include <hackles/brains/brains.hpp>
#include <hackles/crt/presets.hpp>
#include <hackles/json/text.hpp>
#include <hackles/stage/files.hpp>
#include <hackles/stage/input.hpp>
#include <hackles/world/level_file.hpp>

namespace hackles::stage {
namespace {

/// Whether it extends a preset, or extends nothing and begins with an effect.
bool tunes_a_screen(const Value& document) {
  if (const Value* base = document.find("extends")) {
    return std::ranges::contains(names(crt::Preset{}), base->text);
  }
  const Value effects = to_value(crt::Tuning{});
  const auto first =
      std::ranges::find_if(document.items, [](const Value& item) { return item.key != "$schema"; });
  return first != document.items.end() && effects.find(first->key) != nullptr;
}

Result<FileKind> kind_of_json(const std::filesystem::path& path) {
  const Result<Value> document = read_json(path);
  if (!document) {
    return document.error();
  }
  const auto has_any = [&document](std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(
        keys, [&](std::string_view key) { return document->find(key) != nullptr; });
  };
  if (has_any({"level", "actors", "script"})) {
    return FileKind::scenario;
  }
  if (tunes_a_screen(*document)) {
    return FileKind::crt_tuning;
  }
  const bool is_brain = has_any({"extends", "tree", "machine", "subtrees", "sight", "awareness"});
  return is_brain ? FileKind::brain : FileKind::level_description;
}

Result<Scenery> read_baked(const std::filesystem::path& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) {
    return bytes.error();
  }
  Result<LevelFile> file = read_level(std::as_bytes(std::span(*bytes)));
  if (!file) {
    return file.error().in(path.string());
  }
  return Scenery{std::make_shared<const Level>(std::move(file->level)),
                 std::move(file->mesh).value_or(TriangleMesh{})};
}

Result<brains::File> read_brain_file(const std::filesystem::path& path) {
  Result<std::string> text = read_file(path);
  if (!text) {
    return text.error();
  }
  return brains::File{path.lexically_normal().string(), *std::move(text)};
}

Status read_brains(Production& production, const std::filesystem::path& path) {
  for (const Role& role : production.scenario.actors) {
    if (role.brain.contains('.') && !production.brains.contains(role.brain)) {
      const std::filesystem::path file = beside(path, role.brain);
      if (const Status status = check_file(file); !status) {
        return fail(role.origin, ".brain: ", status.error().message);
      }
      const Result<SharedBrain> brain = read_brain(file);
      if (!brain) {
        return brain.error();
      }
      production.brains[role.brain] = *brain;
    }
  }
  return {};
}

}  // namespace

Result<FileKind> kind_of(const std::filesystem::path& path) {
  if (const Status status = check_file(path); !status) {
    return status.error();
  }
  std::array<char, 16> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  if (looks_like(level_format, std::as_bytes(std::span(start))) ||
      extension_of(path) == ".hlevel") {
    return FileKind::baked_level;
  }
  return extension_of(path) == ".json" ? kind_of_json(path) : FileKind::mesh;
}

Result<Scenery> open_level(const std::filesystem::path& path, const Progress& progress) {
  const Result<FileKind> kind = kind_of(path);
  if (!kind) {
    return kind.error();
  }
  if (*kind == FileKind::baked_level) {
    return read_baked(path);
  }
  if (*kind != FileKind::mesh && *kind != FileKind::level_description) {
    return fail("this is ", name_of(*kind), ", not a level").in(path.string());
  }
  Result<LevelSource> source = read_level_source(path);
  if (!source) {
    return source.error();
  }
  Result<Scenery> scenery = bake(*std::move(source), progress);
  return scenery ? std::move(scenery) : scenery.error().in(path.string());
}

Result<SharedBrain> read_brain(const std::filesystem::path& path) {
  const Result<brains::File> file = read_brain_file(path);
  const auto fetch = [](std::string_view referrer, std::string_view extends) {
    return read_brain_file(beside(referrer, std::string(extends)));
  };
  return file ? brains::load(*file, {.fetch = fetch}) : file.error();
}

Result<crt::Tuning> read_crt_tuning(const std::filesystem::path& path) {
  const Result<Value> document = read_json(path);
  return document ? crt::read_tuning(*document) : document.error();
}

Result<Production> open_production(const std::filesystem::path& path, const Progress& progress) {
  const Result<FileKind> kind = kind_of(path);
  if (!kind) {
    return kind.error();
  }
  Production production;
  std::filesystem::path level_path = path;
  if (*kind == FileKind::scenario) {
    const Result<Value> document = read_json(path);
    Status status = document ? Cursor(*document).read(production.scenario) : document.error();
    status = status ? read_brains(production, path) : status;
    if (!status) {
      return status.error();
    }
    level_path = beside(path, production.scenario.level);
  }
  Result<Scenery> scenery = open_level(level_path, progress);
  if (!scenery) {
    return scenery.error();
  }
  if (scenery->collision.triangles.empty()) {
    return fail("it was baked without its collision triangles, so only its own game can run it")
        .in(level_path.string());
  }
  production.scenery = *std::move(scenery);
  return production;
}

}  // namespace hackles::stage
