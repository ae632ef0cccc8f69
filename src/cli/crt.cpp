#include <algorithm>
#include <cmath>
#include <iostream>

#include <hackles/crt/presets.hpp>
#include <hackles/crt/screen.hpp>
#include <hackles/stage/image_file.hpp>
#include <hackles/stage/input.hpp>

#include "cli/commands.hpp"

namespace hackles::cli {
namespace {

/// A preset, or a file if the name has a dot or a slash in it.
Result<crt::Tuning> tuning_named(const std::string& name) {
  if (name.find_first_of("./\\") != std::string::npos) {
    return stage::read_crt_tuning(name);
  }
  const Value text = to_value(name);
  crt::Preset preset{};
  if (const Status status = Cursor(text, "--preset").read(preset); !status) {
    return status.error();
  }
  return crt::preset(preset);
}

std::string describe(const crt::Moment& moment) {
  const auto bands = std::ranges::count_if(
      moment.bands, [](const crt::TrackingBand& band) { return band.height > 0; });
  return concat(moment.density > 0 ? concat(", ", Fixed{moment.density * 100.0}, "% static") : "",
                bands > 0 ? ", tracking bands" : "", moment.shift != 0 ? ", shifted" : "",
                moment.distorted ? ", distorted" : "", moment.flash ? ", a flash" : "");
}

}  // namespace

Status show_on_crt(const CrtRequest& request) {
  const Result<stage::ImageFormat> format = stage::image_format_of(request.output);
  if (!format) {
    return format.error();
  }
  const Result<crt::Tuning> tuning = tuning_named(request.preset);
  Result<crt::Screen> screen = tuning ? crt::Screen::create(*tuning, request.seed) : tuning.error();
  Result<stage::Image> image = screen ? stage::read_image(request.input) : screen.error();
  if (!image) {
    return image.error();
  }
  Status status = screen->set_intensity(request.intensity);
  // Tick by tick, so that the flash limiter has seen what it would have in a game.
  constexpr Seconds tick = 1.0 / crt::Signal::ticks_per_second;
  for (long left = std::lround(request.time / tick); left > 0; --left) {
    screen->advance(tick);
  }
  status = status ? screen->apply(image->frame()) : status;
  const Result<std::vector<std::byte>> bytes =
      status ? stage::encode(*image, *format) : status.error();
  status = bytes ? write_output(request.output, request.input, *bytes) : bytes.error();
  if (status) {
    std::cout << printable(request.output) << ": " << image->width << 'x' << image->height
              << describe(screen->moment()) << '\n';
  }
  return status;
}

}  // namespace hackles::cli
