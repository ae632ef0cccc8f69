#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <hackles/json/text.hpp>
#include <hackles/stage/files.hpp>

namespace hackles::stage {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

Status write_in_place(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  std::ofstream out(path, std::ios::binary);
  out.write(reinterpret_cast<const char*>(bytes.data()),
            static_cast<std::streamsize>(bytes.size()));
  out.close();
  return out ? Status{} : fail(last_system_error());
}

Status replace_file(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  std::error_code error;
  const std::filesystem::path target = std::filesystem::weakly_canonical(path, error);
  const std::filesystem::path draft = std::filesystem::path(target) += ".partial";
  Status status = error ? fail(error.message()) : write_in_place(draft, bytes);
  if (status) {
    std::filesystem::rename(draft, target, error);
    status = error ? fail(error.message()) : Status{};
  }
  if (!status) {
    std::filesystem::remove(draft, error);
  }
  return status;
}

}  // namespace

Status check_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error || !std::ifstream(path)) {
    return fail("cannot be read: ", error ? error.message() : last_system_error())
        .in(path.string());
  }
  if (size == 0) {
    return fail("the file is empty").in(path.string());
  }
  if (size > largest_file) {
    return fail("larger than the limit of ", largest_file >> 30U, " GiB").in(path.string());
  }
  return {};
}

Result<std::string> read_file(const std::filesystem::path& path) {
  if (const Status status = check_file(path); !status) {
    return status.error();
  }
  std::ifstream in(path, std::ios::binary | std::ios::ate);
  std::string bytes(static_cast<std::size_t>(std::max<std::streamoff>(in.tellg(), 0)), '\0');
  if (!in.seekg(0).read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    return fail("cannot be read: ", last_system_error()).in(path.string());
  }
  return bytes;
}

Result<Value> read_json(const std::filesystem::path& path) {
  const Result<std::string> text = read_file(path);
  return text ? json::parse(*text, path.string()) : text.error();
}

Status write_file(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  std::error_code error;
  // A pipe or a device, such as /dev/stdout, must not be replaced.
  const Status status = std::filesystem::is_other(path, error) ? write_in_place(path, bytes)
                                                               : replace_file(path, bytes);
  return status ? status : fail("cannot be written: ", status.error().message).in(path.string());
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return extension;
}

std::filesystem::path beside(const std::filesystem::path& referrer, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return referrer.parent_path() / name;
}

}  // namespace hackles::stage
