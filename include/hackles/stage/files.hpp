#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

#include <hackles/core/result.hpp>
#include <hackles/core/value.hpp>

namespace hackles::stage {

inline constexpr std::size_t largest_file = std::size_t{2} << 30U;

/// Refuses a path that is missing, a folder, empty or larger than `largest_file`.
[[nodiscard]] Status check_file(const std::filesystem::path& path);

Result<std::string> read_file(const std::filesystem::path& path);

Result<Value> read_json(const std::filesystem::path& path);

/// Writes beside `path` and then renames, so that a failure leaves an older file whole.
[[nodiscard]] Status write_file(const std::filesystem::path& path,
                                std::span<const std::byte> bytes);

/// The path's last extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// Where a file that `referrer` names is. The name may use either kind of slash.
std::filesystem::path beside(const std::filesystem::path& referrer, std::string name);

}  // namespace hackles::stage
