#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "support/levels.hpp"
#include "support/scratch.hpp"

namespace hackles::testing {
namespace {

std::string without_indents(const std::string& text) {
  std::string bare;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines >> std::ws, line);) {
    bare += line + '\n';
  }
  return bare;
}

std::vector<std::filesystem::path> files_under(const std::string& folder,
                                               std::string_view extension) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder / folder)) {
    if (entry.path().extension() == extension) {
      files.push_back(entry.path());
    }
  }
  return files;
}

std::vector<std::filesystem::path> pages() {
  std::vector<std::filesystem::path> files = files_under("docs", ".md");
  files.push_back(source_folder / "README.md");
  return files;
}

/// Each stretch of `text` between `open` and `close`.
std::vector<std::string> stretches(const std::string& text, std::string_view open,
                                   std::string_view close) {
  std::vector<std::string> found;
  for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
    at += open.size();
    found.push_back(text.substr(at, text.find(close, at) - at));
  }
  return found;
}

// The tests compile and run the examples, and load these JSON files.
TEST(Docs, EachBlockOfCodeIsAnExcerptOfAnExample) {
  for (const std::string language : {"cpp", "json"}) {
    std::string examples;
    for (const std::string folder : {"examples", "brains", "levels"}) {
      for (const auto& file : files_under(folder, '.' + language)) {
        examples += without_indents(text_of(file));
      }
    }
    int blocks = 0;
    for (const auto& page : pages()) {
      for (const std::string& block : stretches(text_of(page), "```" + language + '\n', "```")) {
        EXPECT_NE(examples.find(without_indents(block)), std::string::npos) << page << '\n'
                                                                            << block;
        ++blocks;
      }
    }
    EXPECT_GT(blocks, 2);
  }
}

TEST(Docs, EachLinkLeadsToAFile) {
  for (const auto& page : pages()) {
    for (const std::string& link : stretches(text_of(page), ".md](", ")")) {
      EXPECT_TRUE(std::filesystem::exists(page.parent_path() / link.substr(0, link.find('#'))))
          << page << ": " << link;
    }
  }
}

}  // namespace
}  // namespace hackles::testing
