#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include <hackles/crt/frame.hpp>
#include <hackles/crt/tuning.hpp>

/// What the kernels do to one row of pixels.
namespace hackles::crt {

/// Three channels in the frame's order, from the low byte up, and then alpha.
using Pixel = std::uint32_t;
inline constexpr Pixel colour_bits = 0x00FF'FFFF;
inline constexpr Pixel each_channel = 0x0001'0101;

/// Kernels work on at most this many pixels at once.
inline constexpr std::size_t widest_vector = 16;

/// Shares are fixed-point numbers, with this for the whole.
inline constexpr std::uint32_t whole = 256;

constexpr std::size_t round_up(std::size_t count, std::size_t unit) {
  return (count + unit - 1) / unit * unit;
}

/// A row of the caller's frame. Nothing beyond its width may be read or written.
struct Row {
  std::byte* bytes = nullptr;
  std::size_t width = 0;

  std::byte* at(std::size_t x) const { return bytes + x * sizeof(Pixel); }
};

/// Rows of our own, each aligned and padded to whole vectors.
class Sheet {
 public:
  explicit Sheet(std::pmr::memory_resource* memory) : pixels_(memory) {}

  /// Turns black if the size is new.
  void resize(std::size_t width, std::size_t height) {
    if (width != width_ || height != height_) {
      width_ = width;
      height_ = height;
      pixels_.assign(pitch() * height + widest_vector, 0);
      void* first = pixels_.data();
      std::size_t room = pixels_.size() * sizeof(Pixel);
      first_ = static_cast<Pixel*>(std::align(widest_vector * sizeof(Pixel), 0, first, room));
    }
  }

  Pixel* row(std::size_t y) const { return first_ + y * pitch(); }

 private:
  std::size_t pitch() const { return round_up(width_, widest_vector); }

  std::pmr::vector<Pixel> pixels_;
  Pixel* first_ = nullptr;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
};

/// Picks pixels at random. A pixel's random bits are the product of an odd random number for its
/// column and one for its row: multiply-shift hashing (Dietzfelbinger and others, 1997).
struct Scatter {
  const std::uint32_t* column_keys = nullptr;
  std::uint32_t row_key = 1;
  std::uint32_t highest = 0;  ///< A pixel is picked if its bits are at most this.
};

/// A row key for each channel, in the frame's order.
using ChannelKeys = std::array<std::uint32_t, 3>;

/// Two random bits choose one of four greys.
inline constexpr std::uint32_t grey_choice = 0xC0;
inline constexpr std::uint32_t darkest_grey = 0x3F;

/// Mixes a pixel with its luma times a colour. Arrays are in the frame's order of channels.
struct Tint {
  std::uint32_t kept = whole;
  std::array<std::uint32_t, 3> luma{};
  std::array<std::uint32_t, 3> colour{};  ///< None is above `whole - kept`.
};

/// The pixels of a row that glow; the others are black, as is a margin on each side.
struct BrightRow {
  static constexpr std::size_t margin = 2 * widest_vector;
  static constexpr std::size_t block = longest_side / 64;

  Pixel* pixels = nullptr;
  std::uint64_t lit = 0;  ///< A bit for each block that is not all black.
};

/// The bloom's filter repeats every four pixels, in both directions.
inline constexpr std::size_t phases = 4;
inline constexpr std::size_t most_taps = 2 * BloomTuning::largest_radius + 1;

/// The filter along a row. A weight is a fraction of 65,536, held twice in its word.
struct Across {
  static constexpr int fraction_bits = 6;  ///< Of the filtered level.

  std::size_t taps = 0;
  /// By tap and x.
  alignas(64) std::array<std::array<std::uint32_t, widest_vector>, most_taps> weights{};
};

/// The filter down the columns, for one row: the bright rows that have any weight there.
struct Down {
  std::size_t taps = 0;
  std::array<const Pixel*, most_taps> rows;
  std::array<std::uint32_t, most_taps> weights;  ///< Held twice. Together at most `whole`.
};

/// Two rows with the margins of a `BrightRow`, and two 16-bit sums in each word.
struct Sums {
  std::uint32_t* even = nullptr;  ///< Of the first and the third channel.
  std::uint32_t* odd = nullptr;   ///< Of the second.
};

/// None of them changes alpha.
struct Kernels {
  /// Turns the picked pixels to one of four greys.
  void (*speckle)(Row row, Scatter scatter);
  /// Moves each channel of the picked pixels by up to `levels`, either way.
  void (*distort)(Row row, Scatter scatter, ChannelKeys keys, std::uint32_t levels);
  void (*overlay)(Row row, Pixel colour, std::uint32_t opacity);
  void (*take_colours)(Row row, const Pixel* from);
  void (*tint)(Row row, const Tint& tint);
  /// Fades `afterglow` to `kept` in 65,536 for each tick; both rows then take the brighter level.
  void (*persist)(Row row, Pixel* afterglow, std::uint32_t kept, std::uint32_t ticks);
  void (*find_bright)(Row row, const BloomTuning& tuning, BrightRow& bright);
  /// Adds the glow to the pixels from `from` up to `to`, which are multiples of `widest_vector`.
  void (*glow)(Row row, std::size_t from, std::size_t to, const Down& down, const Across& across,
               Sums sums);
  void (*dim)(Row row, std::uint32_t gain, const std::uint32_t* column_gains);
};

/// Those for the best instruction set that this processor has. All give the same pixels.
const Kernels& best_kernels();

}  // namespace hackles::crt
