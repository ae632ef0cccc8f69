#pragma once

#include <memory_resource>
#include <vector>

#include <hackles/perception/hearing.hpp>

#include "sim/census.hpp"
#include "sim/outbox.hpp"

namespace hackles::sim {

/// Turns the noises that are heard into clues and events.
class Ears {
 public:
  Ears(Hearing its_hearing, std::pmr::memory_resource* memory);

  void listen(Affairs& affairs, const Census& census, World& world, Outbox& outbox);

  /// The way of a noise to where the listener is now.
  SoundTrace trace(const Noises::Made& noise, const Actor& listener, World& world);

  Hearing hearing;

 private:
  std::pmr::vector<Sound> sounds_;
  std::pmr::vector<Listener> listeners_;
  std::pmr::vector<Actor*> hearers_;
};

}  // namespace hackles::sim
