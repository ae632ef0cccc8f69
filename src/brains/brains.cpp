#include <algorithm>
#include <array>

#include <hackles/brains/brains.hpp>
#include <hackles/json/text.hpp>

#include "brains/data_brain.hpp"
#include "brains/extending.hpp"
#include "brains/fearful.hpp"
#include "brains/file_schema.hpp"
#include "brains/guard.hpp"
#include "brains/hunter.hpp"
#include "brains/zombie.hpp"

namespace hackles::brains {
namespace {

// The length of an embedded file is known only to the compiler.
// NOLINTBEGIN(modernize-avoid-c-arrays)
constexpr char guard_json[] = {
#include <guard.json.inc>
};
constexpr char fearful_json[] = {
#include <fearful.json.inc>
};
constexpr char hunter_json[] = {
#include <hunter.json.inc>
};
constexpr char zombie_json[] = {
#include <zombie.json.inc>
};
// NOLINTEND(modernize-avoid-c-arrays)

template <class Fields>
Result<SharedBrain> load_as(std::string_view name, Value document, const LoadOptions& options) {
  const Cursor file(document);
  Fields fields;
  if constexpr (requires { fields.take_presets(file); }) {
    fields.take_presets(file);
  }
  Status status = fill_references(document);
  if (status = status ? file.read(fields) : status; !status) {
    return status.error();
  }
  Words words;
  Character character = define(fields, words);
  if (options.extend) {
    options.extend(words);
  }
  return compile_brain(name, file, fields.common, std::move(character), std::move(words));
}

template <class Fields>
Value schema_as(const Value& stock) {
  Words words;
  define(Fields{}, words);
  return complete_schema(schema_of(Fields{}), stock, words);
}

struct Stock {
  std::string_view text;
  std::string_view base;  ///< The stock brain whose file this one's changes, if any.
  Result<SharedBrain> (*load)(std::string_view, Value, const LoadOptions&);
  Value (*schema)(const Value&);
};

constexpr std::array<std::string_view, 4> all_names{"guard", "fearful", "hunter", "zombie"};
constexpr std::array<Stock, all_names.size()> all_stock{{
    {{guard_json, sizeof guard_json}, "", load_as<GuardFile>, schema_as<GuardFile>},
    {{fearful_json, sizeof fearful_json}, "guard", load_as<FearfulFile>, schema_as<FearfulFile>},
    {{hunter_json, sizeof hunter_json}, "", load_as<HunterFile>, schema_as<HunterFile>},
    {{zombie_json, sizeof zombie_json}, "", load_as<ZombieFile>, schema_as<ZombieFile>},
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
  return *find_stock(name)->load(name, stock_document(name), {});
}

/// Without its folder and extensions.
std::string_view stem_of(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return path.substr(0, path.find('.', 1));
}

}  // namespace

Value stock_document(std::string_view name) {
  const Stock stock = *find_stock(name);
  Value own = *json::parse(stock.text, concat("the stock ", name));
  if (stock.base.empty()) {
    return own;
  }
  Value merged = stock_document(stock.base);
  merge_into(merged, own);
  return merged;
}

SharedBrain guard() { return load_stock("guard"); }
SharedBrain fearful() { return load_stock("fearful"); }
SharedBrain hunter() { return load_stock("hunter"); }
SharedBrain zombie() { return load_stock("zombie"); }

std::span<const std::string_view> stock_names() { return all_names; }

Result<std::string_view> stock_text(std::string_view name) {
  const Result<Stock> stock = find_stock(name);
  return stock ? Result<std::string_view>(stock->text) : stock.error();
}

Result<Value> file_schema(std::string_view name) {
  const Result<Stock> stock = find_stock(name);
  return stock ? Result<Value>(stock->schema(stock_document(name))) : stock.error();
}

Result<SharedBrain> load(const File& file, const LoadOptions& options) {
  Result<Merged> merged = merge_chain(file, options);
  if (!merged) {
    return merged.error();
  }
  return find_stock(merged->stock)->load(stem_of(file.name), std::move(merged->document), options);
}

}  // namespace hackles::brains
