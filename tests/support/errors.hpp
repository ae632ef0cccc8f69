#pragma once

#include <string>

namespace hackles::testing {

/// The message of a `Result` or `Status` that failed, for matchers.
std::string error_of(const auto& result) { return result ? "(no error)" : result.error().message; }

}  // namespace hackles::testing
