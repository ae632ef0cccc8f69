#include <cstring>
#include <limits>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include <hackles/core/archive.hpp>
#include <hackles/crt/presets.hpp>
#include <hackles/json/text.hpp>

#include "crt/picture.hpp"
#include "support/allocations.hpp"
#include "support/counting_memory.hpp"
#include "support/errors.hpp"
#include "support/simd.hpp"

namespace hackles::testing {
namespace {

using ::testing::HasSubstr;

/// Runs the pieces last to first: each on a thread of its own, or one after another.
class BackwardWorkers final : public Workers {
 public:
  BackwardWorkers(std::size_t count, bool threaded) : count_(count), threaded_(threaded) {}

  std::size_t count() const override { return count_; }

  void run(std::size_t pieces, Task& task) override {
    most_pieces = std::max(most_pieces, pieces);
    std::vector<std::jthread> threads;
    for (std::size_t piece = pieces; piece-- > 0;) {
      if (threaded_) {
        threads.emplace_back([&task, piece] { task.run(piece); });
      } else {
        task.run(piece);
      }
    }
  }

  std::size_t most_pieces = 0;

 private:
  std::size_t count_;
  bool threaded_;
};

/// The second frame, which has an afterglow.
Picture second_frame(const crt::Tuning& tuning, const Picture& picture,
                     Workers* workers = nullptr) {
  crt::Screen screen = screen_with(tuning);
  shown(screen, picture, one_tick, workers);
  return shown(screen, picture, one_tick, workers);
}

TEST(Screen, EveryInstructionSetGivesTheSamePixelsAtEveryWidth) {
  Random random(5);
  for (int width = 1; width <= 140; width += width < 36 ? 1 : 13) {
    const crt::Tuning tuning = every_effect(width % 2 == 0 ? 2 : 2 + width % 14);
    const Picture before = speckled(width, 9, random);
    const Picture expected = second_frame(tuning, before);
    on_every_simd_target([&] { EXPECT_TRUE(second_frame(tuning, before) == expected) << width; });
  }
}

TEST(Screen, AnyNumberOfWorkersGivesTheSamePixels) {
  Random random(6);
  for (const int height : {1, 63, 64, 97, 230}) {
    for (const int radius : {2, 7, 15}) {
      const Picture before = speckled(70, height, random);
      const Picture expected = second_frame(every_effect(radius), before);
      for (const std::size_t count : {0U, 2U, 3U, 64U}) {
        BackwardWorkers workers(count, count == 3);
        EXPECT_TRUE(second_frame(every_effect(radius), before, &workers) == expected)
            << height << " rows, radius " << radius << ", " << count << " workers";
        EXPECT_EQ(workers.most_pieces > 1, count > 1 && height >= 64);
      }
    }
  }
}

TEST(Screen, LeavesAlphaAndPaddingAloneAtAnyAlignment) {
  Random random(7);
  for (const int width : {1, 3, 16, 17, 67}) {
    for (const int height : {1, 6}) {
      Picture before = speckled(width, height, random);
      const Picture after = shown(every_effect(), before);
      const auto row = static_cast<std::size_t>(width) * 4;
      const auto padded = [&](const Picture& picture) {
        // It starts at an odd address, and ends with the last pixel.
        std::vector bytes(1 + (row + 5) * static_cast<std::size_t>(height) - 5, std::byte{0xEE});
        for (int y = 0; y < height; ++y) {
          std::memcpy(&bytes[1 + (row + 5) * static_cast<std::size_t>(y)], &picture.at(0, y), row);
        }
        return bytes;
      };
      on_every_simd_target([&] {
        std::vector<std::byte> bytes = padded(before);
        crt::Screen screen = screen_with(every_effect());
        screen.advance(one_tick);
        ASSERT_TRUE(screen.apply({std::span(bytes).subspan(1), width, height, width * 4 + 5}));
        EXPECT_EQ(bytes, padded(after));
      });
      for (std::size_t i = 0; i < before.pixels.size(); ++i) {
        ASSERT_EQ(after.pixels[i][3], before.pixels[i][3]);
      }
    }
  }
}

TEST(Screen, BgraLooksLikeRgba) {
  const auto swapped = [](Picture picture) {
    for (Rgba& pixel : picture.pixels) {
      std::swap(pixel[0], pixel[2]);
    }
    return picture;
  };
  Random random(8);
  const Picture before = speckled(37, 50, random);
  crt::Screen rgba = screen_with(every_effect());
  crt::Screen bgra = screen_with(every_effect());
  for (int i = 0; i < 10; ++i) {
    Picture other = swapped(before);
    crt::Frame frame = other.frame();
    frame.order = crt::PixelOrder::bgra;
    bgra.advance(one_tick);
    ASSERT_TRUE(bgra.apply(frame));
    EXPECT_TRUE(swapped(other) == shown(rgba, before));
  }
}

TEST(Screen, TakesTheWidestAndTheTallestFrame) {
  for (Picture picture : {Picture(crt::longest_side, 1), Picture(1, crt::longest_side)}) {
    picture.pixels.back() = {255, 255, 255, 0};
    const Picture after = shown({.bloom = {.strength = 1}}, picture);
    EXPECT_GT(after.pixels[after.pixels.size() - 2][0], 0);
  }
}

TEST(Screen, RefusesABadFrameAndWritesNothing) {
  crt::Screen screen = screen_with(every_effect());
  Picture picture(10, 10, {1, 2, 3, 4});
  const Picture before = picture;
  const std::span<std::byte> bytes = picture.frame().pixels;
  EXPECT_EQ(error_of(screen.apply({bytes.first(399), 10, 10})),
            "frame.pixels: 399 bytes is too few; 10x10 pixels with a stride of 40 need 400");
  EXPECT_THAT(error_of(screen.apply({bytes, 10, 10, 41})), HasSubstr("need 409"));
  EXPECT_THAT(error_of(screen.apply({{}, 1, 1})), HasSubstr("0 bytes is too few"));
  EXPECT_THAT(error_of(screen.apply({bytes, 1, 5, std::numeric_limits<int>::max()})),
              HasSubstr("too few"));
  EXPECT_THAT(error_of(screen.apply({bytes, 10, 10, 10})), HasSubstr("frame.stride: 10 bytes"));
  EXPECT_THAT(error_of(screen.apply({bytes, 10, 10, -40})), HasSubstr("frame.stride: -40"));
  for (const auto& [width, height] :
       {std::pair(0, 5), {5, -1}, {16'385, 1}, {16'384, 4097}, {1 << 30, 1 << 30}}) {
    EXPECT_THAT(error_of(screen.apply({bytes, width, height})), HasSubstr("out of range"));
  }
  EXPECT_TRUE(picture == before);
}

TEST(Screen, RefusesBadNumbersAndStaysAsItWas) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  crt::Screen screen = screen_with(every_effect());
  const std::uint64_t hash = state_hash(screen, screen.tuning());
  EXPECT_EQ(error_of(screen.set_intensity(9)), "intensity: 9 is out of range; use 0 to 8");
  EXPECT_EQ(error_of(screen.set_intensity(nan)), "intensity: must be a finite number");
  EXPECT_EQ(error_of(screen.advance(nan)), "dt: must be a finite number");
  EXPECT_THAT(error_of(screen.advance(-1)), HasSubstr("dt: -1 is out of range"));
  EXPECT_THAT(error_of(screen.set_tuning({.bloom = {.radius = 16}})), HasSubstr("bloom.radius"));
  EXPECT_THAT(error_of(crt::Screen::create({.vignette = nan})), HasSubstr("vignette"));
  EXPECT_EQ(state_hash(screen, screen.tuning()), hash);
}

TEST(Screen, TakesEveryFieldAtEitherEndOfItsRange) {
  Random random(9);
  const Picture before = speckled(45, 40, random);
  for (int round = 0; round < 60; ++round) {
    crt::Tuning tuning;
    auto to_an_end = [&](auto& self, auto& member, const Field& field) -> void {
      using Member = std::remove_reference_t<decltype(member)>;
      if constexpr (Described<Member>) {
        auto inner = [&](auto& part, const Field& its) { self(self, part, its); };
        Member::fields(member, inner);
      } else if constexpr (std::is_same_v<Member, float> || std::is_same_v<Member, int>) {
        member = static_cast<Member>(random.chance(0.5F) ? field.low : field.high);
      }
    };
    to_an_end(to_an_end, tuning, {});
    const Picture expected = second_frame(tuning, before);
    on_every_simd_target([&] { EXPECT_TRUE(second_frame(tuning, before) == expected); });
  }
}

TEST(Screen, AWarmFrameAllocatesNothing) {
  CountingMemory memory;
  crt::Screen screen = must(crt::Screen::create(every_effect(5), 1, &memory));
  BackwardWorkers workers(4, false);
  Picture picture(200, 150);
  // The first frame has no disturbance, and must make room for them all the same.
  ASSERT_TRUE(screen.apply(picture.frame(), &workers));
  EXPECT_GT(memory.allocations, 0U);
  const auto frames = [&] {
    for (int frame = 0; frame < 50; ++frame) {
      screen.set_intensity(static_cast<float>(frame % 8));
      screen.advance(one_tick);
      screen.apply(picture.frame(), frame % 2 == 0 ? &workers : nullptr);
    }
  };
  EXPECT_EQ(allocations_in(frames), 0U);
}

Result<crt::Tuning> tuning_in(std::string_view text) {
  return crt::read_tuning(must(json::parse(text, "tv.json")));
}

TEST(TuningFile, ChangesOnlyWhatItNamesOfThePresetThatItExtends) {
  crt::Tuning expected = crt::preset(crt::Preset::vhs);
  expected.bloom.radius = 6;
  EXPECT_EQ(json::write(must(tuning_in(R"({"bloom": {"radius": 6}, "extends": "vhs"})"))),
            json::write(expected));
  EXPECT_THAT(error_of(tuning_in(R"({"extends": "vsh"})")), HasSubstr("did you mean \"vhs\""));
  EXPECT_THAT(error_of(tuning_in(R"({"bloom": {"radius": 1}})")),
              HasSubstr("tv.json:1: bloom.radius: 1 is out of range"));
}

TEST(TuningFile, EachPresetIsValidAndSurvivesBeingWritten) {
  for (std::size_t i = 0; i < names(crt::Preset{}).size(); ++i) {
    const crt::Tuning tuning = crt::preset(static_cast<crt::Preset>(i));
    EXPECT_EQ(state_hash(must(tuning_in(json::write(tuning)))), state_hash(tuning));
  }
}

}  // namespace
}  // namespace hackles::testing
