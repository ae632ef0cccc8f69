#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <hackles/core/value.hpp>
#include <hackles/sim/shared_brain.hpp>

namespace hackles {
template <class Context>
class Vocabulary;
}

namespace hackles::brains {

struct Thinker;

/// The stock brains. Each call compiles a new one, so make one and share it.
SharedBrain guard();
SharedBrain fearful();
SharedBrain hunter();
SharedBrain zombie();

std::span<const std::string_view> stock_names();

/// The file of a stock brain, to edit or to load.
Result<std::string_view> stock_text(std::string_view name);

/// The JSON Schema of the files that extend a stock brain, for completion in editors.
Result<Value> file_schema(std::string_view name);

/// The text of a brain file, and what errors call it.
struct File {
  std::string name{};
  std::string text{};
};

struct LoadOptions {
  static constexpr std::size_t longest_chain = 32;  ///< Of files that extend one another.

  /// Fetches the file that `referrer` extends, unless that is a stock brain. The same file must get
  /// the same name each time.
  std::function<Result<File>(std::string_view referrer, std::string_view extends)> fetch{};

  /// Adds the host's own slots and leaves; see `thinker.hpp`.
  std::function<void(Vocabulary<Thinker>&)> extend{};
};

/// Checks and compiles a brain file. Pass the result to `Simulation::add` or `Simulation::reload`.
Result<SharedBrain> load(const File& file, const LoadOptions& options = {});

}  // namespace hackles::brains
