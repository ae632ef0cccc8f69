#include "sandbox/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hackles/core/schema.hpp>
#include <hackles/json/text.hpp>
#include <hackles/sim/brain.hpp>
#include <hackles/sim/stalk.hpp>
#include <hackles/stage/files.hpp>

#include "brains/extending.hpp"

namespace hackles::sandbox {
namespace {

using Path = std::vector<std::string>;

const Value* member(const Value* value, std::string_view key) {
  return value != nullptr ? value->find(key) : nullptr;
}

std::optional<Knob> knob_for(const Value& schema, const Value& value) {
  const Value none;
  const auto part = [&](std::string_view key) -> const Value& {
    return schema.find(key) != nullptr ? *schema.find(key) : none;
  };
  Knob knob{.help = part("description").text, .unit = part("unit").text, .base = value.number};
  const std::string& type = part("type").text;
  if (type == "boolean") {
    knob.kind = Knob::Kind::flag;
  } else if (type == "number" || type == "integer") {
    knob.kind = type == "number" ? Knob::Kind::real : Knob::Kind::whole;
    knob.low = schema.find("minimum") != nullptr ? part("minimum").number : -1e9;
    knob.high = schema.find("maximum") != nullptr ? part("maximum").number : 1e9;
  } else if (!part("enum").items.empty()) {
    knob.kind = Knob::Kind::choice;
    for (const Value& choice : part("enum").items) {
      knob.high = static_cast<double>(knob.choices.size());
      knob.base = choice.text == value.text ? knob.high : knob.base;
      knob.choices.push_back(choice.text);
    }
  } else {
    return std::nullopt;
  }
  knob.value = knob.base;
  return knob;
}

/// `written` is what the files say at `path`, and `implied` what a preset does; either may be null.
void gather_knobs(const Value& schema, const Value* written, const Value* implied, Path& path,
                  std::vector<Knob>& knobs) {
  const auto descend = [&](std::string key, const Value& inner, const Value* below) {
    const Value* implied_below = member(implied, key);
    path.push_back(std::move(key));
    gather_knobs(inner, below, implied_below, path, knobs);
    path.pop_back();
  };
  if (const Value* properties = schema.find("properties")) {
    for (const Value& property : properties->items) {
      descend(property.key, property, member(written, property.key));
    }
  } else if (const Value* items = schema.find("items")) {
    for (std::size_t i = 0; written != nullptr && i < written->items.size(); ++i) {
      descend(concat(i), *items, &written->items[i]);
    }
  } else {
    const Value* unwritten = implied != nullptr ? implied : schema.find("default");
    const Value* value = written != nullptr ? written : unwritten;
    if (std::optional<Knob> knob = value != nullptr ? knob_for(schema, *value) : std::nullopt) {
      knob->path = path;
      knobs.push_back(*std::move(knob));
    }
  }
}

Value value_of(const Knob& knob) {
  switch (knob.kind) {
    case Knob::Kind::flag:
      return to_value(knob.value != 0.0);
    case Knob::Kind::choice:
      return to_value(knob.choices[static_cast<std::size_t>(knob.value)]);
    default:
      return to_value(knob.value);
  }
}

std::string name_beside(std::string_view referrer, std::string_view extends) {
  return stage::beside(referrer, std::string(extends)).lexically_normal().string();
}

std::string text_or_nothing(const std::string& path) {
  Result<std::string> text = stage::read_file(path);
  return text ? *std::move(text) : std::string{};
}

bool is_turned(const Knob& knob) { return knob.value != knob.base; }

}  // namespace

std::pair<double, double> Knob::handy_range() const {
  constexpr double short_enough = 360.0;
  if (high - low <= 1.0 || (unit == "degrees" && high - low <= short_enough)) {
    return {low, high};
  }
  const double reach = std::max(base == 0.0 ? 10.0 : 1.0, 4.0 * std::abs(base));
  return {std::max(low, base < 0.0 || low < 0.0 ? -reach : 0.0), std::min(high, reach)};
}

Result<Tuner> Tuner::open(const std::string& source) {
  Tuner tuner;
  tuner.source_ = source;
  const Status status = tuner.read_files();
  return status ? Result<Tuner>(std::move(tuner)) : status.error();
}

bool Tuner::is_changed() const { return std::ranges::any_of(knobs_, is_turned); }

Status Tuner::set(std::size_t knob, double value) {
  if (knob >= knobs_.size() || !std::isfinite(value)) {
    return fail("there is no such knob, or the value is not finite");
  }
  std::vector<Knob> knobs = knobs_;
  Knob& turned = knobs[knob];
  const double precision = turned.kind == Knob::Kind::real ? 1e4 : 1.0;
  turned.value = value == turned.base ? value
                                      : std::clamp(std::round(value * precision) / precision,
                                                   turned.low, turned.high);
  const bool may_imply_others = turned.kind == Knob::Kind::choice;
  Status status = adopt(std::move(knobs), good_);
  if (status && may_imply_others) {
    refresh();
  }
  return status;
}

Status Tuner::reset() {
  std::vector<Knob> knobs = knobs_;
  for (Knob& knob : knobs) {
    knob.value = knob.base;
  }
  Status status = adopt(std::move(knobs), good_);
  if (status) {
    refresh();
  }
  return status;
}

bool Tuner::poll() {
  if (std::ranges::all_of(
          watched_, [](const auto& file) { return text_or_nothing(file.first) == file.second; })) {
    return false;
  }
  refresh();
  return true;
}

void Tuner::refresh() {
  const Status status = read_files();
  fault_ = status ? "" : status.error().message;
}

std::string Tuner::text_with(std::span<const Knob> knobs) const {
  const std::string name = std::filesystem::path(source_).filename().string();
  Value document = object({{"extends", is_stock() ? name : "./" + name}});
  for (const Knob& knob : knobs) {
    Value* place = &document;
    for (std::size_t i = 0; is_turned(knob) && i < knob.path.size(); ++i) {
      const Value* old = place->find(knob.path[i]);
      Value inner = old != nullptr ? *old : Value{};
      place = &place->set(knob.path[i], i + 1 < knob.path.size() ? inner : value_of(knob));
    }
  }
  return json::print(document);
}

/// Saves find a brain by its file's name up to the first dot, so that part stays.
brains::File Tuner::file_with(std::span<const Knob> knobs) const {
  return {source_ + ".sliders", text_with(knobs)};
}

Status Tuner::read_files() {
  watched_.clear();
  const auto fetch = [this](std::string_view referrer, std::string_view extends) {
    const std::string name = name_beside(referrer, extends);
    const Result<std::string> text = stage::read_file(name);
    watched_[name] = text ? *text : "";
    return text ? Result<brains::File>({name, *text}) : text.error();
  };
  const Result<brains::Merged> merged = brains::merge_chain(file_with({}), {.fetch = fetch});
  // Of the knobs, only a choice such as a preset changes what other fields are by default.
  std::vector<Knob> choices = knobs_;
  std::erase_if(choices, [](const Knob& knob) { return knob.kind != Knob::Kind::choice; });
  Result<SharedBrain> plain =
      merged ? brains::load(file_with(choices), {.fetch = fetch}) : merged.error();
  const Result<Value> schema = plain ? brains::file_schema(merged->stock) : plain.error();
  if (!schema) {
    return schema.error();
  }
  const auto& stalking = (*plain)->faculties().stalking;
  const Value implied = stalking ? object({{"director", stalking->director}}) : Value{};
  std::vector<Knob> knobs;
  Path path;
  gather_knobs(*schema, &merged->document, &implied, path, knobs);
  for (const Knob& old : knobs_) {
    const auto same = std::ranges::find(knobs, old.path, &Knob::path);
    if (same != knobs.end() && same->base == old.base) {
      same->value = old.value;
    }
  }
  return adopt(std::move(knobs), watched_);
}

Status Tuner::adopt(std::vector<Knob> knobs, const Texts& texts) {
  const auto fetch = [&texts](std::string_view referrer, std::string_view extends) {
    const auto found = texts.find(name_beside(referrer, extends));
    return found != texts.end() ? Result<brains::File>({found->first, found->second})
                                : fail("it changed while it was being read");
  };
  const Result<SharedBrain> brain = brains::load(file_with(knobs), {.fetch = fetch});
  if (!brain) {
    return brain.error();
  }
  brain_ = *brain;
  knobs_ = std::move(knobs);
  good_ = texts;
  return {};
}

Result<std::filesystem::path> Tuner::save(const std::filesystem::path& folder) {
  const std::filesystem::path home =
      is_stock() ? folder : std::filesystem::path(source_).parent_path();
  const auto is_free = [this](const std::filesystem::path& path) {
    std::error_code ignored;
    return !std::filesystem::exists(std::filesystem::symlink_status(path, ignored)) ||
           (saved_ && saved_->name == path.string() &&
            text_or_nothing(saved_->name) == saved_->text && !watched_.contains(saved_->name));
  };
  const std::string& stem = brain_->identity().name;
  std::filesystem::path path = home / (stem + ".tuned.json");
  for (int copy = 2; !is_free(path); ++copy) {
    path = home / concat(stem, ".tuned-", copy, ".json");
  }
  brains::File file{path.string(), text()};
  if (const Status status = stage::write_file(path, std::as_bytes(std::span(file.text))); !status) {
    return status.error();
  }
  saved_ = std::move(file);
  return path;
}

}  // namespace hackles::sandbox
