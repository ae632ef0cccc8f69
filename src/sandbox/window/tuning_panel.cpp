#include <optional>

#include "sandbox/window/desk.hpp"

namespace hackles::sandbox {
namespace {

/// Such as "cones 0", for the knobs of the first cone.
std::string group_of(const Knob& knob) {
  std::string group;
  for (std::size_t i = 1; i + 1 < knob.path.size(); ++i) {
    group += concat(group.empty() ? "" : " ", in_words(knob.path[i]));
  }
  return group;
}

std::string section_of(const Knob& knob) {
  return knob.path.size() > 1 ? in_words(knob.path.front()) : "general";
}

std::optional<double> show_choice(const Knob& knob) {
  std::optional<double> chosen;
  if (ImGui::BeginCombo("##knob", knob.choices[static_cast<std::size_t>(knob.value)].c_str())) {
    for (std::size_t i = 0; i < knob.choices.size(); ++i) {
      chosen = ImGui::Selectable(knob.choices[i].c_str()) ? static_cast<double>(i) : chosen;
    }
    ImGui::EndCombo();
  }
  return chosen;
}

/// Gives the new value, if it was turned.
std::optional<double> show_control(const Knob& knob) {
  if (knob.kind == Knob::Kind::choice) {
    return show_choice(knob);
  }
  if (knob.kind == Knob::Kind::flag) {
    bool on = knob.value != 0.0;
    return ImGui::Checkbox("##knob", &on) ? std::optional(1.0 - knob.value) : std::nullopt;
  }
  const auto [low, high] = knob.handy_range();
  const std::string format = concat(knob.kind == Knob::Kind::whole ? "%.0f" : "%.4g",
                                    knob.unit == "degrees" ? "°" : ' ' + knob.unit);
  double value = knob.value;
  return ImGui::SliderScalar("##knob", ImGuiDataType_Double, &value, &low, &high, format.c_str())
             ? std::optional(value)
             : std::nullopt;
}

std::optional<double> show_knob(const Knob& knob) {
  constexpr float control_width = 150.0F;
  const float indent = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - control_width;
  ImGui::AlignTextToFramePadding();
  say(in_words(knob.path.back()), knob.value != knob.base ? Palette::amber : Palette::text);
  explain_last_item(
      concat(knob.help, "\nCtrl+click the slider to type a value; right-click it to undo."));
  ImGui::SameLine(indent);
  ImGui::SetNextItemWidth(control_width);
  const std::optional<double> turned = show_control(knob);
  return ImGui::IsItemClicked(ImGuiMouseButton_Right) ? knob.base : turned;
}

/// Gives the knob that was turned, if any, and its new value.
std::optional<std::pair<std::size_t, double>> show_section(std::span<const Knob> knobs,
                                                           const std::string& section) {
  std::optional<std::pair<std::size_t, double>> turned;
  std::string group;
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    if (section_of(knobs[i]) != section) {
      continue;
    }
    if (const std::string before = std::exchange(group, group_of(knobs[i])); before != group) {
      group.empty() ? ImGui::Separator() : heading(group);
    }
    ImGui::PushID(static_cast<int>(i));
    if (const std::optional<double> value = show_knob(knobs[i])) {
      turned = {i, *value};
    }
    ImGui::PopID();
  }
  return turned;
}

}  // namespace

void show_tuning(Desk& desk) {
  Live& live = *desk.live;
  if (live.tuners().empty()) {
    say("Nobody here has a brain.", Palette::dim);
    return;
  }
  if (!live.tuners().contains(desk.tuned_brain)) {
    desk.tuned_brain = live.tuners().begin()->first;
  }
  for (const auto& [name, tuner] : live.tuners()) {
    if (chip(printable(name), name == desk.tuned_brain)) {
      desk.tuned_brain = name;
    }
  }
  ImGui::NewLine();
  const Tuner& tuner = live.tuners().at(desk.tuned_brain);
  ImGui::BeginDisabled(!tuner.is_changed());
  if (chip("Save as JSON", tuner.is_changed(), Palette::amber)) {
    live.save_tuning(desk.tuned_brain, {});
  }
  explain_last_item("Writes a new file that extends this brain with what you changed.");
  if (chip("Undo all", false)) {
    live.reset_tuning(desk.tuned_brain);
  }
  ImGui::EndDisabled();
  ImGui::NewLine();

  ImGui::BeginChild("knobs");
  std::vector<std::string> sections;
  for (const Knob& knob : tuner.knobs()) {
    if (std::string section = section_of(knob); !std::ranges::contains(sections, section)) {
      sections.push_back(std::move(section));
    }
  }
  for (const std::string& section : sections) {
    const int flags = &section == sections.data() ? ImGuiTreeNodeFlags_DefaultOpen : 0;
    if (const auto turned = ImGui::CollapsingHeader(section.c_str(), flags)
                                ? show_section(tuner.knobs(), section)
                                : std::nullopt) {
      live.turn(desk.tuned_brain, turned->first, turned->second);
    }
  }
  ImGui::EndChild();
}

}  // namespace hackles::sandbox
