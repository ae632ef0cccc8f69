#include <algorithm>
#include <array>

#include <hackles/brains/brains.hpp>
#include <hackles/json/text.hpp>

#include "brains/data_brain.hpp"
#include "brains/extending.hpp"
#include "brains/file_schema.hpp"
#include "brains/guard.hpp"
#include "brains/zombie.hpp"

namespace hackles::brains {
namespace {

// The length of an embedded file is known only to the compiler.
// NOLINTBEGIN(modernize-avoid-c-arrays)
constexpr char guard_json[] = {
#include <guard.json.inc>
};
constexpr char zombie_json[] = {
#include <zombie.json.inc>
};
// NOLINTEND(modernize-avoid-c-arrays)

template <class Fields>
Result<SharedBrain> load_as(const Cursor& file, const LoadOptions& options) {
  Fields fields;
  if (const Status status = file.read(fields); !status) {
    return status.error();
  }
  Words words;
  Character character = define(fields, words);
  if (options.extend) {
    options.extend(words);
  }
  return compile_brain(file, fields.common, std::move(character), std::move(words));
}

template <class Fields>
Value schema_as(const Value& stock) {
  Words words;
  define(Fields{}, words);
  return complete_schema(schema_of(Fields{}), stock, words);
}

struct Stock {
  std::string_view text;
  Result<SharedBrain> (*load)(const Cursor&, const LoadOptions&);
  Value (*schema)(const Value&);
};

constexpr std::array<std::string_view, 2> all_names{"guard", "zombie"};
constexpr std::array<Stock, all_names.size()> all_stock{{
    {{guard_json, sizeof guard_json}, load_as<GuardFile>, schema_as<GuardFile>},
    {{zombie_json, sizeof zombie_json}, load_as<ZombieFile>, schema_as<ZombieFile>},
}};

Result<Stock> find_stock(std::string_view name) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(all_names, name) - all_names.begin());
  if (index == all_names.size()) {
    return fail("unknown stock brain ", in_quotes(name), suggest(name, all_names));
  }
  return all_stock[index];
}

SharedBrain load_stock(std::string_view name) {
  const Stock stock = *find_stock(name);
  const Value document = *json::parse(stock.text, name);
  return *stock.load(Cursor(document), {});
}

}  // namespace

SharedBrain guard() { return load_stock("guard"); }
SharedBrain zombie() { return load_stock("zombie"); }

std::span<const std::string_view> stock_names() { return all_names; }

Result<std::string_view> stock_text(std::string_view name) {
  const Result<Stock> stock = find_stock(name);
  return stock ? Result<std::string_view>(stock->text) : stock.error();
}

Result<Value> file_schema(std::string_view name) {
  const Result<Stock> stock = find_stock(name);
  return stock ? Result<Value>(stock->schema(*json::parse(stock->text, name))) : stock.error();
}

Result<SharedBrain> load(const File& file, const LoadOptions& options) {
  const Result<Merged> merged = merge_chain(file, options);
  if (!merged) {
    return merged.error();
  }
  return find_stock(merged->stock)->load(Cursor(merged->document), options);
}

}  // namespace hackles::brains
