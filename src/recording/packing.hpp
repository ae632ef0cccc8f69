#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include <hackles/core/text.hpp>

/// Numbers as bytes. A count takes seven bits a byte. A row is its length and then, for each eight
/// numbers, a byte that says which have changed, and those changes with the sign in the low bit.
namespace hackles::recording {

using Row = std::pmr::vector<std::uint32_t>;

class Packer {
 public:
  explicit Packer(std::pmr::memory_resource* memory) : bytes_(memory) {}

  void counts(auto... values) {
    make_room(10 * sizeof...(values));
    std::byte* to = &bytes_[size_];
    ((to = put(to, values)), ...);
    size_ = static_cast<std::size_t>(to - bytes_.data());
  }

  void raw(std::span<const std::byte> more) {
    make_room(more.size());
    std::ranges::copy(more, bytes_.data() + size_);
    size_ += more.size();
  }

  /// Writes how `fresh` differs from `old`, which becomes `fresh`.
  void row(std::span<const std::uint32_t> fresh, Row& old) {
    make_room(11 + fresh.size() * 6);
    old.resize(fresh.size());
    std::uint32_t* const kept = old.data();
    std::byte* to = put(&bytes_[size_], fresh.size());
    for (std::size_t first = 0; first < fresh.size(); first += 8) {
      // Which numbers change is hard to predict, so that is found without branches.
      unsigned mask = 0;
      for (std::size_t i = std::min(first + 8, fresh.size()); i-- > first;) {
        mask = mask << 1U | (fresh[i] != kept[i] ? 1U : 0U);
      }
      *to++ = static_cast<std::byte>(mask);
      for (; mask != 0; mask &= mask - 1) {
        const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(mask));
        const std::uint32_t change = fresh[i] - std::exchange(kept[i], fresh[i]);
        to = put(to, change << 1U ^ (0U - (change >> 31U)));
      }
    }
    size_ = static_cast<std::size_t>(to - bytes_.data());
  }

  void make_room(std::size_t more) {
    if (bytes_.size() - size_ < more) {
      grow(more);
    }
  }

  std::span<const std::byte> bytes() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  HACKLES_COLD void grow(std::size_t more) {
    bytes_.resize(std::max(2 * bytes_.size(), size_ + more));
  }

  static std::byte* put(std::byte* to, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) {
      *to++ = static_cast<std::byte>(value | 0x80U);
    }
    *to++ = static_cast<std::byte>(value);
    return to;
  }

  std::pmr::vector<std::byte> bytes_;
  std::size_t size_ = 0;
};

/// Safe on any bytes: once they run out it is not `ok`, and gives zeros.
class Unpacker {
 public:
  explicit Unpacker(std::span<const std::byte> bytes) : rest_(bytes) {}

  std::uint64_t count() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const std::uint64_t next = byte();
      value |= (next & 0x7FU) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    ok_ = false;
    return 0;
  }

  std::span<const std::byte> raw(std::uint64_t size) {
    ok_ = ok_ && size <= rest_.size();
    const auto taken = rest_.first(ok_ ? static_cast<std::size_t>(size) : 0);
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  /// Applies the changes to `row`.
  void row(Row& row) {
    const std::uint64_t size = count();
    ok_ = ok_ && size <= std::uint64_t{rest_.size()} * 8;
    row.resize(ok_ ? static_cast<std::size_t>(size) : 0);
    for (std::size_t first = 0; first < row.size(); first += 8) {
      std::size_t i = first;
      for (unsigned mask = byte(); mask != 0 && i < row.size(); mask >>= 1U, ++i) {
        if ((mask & 1U) != 0) {
          const auto change = static_cast<std::uint32_t>(count());
          row[i] += change >> 1U ^ (0U - (change & 1U));
        }
      }
    }
  }

  bool ok() const { return ok_; }
  std::size_t left() const { return rest_.size(); }

 private:
  unsigned byte() {
    const auto one = raw(1);
    return one.empty() ? 0 : std::to_integer<unsigned>(one[0]);
  }

  std::span<const std::byte> rest_;
  bool ok_ = true;
};

}  // namespace hackles::recording
