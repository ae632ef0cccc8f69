#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <hackles/core/result.hpp>

namespace hackles::json {

inline constexpr std::size_t most_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t most_values = 4'000'000;
inline constexpr std::size_t deepest_nesting = 200;

enum class Kind : std::uint8_t { null, boolean, number, string, array, object };
constexpr std::array<std::string_view, 6> names(Kind /*tag*/) {
  return {"null", "true or false", "a number", "a string", "an array", "an object"};
}

/// A node of a JSON document that remembers where it stood.
struct Value {
  Kind kind = Kind::null;
  std::uint32_t line = 0;
  double number = 0.0;  ///< 0 or 1 for a boolean.
  std::string text{};
  std::string key{};           ///< Its name, if it is a member of an object.
  std::vector<Value> items{};  ///< An array's elements or an object's members, in order.

  /// The member called `name`, or null.
  const Value* find(std::string_view name) const {
    for (const Value& item : items) {
      if (item.key == name) {
        return &item;
      }
    }
    return nullptr;
  }
};

/// Reads UTF-8 JSON. A byte order mark, CRLF and comments are fine; a duplicate key is an error.
/// Errors start with `file` and the line.
Result<Value> parse(std::string_view text, std::string_view file);

/// Writes indented JSON, with each array or object on one line if it fits.
std::string print(const Value& value);

}  // namespace hackles::json
