#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include <hackles/recording/why.hpp>
#include <hackles/sim/agent.hpp>

namespace hackles {
namespace {

/// Writes up one actor at one moment.
class Inquest {
 public:
  Inquest(const Recording& recording, const Appearance& stay, Seconds time)
      : recording_(recording), scene_(recording.scene_at(time)), actor_(*scene_.find(stay.id)) {
    Seconds from = stay.from;
    for (const Rewind& rewind : recording.rewinds()) {
      from = rewind.time <= scene_.time ? std::max(from, rewind.time) : from;
    }
    known_from_ = from;
    for (const Event& event : recording.events(from - 0.001, scene_.time)) {
      if (is_part_of_his_story(event)) {
        story_.push_back(event);
      }
    }
    before_state_ = count_to_last(EventKind::state);
  }

  std::string write() {
    introduce();
    if (actor_.brain.empty()) {
      tell_what_others_believe();
    } else {
      tell_beliefs();
      tell_deeds();
      tell_alternatives();
    }
    tell_story();
    return text_;
  }

 private:
  /// How many events of his story end with the last of that kind; 0 if there is none.
  std::size_t count_to_last(EventKind kind) const {
    std::size_t count = story_.size();
    while (count > 0 && story_[count - 1].kind != kind) {
      --count;
    }
    return count;
  }

  bool is_part_of_his_story(const Event& event) const {
    const bool is_done_to_him =
        event.kind == EventKind::struck || event.kind == EventKind::grabbed || actor_.brain.empty();
    return event.kind != EventKind::gait &&
           (event.actor == actor_.id || (is_done_to_him && event.target == actor_.id));
  }

  std::string name_of_actor(ActorId id, Seconds time) const {
    return printable(recording_.name_of(id, time));
  }
  Vec3 outside(Vec3 point) const { return recording_.space().point_out(point); }

  void heading(std::string_view title) { text_ += concat('\n', title, '\n'); }
  void line(const auto&... parts) { text_ += concat("  ", parts..., '\n'); }

  std::string posture() const {
    if (actor_.nature == Nature::body) {
      return "down ";
    }
    if (actor_.pose.hidden) {
      return "hidden ";
    }
    return actor_.pose.stance == Stance::standing ? "" : concat(name_of(actor_.pose.stance), ' ');
  }

  void introduce() {
    text_ += concat(name_of_actor(actor_.id, scene_.time),
                    actor_.brain.empty() ? ", who has no brain" : ", with the brain ",
                    actor_.brain.empty() ? "" : in_quotes(actor_.brain), ", is ", posture(), "at ",
                    outside(actor_.pose.feet), " at ", Fixed{scene_.time}, " s");
    if (scene_.game_time != scene_.time) {
      text_ += concat(", which a load has made ", Fixed{scene_.game_time}, " s in the game");
    }
    text_ += ".\n";
  }

  std::string wording_for(const Belief& belief, Vec3 from) const {
    constexpr std::array<std::string_view, names(Source{}).size()> senses{
        "last seen",  "last touched",         "given away by a flashlight",
        "last heard", "given away by a hit",  "reported to him",
        "hinted at",  "called out by an ally"};
    const std::string who = belief.target == ActorId::none
                                ? "something unknown"
                                : concat(belief.nature == Nature::body ? "the body of " : "",
                                         name_of_actor(belief.target, scene_.time));
    const std::string meter = concat(" (meter ", Fixed{belief.meter * 100.0F, 0}, "%)");
    constexpr std::array<std::string_view, 3> degrees{"does not suspect ", "suspects ",
                                                      "is certain of "};
    return concat(degrees[number(belief.awareness)], who, meter, ", ",
                  Fixed{glm::distance(belief.at, from)}, " m away at ", outside(belief.at), ": ",
                  belief.in_sight
                      ? "in sight now"
                      : concat(senses[number(belief.source)], ' ',
                               Fixed{std::max(0.0, scene_.time - belief.time)}, " s ago, and ",
                               Fixed{belief.confidence * 100.0F, 0}, "% sure of the place"));
  }

  void tell_beliefs() {
    heading("What he believes");
    const Belief* focus = focus_of(actor_.beliefs, actor_.pose.feet);
    if (focus != nullptr) {
      line("He ", wording_for(*focus, actor_.pose.feet), '.');
    }
    for (const Belief& belief : actor_.beliefs) {
      if (&belief != focus) {
        line("He ", wording_for(belief, actor_.pose.feet), '.');
      }
    }
    if (actor_.beliefs.empty()) {
      line("He has nobody in mind.");
    }
  }

  void tell_what_others_believe() {
    heading("What others believe of him");
    const std::size_t before = text_.size();
    for (const RecordedActor& other : scene_.actors) {
      for (const Belief& belief : other.beliefs) {
        if (belief.target == actor_.id) {
          line(name_of_actor(other.id, scene_.time), ' ', wording_for(belief, other.pose.feet),
               '.');
        }
      }
    }
    if (text_.size() == before) {
      line("Nobody has him in mind.");
    }
  }

  void tell_state() {
    const std::string state = in_quotes(actor_.state);
    if (actor_.state.empty()) {
      line("He has not yet entered a state.");
    } else if (before_state_ == 0) {
      line("He has been in ", state, " since ", Fixed{known_from_}, " s at least.");
    } else {
      const Seconds since = story_[before_state_ - 1].time;
      std::string earlier;
      for (const Event& event : std::span(story_).first(before_state_ - 1)) {
        earlier = event.kind == EventKind::state ? ", after " + in_quotes(event.name) : earlier;
      }
      line("He has been in ", state, " since ", Fixed{since}, " s", earlier, '.');
    }
  }

  /// The thoughts on what he does that have this verdict, in words.
  std::string joined(Verdict verdict, std::string_view joint) const {
    std::string all;
    std::string_view last;
    for (const Thought& thought : actor_.thoughts) {
      if (thought.alternative.empty() && thought.verdict == verdict &&
          std::exchange(last, thought.text) != thought.text) {
        all += concat(all.empty() ? "" : joint, explain(thought, scene_.time));
      }
    }
    return all;
  }

  void line_if(std::string_view lead_in, const std::string& rest) {
    if (!rest.empty()) {
      line(lead_in, rest, '.');
    }
  }

  void tell_deeds() {
    heading("What he is doing");
    tell_state();
    if (actor_.nature != Nature::person) {
      line("He is down, and decides nothing.");
      return;
    }
    if (const std::string path = joined(Verdict::within, " > "); path != in_quotes(actor_.state)) {
      line_if("His branch is ", path);
    }
    line_if("He runs ", joined(Verdict::running, "; and "));
    if (!actor_.path.empty()) {
      line("He is on his way to ", outside(actor_.path.back()), '.');
    }
    if (actor_.tension) {
      line("His director is in the phase ", in_quotes(name_of(actor_.tension->phase)),
           ", at a menace of ", Fixed{actor_.tension->menace, 2}, '.');
    }
    heading("Why");
    const std::size_t before = text_.size();
    line_if("What brought him into this state: ", joined(Verdict::entered, "; and "));
    for (const Thought& thought : actor_.thoughts) {
      if (thought.alternative.empty() && thought.verdict > Verdict::entered) {
        line("Because ", explain(thought, scene_.time), '.');
      }
    }
    line_if("The last reason that he gave: ", explain(actor_.reason));
    if (text_.size() == before) {
      line(actor_.thoughts.empty() ? "His brain is not running."
                                   : "Nothing that comes before this is open to him.");
    }
  }

  void tell_alternatives() {
    std::vector<std::string> lines;
    std::string_view last;
    for (const Thought& thought : actor_.thoughts) {
      if (!thought.alternative.empty() && thought.alternative == last) {
        lines.back() += concat(";\n    and ", explain(thought, scene_.time));
      } else if (!thought.alternative.empty()) {
        lines.push_back(
            concat("Not ", in_quotes(thought.alternative), ": ", explain(thought, scene_.time)));
      }
      last = thought.alternative;
    }
    constexpr Seconds recent = 10.0;
    for (const EventKind kind : {EventKind::held_back, EventKind::unreachable, EventKind::stuck}) {
      const std::size_t count = count_to_last(kind);
      const Event* refusal = count > 0 ? &story_[count - 1] : nullptr;
      if (refusal != nullptr && scene_.time - refusal->time < recent) {
        lines.push_back(concat("At ", Fixed{refusal->time}, " s he ", sentence_for(*refusal)));
      }
    }
    if (!lines.empty()) {
      heading("Why nothing else");
    }
    for (const std::string& each : lines) {
      line(each, '.');
    }
  }

  std::string sentence_for(Event event) const {
    event.at = outside(event.at);
    return narrate(event, recording_.name_of(event.target, event.time));
  }

  /// The last few, and of a run of like events only the last.
  void tell_some(std::span<const Event> events) {
    constexpr std::size_t most = 6;
    std::vector<const Event*> chosen;
    auto event = events.rbegin();
    for (; event != events.rend() && chosen.size() < most; ++event) {
      const auto is_like = [&event](const Event* other) {
        return other->kind == event->kind && other->actor == event->actor &&
               other->target == event->target && other->name == event->name &&
               other->reason.cause == event->reason.cause;
      };
      if (event->kind == EventKind::heard ? std::ranges::none_of(chosen, is_like)
                                          : chosen.empty() || !is_like(chosen.back())) {
        chosen.push_back(&*event);
      }
    }
    if (event != events.rend()) {
      line("    ...");
    }
    std::ranges::reverse(chosen);
    for (const Event* each : chosen) {
      const std::string time = concat(Fixed{each->time});
      line(std::string(7 - std::min<std::size_t>(7, time.size()), ' '), time, "  ",
           each->actor == actor_.id ? "" : name_of_actor(each->actor, each->time) + ' ',
           sentence_for(*each));
    }
  }

  void tell_story() {
    if (!story_.empty()) {
      heading("What led up to it");
      tell_some(std::span(story_).first(before_state_));
      tell_some(std::span(story_).subspan(before_state_));
    }
  }

  const Recording& recording_;
  Scene scene_;
  const RecordedActor& actor_;
  Seconds known_from_ = 0.0;  ///< When he came, or the last load.
  std::vector<Event> story_;
  std::size_t before_state_ = 0;  ///< How many events of it end with his entering his state.
  std::string text_;
};

}  // namespace

Result<std::string> why(const Recording& recording, std::string_view actor, Seconds time) {
  // A time as the timeline prints it may be rounded past an end.
  constexpr Seconds rounding = 0.05;
  if (const bool is_within =
          time >= recording.start() - rounding && time <= recording.end() + rounding;
      !is_within) {
    return fail(time, " s is outside the recording, which runs from ", Fixed{recording.start()},
                " to ", Fixed{recording.end()}, " s");
  }
  const Result<Appearance> stay = recording.find(actor, time);
  if (!stay) {
    return stay.error();
  }
  return Inquest(recording, *stay, time).write();
}

}  // namespace hackles
