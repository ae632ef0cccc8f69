#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <hackles/core/archive.hpp>

/// How every stored file is framed: a magic string, the format's version, the size and checksum of
/// the payload, and then the payload.
namespace hackles {

struct Format {
  /// Eight bytes such as "\x89HKL\r\n\x1A\n". The high bit and the line ends show up a file that
  /// was copied as text, as in PNG.
  std::string_view magic{};
  std::uint32_t version = 1;
  std::string_view noun{};    ///< What errors call it, such as "level".
  std::string_view remedy{};  ///< For a damaged one, such as "copy or bake it again".
};

namespace detail {

struct EnvelopeHeader {
  std::uint32_t version = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;

  static void state(auto& self, auto& archive) { archive(self.version, self.size, self.checksum); }
};

}  // namespace detail

/// Whether `bytes` start as a file of that format does, however damaged the rest is.
inline bool looks_like(const Format& format, std::span<const std::byte> bytes) {
  const auto magic = std::as_bytes(std::span(format.magic));
  return bytes.size() >= magic.size() && std::ranges::equal(bytes.first(magic.size()), magic);
}

inline std::vector<std::byte> seal(const Format& format, std::span<const std::byte> payload) {
  Writer header;
  header(detail::EnvelopeHeader{format.version, payload.size(), checksum(payload)});
  std::vector<std::byte> bytes;
  bytes.reserve(format.magic.size() + header.bytes().size() + payload.size());
  for (const std::span<const std::byte> part :
       {std::as_bytes(std::span(format.magic)), header.bytes(), payload}) {
    bytes.insert(bytes.end(), part.begin(), part.end());
  }
  return bytes;
}

inline Error corrupt(const Format& format, std::string_view how) {
  return fail("the ", format.noun, " is corrupt: ", how, "; ", format.remedy);
}

/// The payload, if the header vouches for it. Any bytes are safe to pass.
inline Result<std::span<const std::byte>> unseal(const Format& format,
                                                 std::span<const std::byte> bytes) {
  if (!looks_like(format, bytes)) {
    return bytes.empty() ? fail("the ", format.noun, " is empty")
                         : fail("this is not a Hackles ", format.noun);
  }
  Reader reader(bytes.subspan(format.magic.size()));
  detail::EnvelopeHeader header;
  reader(header);
  const auto payload = reader.rest();
  if (header.version > format.version) {
    return fail("the ", format.noun, " has format version ", header.version,
                ", newer than this build's ", format.version, "; update Hackles");
  }
  if (!reader.ok()) {
    return fail("the ", format.noun, " is truncated within its header; ", format.remedy);
  }
  if (payload.size() < header.size) {
    return fail("the ", format.noun, " is truncated: it has ", payload.size(), " of ", header.size,
                " bytes of data; ", format.remedy);
  }
  if (payload.size() > header.size) {
    return corrupt(format, concat(payload.size() - header.size, " stray bytes follow its data"));
  }
  if (header.version != format.version || checksum(payload) != header.checksum) {
    return corrupt(format, "its checksum or version is wrong");
  }
  return payload;
}

}  // namespace hackles
