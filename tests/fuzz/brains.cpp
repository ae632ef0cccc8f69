// Brain files.

#include <cstddef>
#include <cstdint>

#include <hackles/sim/brain.hpp>

#include "support/trials.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  hackles::testing::try_brain({reinterpret_cast<const char*>(data), size});
  return 0;
}
