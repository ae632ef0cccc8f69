#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <utility>

#include <hackles/core/text.hpp>

namespace hackles {

/// Why something was refused, in one line: where, what, and how to mend it.
struct Error {
  std::string message;

  /// The same error with its place in front, such as a file's name.
  HACKLES_COLD Error in(std::string_view place) const {
    return {concat(printable(place), ": ", message)};
  }
};

/// An error whose message is the `concat` of `parts`.
Error fail(const auto&... parts) { return {concat(parts...)}; }

/// A `std::expected` that an `Error` converts to. Test it before using its value or its error.
template <class Value>
class [[nodiscard]] Result : public std::expected<Value, Error> {
 public:
  Result(Value&& value) : std::expected<Value, Error>(std::in_place, std::move(value)) {}
  Result(const Value& value) : std::expected<Value, Error>(std::in_place, value) {}
  Result(Error error) : std::expected<Value, Error>(std::unexpect, std::move(error)) {}
};

/// Likewise without a value. Success is `{}`.
class Status : public std::expected<void, Error> {
 public:
  Status() = default;
  Status(Error error) : std::expected<void, Error>(std::unexpect, std::move(error)) {}
};

}  // namespace hackles
