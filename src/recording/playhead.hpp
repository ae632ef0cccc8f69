#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "recording/format.hpp"
#include "recording/packing.hpp"

namespace hackles::recording {

/// Turns a row back into values. Any row is safe: what is missing is zero, and an unknown
/// enumerator or string is the first.
class Restorer {
 public:
  Restorer(std::span<const std::uint32_t> row, std::span<const std::string_view> texts,
           Seconds lead)
      : rest_(row), texts_(texts), lead_(lead) {}

  void operator()(auto&... values) { (restore(values), ...); }

  void scaled(float& value, float steps) { value = static_cast<float>(next_signed()) / steps; }
  void scaled(Vec3& value, float steps) {
    scaled(value.x, steps);
    scaled(value.y, steps);
    scaled(value.z, steps);
  }

  template <class T>
  T one() {
    T value{};
    numbers_of(value, *this);
    return value;
  }

  template <class T>
  std::vector<T> all() {
    std::vector<T> values;
    while (!rest_.empty()) {
      values.push_back(one<T>());
    }
    return values;
  }

 private:
  std::uint32_t next() {
    const std::uint32_t value = rest_.empty() ? 0 : rest_[0];
    rest_ = rest_.subspan(rest_.empty() ? 0 : 1);
    return value;
  }
  std::int32_t next_signed() { return static_cast<std::int32_t>(next()); }

  template <class T>
  void restore(T& value) {
    if constexpr (std::is_same_v<T, ActorId>) {
      const std::uint64_t low = next();
      value = ActorId{(low | std::uint64_t{next()} << 32U) - 1};
    } else if constexpr (std::is_same_v<T, Seconds>) {
      value = next_signed() / 1000.0 + lead_;
    } else if constexpr (std::is_same_v<T, std::string_view>) {
      const std::uint32_t id = next();
      value = texts_[id < texts_.size() ? id : 0];
    } else if constexpr (NamedEnum<T>) {
      const std::uint32_t index = next();
      value = static_cast<T>(index < names(T{}).size() ? index : 0);
    } else {
      value = static_cast<T>(next());
    }
  }

  std::span<const std::uint32_t> rest_;
  std::span<const std::string_view> texts_;
  Seconds lead_;
};

/// Carries out a stream's operations one by one, and holds what they come to.
class Playhead {
 public:
  using Tracks = std::array<Row, track_count>;

  static constexpr std::size_t most_seats = 2'000'000;
  static constexpr std::uint64_t latest = 2'000'000'000;  ///< In milliseconds: 23 days.

  /// What an operation was.
  struct Step {
    Op op = Op::end;
    std::size_t seat = 0;
    Track track{};
    std::string_view text{};
  };

  /// False if the bytes break the format. Events, shots and leavers' identities land in `loose`.
  bool advance(Unpacker& bytes, Step& step) {
    const std::uint64_t code = bytes.count();
    step = {static_cast<Op>(std::min<std::uint64_t>(code, number(Op::track)))};
    switch (step.op) {
      case Op::text: {
        const std::span<const std::byte> text = bytes.raw(bytes.count());
        step.text = {reinterpret_cast<const char*>(text.data()), text.size()};
        return bytes.ok();
      }
      case Op::step:
      case Op::sample:
        time_ += std::min(bytes.count(), latest + 1);
        return bytes.ok() && time_ <= latest;
      case Op::key:
        return start_afresh(bytes);
      case Op::join:
        seats.emplace_back();
        return seats.size() <= most_seats;
      case Op::leave:
        return leave(bytes);
      case Op::event:
      case Op::shot:
        loose.clear();
        bytes.row(loose);
        return bytes.ok();
      case Op::track:
        return change(bytes, code - number(Op::track), step);
      default:
        return step.op == Op::end;
    }
  }

  Seconds time() const { return static_cast<Seconds>(time_) / 1000.0; }
  Seconds lead() const { return static_cast<Seconds>(lead_) / 1000.0; }

  std::vector<Tracks> seats{1};
  Row loose;

 private:
  bool start_afresh(Unpacker& bytes) {
    const std::uint64_t before = std::exchange(time_, bytes.count());
    lead_ = bytes.count();
    seats.assign(1, {});
    return bytes.ok() && time_ >= before && time_ <= latest && lead_ <= latest;
  }

  bool leave(Unpacker& bytes) {
    const std::uint64_t seat = bytes.count();
    if (!bytes.ok() || seat >= seats.size()) {
      return false;
    }
    loose = seats[seat][number(Track::identity)];
    seats[seat] = {};
    return true;
  }

  bool change(Unpacker& bytes, std::uint64_t track, Step& step) {
    const std::uint64_t seat = bytes.count();
    if (seat >= seats.size()) {
      return false;
    }
    step.seat = static_cast<std::size_t>(seat);
    step.track = static_cast<Track>(std::min<std::uint64_t>(track, track_count));
    bytes.row(track < track_count ? seats[seat][track] : loose);
    return bytes.ok();
  }

  std::uint64_t time_ = 0;
  std::uint64_t lead_ = 0;
};

}  // namespace hackles::recording
