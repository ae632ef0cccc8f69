// Seed it with tests/recording/v1.hrec. Checksums are mended, so that changes reach the decoder.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../recording/reseal.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto given = std::as_bytes(std::span(data, size));
  std::vector<std::byte> bytes(given.begin(), given.end());
  static_cast<void>(hackles::Recording::read(given.first(std::min<std::size_t>(size, 64))));
  hackles::testing::reseal(bytes);
  if (const auto recording = hackles::Recording::read(bytes)) {
    hackles::testing::question(*recording);
  }
  return 0;
}
