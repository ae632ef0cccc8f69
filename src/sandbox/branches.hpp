#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace hackles::sandbox {

struct Line {
  std::string_view text{};  ///< Without its indent.
  std::size_t indent = 0;
};

inline std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    lines.push_back({line.substr(indent), indent});
  }
  return lines;
}

/// One line of a printed tree or machine.
struct Branch {
  enum class Outcome : std::uint8_t { none, running, success, failure };

  std::string_view text{};  ///< Without its indent and outcome.
  std::size_t depth = 0;
  Outcome outcome = Outcome::none;
  bool is_locked = false;
};

/// The lines of `listing`, which must outlive them. Unless `whole`, only those are kept whose
/// parent is running: what he does, and the alternatives at each level.
inline std::vector<Branch> branches_of(std::string_view listing, bool whole) {
  using Outcome = Branch::Outcome;
  std::vector<Branch> branches;
  std::size_t deepest = 1;
  for (const auto& [line, indent] : lines_of(listing)) {
    Branch branch{.text = line, .depth = indent / 2};
    for (const auto& [ending, outcome] :
         {std::pair<std::string_view, Outcome>{" -> running", Outcome::running},
          {" -> success", Outcome::success},
          {" -> failure", Outcome::failure}}) {
      if (line.ends_with(ending)) {
        branch.text.remove_suffix(ending.size());
        branch.outcome = outcome;
      }
    }
    branch.is_locked = line.contains(" [lock ") && branch.text.ends_with(": closed]");
    if (whole || branch.depth <= deepest) {
      deepest = branch.depth + (branch.outcome == Outcome::running || branch.depth == 0 ? 1 : 0);
      branches.push_back(branch);
    }
  }
  return branches;
}

}  // namespace hackles::sandbox
