#pragma once

#include <hackles/core/random.hpp>
#include <hackles/core/vec.hpp>

namespace hackles::testing {

/// Uniform in the box from `-half` to `half`.
inline Vec3 scatter(Random& random, Vec3 half) {
  return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * half;
}

inline Vec3 scatter(Random& random, float half) { return scatter(random, Vec3{half}); }

}  // namespace hackles::testing
