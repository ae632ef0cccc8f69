#include <hackles/crt/screen.hpp>

#include "crt/painter.hpp"

namespace hackles::crt {

Screen::Screen(std::uint64_t seed, std::pmr::memory_resource* memory)
    : signal_(seed), painter_(std::make_unique<Painter>(memory)) {}

Screen::Screen(Screen&& other) noexcept = default;
Screen& Screen::operator=(Screen&& other) noexcept = default;
Screen::~Screen() = default;

Result<Screen> Screen::create(const Tuning& tuning, std::uint64_t seed,
                              std::pmr::memory_resource* memory) {
  if (memory == nullptr) {
    return fail("memory: must not be null");
  }
  Screen screen(seed, memory);
  if (const Status status = screen.set_tuning(tuning); !status) {
    return status.error();
  }
  return screen;
}

Status Screen::set_tuning(const Tuning& tuning) {
  Status status = check_fields(tuning);
  if (status && number(tuning.bloom.mode) >= names(tuning.bloom.mode).size()) {
    status = fail("bloom.mode: use all_channels or brightest_channel");
  }
  if (status) {
    tuning_ = tuning;
    painter_->tune(tuning);
  }
  return status;
}

Status Screen::set_intensity(float intensity) {
  if (const Status range = check_range(intensity, {.low = 0, .high = highest_intensity}); !range) {
    return range.error().in("intensity");
  }
  intensity_ = intensity;
  return {};
}

Status Screen::advance(Seconds dt) {
  if (const Status range = check_range(dt, {.unit = "s", .low = 0}); !range) {
    return range.error().in("dt");
  }
  signal_.advance(dt, tuning_, intensity_);
  return {};
}

Status Screen::apply(const Frame& frame, Workers* workers) {
  Status status = check(frame);
  if (status) {
    painter_->paint(frame, tuning_, moment(), workers);
  }
  return status;
}

}  // namespace hackles::crt
