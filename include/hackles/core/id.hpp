#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace hackles {

/// The host's own id for an actor: `ActorId{entity}`. Every value but `none` is allowed.
enum class ActorId : std::uint64_t { none = ~std::uint64_t{0} };

/// The value of `none` in the ids that number the rows of a `Table`.
inline constexpr std::uint32_t no_row = ~std::uint32_t{0};

/// The number behind an id or an enum.
template <class Id>
  requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> number(Id id) {
  return std::to_underlying(id);
}

/// The ids from zero up to a count, for a range-for.
template <class Id>
class IdRange {
 public:
  constexpr IdRange(std::size_t next, std::size_t end) : next_(next), end_(end) {}
  constexpr IdRange begin() const { return *this; }
  constexpr IdRange end() const { return {end_, end_}; }
  constexpr Id operator*() const { return static_cast<Id>(next_); }
  constexpr void operator++() { ++next_; }
  constexpr bool operator==(const IdRange&) const = default;

 private:
  std::size_t next_;
  std::size_t end_;
};

/// A vector that only its own kind of id can index.
template <class Id, class Row>
class Table {
 public:
  Table() = default;
  explicit Table(std::size_t count, const Row& row = {}) : rows_(count, row) {}

  Id add(Row row) {
    rows_.push_back(std::move(row));
    return static_cast<Id>(rows_.size() - 1);
  }

  /// `id` must be one that the table `contains`.
  Row& operator[](Id id) { return rows_[number(id)]; }
  const Row& operator[](Id id) const { return rows_[number(id)]; }

  bool contains(Id id) const { return number(id) < rows_.size(); }
  IdRange<Id> ids() const { return {0, rows_.size()}; }
  std::size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }
  auto begin() { return rows_.begin(); }
  auto end() { return rows_.end(); }
  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }

  static void state(auto& self, auto& archive) { archive(self.rows_); }

 private:
  std::vector<Row> rows_;
};

}  // namespace hackles
