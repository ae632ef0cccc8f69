#include <algorithm>
#include <vector>

#include <hackles/director/habit_learner.hpp>

#include "sandbox/branches.hpp"
#include "sandbox/window/desk.hpp"

namespace hackles::sandbox {
namespace {

const RecordedActor* first_creature(const Scene& scene) {
  const auto found = std::ranges::find_if(
      scene.actors, [](const RecordedActor& actor) { return actor.tension.has_value(); });
  return found != scene.actors.end() ? &*found : nullptr;
}

void show_menace(const Desk& desk, const Tension& tension) {
  constexpr Seconds longest = 180.0;
  say("Menace", Palette::dim);
  say_at_right(concat(in_words(name_of(tension.phase)), "  ", Fixed{tension.menace, 2}),
               Palette::violet);
  const Pixel corner = pixel_from(ImGui::GetCursorScreenPos());
  const Pixel size{ImGui::GetContentRegionAvail().x, 58.0F};
  ImGui::Dummy(spot(size));
  explain_last_item("How hard the creature presses on the player, over the last three minutes.");
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(spot(corner), spot(corner + size), ink(Palette::night), 4.0F);

  const Seconds now = desk.scene().time;
  const Seconds window = std::clamp(now, 30.0, longest);
  const Seconds from = std::max(0.0, now - window);
  std::vector<ImVec2> curve;
  const auto add = [&](Seconds time, float menace) {
    curve.push_back(spot(corner + Pixel{static_cast<float>((time - from) / window),
                                        0.96F - 0.9F * std::clamp(menace, 0.0F, 1.0F)} *
                                      size));
  };
  const std::span<const stage::MenaceSample> samples = desk.session.menace();
  for (auto sample = std::ranges::lower_bound(samples, from, {}, &stage::MenaceSample::time);
       sample != samples.end() && sample->time < now; ++sample) {
    add(sample->time, sample->menace);
  }
  add(now, tension.menace);
  const float ground = corner.y + size.y;
  const ImDrawListFlags flags = std::exchange(list.Flags, ImDrawListFlags_AllowVtxOffset);
  for (std::size_t i = 1; i < curve.size(); ++i) {
    list.AddQuadFilled(curve[i - 1], curve[i], {curve[i].x, ground}, {curve[i - 1].x, ground},
                       ink(faded(Palette::violet, 0.18F)));
  }
  list.Flags = flags;
  list.AddPolyline(curve.data(), static_cast<int>(curve.size()), ink(Palette::violet), 0, 1.5F);
  ImGui::Spacing();
}

void show_meters(const Desk& desk, const RecordedActor& actor) {
  constexpr std::size_t most_shown = 6;
  heading("Meters");
  std::vector<Belief> beliefs = actor.beliefs;
  std::ranges::sort(beliefs, {},
                    [](const Belief& each) { return std::pair(-each.meter, each.target); });
  beliefs.resize(std::min(beliefs.size(), most_shown));
  for (const Belief& belief : beliefs) {
    say(desk.session.name_of(belief.target));
    say_at_right(concat(name_of(belief.awareness), " · ", name_of(belief.source), ' ',
                        Fixed{std::max(0.0, desk.scene().time - belief.time), 0}, " s ago"),
                 colour_of(belief.awareness));
    gauge(belief.meter, colour_of(belief.awareness));
  }
  if (beliefs.empty()) {
    say("Nothing noticed.", Palette::dim);
  }
}

void show_tree(Desk& desk) {
  using Outcome = Branch::Outcome;
  heading("Behaviour");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6.0F, 3.0F});
  for (const Branch& branch : branches_of(desk.dossier.tree, desk.shows_whole_tree)) {
    constexpr std::array marks{Palette::raised, Palette::green, Palette::blue,
                               faded(Palette::red, 0.6F)};
    const bool runs = branch.outcome == Outcome::running;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 12.0F + 9.0F * static_cast<float>(branch.depth));
    const Pixel mark = pixel_from(ImGui::GetCursorScreenPos()) + Pixel{-8.0F, 8.0F};
    ImGui::GetWindowDrawList()->AddCircleFilled(
        spot(mark), 3.0F, ink(branch.is_locked ? Palette::amber : marks[number(branch.outcome)]),
        8);
    const Colour idle = branch.is_locked ? faded(Palette::amber, 0.75F) : Palette::dim;
    say_wrapped(branch.text, runs ? Palette::text : idle);
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  if (chip("Show all branches", desk.shows_whole_tree)) {
    desk.shows_whole_tree = !desk.shows_whole_tree;
  }
  explain_last_item("Green is running, blue succeeded, red failed, and amber is locked.");
  ImGui::NewLine();
}

/// A line with indented ones under it is a heading.
void show_account(std::string_view text) {
  const std::vector<Line> lines = lines_of(text);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].indent == 0 && i + 1 < lines.size() && lines[i + 1].indent > 0) {
      heading(lines[i].text);
    } else {
      say_wrapped(lines[i].text, lines[i].indent > 0 ? Palette::text : Palette::dim);
    }
  }
}

void show_actor(Desk& desk) {
  const RecordedActor* actor = desk.scene().find(desk.selected);
  if (actor == nullptr) {
    say_wrapped("Click an actor, or press N, to see what he thinks.", Palette::dim);
    return;
  }
  say(desk.session.name_of(actor->id));
  ImGui::SameLine();
  say(printable(actor->faction), Palette::dim);
  say_at_right(actor->nature == Nature::body ? "down" : in_words(actor->state), Palette::blue);
  if (desk.live != nullptr && actor->brain.empty()) {
    const stage::Figure& figure = desk.live->stage().figures()[number(actor->id)];
    say("Health", Palette::dim);
    gauge(figure.health / figure.role.health.value_or(stage::Figure::full_health), Palette::green);
  }
  if (actor->brain.empty()) {
    return;
  }
  if (desk.live != nullptr) {
    say_wrapped(explain(actor->reason), Palette::dim);
    say_wrapped(desk.dossier.orders, Palette::dim);
  }
  show_meters(desk, *actor);
  if (!desk.dossier.tree.empty()) {
    show_tree(desk);
  }
  if (!desk.dossier.why.empty()) {
    if (desk.live != nullptr) {
      heading(concat("What he makes of ", desk.session.name_of(desk.player())));
    }
    show_account(desk.dossier.why);
  }
}

void show_unlocks(const Simulation& simulation, ActorId creature) {
  const HabitLearner* learner = simulation.habits_of(creature);
  say_wrapped("A habit counts once the player has lived through it.", Palette::dim);
  ImGui::Spacing();
  for (std::size_t i = 0; learner != nullptr && i < learner->habits().size(); ++i) {
    const Habit& habit = learner->habits()[i];
    const std::uint32_t times = learner->times(i);
    const bool opens = !habit.reward.opens.empty();
    const Result<Lock> lock = simulation.get<Lock>(creature, habit.reward.opens);
    const bool is_earned = opens && lock ? *lock == Lock::open : habit.earned(times) != 0.0F;
    const std::string_view raised =
        habit.earns_shares() ? std::string_view("odds") : habit.reward.raises;
    say(opens ? in_words(habit.reward.opens) : concat(in_words(raised), " +", habit.earned(times)),
        is_earned ? Palette::violet : Palette::text);
    say_at_right(concat(printable(habit.name), "  ", times, '/', habit.count), Palette::dim);
    gauge(static_cast<float>(times) / static_cast<float>(habit.count),
          is_earned ? Palette::violet : Palette::dim);
  }
}

void show_costs(const Desk& desk) {
  say_wrapped(desk.costs.summary(), Palette::dim);
  if (desk.live == nullptr) {
    return;
  }
  heading("The latest step");
  const Counters& counters = desk.live->last_step();
  for (std::size_t i = 0; i < counters.phases.size(); ++i) {
    const Cost& cost = counters.phases[i];
    say(name_of(static_cast<StepPhase>(i)));
    say_at_right(
        concat(cost.rays, " rays · ", cost.paths, " paths · ", Fixed{cost.seconds * 1e3, 2}, " ms"),
        Palette::dim);
  }
}

void show_tab(const char* name, auto show_content) {
  if (ImGui::BeginTabItem(name)) {
    ImGui::Spacing();
    ImGui::BeginChild("content");
    show_content();
    ImGui::EndChild();
    ImGui::EndTabItem();
  }
}

}  // namespace

void show_side_panel(Desk& desk, Pixel corner, Pixel size) {
  ImGui::SetNextWindowPos(spot(corner));
  ImGui::SetNextWindowSize(spot(size));
  ImGui::Begin("side", nullptr, fixed_panel);
  const RecordedActor* creature = first_creature(desk.scene());
  if (creature != nullptr) {
    show_menace(desk, *creature->tension);
  }
  if (ImGui::BeginTabBar("tabs")) {
    show_tab("Actor", [&] { show_actor(desk); });
    if (desk.live != nullptr) {
      show_tab("Tuning", [&] { show_tuning(desk); });
    }
    if (desk.live != nullptr && creature != nullptr) {
      show_tab("Unlocks", [&] { show_unlocks(desk.live->stage().simulation(), creature->id); });
    }
    show_tab("Cost", [&] { show_costs(desk); });
    ImGui::EndTabBar();
  }
  ImGui::End();
}

}  // namespace hackles::sandbox
