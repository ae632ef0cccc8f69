#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hackles/core/vec.hpp>

/// Marks code that only builds messages or reads definitions. Kept out of line, it compiles quickly
/// and leaves its callers small.
#if defined(__GNUC__) || defined(__clang__)
#define HACKLES_COLD [[gnu::cold, gnu::noinline]]
#else
#define HACKLES_COLD
#endif

namespace hackles {

/// A number to be written with a set count of decimals.
struct Fixed {
  double value = 0.0;
  int decimals = 1;
};

namespace detail {

void append_number(std::string& text, auto... format) {
  std::array<char, 352> digits{};  // The largest double, written in full.
  const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), format...);
  text.append(digits.data(), end.ptr);
}

/// One argument of `concat`. Building one costs no code, whatever its type.
class Piece {
 public:
  template <class Part>
  explicit Piece(const Part& part) {
    if constexpr (std::is_same_v<Part, char>) {
      text_ = {&part, 1};
    } else if constexpr (std::is_convertible_v<const Part&, std::string_view>) {
      text_ = part;
    } else {
      number_ = &part;
      write_ = write<Part>;
    }
  }

  void append_to(std::string& text) const {
    if (write_ != nullptr) {
      write_(text, number_);
    } else {
      text += text_;
    }
  }

 private:
  template <class Part>
  HACKLES_COLD static void write(std::string& text, const void* number) {
    const Part& part = *static_cast<const Part*>(number);
    if constexpr (std::is_same_v<Part, Fixed>) {
      append_number(text, part.value, std::chars_format::fixed, part.decimals);
    } else if constexpr (std::is_same_v<Part, Vec3>) {
      for (int axis = 0; axis < 3; ++axis) {
        text += axis == 0 ? "(" : ", ";
        append_number(text, part[axis], std::chars_format::fixed, 1);
      }
      text += ')';
    } else if constexpr (std::is_floating_point_v<Part>) {
      append_number(text, part, std::chars_format::general, 7);
    } else {
      append_number(text, part);
    }
  }

  std::string_view text_;
  const void* number_ = nullptr;
  void (*write_)(std::string&, const void*) = nullptr;
};

HACKLES_COLD inline std::string join(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) {
    piece.append_to(text);
  }
  return text;
}

/// Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`, whatever
/// the case of their letters.
HACKLES_COLD inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr char lower_case_bit = 0x20;
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> cost((a.size() + 1) * width);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t best = i + j;
      if (i > 0 && j > 0) {
        best =
            (std::min)({cost[(i - 1) * width + j] + 1, cost[i * width + j - 1] + 1,
                        cost[(i - 1) * width + j - 1] +
                            ((a[i - 1] | lower_case_bit) == (b[j - 1] | lower_case_bit) ? 0 : 1)});
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = (std::min)(best, cost[(i - 2) * width + j - 2] + 1);
      }
      cost[i * width + j] = best;
    }
  }
  return cost.back();
}

}  // namespace detail

/// Joins strings, numbers, `Fixed` and `Vec3` into one string, whatever the locale.
std::string concat(const auto&... parts) { return detail::join({detail::Piece(parts)...}); }

/// `text` with its control characters written as `\xNN`, so that a terminal shows them as text.
HACKLES_COLD inline std::string printable(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  const auto byte_at = [text](std::size_t at) -> unsigned {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
  };
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_c1 = byte_at(at) == 0xC2 && (byte_at(at + 1) & 0xE0U) == 0x80;
    at += is_c1 ? 1 : 0;
    const unsigned byte = byte_at(at);
    if (is_c1 || byte < 0x20 || byte == 0x7F) {
      safe += {'\\', 'x', hex[byte >> 4U], hex[byte & 15U]};
    } else {
      safe += text[at];
    }
  }
  return safe;
}

/// A user's name for something, in quotes and safe to print.
HACKLES_COLD inline std::string in_quotes(std::string_view name) {
  return concat('"', printable(name), '"');
}

/// Such as `a -> b -> a`, for a message about a cycle.
HACKLES_COLD inline std::string chain_of(std::span<const std::string> names) {
  std::string chain;
  for (const std::string& name : names) {
    chain += concat(chain.empty() ? "" : " -> ", printable(name));
  }
  return chain;
}

/// The end of a message about an unknown `name`: the nearest known one, or else the first few.
HACKLES_COLD inline std::string suggest(std::string_view name,
                                        std::span<const std::string_view> known) {
  constexpr std::size_t longest_typo = 64;
  constexpr std::size_t most_listed = 16;
  std::size_t least = name.size() / 3 + 2;
  std::string nearest;
  std::string listed;
  for (std::size_t i = 0; i < known.size(); ++i) {
    const std::size_t distance =
        detail::edit_distance(name.substr(0, longest_typo), known[i].substr(0, longest_typo));
    if (distance < least) {
      least = distance;
      nearest = concat("; did you mean ", in_quotes(known[i]), "?");
    }
    if (i < most_listed) {
      listed += concat(i == 0 ? "; expected one of " : ", ", in_quotes(known[i]));
    }
  }
  return nearest.empty() ? listed : nearest;
}

}  // namespace hackles
