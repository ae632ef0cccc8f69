#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>

#include <hackles/core/workers.hpp>
#include <hackles/crt/frame.hpp>
#include <hackles/crt/signal.hpp>

namespace hackles::crt {

class Painter;

/// Makes a game's pictures look as if an old monitor showed them. Use one for each monitor, from
/// one thread at a time. A call that is refused changes nothing.
class Screen {
 public:
  static constexpr float highest_intensity = 8.0F;

  static Result<Screen> create(
      const Tuning& tuning, std::uint64_t seed = 0,
      std::pmr::memory_resource* memory = std::pmr::get_default_resource());

  /// A screen that was moved from may only be assigned to or destroyed.
  Screen(Screen&& other) noexcept;
  Screen& operator=(Screen&& other) noexcept;
  ~Screen();

  /// Time and the flash limiter carry on.
  Status set_tuning(const Tuning& tuning);
  const Tuning& tuning() const { return tuning_; }

  /// Multiplies the density of static and every rate: 0 is a clean signal, and 1 is as tuned.
  Status set_intensity(float intensity);
  float intensity() const { return intensity_; }

  /// Call it once a frame, with the seconds that the player saw pass. Zero holds the picture.
  Status advance(Seconds dt);

  /// What `apply` will show.
  Moment moment() const { return signal_.moment(tuning_, intensity_); }

  /// Changes a freshly drawn picture in place, apart from its alpha and its padding. It allocates
  /// only if the size, the bloom's radius, the persistence or the workers need more than before.
  Status apply(const Frame& frame, Workers* workers = nullptr);

  /// The tuning is a definition and the afterglow is a picture, so neither is state.
  static void state(auto& self, auto& archive) { archive(self.signal_, self.intensity_); }

 private:
  Screen(std::uint64_t seed, std::pmr::memory_resource* memory);

  Tuning tuning_;
  Signal signal_;
  float intensity_ = 1.0F;
  std::unique_ptr<Painter> painter_;
};

}  // namespace hackles::crt
