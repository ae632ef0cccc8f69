#include <algorithm>

#include <hackles/brains/brains.hpp>
#include <hackles/core/schema.hpp>
#include <hackles/crt/presets.hpp>
#include <hackles/json/text.hpp>
#include <hackles/stage/reference.hpp>
#include <hackles/stage/scenario.hpp>

#include "stage/level_description.hpp"

namespace hackles::stage {
namespace {

const Value& member_or_null(const Value& value, std::string_view key) {
  static const Value null;
  return value.find(key) != nullptr ? *value.find(key) : null;
}

std::string code(const Value& value) {
  std::string text = json::print(value);
  text.pop_back();
  return value.kind == ValueKind::null || text.size() > 40 ? "" : concat('`', text, '`');
}

std::string allowed_by(const Value& schema) {
  std::string text;
  for (const Value& name : member_or_null(schema, "enum").items) {
    text += concat(text.empty() ? "" : ", ", name.text);
  }
  if (schema.find("minimum") != nullptr && schema.find("maximum") != nullptr) {
    text = concat(schema.find("minimum")->number, " to ", schema.find("maximum")->number, ' ',
                  member_or_null(schema, "unit").text);
  }
  return text;
}

/// A row for each field, and for the fields inside it, unless `known` already has that row.
std::string rows_of(const Value& schema, const std::string& path, const std::string& known) {
  std::string rows;
  const std::vector<Value>& needed = member_or_null(schema, "required").items;
  for (const Value& field : member_or_null(schema, "properties").items) {
    const std::string& help = member_or_null(field, "description").text;
    const bool is_needed = std::ranges::contains(needed, field.key, &Value::text);
    const std::string row = concat("| `", path, field.key, "` | ",
                                   is_needed ? "required" : code(member_or_null(field, "default")),
                                   " | ", allowed_by(field), " | ", help, " |\n");
    rows += help.empty() || known.contains(row) ? "" : row;
    rows += rows_of(field, concat(path, field.key, '.'), known);
    rows += rows_of(member_or_null(field, "items"), concat(path, field.key, "[]."), known);
  }
  return rows;
}

std::string table(std::string_view title, const std::string& rows) {
  return concat("\n## ", title, "\n\n| Name | Default | Allowed | Meaning |\n|---|---|---|---|\n",
                rows);
}

/// The rows for a brain's actions or slots.
std::string rows_of_names(const Value& choices, const std::string& known) {
  std::string rows;
  for (const Value& choice : choices.find("anyOf")->items) {
    const std::string& name = member_or_null(choice, "const").text;
    const std::string row = concat("| `", name, "` | | ", member_or_null(choice, "holds").text,
                                   " | ", member_or_null(choice, "description").text, " |\n");
    if (!name.empty() && !known.contains(row)) {
      rows += concat(row, rows_of(member_or_null(choice, "parameters"), name + ": ", ""));
    }
  }
  return rows;
}

Value as_file_schema(Value schema) {
  Value properties = *schema.find("properties");
  properties.set("$schema", schema_of(""));
  schema.set("properties", properties);
  schema.set("$schema", to_value("http://json-schema.org/draft-07/schema#"));
  return schema;
}

}  // namespace

Result<Value> schema_named(std::string_view name) {
  if (name == "level") {
    return as_file_schema(schema_of(LevelDescription{}));
  }
  if (name == "scenario") {
    return as_file_schema(schema_of(Scenario{}));
  }
  if (name == "crt") {
    return as_file_schema(schema_of(crt::TuningFile{}));
  }
  std::vector<std::string_view> known{"level", "scenario", "crt"};
  known.insert(known.end(), brains::stock_names().begin(), brains::stock_names().end());
  Result<Value> schema = brains::file_schema(name);
  return schema ? schema : fail("unknown kind of file ", in_quotes(name), suggest(name, known));
}

std::string reference_page() {
  std::string page =
      "# Reference of the JSON files\n\nWritten by `hackles schema --markdown` from the field "
      "descriptions in the "
      "code.\nA brain has all that the brains above it have, unless its own table says "
      "otherwise.\n";
  page += table("Level description", rows_of(*schema_named("level"), "", ""));
  page += table("Scenario", rows_of(*schema_named("scenario"), "", ""));
  const Value grammar = *schema_named("guard")->find("definitions");
  page += table("Tree node", rows_of(*grammar.find("node"), "", ""));
  page += table("State or machine", rows_of(*grammar.find("state"), "", ""));
  for (const std::string_view name : brains::stock_names()) {
    const Value schema = *schema_named(name);
    const Value& definitions = *schema.find("definitions");
    page += table(concat("The ", name, "'s file"), rows_of(schema, "", page));
    page +=
        table(concat("The ", name, "'s actions"), rows_of_names(*definitions.find("action"), page));
    page += table(concat("The ", name, "'s slots"), rows_of_names(*definitions.find("slot"), page));
  }
  page += table("CRT tuning", rows_of(*schema_named("crt"), "", ""));
  return page;
}

}  // namespace hackles::stage
