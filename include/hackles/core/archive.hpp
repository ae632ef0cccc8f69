#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include <hackles/core/fields.hpp>
#include <hackles/core/random.hpp>

/// A stateful type lists its state once; saving, loading and the state hash follow from the list:
///
///     static void state(auto& self, auto& archive) { archive(self.level, self.hold); }
///
/// A described struct needs no list. Members are stored one by one, little-endian and unpadded, so
/// the bytes do not depend on the layout of any struct.
namespace hackles {

static_assert(std::endian::native == std::endian::little, "Hackles needs a little-endian target");

namespace detail {

/// Hands each member of a struct or an array to `archive`.
template <class T>
void archive_members(T& value, auto& archive) {
  using Plain = std::remove_const_t<T>;
  if constexpr (requires { Plain::state(value, archive); }) {
    Plain::state(value, archive);
  } else if constexpr (Described<Plain>) {
    auto each = [&archive](auto& member, const Field& /*field*/) { archive(member); };
    Plain::fields(value, each);
  } else {
    for (auto& element : value) {
      archive(element);
    }
  }
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3>;

}  // namespace detail

class Writer {
 public:
  void operator()(const auto&... values) { (write(values), ...); }

  /// Adds bytes as they are, without their count.
  void append(std::span<const std::byte> more) {
    buffer_.resize(size_);
    buffer_.insert(buffer_.end(), more.begin(), more.end());
    size_ = buffer_.size();
  }

  std::span<const std::byte> bytes() const { return {buffer_.data(), size_}; }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (detail::Scalar<T>) {
      if (buffer_.size() - size_ < sizeof(T)) {
        buffer_.resize(buffer_.size() * 2 + 256);
      }
      std::memcpy(&buffer_[size_], &value, sizeof(T));
      size_ += sizeof(T);
    } else if constexpr (Optional<T>) {
      write(value.has_value());
      if (value) {
        write(*value);
      }
    } else {
      if constexpr (String<T> || List<T>) {
        write(static_cast<std::uint32_t>(value.size()));
      }
      detail::archive_members(value, *this);
    }
  }

  std::vector<std::byte> buffer_;
  std::size_t size_ = 0;
};

/// Reads what a `Writer` wrote. Any bytes are safe to read: it fails on running out, and on a value
/// that its type cannot hold (a NaN, a point at infinity, an unknown enumerator). Ids and indices
/// are for the caller to check.
class Reader {
 public:
  explicit Reader(std::span<const std::byte> bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (read(values), ...); }

  bool ok() const { return ok_; }
  std::span<const std::byte> rest() const { return rest_; }

 private:
  template <class T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      std::uint8_t byte = 0;
      read(byte);
      ok_ = ok_ && byte <= 1;
      value = byte == 1;
    } else if constexpr (detail::Scalar<T>) {
      read_scalar(value);
    } else if constexpr (Optional<T>) {
      bool present = false;
      read(present);
      value.reset();
      if (present) {
        read(value.emplace());
      }
    } else if constexpr (String<T> || List<T>) {
      read_list(value);
    } else {
      detail::archive_members(value, *this);
    }
  }

  template <class T>
  void read_scalar(T& value) {
    ok_ = ok_ && rest_.size() >= sizeof(T);
    if (!ok_) {
      return;
    }
    std::memcpy(&value, rest_.data(), sizeof(T));
    rest_ = rest_.subspan(sizeof(T));
    if constexpr (std::is_floating_point_v<T>) {
      ok_ = !std::isnan(value);
    } else if constexpr (std::is_same_v<T, Vec3>) {
      ok_ = is_finite(value);
    } else if constexpr (NamedEnum<T>) {
      ok_ = number(value) < names(value).size();
    }
  }

  template <class T>
  void read_list(T& list) {
    std::uint32_t count = 0;
    read(count);
    list.clear();
    // The count may lie, so memory is reserved by the bytes that are really there.
    if constexpr (requires { list.reserve(1); }) {
      list.reserve((std::min)(std::size_t{count}, 2 * rest_.size() / sizeof(list[0])));
    }
    for (std::uint32_t i = 0; i < count && ok_; ++i) {
      list.push_back({});
      read(list.back());
    }
  }

  std::span<const std::byte> rest_;
  bool ok_ = true;
};

/// Detects accidental change; it is no defence against forgery. Stored files depend on its value.
inline std::uint64_t checksum(std::span<const std::byte> bytes) {
  std::uint64_t sum = scramble(bytes.size() + 1);
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
    std::memcpy(&word, &bytes[at], sizeof word);
    sum = scramble(sum ^ word);
  }
  for (const std::byte byte : bytes.subspan(at)) {
    sum = scramble(sum ^ number(byte));
  }
  return sum;
}

/// Equal for equal state.
std::uint64_t state_hash(const auto&... values) {
  Writer writer;
  writer(values...);
  return checksum(writer.bytes());
}

}  // namespace hackles
