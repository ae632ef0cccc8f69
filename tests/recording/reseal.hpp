#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <hackles/core/archive.hpp>
#include <hackles/recording/why.hpp>

namespace hackles::testing {

/// Mends the size and checksum that `bytes` start with, and gives what follows their payload.
template <class Size>
std::span<std::byte> reseal_one(std::span<std::byte> bytes) {
  constexpr std::size_t header = sizeof(Size) + sizeof(std::uint64_t);
  if (bytes.size() < header) {
    return {};
  }
  Size size = 0;
  std::memcpy(&size, bytes.data(), sizeof size);
  size = static_cast<Size>(std::min<std::uint64_t>(size, bytes.size() - header));
  const std::uint64_t sum = checksum(bytes.subspan(header, size));
  std::memcpy(bytes.data(), &size, sizeof size);
  std::memcpy(&bytes[sizeof size], &sum, sizeof sum);
  return bytes.subspan(header + size);
}

/// Mends every checksum of a recording, so that changed bytes get to the decoder.
inline void reseal(std::span<std::byte> bytes) {
  constexpr std::size_t magic_and_version = 12;
  auto rest = reseal_one<std::uint64_t>(bytes.subspan(std::min(bytes.size(), magic_and_version)));
  while (!rest.empty()) {
    rest = reseal_one<std::uint32_t>(rest);
  }
}

/// Asks a recording all that a tool would.
inline void question(const Recording& recording) {
  for (const double share : {0.0, 0.37, 1.0}) {
    const Seconds time = recording.start() + share * (recording.end() - recording.start());
    const Scene scene = recording.scene_at(time);
    for (const RecordedActor& actor :
         std::span(scene.actors).first(std::min<std::size_t>(scene.actors.size(), 3))) {
      static_cast<void>(why(recording, recording.name_of(actor.id, time), time));
    }
    static_cast<void>(recording.find("nobody", time));
  }
}

}  // namespace hackles::testing
