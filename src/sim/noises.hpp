#pragma once

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include <hackles/actor/noise.hpp>
#include <hackles/core/time.hpp>
#include <hackles/perception/sound.hpp>

namespace hackles::sim {

/// The kinds of noise, the noises that wait to be heard, and the latest that were.
class Noises {
 public:
  /// This many of the latest noises can still be traced, besides all those of the last step.
  static constexpr std::size_t most_remembered = 64;

  struct Kind {
    std::string name{};
    float range = 0.0F;
    float alarm = 0.0F;

    static void state(auto& self, auto& archive) { archive(self.name, self.range, self.alarm); }
  };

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

  explicit Noises(std::pmr::memory_resource* memory);

  Status define(const NoiseKind& kind);

  /// Has the definitions of `other` hold here too.
  void define_as(const Noises& other);

  /// `noise` is in Hackles' own space, and `audience` is its `Sound::kind`.
  Status add(const Noise& noise, std::uint32_t audience, Seconds now);

  /// The waiting noises, which now belong to the past.
  std::span<const Made> release();

  /// Makes the noises of an actor nobody's.
  void forget(ActorId source);

  const Made* find(NoiseId id) const;
  const Made* latest_of(ActorId source) const;
  const Kind& kind_of(const Made& noise) const { return kinds_[noise.kind]; }

  /// Whether state that was read from untrusted bytes is safe to use.
  bool is_sound() const;

  static void state(auto& self, auto& archive) {
    archive(self.kinds_, self.count_, self.waiting_, self.past_);
  }

 private:
  std::deque<Kind> kinds_;  ///< Events point to their names.
  std::uint32_t count_ = 0;
  std::pmr::vector<Made> waiting_;
  std::pmr::vector<Made> past_;
};

}  // namespace hackles::sim
