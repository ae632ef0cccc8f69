#include <cstdint>
#include <span>
#include <vector>

#include <hackles/crt/presets.hpp>
#include <hackles/crt/screen.hpp>

int main() {
  using namespace hackles;
  const float menace = 0.5F;
  const Seconds dt = 1.0 / 60.0;
  const std::vector<std::uint32_t> drawn(std::size_t{320} * 240, 0xFF808080);
  std::vector<std::uint32_t> pixels = drawn;

  Result<crt::Screen> screen = crt::Screen::create(crt::preset(crt::Preset::motion_tracker));
  if (!screen) {
    return 1;
  }

  // Every frame, once the picture is drawn:
  screen->set_intensity(1.0F + 3.0F * menace);
  screen->advance(dt);
  const Status status = screen->apply(
      {.pixels = std::as_writable_bytes(std::span(pixels)), .width = 320, .height = 240});

  return status && pixels != drawn ? 0 : 1;
}
