#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hackles/brains/brains.hpp>

namespace hackles::sandbox {

/// One number, flag or choice of a brain's file.
struct Knob {
  enum class Kind : std::uint8_t { real, whole, flag, choice };

  std::vector<std::string> path{};  ///< Such as sight, cones, 0, range.
  Kind kind = Kind::real;
  std::string help{};
  std::string unit{};
  double low = 0.0;
  double high = 1.0;
  std::vector<std::string> choices{};
  double base = 0.0;   ///< What the brain's files say. For a choice, its index.
  double value = 0.0;  ///< What the running brain has.

  /// The part of its range that is worth a slider's length.
  std::pair<double, double> handy_range() const;
};

/// A brain with a knob for each of its tuning fields. A change that is refused leaves the brain as
/// it was.
class Tuner {
 public:
  /// `source` is the name of a stock brain, or else the path of a brain file.
  static Result<Tuner> open(const std::string& source);

  const SharedBrain& brain() const { return brain_; }
  std::span<const Knob> knobs() const { return knobs_; }
  bool is_changed() const;

  Status set(std::size_t knob, double value);
  Status reset();

  /// Reads its files again if any has changed, and says whether one had. Knobs that were turned
  /// stay so, unless the edit is to their own field.
  bool poll();

  /// What is wrong with the files as they are now, or nothing.
  const std::string& fault() const { return fault_; }

  /// A brain file that extends the source with what differs.
  std::string text() const { return text_with(knobs_); }

  /// Writes `text` beside the source's file, or for a stock brain into `folder`. It replaces no
  /// file but one that it wrote itself and that nobody has edited since.
  Result<std::filesystem::path> save(const std::filesystem::path& folder);

 private:
  using Texts = std::map<std::string, std::string>;

  bool is_stock() const { return static_cast<bool>(brains::stock_text(source_)); }
  std::string text_with(std::span<const Knob> knobs) const;
  brains::File file_with(std::span<const Knob> knobs) const;
  void refresh();
  Status read_files();
  Status adopt(std::vector<Knob> knobs, const Texts& texts);

  std::string source_;
  SharedBrain brain_;
  std::vector<Knob> knobs_;
  Texts good_;     ///< The files of the running brain.
  Texts watched_;  ///< As last read; empty for one that could not be.
  std::string fault_;
  std::optional<brains::File> saved_;
};

}  // namespace hackles::sandbox
