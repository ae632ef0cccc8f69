#include "brains/file_schema.hpp"

#include <vector>

#include <hackles/bt/node.hpp>
#include <hackles/fsm/state.hpp>

namespace hackles::brains {
namespace {

Value reference(std::string_view name) {
  return object({{"$ref", concat("#/definitions/", name)}});
}

Value array_of(const Value& items) { return object({{"type", "array"}, {"items", items}}); }

Value map_of(const Value& members) {
  return object({{"type", "object"}, {"additionalProperties", members}});
}

Value any_of(const std::vector<Value>& choices) { return object({{"anyOf", choices}}); }

Value& member_of(Value& value, std::string_view key) {
  return value.set(key, Value(*value.find(key)));
}

/// Gives a property of `schema` a new shape, and keeps its description.
void reshape(Value& schema, std::string_view key, Value shape) {
  Value& properties = member_of(schema, "properties");
  shape.set("description", *properties.find(key)->find("description"));
  properties.set(key, std::move(shape));
}

/// Offers the names for completion, and allows others: a file and a host may add their own.
Value names_schema(const std::vector<Value>& names) {
  std::vector<Value> choices = names;
  choices.push_back(object({{"type", "string"}}));
  return any_of(choices);
}

/// Lets an editor complete "with" once "do" names a leaf.
Value parameter_rules(const Words& words) {
  std::vector<Value> rules;
  for (const LeafInfo& leaf : words.actions()) {
    Value parameters = leaf.parameters;
    for (Value& property : member_of(parameters, "properties").items) {
      const Value plain = property;
      property = object({{"anyOf", std::vector{plain, reference("parameter")}},
                         {"description", *plain.find("description")}});
      property.key = plain.key;
    }
    const Value names_it = object({{"do", object({{"const", leaf.name}})}});
    rules.push_back(
        object({{"if", object({{"properties", names_it}, {"required", std::vector{"do"}}})},
                {"then", object({{"properties", object({{"with", parameters}})}})}}));
  }
  return to_value(rules);
}

Value content_schema(bt::Kind kind) {
  const bt::Grammar grammar = bt::grammar_of(kind);
  switch (grammar.holds) {
    case bt::Grammar::Holds::children:
      return array_of(reference("node"));
    case bt::Grammar::Holds::child:
      return any_of({reference("node")});
    case bt::Grammar::Holds::number:
      return any_of({schema_of(0.0, grammar.field), reference("parameter")});
    case bt::Grammar::Holds::condition:
      return any_of({reference("condition")});
    default:
      return kind == bt::Kind::subtree
                 ? schema_of("")
                 : any_of({reference(kind == bt::Kind::set ? "slot" : "action")});
  }
}

Value node_schema(const Words& words) {
  Value node = schema_of(bt::NodeLabels{});
  Value& properties = member_of(node, "properties");
  std::vector<Value> one_kind;
  for (std::size_t i = 0; i < names(bt::Kind{}).size(); ++i) {
    const auto kind = static_cast<bt::Kind>(i);
    properties.set(name_of(kind), content_schema(kind))
        .set("description", to_value(bt::grammar_of(kind).field.help));
    one_kind.push_back(object({{"required", std::vector{name_of(kind)}}}));
  }
  properties.set("child", reference("node"));
  properties.set("memory", schema_of(false));
  properties.set("until", schema_of(bt::Until{}));
  properties.set("up_to", any_of({schema_of(0.0), reference("parameter")}));
  properties.set("to", object({}));
  properties.set("with", object({{"type", "object"}}));
  reshape(node, "weight", any_of({*properties.find("weight"), reference("parameter")}));
  node.set("oneOf", to_value(one_kind));
  node.set("allOf", parameter_rules(words));
  return node;
}

Value state_schema(const Words& words) {
  Value transition = schema_of(fsm::TransitionFields{});
  reshape(transition, "to", any_of({schema_of(""), map_of(schema_of(0.0, {.low = 0}))}));
  reshape(transition, "if", any_of({reference("condition"), object({{"type", "object"}})}));
  reshape(transition, "chance", any_of({schema_of(0.0, {.low = 0, .high = 1}), reference("slot")}));
  const Value call = any_of({reference("action"), object({{"type", "object"}})});
  Value state = schema_of(fsm::StateFields{});
  reshape(state, "enter", any_of({call, array_of(call)}));
  reshape(state, "exit", any_of({call, array_of(call)}));
  reshape(state, "do", any_of({reference("action")}));
  reshape(state, "transitions", array_of(transition));
  reshape(state, "states", map_of(reference("state")));
  state.set("allOf", parameter_rules(words));
  return state;
}

/// Takes defaults from the stock file, and lets an array be changed by index.
void adapt_tuning(Value& schema, const Value* stock) {
  if (stock != nullptr && schema.find("default") != nullptr) {
    schema.set("default", *stock);
  }
  if (const Value* items = schema.find("items");
      items != nullptr && items->find("properties") != nullptr) {
    const Value element = *items;
    schema.set("additionalProperties", element);
    schema.set("type", to_value(std::vector{"array", "object"}));
  }
  if (schema.find("properties") != nullptr) {
    for (Value& property : member_of(schema, "properties").items) {
      adapt_tuning(property, stock != nullptr ? stock->find(property.key) : nullptr);
    }
  }
}

}  // namespace

Value complete_schema(Value schema, const Value& stock, const Words& words) {
  adapt_tuning(schema, &stock);
  reshape(schema, "slots", map_of(object({{"type", std::vector{"boolean", "number"}}})));
  reshape(schema, "locks", map_of(schema_of(Lock{})));
  reshape(schema, "subtrees", map_of(reference("node")));
  reshape(schema, "machines", map_of(reference("state")));
  reshape(schema, "tree", any_of({reference("node")}));
  reshape(schema, "machine", any_of({reference("state")}));
  member_of(schema, "properties").set("$schema", schema_of(""));

  std::vector<Value> actions;
  for (const LeafInfo& leaf : words.actions()) {
    actions.push_back(object({{"const", leaf.name},
                              {"description", leaf.description},
                              {"parameters", leaf.parameters}}));
  }
  std::vector<Value> slots;
  for (const Schema::Entry& slot : words.schema.entries()) {
    if (!slot.help.empty()) {
      slots.push_back(
          object({{"const", slot.name}, {"description", slot.help}, {"holds", slot.type}}));
    }
  }
  schema.set("$schema", to_value("http://json-schema.org/draft-07/schema#"));
  schema.set("definitions",
             object({{"node", node_schema(words)},
                     {"state", state_schema(words)},
                     {"action", names_schema(actions)},
                     {"slot", names_schema(slots)},
                     {"condition", any_of({reference("slot"), object({{"type", "array"}})})},
                     {"parameter", object({{"type", "string"}, {"pattern", "^[$@]"}})}}));
  return schema;
}

}  // namespace hackles::brains
