#pragma once

#include <optional>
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

/// A value or an `Error`. Test it before using either.
template <class Value>
class [[nodiscard]] Result {
 public:
  Result(Value&& value) : value_(std::move(value)) {}
  Result(const Value& value) : value_(value) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  Value& operator*() & { return *value_; }
  const Value& operator*() const& { return *value_; }
  Value&& operator*() && { return *std::move(value_); }
  Value* operator->() { return &*value_; }
  const Value* operator->() const { return &*value_; }
  const Error& error() const { return error_; }

 private:
  std::optional<Value> value_;
  Error error_;
};

/// Success, which is `{}`, or an `Error`.
class Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)), failed_(true) {}

  explicit operator bool() const { return !failed_; }
  const Error& error() const { return error_; }

 private:
  Error error_;
  bool failed_ = false;
};

}  // namespace hackles
