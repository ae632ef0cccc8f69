#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_map>

#include "recording/format.hpp"
#include "recording/packing.hpp"

namespace hackles::recording {

/// The nearest whole number within two thousand million of zero. A NaN gives the lowest.
template <std::floating_point Real>
std::uint32_t whole(Real value) {
  constexpr auto limit = static_cast<Real>(2e9);
  const Real held = std::min(std::max(-limit, value), limit);
  return static_cast<std::uint32_t>(
      static_cast<std::int32_t>(held + std::copysign(Real{0.5}, held)));
}

/// Numbers each string, and writes it to the stream when it is new.
class Glossary {
 public:
  Glossary(Packer& stream, std::pmr::memory_resource* memory)
      : stream_(&stream), arena_(std::size_t{1} << 17U, memory), texts_(1, &arena_), ids_(&arena_) {
    ids_.emplace(std::string_view{}, 0);
  }

  /// `guess` saves the look-up if it is right.
  std::uint32_t id_of(std::string_view text, std::uint32_t guess = 0) {
    if (guess < texts_.size() && texts_[guess] == text) {
      return guess;
    }
    if (const auto found = ids_.find(text); found != ids_.end()) {
      return found->second;
    }
    char* const copy = std::pmr::polymorphic_allocator<char>(&arena_).allocate(text.size());
    std::ranges::copy(text, copy);
    const auto id = static_cast<std::uint32_t>(texts_.size());
    ids_.emplace(texts_.emplace_back(copy, text.size()), id);
    stream_->counts(number(Op::text), text.size());
    stream_->raw(std::as_bytes(std::span(text)));
    return id;
  }

  std::string_view text_of(std::uint32_t id) const { return texts_[id]; }

 private:
  Packer* stream_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<std::string_view> texts_;
  std::pmr::unordered_map<std::string_view, std::uint32_t> ids_;
};

/// Turns values into a row, which must have room for `most_numbers` for each `numbers_of`.
class Quantiser {
 public:
  static constexpr std::size_t most_numbers = 24;

  Quantiser(std::uint32_t* row, std::span<const std::uint32_t> old, Glossary& glossary)
      : row_(row), old_(old), glossary_(&glossary) {}

  void operator()(const auto&... values) { (add(values), ...); }

  void scaled(float value, float steps) { add(whole(value * steps)); }
  void scaled(Vec3 value, float steps) {
    scaled(value.x, steps);
    scaled(value.y, steps);
    scaled(value.z, steps);
  }

  std::span<const std::uint32_t> row() const { return {row_, size_}; }

 private:
  template <class T>
  void add(const T& value) {
    if constexpr (std::is_same_v<T, ActorId>) {
      const std::uint64_t id = number(value) + 1;  // So that `none` costs nothing.
      (*this)(static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32U));
    } else if constexpr (std::is_same_v<T, Seconds>) {
      add(whole(value * 1000.0));
    } else if constexpr (std::is_same_v<T, std::string_view>) {
      add(value.empty() ? 0 : glossary_->id_of(value, size_ < old_.size() ? old_[size_] : 0));
    } else {
      row_[size_++] = static_cast<std::uint32_t>(value);
    }
  }

  std::uint32_t* row_;
  std::size_t size_ = 0;
  std::span<const std::uint32_t> old_;
  Glossary* glossary_;
};

}  // namespace hackles::recording
