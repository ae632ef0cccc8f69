#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include <benchmark/benchmark.h>
#include <opencv2/imgproc.hpp>

#include <hackles/core/random.hpp>
#include <hackles/crt/presets.hpp>
#include <hackles/crt/screen.hpp>

#include "cases.hpp"

namespace hackles::bench {
namespace {

struct CrtCase {
  cv::Size size;
  float bright_share = 0.0F;
};

/// An opaque picture of strokes, 16 by 4 pixels, of which a share is bright enough to glow.
cv::Mat strokes(const CrtCase& scene) {
  cv::Mat picture(scene.size, CV_8UC4);
  Random random(1);
  for (int y = 0; y < picture.rows; y += 4) {
    for (int x = 0; x < picture.cols; x += 16) {
      const bool is_bright = random.chance(scene.bright_share);
      const auto level = [&] { return is_bright ? 201.0 + random.below(55) : random.below(120); };
      picture(cv::Rect(x, y, 16, 4)) = cv::Scalar{level(), level(), level(), 255};
    }
  }
  return picture;
}

/// Times `effect` on a picture that has just been drawn. Drawing it is not timed.
void time_frames(benchmark::State& state, const CrtCase& scene, auto effect) {
  const cv::Mat drawn = strokes(scene);
  cv::Mat frame = drawn.clone();
  effect(frame);
  while (state.KeepRunning()) {
    state.PauseTiming();
    drawn.copyTo(frame);
    state.ResumeTiming();
    effect(frame);
  }
}

void show_on(crt::Screen& screen, cv::Mat& frame) {
  screen.advance(1.0 / 60.0);
  screen.apply({std::as_writable_bytes(std::span(frame.data, frame.total() * frame.elemSize())),
                frame.cols, frame.rows});
}

/// Static and bloom from OpenCV's parts, with every buffer kept from frame to frame.
class OpenCvScreen {
 public:
  OpenCvScreen() { cv::setNumThreads(1); }

  /// At this density, writing the specks one by one is quicker than a mask from `randu`.
  void add_static(cv::Mat& frame, const crt::StaticTuning& tuning) {
    const float density = random_.uniform(tuning.density / 2, tuning.density);
    const int specks = cvRound(-std::log1p(-density) * static_cast<float>(frame.cols));
    const auto width = static_cast<std::uint64_t>(frame.cols);
    const auto streaking = static_cast<std::uint32_t>(tuning.streak_share * 4096);
    for (int y = 0; y < frame.rows; ++y) {
      auto* const row = frame.ptr<std::uint32_t>(y);
      for (int i = 0; i < specks; ++i) {
        const std::uint32_t bits = random_.next();
        const auto x = static_cast<int>((bits * width) >> 32U);
        const std::uint32_t grey = 0xFF3F3F3F + (bits & 3U) * 0x404040;
        row[x] = grey;
        if ((bits >> 2U) % 4096 < streaking) {
          const double length = tuning.streak_length + random_.gaussian(tuning.streak_deviation);
          std::fill_n(row + x, std::min(cvRound(length), frame.cols - x), grey);
        }
      }
    }
  }

  /// Two thresholds and a bitwise and, which are vectorised, are quicker than `inRange` and a
  /// masked copy. The second reads each pixel as one float, which is zero if no channel is dim.
  void add_bloom(cv::Mat& frame) {
    cv::threshold(frame, bright_, 200, 0x3F, cv::THRESH_BINARY_INV);
    cv::Mat words(frame.size(), CV_32F, bright_.data);
    cv::threshold(words, words, 0, std::bit_cast<float>(0x00FF'FFFF), cv::THRESH_BINARY_INV);
    cv::bitwise_and(frame, bright_, bright_);
    cv::resize(bright_, small_, {}, 0.75, 0.75, cv::INTER_LINEAR);
    cv::resize(small_, bright_, frame.size(), 0, 0, cv::INTER_LINEAR);
    cv::add(frame, bright_, frame);
  }

 private:
  cv::RNG random_;
  cv::Mat bright_;
  cv::Mat small_;
};

/// The greatest difference between the two blooms, apart from the rim, where OpenCV repeats the
/// edge.
double bloom_difference(const CrtCase& scene) {
  cv::Mat ours = strokes(scene);
  OpenCvScreen peer;
  peer.add_static(ours, {.density = 0.04F});
  cv::Mat theirs = ours.clone();
  peer.add_bloom(theirs);
  crt::Screen screen = testing::must(crt::Screen::create({.bloom = {.strength = 1.0F}}));
  show_on(screen, ours);
  const cv::Rect inside(1, 1, ours.cols - 2, ours.rows - 2);
  return cv::norm(ours(inside), theirs(inside), cv::NORM_INF);
}

void time_our_screen(benchmark::State& state, const CrtCase& scene, const crt::Tuning& tuning) {
  crt::Screen screen = testing::must(crt::Screen::create(tuning));
  time_frames(state, scene, [&](cv::Mat& frame) { show_on(screen, frame); });
}

void time_opencv_screen(benchmark::State& state, const CrtCase& scene, const crt::Tuning& tuning) {
  OpenCvScreen screen;
  time_frames(state, scene, [&](cv::Mat& frame) {
    screen.add_static(frame, tuning.static_noise);
    screen.add_bloom(frame);
  });
  // OpenCV rounds the small picture too.
  if (const double difference = bloom_difference(scene); difference > 2) {
    state.SkipWithError(concat("the blooms differ by ", difference, " levels").c_str());
  }
}

void time_frame_copy(benchmark::State& state, const CrtCase& scene) {
  const cv::Mat drawn = strokes(scene);
  cv::Mat copy = drawn.clone();
  while (state.KeepRunning()) {
    drawn.copyTo(copy);
  }
}

void register_crt() {
  const crt::Tuning tuner = crt::preset(crt::Preset::access_tuner);
  const crt::Tuning pair{.static_noise = tuner.static_noise, .bloom = tuner.bloom};
  for (const cv::Size size : {cv::Size{640, 480}, cv::Size{1920, 1080}, cv::Size{3840, 2160}}) {
    for (const int percent : {10, 100}) {
      const CrtCase scene{size, static_cast<float>(percent) / 100};
      const std::string name = concat("crt/", size.height, "p_", percent, "_bright/");
      benchmark::RegisterBenchmark((name + "hackles").c_str(), time_our_screen, scene, pair);
      benchmark::RegisterBenchmark((name + "opencv").c_str(), time_opencv_screen, scene, pair);
    }
  }

  // What is occasional in a game is on in every frame here, except in the presets.
  const crt::Tuning all{.static_noise = tuner.static_noise,
                        .tracking = {.rate = 60},
                        .shift = {.rate = 60},
                        .distortion = {.rate = 60},
                        .flicker = {.rate = 60, .limited = false},
                        .phosphor = {.tint = 0.2F, .persistence = 0.1F},
                        .bloom = {.strength = 1, .threshold = 100},
                        .scanlines = {.darkness = 0.3F},
                        .vignette = 0.3F};
  const std::vector<std::pair<const char*, crt::Tuning>> effects{
      {"static", {.static_noise = all.static_noise}},
      {"tracking", {.tracking = all.tracking}},
      {"shift", {.shift = all.shift}},
      {"distortion", {.distortion = all.distortion}},
      {"flicker", {.flicker = all.flicker}},
      {"tint", {.phosphor = {.tint = 1}}},
      {"persistence", {.phosphor = {.persistence = 0.1F}}},
      {"bloom", {.bloom = tuner.bloom}},
      {"bloom_radius_8", {.bloom = {.strength = 1, .radius = 8}}},
      {"scanlines", {.scanlines = all.scanlines}},
      {"vignette", {.vignette = all.vignette}},
      {"all_at_once", all},
      {"preset_access_tuner", tuner},
      {"preset_motion_tracker", crt::preset(crt::Preset::motion_tracker)}};
  const CrtCase scene{{1920, 1080}, 0.1F};
  for (const auto& [effect, tuning] : effects) {
    const std::string name = concat("crt_effect/", effect, '/');
    benchmark::RegisterBenchmark((name + "hackles").c_str(), time_our_screen, scene, tuning);
    benchmark::RegisterBenchmark((name + "copy").c_str(), time_frame_copy, scene);
  }
}

const Workload crt_workload{register_crt};

}  // namespace
}  // namespace hackles::bench
