#pragma once

#include <string>
#include <string_view>

#include <hackles/core/draw.hpp>
#include <hackles/json/text.hpp>

namespace hackles::stage {

/// `text` as XML character data. Bytes that are not UTF-8 become U+FFFD.
inline std::string xml_text(std::string_view text) {
  // Our JSON writer is the one place that knows UTF-8, so the text takes a trip through it.
  std::string valid = json::parse(json::print(to_value(printable(text))), "")->text;
  std::string escaped;
  for (std::string_view rest = valid; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with("\uFFFE") || rest.starts_with("\uFFFF")) {
      escaped += "\uFFFD";
      rest.remove_prefix(2);
    } else if (std::string_view("<>&\"'").contains(rest[0])) {
      escaped += concat("&#", int{rest[0]}, ';');
    } else {
      escaped += rest[0];
    }
  }
  return escaped;
}

inline std::string paint(std::string_view property, Colour colour) {
  return concat(' ', property, "=\"rgb(", colour.red, ',', colour.green, ',', colour.blue, ")\" ",
                property, "-opacity=\"", Fixed{colour.alpha / 255.0, 2}, '"');
}

inline std::string text_at(float x, float y, std::string_view attributes, std::string_view text) {
  return concat("<text x=\"", Fixed{x}, "\" y=\"", Fixed{y}, '"', attributes, '>', xml_text(text),
                "</text>\n");
}

}  // namespace hackles::stage
