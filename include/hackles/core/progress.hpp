#pragma once

#include <functional>
#include <string_view>

namespace hackles {

/// Told how far a long job has come: the name of its present phase, and that phase's share done,
/// from 0 to 1. It may be empty.
using Progress = std::function<void(std::string_view phase, float done)>;

}  // namespace hackles
