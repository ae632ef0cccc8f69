#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hackles/core/text.hpp>
#include <hackles/world/landmarks.hpp>
#include <hackles/world/space.hpp>

namespace hackles::detail {

/// A guess at how a host's world takes points: as `declared` gives them, but with the axes
/// reordered and flipped, and in a unit of its own.
struct Guess {
  Space declared{};
  float scale = declared.scale;
  std::array<int, 3> order{0, 1, 2};
  Vec3 signs{1.0F};

  Vec3 direction_out(Vec3 direction) const {
    const Vec3 sent = declared.direction_out(direction);
    return Vec3{sent[order[0]], sent[order[1]], sent[order[2]]} * signs;
  }
  Ray out(const Ray& ray) const {
    return {direction_out(ray.from) / scale, direction_out(ray.to) / scale};
  }

  bool rescales() const { return scale != declared.scale; }
  bool tilts() const { return direction_out(up) != declared.direction_out(up); }
  bool mirrors() const {
    const bool is_swap = order[1] != (order[0] + 1) % 3;
    return is_swap != (signs.x * signs.y * signs.z < 0.0F);
  }
  /// Whether it does more to the axes than flip a level one.
  bool turns() const {
    return tilts() || !std::ranges::is_sorted(order) || signs.x + signs.y + signs.z < 0.0F;
  }

  /// The `Space` that says the same, if one can.
  std::optional<Space> space() const {
    const Vec3 telltale{1.0F, 2.0F, 3.0F};
    for (const UpAxis axis : {UpAxis::y, UpAxis::z}) {
      for (const Handedness handedness : {Handedness::right, Handedness::left}) {
        if (const Space space{axis, handedness, scale};
            space.direction_out(telltale) == direction_out(telltale)) {
          return space;
        }
      }
    }
    return std::nullopt;
  }

  /// The fewer and likelier the mistakes that it supposes, the lower.
  int oddness() const {
    return (space() ? 0 : 8) + (turns() ? 4 : 0) + (mirrors() ? 2 : 0) + (rescales() ? 1 : 0);
  }

  /// Such as "(x, -z, y) * 100".
  std::string formula() const {
    std::string text;
    for (int axis = 0; const int source : order) {
      text += concat(axis == 0 ? "(" : ", ", signs[axis] < 0.0F ? "-" : "", "xyz"[source]);
      ++axis;
    }
    return rescales() ? concat(text, ") * ", declared.scale / scale) : concat(text, ')');
  }
};

/// All 48 ways to order and flip the axes, in each common unit. The least odd come first.
inline std::vector<Guess> guesses_for(Space declared) {
  std::vector<float> scales{1.0F, 0.01F, 0.001F, 0.1F, 0.0254F, 0.3048F};
  // An adapter that converts once more, where Hackles has done it already.
  for (const float scale : {declared.scale * 100.0F, declared.scale / 100.0F}) {
    if (std::ranges::none_of(scales, [&](float s) { return std::abs(s / scale - 1.0F) < 0.1F; })) {
      scales.push_back(scale);
    }
  }
  std::erase_if(scales, [&](float s) { return std::abs(s / declared.scale - 1.0F) < 0.1F; });
  scales.push_back(declared.scale);
  std::vector<Guess> guesses;
  for (const float scale : scales) {
    std::array order{0, 1, 2};
    do {
      for (unsigned flips = 0; flips < 8; ++flips) {
        const auto sign = [flips](unsigned bit) { return (flips & bit) != 0 ? -1.0F : 1.0F; };
        guesses.push_back({declared, scale, order, {sign(1), sign(2), sign(4)}});
      }
    } while (std::ranges::next_permutation(order).found);
  }
  std::ranges::stable_sort(guesses, {}, &Guess::oddness);
  return guesses;
}

/// What a world left in place of an answer that it did not give.
inline constexpr float no_answer = -0x1.234p-20F;

/// Two answers for each landmark: that for its air, and that for its solid.
inline std::vector<float> ask(World& world, std::span<const Landmark> landmarks,
                              const Guess& guess) {
  std::vector<Ray> rays;
  for (const Landmark& landmark : landmarks) {
    rays.insert(rays.end(), {guess.out(landmark.air), guess.out(landmark.solid)});
  }
  std::vector<float> answers(rays.size(), no_answer);
  world.trace(rays, answers);
  return answers;
}

/// How well answers agree with landmarks.
struct Fit {
  struct Tally {
    int asked = 0;
    int shown = 0;

    bool reaches(int percent) const { return 100 * shown >= percent * asked; }
  };

  Fit(std::span<const Landmark> landmarks, std::span<const float> answers) {
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
      const bool has_air = trusted_clearness(answers[2 * i]) > 0.0F;
      Tally& tally = tally_of(landmarks[i].kind);
      ++air.asked;
      ++tally.asked;
      air.shown += has_air ? 1 : 0;
      tally.shown += has_air && trusted_clearness(answers[2 * i + 1]) == 0.0F ? 1 : 0;
    }
  }

  int upright() const { return rims.shown + cover.shown; }

  /// Any plane passes for a floor, so what stands upright counts more.
  int score() const { return air.shown + floors.shown + 3 * upright(); }

  /// Whether this can be the level's own world, give or take doors and things that have moved.
  bool is_plausible() const {
    const bool is_plan_of_walls = floors.shown == 0 && upright() > 0;
    return air.reaches(90) && cover.reaches(60) && (floors.reaches(85) || is_plan_of_walls);
  }

  Tally air{};
  Tally floors{};
  Tally rims{};
  Tally cover{};

 private:
  Tally& tally_of(LandmarkKind kind) {
    if (kind == LandmarkKind::floor) {
      return floors;
    }
    return kind == LandmarkKind::rim ? rims : cover;
  }
};

/// The least odd guess that fits clearly better than the declared space, which scored `own`.
inline std::optional<Guess> better_guess(World& world, std::span<const Landmark> landmarks,
                                         Space declared, const Fit& own) {
  constexpr std::size_t first_round = 36;
  constexpr std::size_t finalists = 24;
  const int margin = static_cast<int>(landmarks.size()) / 16 + 4;
  struct Entry {
    Guess guess;
    int score;
  };
  // Floors, headroom and walls in their places settle the unit and the way up.
  const bool is_upright = own.is_plausible() && own.rims.reaches(50);
  const auto few = landmarks.first((std::min)(first_round, landmarks.size()));
  std::vector<Entry> entries;
  for (const Guess& guess : guesses_for(declared)) {
    if (!is_upright || (!guess.tilts() && !guess.rescales())) {
      entries.push_back({guess, Fit(few, ask(world, few, guess)).score()});
    }
  }
  std::ranges::stable_sort(entries, std::greater{}, &Entry::score);
  entries.resize((std::min)(finalists, entries.size()));

  int best = 0;
  for (Entry& entry : entries) {
    const Fit fit(landmarks, ask(world, landmarks, entry.guess));
    const bool is_better = !own.is_plausible() ||
                           (fit.score() >= own.score() + margin && fit.upright() >= own.upright());
    entry.score = fit.is_plausible() && is_better ? fit.score() : 0;
    best = (std::max)(best, entry.score);
  }
  std::erase_if(entries, [&](const Entry& e) { return e.score == 0 || e.score <= best - margin; });
  const auto chosen = std::ranges::min_element(
      entries, {}, [](const Entry& entry) { return entry.guess.oddness(); });
  return chosen == entries.end() ? std::nullopt : std::optional(chosen->guess);
}

}  // namespace hackles::detail
