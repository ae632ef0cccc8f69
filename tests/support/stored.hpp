#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/brains/brains.hpp>
#include <hackles/core/envelope.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/stage/stage.hpp>

#include "support/levels.hpp"
#include "support/plans.hpp"
#include "support/scratch.hpp"

namespace hackles::testing {

using Bytes = std::vector<std::byte>;

inline const std::filesystem::path formats_folder = source_folder / "tests/formats";

inline Bytes stored_bytes(std::string_view name) {
  const std::string text = text_of(formats_folder / name);
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

/// One of each stock brain, in the order of `brains::stock_names`.
inline const std::vector<SharedBrain>& stock_brains() {
  static const std::vector<SharedBrain> all = [] {
    std::vector<SharedBrain> made;
    for (const std::string_view name : brains::stock_names()) {
      made.push_back(
          must(brains::load({std::string(name), std::string(must(brains::stock_text(name)))})));
    }
    return made;
  }();
  return all;
}

/// Spares each stage the compiling of its own stock brains.
inline stage::Production with_stock_brains(stage::Production production) {
  for (const SharedBrain& brain : stock_brains()) {
    production.brains.emplace(brain->identity().name, brain);
  }
  return production;
}

/// A small level with all four brains in it, baked by this build.
inline const stage::Production& arena() {
  static const stage::Production production =
      with_stock_brains(must(stage::open_production(formats_folder / "arena.scenario.json")));
  return production;
}

/// The same on the stored level, which the stored saves are from.
inline const stage::Production& stored_arena() {
  static const stage::Production production{must(stage::open_level(formats_folder / "v1.hlevel")),
                                            arena().scenario, arena().brains};
  return production;
}

/// A stored file's magic, version, size and checksum take this many bytes.
inline constexpr std::size_t envelope_size = 28;

/// `file` with a size and checksum that vouch for whatever its payload has become.
inline Bytes resealed(std::span<const std::byte> file) {
  if (file.size() < envelope_size) {
    return {file.begin(), file.end()};
  }
  Format format{{reinterpret_cast<const char*>(file.data()), 8}};
  Reader(file.subspan(format.magic.size()))(format.version);
  return seal(format, file.subspan(envelope_size));
}

}  // namespace hackles::testing
