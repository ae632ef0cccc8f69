#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <hackles/core/result.hpp>

namespace hackles::crt {

inline constexpr int longest_side = 16'384;
inline constexpr std::int64_t most_pixels = std::int64_t{1} << 26U;
inline constexpr int bytes_per_pixel = 4;

/// The order of a pixel's bytes in memory.
enum class PixelOrder : std::uint8_t { rgba, bgra };

/// The caller's picture, top row first. It needs no alignment, and no padding after its last row.
struct Frame {
  std::span<std::byte> pixels{};
  int width = 0;
  int height = 0;
  int stride = 0;  ///< Bytes from one row to the next. Zero means that rows have no padding.
  PixelOrder order = PixelOrder::rgba;

  std::size_t row_start(int y) const {
    return static_cast<std::size_t>(y) *
           static_cast<std::size_t>(stride == 0 ? width * bytes_per_pixel : stride);
  }
};

[[nodiscard]] inline Status check_size(int width, int height) {
  if (width < 1 || height < 1 || width > longest_side || height > longest_side ||
      std::int64_t{width} * height > most_pixels) {
    return fail(width, 'x', height, " pixels is out of range; use 1 to ", longest_side,
                " a side, and at most ", most_pixels, " in all");
  }
  return {};
}

[[nodiscard]] inline Status check(const Frame& frame) {
  if (const Status size = check_size(frame.width, frame.height); !size) {
    return size.error().in("frame");
  }
  const int row = frame.width * bytes_per_pixel;
  if (frame.stride != 0 && frame.stride < row) {
    return fail("frame.stride: ", frame.stride, " bytes is less than the ", row, " of a row of ",
                frame.width, " pixels");
  }
  const std::int64_t stride = frame.stride == 0 ? row : frame.stride;
  const std::int64_t needed = stride * (frame.height - 1) + row;
  if (std::cmp_less(frame.pixels.size(), needed)) {
    return fail("frame.pixels: ", frame.pixels.size(), " bytes is too few; ", frame.width, 'x',
                frame.height, " pixels with a stride of ", stride, " need ", needed);
  }
  if (frame.order != PixelOrder::rgba && frame.order != PixelOrder::bgra) {
    return fail("frame.order: use rgba or bgra");
  }
  return {};
}

}  // namespace hackles::crt
