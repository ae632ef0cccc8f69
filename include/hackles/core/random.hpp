#pragma once

#include <cstdint>

namespace hackles {

/// Spreads every bit of `bits` over the result. One to one.
/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

/// A stream of random numbers that is the same with every compiler and standard library.
class Random {
 public:
  /// Streams with the same seed and different `stream` numbers are independent.
  constexpr explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed + increment) + stream)) {}

  constexpr std::uint64_t bits() {
    state_ += increment;
    return scramble(state_);
  }

  /// Uniform in [0, 1).
  constexpr float unit() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }

  constexpr float between(float low, float high) { return low + (high - low) * unit(); }

  /// Uniform in [0, count), for a count below 2^32. Zero if the count is.
  constexpr std::uint32_t below(std::uint64_t count) {
    return static_cast<std::uint32_t>(((bits() >> 32U) * count) >> 32U);
  }

  constexpr bool chance(float probability) { return unit() < probability; }

  static void state(auto& self, auto& archive) { archive(self.state_); }

 private:
  static constexpr std::uint64_t increment = 0x9E3779B97F4A7C15U;
  std::uint64_t state_;
};

}  // namespace hackles
