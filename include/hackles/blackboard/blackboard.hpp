#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hackles/blackboard/slot.hpp>
#include <hackles/core/archive.hpp>
#include <hackles/core/cursor.hpp>

namespace hackles {

/// The names, types and starting values of the slots and locks that a kind of actor has.
class Schema {
 public:
  struct Entry {
    std::string name;
    SlotType type;
    std::uint32_t index;
    std::uint32_t words;
    std::string help;
  };

  /// A name that is added twice is reported when a tree or machine is made with this schema.
  template <SlotValue T>
  Slot<T> add(std::string_view name, T initial = {}, std::string_view help = {}) {
    const auto index = static_cast<std::uint32_t>(initial_.size());
    const auto words = detail::to_words(initial);
    by_name_.emplace(name, entries_.size());
    entries_.push_back(
        {std::string(name), slot_type<T>, index, std::uint32_t{words.size()}, std::string(help)});
    initial_.insert(initial_.end(), words.begin(), words.end());
    return {index};
  }

  const Entry* entry(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : &entries_[found->second];
  }

  /// The slot of that name, if it has that type.
  template <SlotValue T>
  std::optional<Slot<T>> find(std::string_view name) const {
    const Entry* found = entry(name);
    if (found == nullptr || found->type != slot_type<T>) {
      return std::nullopt;
    }
    return Slot<T>{found->index};
  }

  std::span<const Entry> entries() const { return entries_; }
  std::span<const Word> initial() const { return initial_; }

 private:
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t, std::less<>> by_name_;
  std::vector<Word> initial_;
};

/// One actor's values for the slots and locks of a schema.
class Blackboard {
 public:
  explicit Blackboard(const Schema& schema,
                      std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : words_(schema.initial().begin(), schema.initial().end(), memory) {}

  /// `slot` must come from this blackboard's schema.
  template <SlotValue T>
  T get(Slot<T> slot) const {
    return detail::from_words<T>(&words_[slot.index]);
  }

  template <SlotValue T>
  void set(Slot<T> slot, std::type_identity_t<T> value) {
    detail::store(&words_[slot.index], value);
  }

  void raise(Slot<Signal> event) { set(event, Signal::raised); }

  /// Writes each slot under its name, for `load`.
  void save(const Schema& schema, Writer& writer) const {
    writer(static_cast<std::uint32_t>(schema.entries().size()));
    for (const Schema::Entry& entry : schema.entries()) {
      const auto first = words_.begin() + entry.index;
      writer(entry.name, entry.type, std::vector<Word>(first, first + entry.words));
    }
  }

  /// Takes the saved values of those slots that `schema` has with the same name and type.
  void load(const Schema& schema, Reader& reader) {
    std::uint32_t count = 0;
    reader(count);
    for (std::uint32_t i = 0; i < count && reader.ok(); ++i) {
      std::string name;
      SlotType type{};
      std::vector<Word> saved;
      reader(name, type, saved);
      const Schema::Entry* entry = schema.entry(name);
      if (reader.ok() && entry != nullptr && entry->type == type && entry->words == saved.size()) {
        std::ranges::copy(saved, &words_[entry->index]);
      }
    }
  }

  std::span<Word> words() { return words_; }
  std::span<const Word> words() const { return words_; }

  static void state(auto& self, auto& archive) { archive(self.words_); }

 private:
  std::pmr::vector<Word> words_;
};

}  // namespace hackles
