// A host's use of nlohmann/json, which throws, beside ours, which does not. It runs before `main`.

#include <cstdlib>
#include <string_view>

#include <nlohmann/json.hpp>

#include <hackles/json/text.hpp>

namespace {

bool throws_with_a_path() {
  try {
    nlohmann::json::parse(R"({"speed": "fast"})").at("speed").get<float>();
  } catch (const nlohmann::json::type_error& error) {
    return std::string_view(error.what()).contains("/speed");  // From JSON_DIAGNOSTICS.
  }
  return false;
}

const struct Check {
  Check() noexcept {  // NOLINT(bugprone-exception-escape): that fails the test, as it should.
    if (!throws_with_a_path() || hackles::json::parse("[1,", "cut.json")) {
      std::abort();
    }
  }
} check;

}  // namespace
