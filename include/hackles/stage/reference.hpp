#pragma once

#include <string>
#include <string_view>

#include <hackles/core/result.hpp>
#include <hackles/core/value.hpp>

namespace hackles::stage {

/// The JSON Schema for "level" descriptions, "scenario"s, "crt" tuning, or for the files of a stock
/// brain.
Result<Value> schema_named(std::string_view name);

/// Every field, node, leaf and slot of those files, as a Markdown page.
std::string reference_page();

}  // namespace hackles::stage
