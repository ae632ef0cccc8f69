#pragma once

#include <cstddef>
#include <vector>

#include <benchmark/benchmark.h>

#include <hackles/core/text.hpp>

namespace hackles::bench {

/// Ticks before timing starts, and before the contenders' answers are compared.
inline constexpr int settling_ticks = 300;

/// Registers `Contender`, which is built from `arguments` and has `tick(int)` for all its actors
/// and `digest()` of what they have done. That digest must be the `Reference` contender's.
template <class Contender, class Reference>
void register_decisions(const std::string& name, std::size_t actors, auto... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    Contender contender(actors, arguments...);
    Reference reference(actors, arguments...);
    int tick = 0;
    for (; tick < settling_ticks; ++tick) {
      contender.tick(tick);
      reference.tick(tick);
    }
    if (contender.digest() != reference.digest()) {
      state.SkipWithError("the contenders decide differently");
    }
    for ([[maybe_unused]] const auto iteration : state) {
      contender.tick(tick++);
      benchmark::ClobberMemory();
    }
  });
}

}  // namespace hackles::bench
