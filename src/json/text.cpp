#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <set>
#include <utility>

// A namespace of our own, so that the linker never mixes this copy, which may be built without
// exceptions, with a host's.
#define NLOHMANN_JSON_NAMESPACE hackles_nlohmann
#define NLOHMANN_JSON_NAMESPACE_BEGIN namespace hackles_nlohmann {
#define NLOHMANN_JSON_NAMESPACE_END }
#define nlohmann hackles_nlohmann
#include <nlohmann/json.hpp>
#undef nlohmann

#include <hackles/json/text.hpp>

namespace hackles::json {
namespace {

using Library = hackles_nlohmann::json;

/// Walks the text for the parser, and keeps count of the line of the last character that matters.
class LineCounter {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  LineCounter(std::string_view::iterator at, std::uint32_t& line) : at_(at), line_(&line) {}

  char operator*() const { return *at_; }
  bool operator==(const LineCounter& other) const { return at_ == other.at_; }
  LineCounter& operator++() {
    breaks_ += *at_ == '\n' ? 1 : 0;
    // The parser reads one character past a number, which may be the line's end.
    if (static_cast<unsigned char>(*at_) > ' ') {
      *line_ = breaks_ + 1;
    }
    ++at_;
    return *this;
  }

 private:
  std::string_view::iterator at_;
  std::uint32_t* line_;
  std::uint32_t breaks_ = 0;
};

/// Receives the parser's events.
class DocumentBuilder {
 public:
  Result<Value> build(std::string_view text, std::string_view file) {
    file_ = std::make_shared<const std::string>(file);
    const LineCounter first(text.begin(), line_);
    const LineCounter last(text.end(), line_);
    if (!Library::sax_parse(first, last, this, Library::input_format_t::json, true, true)) {
      return fail(printable(file), ':', line_, ": ", fault_);
    }
    return std::move(root_);
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(to_value(value)); }
  bool number_integer(std::int64_t value) { return add(to_value(value)); }
  bool number_unsigned(std::uint64_t value) { return add(to_value(value)); }
  bool number_float(double value, const std::string& /*text*/) { return add(to_value(value)); }
  bool string(std::string& value) {
    return add({.kind = ValueKind::string, .text = std::move(value)});
  }
  bool binary(Library::binary_t& /*value*/) { return refuse("binary data is not JSON"); }
  bool start_object(std::size_t /*count*/) { return open(ValueKind::object); }
  bool start_array(std::size_t /*count*/) { return open(ValueKind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    key_ = std::move(name);
    if (open_.back().keys.insert(key_).second) {
      return true;
    }
    const std::string path = path_from(Cursor(root_), 1);
    return refuse(concat(path, path.empty() ? "" : ": ", "duplicate key ", in_quotes(key_)));
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Library::exception& error) {
    // The library's message starts with its own code and place, and may quote a very long token.
    constexpr std::size_t longest = 200;
    std::string_view cause = error.what();
    for (const std::string_view lead : {"] ", " - "}) {
      const std::size_t found = cause.find(lead);
      cause.remove_prefix(found == std::string_view::npos ? 0 : found + lead.size());
    }
    return refuse(concat("not valid UTF-8 JSON: ", printable(cause.substr(0, longest)),
                         cause.starts_with("unexpected '}'; expected string") ||
                                 cause.starts_with("unexpected ']'; expected '['")
                             ? "; is there a comma too many?"
                             : ""));
  }

 private:
  struct Open {
    Value* value;
    std::set<std::string> keys;
  };

  /// The path of the innermost open array or object.
  std::string path_from(const Cursor& at, std::size_t depth) const {
    return depth == open_.size() ? at.path() : path_from(at.into(*open_[depth].value), depth + 1);
  }

  bool refuse(std::string cause) {
    fault_ = std::move(cause);
    return false;
  }

  bool add(Value value) {
    value.file = file_;
    value.line = line_;
    value.key = std::exchange(key_, {});
    latest_ = open_.empty() ? &root_ : &open_.back().value->items.emplace_back();
    *latest_ = std::move(value);
    return ++count_ <= most_values || refuse(concat("more than ", most_values, " values"));
  }

  bool open(ValueKind kind) {
    const bool added = add({.kind = kind});
    open_.push_back({latest_, {}});
    return added && (open_.size() <= deepest_nesting ||
                     refuse(concat("nested more than ", deepest_nesting, " deep")));
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::shared_ptr<const std::string> file_;
  Value root_;
  Value* latest_ = nullptr;
  std::vector<Open> open_;
  std::string key_;
  std::string fault_;
  std::size_t count_ = 0;
  std::uint32_t line_ = 1;
};

std::string dump(const Library& scalar) {
  return scalar.dump(-1, ' ', true, Library::error_handler_t::replace);
}

std::string print_scalar(const Value& value) {
  constexpr double exact_integers = 0x1p53;
  if (value.kind == ValueKind::boolean) {
    return dump(value.number != 0.0);
  }
  if (value.kind == ValueKind::string) {
    return dump(value.text);
  }
  if (value.kind != ValueKind::number || !std::isfinite(value.number)) {
    return "null";
  }
  if (std::abs(value.number) < exact_integers && std::floor(value.number) == value.number) {
    return dump(static_cast<std::int64_t>(value.number));
  }
  if (!value.narrow) {
    return dump(value.number);
  }
  std::string digits;
  hackles::detail::append_number(digits, static_cast<float>(value.number));
  return digits;
}

std::string print_nested(const Value& value, const std::string& indent) {
  constexpr std::size_t widest_line = 140;
  if (value.kind != ValueKind::array && value.kind != ValueKind::object) {
    return print_scalar(value);
  }
  const bool is_object = value.kind == ValueKind::object;
  const std::string inner = indent + "  ";
  std::string one_line;
  std::string many_lines;
  for (const Value& item : value.items) {
    const std::string text = (is_object ? dump(item.key) + ": " : "") + print_nested(item, inner);
    one_line += concat(one_line.empty() ? "" : ", ", text);
    many_lines += concat(many_lines.empty() ? "\n" : ",\n", inner, text);
  }
  const bool fits = one_line.empty() || indent.size() + one_line.size() <= widest_line;
  return concat(is_object ? '{' : '[', fits ? one_line : concat(many_lines, '\n', indent),
                is_object ? '}' : ']');
}

}  // namespace

Result<Value> parse(std::string_view text, std::string_view file) {
  if (text.size() > most_bytes) {
    return fail("larger than the limit of ", most_bytes >> 20U, " MiB").in(file);
  }
  // The parser would take a zero byte for the end.
  if (text.contains('\0')) {
    return fail("holds a zero byte, so it is not UTF-8 JSON; save it as UTF-8").in(file);
  }
  return DocumentBuilder().build(text, file);
}

std::string print(const Value& value) { return print_nested(value, "") + '\n'; }

}  // namespace hackles::json
