// Saves of a simulation or a stage, and habit files.

#include <cstddef>
#include <cstdint>

#include "support/trials.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  hackles::testing::try_save(std::as_bytes(std::span(data, size)));
  return 0;
}
