#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <hackles/core/cursor.hpp>

namespace hackles::json {

inline constexpr std::size_t most_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t most_values = 4'000'000;
inline constexpr std::size_t deepest_nesting = 256;

/// Reads UTF-8 JSON. A byte order mark, CRLF and comments are fine; a duplicate key is an error.
/// `file` is only named in errors.
Result<Value> parse(std::string_view text, std::string_view file);

/// Writes indented JSON, with each array or object on one line if it fits.
std::string print(const Value& value);

/// A described struct from JSON. What the text leaves out keeps its value in `base`.
template <Described T>
Result<T> read(std::string_view text, std::string_view file, T base = {}) {
  const Result<Value> document = parse(text, file);
  const Status status = document ? Cursor(*document).read(base) : document.error();
  if (!status) {
    return status.error();
  }
  return base;
}

template <Described T>
std::string write(const T& from) {
  return print(to_value(from));
}

}  // namespace hackles::json
