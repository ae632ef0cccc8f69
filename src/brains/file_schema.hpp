#pragma once

#include <hackles/brains/thinker.hpp>

namespace hackles::brains {

/// Completes the schema of a brain file's fields with the grammar of trees and machines, and with
/// the leaves and slots of `words`. Its defaults become those of the `stock` file.
Value complete_schema(Value schema, const Value& stock, const Words& words);

}  // namespace hackles::brains
