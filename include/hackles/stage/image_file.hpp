#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include <hackles/core/result.hpp>
#include <hackles/crt/frame.hpp>

namespace hackles::stage {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::byte> rgba{};  ///< Top row first, without padding.

  crt::Frame frame() { return {rgba, width, height}; }
};

enum class ImageFormat : std::uint8_t { png, jpeg, bmp, tga };

/// Tells the format by the content. Refuses what is larger than a `crt::Frame` may be.
Result<Image> read_image(const std::filesystem::path& path);

/// By the extension, in any letter case.
Result<ImageFormat> image_format_of(const std::filesystem::path& path);

/// The bytes of a file. JPEG has no alpha.
Result<std::vector<std::byte>> encode(const Image& image, ImageFormat format);

}  // namespace hackles::stage
