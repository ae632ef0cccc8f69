#pragma once

#include <memory>

namespace hackles {

/// A host only passes brains on. To write one, or to look into one, include `brain.hpp`.
class Brain;
using SharedBrain = std::shared_ptr<const Brain>;

}  // namespace hackles
