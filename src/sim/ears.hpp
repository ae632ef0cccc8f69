#pragma once

#include <deque>
#include <memory_resource>
#include <string>
#include <vector>

#include <hackles/perception/hearing.hpp>
#include <hackles/sim/simulation.hpp>

#include "sim/senses.hpp"

namespace hackles::sim {

/// Takes the host's noises, and turns those that are heard into clues and events.
class Ears {
 public:
  /// This many of the latest noises can still be traced, besides all those of the last step.
  static constexpr std::size_t most_remembered = 64;

  struct Made {
    NoiseId id = NoiseId::none;
    Sound sound{};
    std::uint32_t kind = 0;
    Seconds time = 0.0;

    static void state(auto& self, auto& archive) {
      archive(self.id, self.sound.source, self.sound.at, self.sound.range, self.sound.kind,
              self.kind, self.time);
    }
  };

  Ears(Hearing its_hearing, std::pmr::memory_resource* memory);

  Status define(const NoiseKind& kind);

  /// `noise` is in Hackles' own space, and `audience` is its `Sound::kind`.
  Result<NoiseId> add(const Noise& noise, std::uint32_t audience, Seconds now);

  void listen(Actors& actors, const Factions& factions, World& world, Seconds now, Senses& senses,
              Outbox& outbox);

  /// Makes the noises of an actor nobody's.
  void forget(ActorId source);

  const Made* find(NoiseId id) const;
  const Made* latest_of(ActorId source) const;
  std::string_view name_of(const Made& noise) const { return kinds_[noise.kind].name; }

  /// The way of a noise to where the listener is now.
  SoundTrace trace(const Made& noise, const Actor& listener, World& world);

  Hearing hearing;

  static void state(auto& self, auto& archive) { archive(self.count_, self.waiting_, self.past_); }

 private:
  struct Kind {
    std::string name;
    float range;
    float alarm;
  };

  std::deque<Kind> kinds_;  ///< Events point to their names.
  std::uint32_t count_ = 0;
  std::pmr::vector<Made> waiting_;
  std::pmr::vector<Made> past_;
  std::pmr::vector<Sound> sounds_;
  std::pmr::vector<Listener> listeners_;
  std::pmr::vector<Actor*> hearers_;
};

}  // namespace hackles::sim
