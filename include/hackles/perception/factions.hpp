#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/id.hpp>
#include <hackles/core/result.hpp>

namespace hackles {

enum class FactionId : std::uint8_t {};

enum class Relation : std::uint8_t { hostile, neutral, friendly };
constexpr std::array<std::string_view, 3> names(Relation /*tag*/) {
  return {"hostile", "neutral", "friendly"};
}

/// Who is whose enemy. A faction is friendly to itself and hostile to the rest, until set
/// otherwise.
class Factions {
 public:
  static constexpr std::size_t most_factions = 31;  ///< Their bits leave the top one free.

  /// The faction of that name, which is added if it is new.
  Result<FactionId> named(std::string_view name) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
    if (index == most_factions) {
      return fail("faction ", in_quotes(name), ": there may be only ", most_factions, " factions");
    }
    const auto id = static_cast<FactionId>(index);
    if (index == names_.size()) {
      names_.emplace_back(name);
      hostile_[index] = ~bit(id) & ((1U << most_factions) - 1);
      friendly_[index] = bit(id);
    }
    return id;
  }

  /// Sets how `from` regards `to`; the other way round stays as it is.
  void set(FactionId from, FactionId to, Relation relation) {
    const auto put = [to](std::uint32_t& bits, bool on) {
      bits = (bits & ~bit(to)) | (on ? bit(to) : 0);
    };
    put(hostile_[number(from)], relation == Relation::hostile);
    put(friendly_[number(from)], relation == Relation::friendly);
  }

  Relation relation(FactionId from, FactionId to) const {
    if ((enemies_of(from) & bit(to)) != 0) {
      return Relation::hostile;
    }
    return (friendly_[number(from)] & bit(to)) != 0 ? Relation::friendly : Relation::neutral;
  }

  /// For `Target::kind`.
  static constexpr std::uint32_t bit(FactionId id) { return 1U << number(id); }

  /// For `Observer::sees`.
  std::uint32_t enemies_of(FactionId id) const { return hostile_[number(id)]; }

  std::size_t count() const { return names_.size(); }
  std::string_view name_of(FactionId id) const { return names_[number(id)]; }

  static void state(auto& self, auto& archive) {
    archive(self.names_, self.hostile_, self.friendly_);
  }

 private:
  std::vector<std::string> names_;
  std::array<std::uint32_t, most_factions> hostile_{};
  std::array<std::uint32_t, most_factions> friendly_{};
};

}  // namespace hackles
