#include <algorithm>
#include <limits>
#include <memory>

#include <stb_image.h>
#include <stb_image_write.h>

#include <hackles/stage/files.hpp>
#include <hackles/stage/image_file.hpp>

namespace hackles::stage {
namespace {

Result<Image> decode_image(std::string_view file) {
  const auto* const bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size =
      static_cast<int>(std::min<std::size_t>(file.size(), std::numeric_limits<int>::max()));
  Image image;
  if (stbi_info_from_memory(bytes, size, &image.width, &image.height, nullptr) == 0) {
    return fail("not a PNG, JPEG, BMP or TGA image of at most ", crt::longest_side,
                " pixels a side");
  }
  // A BMP that is stored top row first has a negative height.
  if (const Status status = crt::check_size(image.width, std::max(image.height, -image.height));
      !status) {
    return status.error();
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes, size, &image.width, &image.height, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!pixels) {
    return fail("the image is damaged or of an unsupported kind: ",
                printable(stbi_failure_reason()));
  }
  const auto* const first = reinterpret_cast<const std::byte*>(pixels.get());
  image.rgba.assign(first, first + image.frame().row_start(image.height));
  return image;
}

void append_encoded(void* file, void* data, int size) {
  auto& bytes = *static_cast<std::vector<std::byte>*>(file);
  const auto* const first = static_cast<const std::byte*>(data);
  bytes.insert(bytes.end(), first, first + size);
}

}  // namespace

Result<Image> read_image(const std::filesystem::path& path) {
  const Result<std::string> file = read_file(path);
  if (!file) {
    return file.error();
  }
  Result<Image> image = decode_image(*file);
  return image ? std::move(image) : image.error().in(path.string());
}

Result<ImageFormat> image_format_of(const std::filesystem::path& path) {
  using enum ImageFormat;
  for (const auto& [extension, format] : {std::pair<std::string_view, ImageFormat>{".png", png},
                                          {".jpg", jpeg},
                                          {".jpeg", jpeg},
                                          {".bmp", bmp},
                                          {".tga", tga}}) {
    if (extension_of(path) == extension) {
      return format;
    }
  }
  return fail("unknown kind of image; end the name with .png, .jpg, .bmp or .tga")
      .in(path.string());
}

Result<std::vector<std::byte>> encode(const Image& image, ImageFormat format) {
  constexpr int jpeg_quality = 95;
  std::vector<std::byte> file;
  const auto write = [&](auto writer, auto... more) {
    return writer(append_encoded, &file, image.width, image.height, STBI_rgb_alpha,
                  image.rgba.data(), more...) != 0;
  };
  bool written = false;
  switch (format) {
    case ImageFormat::png:
      written = write(stbi_write_png_to_func, 0);
      break;
    case ImageFormat::jpeg:
      written = write(stbi_write_jpg_to_func, jpeg_quality);
      break;
    case ImageFormat::bmp:
      written = write(stbi_write_bmp_to_func);
      break;
    case ImageFormat::tga:
      written = write(stbi_write_tga_to_func);
      break;
  }
  if (!written) {
    return fail("the image cannot be encoded");
  }
  return file;
}

}  // namespace hackles::stage
