#include "brains/extending.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include <hackles/json/text.hpp>

namespace hackles::brains {
namespace {

Status overlay(Value& base, const Cursor& change);

/// `{"1": {...}}` changes only the second element of an array.
Status overlay_elements(Value& base, const Cursor& change) {
  Status status;
  for (const Value& item : change->items) {
    std::size_t index = base.items.size();
    const char* end = item.key.data() + item.key.size();
    if (std::from_chars(item.key.data(), end, index).ptr != end || index >= base.items.size()) {
      return change.into(item).fault("expected the number of one of the array's ",
                                     base.items.size(), " elements, counted from 0");
    }
    status = status ? overlay(base.items[index], change.into(item)) : status;
    base.items[index].key.clear();
  }
  return status;
}

/// Objects merge member by member, and events add up; anything else replaces.
Status overlay(Value& base, const Cursor& change) {
  if (change->key == "events" && change->kind == ValueKind::array &&
      base.kind == ValueKind::array) {
    for (const Value& event : change->items) {
      base.items.insert(base.items.end(),
                        !std::ranges::contains(base.items, event.text, &Value::text) ? 1 : 0,
                        event);
    }
    return {};
  }
  if (change->kind == ValueKind::object && base.kind == ValueKind::array) {
    return overlay_elements(base, change);
  }
  if (change->kind != ValueKind::object || base.kind != ValueKind::object) {
    base = *change;
    return {};
  }
  Status status;
  for (const Value& item : change->items) {
    const Value* old = base.find(item.key);
    Value merged = old != nullptr ? *old : Value{};
    status = status ? overlay(merged, change.into(item)) : status;
    base.set(item.key, std::move(merged));
  }
  base.file = change->file;
  base.line = change->line;
  return status;
}

/// A tree or machine is never merged with another: the file's own replaces it whole.
void drop_replaced(Value& base, const Value& change) {
  const bool has_top = change.find("tree") != nullptr || change.find("machine") != nullptr;
  std::erase_if(base.items, [has_top](const Value& item) {
    return has_top && (item.key == "tree" || item.key == "machine");
  });
  for (Value& section : base.items) {
    const Value* fresh = change.find(section.key);
    if (fresh != nullptr && (section.key == "subtrees" || section.key == "machines")) {
      std::erase_if(section.items,
                    [fresh](const Value& item) { return fresh->find(item.key) != nullptr; });
    }
  }
}

Result<Merged> merge_from(const File& file, const LoadOptions& options,
                          std::vector<std::string>& chain);

Result<Merged> find_base(const Cursor& extends, const LoadOptions& options,
                         std::vector<std::string>& chain) {
  if (stock_text(extends->text)) {
    return Merged{stock_document(extends->text), extends->text};
  }
  if (!options.fetch || !extends->text.contains('.')) {
    return extends.unknown("stock brain", extends->text, stock_names());
  }
  const Result<File> file = options.fetch(chain.back(), extends->text);
  if (!file) {
    return extends.fault(file.error().message);
  }
  const bool is_cycle = std::ranges::contains(chain, file->name);
  chain.push_back(file->name);
  if (is_cycle) {
    return extends.fault("the file extends itself: ", chain_of(chain));
  }
  if (chain.size() > LoadOptions::longest_chain) {
    return extends.fault("more than ", LoadOptions::longest_chain, " files extend one another");
  }
  return merge_from(*file, options, chain);
}

Result<Merged> merge_from(const File& file, const LoadOptions& options,
                          std::vector<std::string>& chain) {
  constexpr std::size_t largest = std::size_t{4} << 20U;
  if (file.text.size() > largest) {
    return fail("larger than the limit of ", largest >> 20U, " MiB for a brain").in(file.name);
  }
  const Result<Value> document = json::parse(file.text, file.name);
  if (!document) {
    return document.error();
  }
  const Cursor top(*document);
  std::string extends;
  Status status = top.expect(ValueKind::object);
  status = status ? top.read_member(
                        extends,
                        required({"extends", R"(Name a stock brain, such as "guard", or a file.)"}))
                  : status;
  Result<Merged> merged =
      status ? find_base(*top.member("extends"), options, chain) : status.error();
  if (!merged) {
    return merged;
  }
  if (status = merge_into(merged->document, *document); !status) {
    return status.error();
  }
  return merged;
}

Result<const Value*> look_up(const Value& document, const Cursor& reference) {
  const Value* found = &document;
  for (std::string_view rest = reference->text; !rest.empty();) {
    rest.remove_prefix(1);
    const std::string_view key = rest.substr(0, rest.find('.'));
    rest.remove_prefix(key.size());
    if (found->find(key) == nullptr) {
      std::vector<std::string_view> known;
      known.reserve(found->items.size());
      for (const Value& item : found->items) {
        known.emplace_back(item.key);
      }
      return reference.unknown("value", key, known);
    }
    found = found->find(key);
  }
  if (!found->items.empty() || found->text.starts_with('@')) {
    return reference.fault(in_quotes(reference->text), " must name one number, flag or word");
  }
  return found;
}

Status fill_in(Value& value, const Cursor& at, const Value& document) {
  if (value.text.starts_with('@')) {
    const Result<const Value*> found = look_up(document, at);
    if (!found) {
      return found.error();
    }
    Value copy = **found;
    copy.key = value.key;
    value = std::move(copy);
  }
  Status status;
  for (Value& item : value.items) {
    status = status ? fill_in(item, at.into(item), document) : status;
  }
  return status;
}

}  // namespace

Status merge_into(Value& base, const Value& change) {
  drop_replaced(base, change);
  return overlay(base, Cursor(change));
}

Status fill_references(Value& document) {
  const Cursor top(document);
  Status status;
  for (Value& section : document.items) {
    if (section.key.starts_with("machine") || section.key == "tree" || section.key == "subtrees") {
      status = status ? fill_in(section, top.into(section), document) : status;
    }
  }
  return status;
}

Result<Merged> merge_chain(const File& file, const LoadOptions& options) {
  std::vector<std::string> chain{file.name};
  return merge_from(file, options, chain);
}

}  // namespace hackles::brains
