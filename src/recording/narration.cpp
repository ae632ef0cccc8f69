// Events and thoughts in words.

#include <algorithm>

#include <hackles/recording/why.hpp>

namespace hackles {
namespace {

std::string deed_of(const Event& event, const std::string& target) {
  switch (event.kind) {
    case EventKind::suspected:
      return concat("suspects ", target, " at ", event.at);
    case EventKind::saw:
      return concat("SEES ", target, " at ", event.at);
    case EventKind::felt:
      return concat("FEELS ", target, " at ", event.at);
    case EventKind::found:
      return concat("FINDS ", target, " at ", event.at);
    case EventKind::heard:
      return concat("hears ", event.target == ActorId::none ? "" : target + "'s ",
                    printable(event.name), " from ", event.at);
    case EventKind::lost:
      return concat("has lost ", target, ", last at ", event.at);
    case EventKind::dismissed:
      return concat("no longer suspects ", target);
    case EventKind::state:
      return concat("-> ", printable(event.name));
    case EventKind::patrol:
      return concat("heads for ", event.at);
    case EventKind::unreachable:
      return concat("cannot reach ", event.at);
    case EventKind::stuck:
      return concat("gives up on the way to ", event.at);
    case EventKind::struck:
      return concat("strikes ", target, " for ", event.amount);
    case EventKind::knocked_out:
      return "is knocked out";
    case EventKind::woke:
      return "comes round";
    case EventKind::gait:
      return concat("changes gait to ", printable(event.name));
    case EventKind::contact:
      return concat("\"Contact!\" ", target, " at ", event.at);
    case EventKind::taking_cover:
      return concat("takes cover at ", event.at);
    case EventKind::flanked:
      return "\"Flanked!\"";
    case EventKind::moving:
      return concat("\"Moving!\" to ", event.at);
    case EventKind::covering:
      return concat("\"Covering!\" ", target);
    case EventKind::held_back:
      return "holds back";
    case EventKind::lost_him:
      return concat("\"Lost him!\" near ", event.at);
    case EventKind::searching:
      return concat("searches ", event.at);
    case EventKind::man_down:
      return concat("\"Man down!\" ", target, " at ", event.at);
    case EventKind::obeyed:
      return event.amount > 0.0F ? "has carried out his order" : "has failed at his order";
    case EventKind::paced:
      return concat("enters the director's phase ", in_quotes(event.name), ", at a menace of ",
                    Fixed{event.amount, 2});
    case EventKind::hinted:
      return concat("gets the director's hint ", in_quotes(event.name), " for ", event.at);
    case EventKind::learned:
      return concat("LEARNS ", printable(event.name), " from ", target);
    case EventKind::sweeping:
      return concat("sweeps round ", event.at);
    default:
      return concat(name_of(event.kind), event.target == ActorId::none ? "" : ' ' + target);
  }
}

std::string help_of(const Thought& thought, std::string_view lead_in = "") {
  return thought.help.empty() ? "" : concat(" (", lead_in, in_quotes(thought.help), ')');
}

/// Such as `health is 12`, with the slot's help.
std::string slot_of(const Thought& thought) {
  std::string slot = printable(thought.slot);
  switch (thought.type) {
    case SlotType::flag:
      return thought.word != 0 ? concat(slot, " is true", help_of(thought))
                               : concat(slot, " is false", help_of(thought, "it would mean "));
    case SlotType::lock:
      return concat("the lock ", in_quotes(thought.slot),
                    thought.word != 0 ? " is open" : " is closed", help_of(thought));
    case SlotType::event:
      return concat(slot, (thought.word & detail::event_holds) != 0 ? " has" : " has not",
                    " just been raised", help_of(thought));
    case SlotType::integer:
      return concat(slot, " is ", detail::from_words<int>(&thought.word), help_of(thought));
    case SlotType::real:
      return concat(slot, " is ", Fixed{detail::from_words<float>(&thought.word), 2},
                    help_of(thought));
    default:
      return slot;
  }
}

std::string condition_of(const Thought& thought) {
  if (thought.type != SlotType::integer && thought.type != SlotType::real) {
    return slot_of(thought);
  }
  return concat(printable(thought.text),
                thought.verdict == Verdict::holds ? " holds, as " : " does not hold, as ",
                slot_of(thought));
}

std::string entry_of(const Thought& thought) {
  std::string text = printable(thought.text);
  if (thought.slot.empty()) {
    return text;
  }
  if (thought.text.starts_with('!')) {
    return concat(text.substr(1), " did not hold", help_of(thought, "it would mean "));
  }
  if (thought.type == SlotType::lock && thought.text == thought.slot) {
    return concat("the lock ", in_quotes(thought.slot), " was open", help_of(thought));
  }
  return concat(text, thought.type == SlotType::event ? " was raised" : " held", help_of(thought));
}

}  // namespace

std::string narrate(const Event& event, std::string_view target) {
  const std::string reason = explain(event.reason);
  return concat(deed_of(event, event.target == ActorId::none ? "something" : printable(target)),
                reason.empty() ? "" : ": ", reason);
}

std::string explain(const Thought& thought, Seconds now) {
  const std::string text = printable(thought.text);
  switch (thought.verdict) {
    case Verdict::within:
      return in_quotes(thought.text);
    case Verdict::running:
      return concat(text, ", for ", Fixed{std::max(0.0, now - thought.time)}, " s");
    case Verdict::entered:
      return entry_of(thought);
    case Verdict::holds:
    case Verdict::fails:
      return condition_of(thought);
    case Verdict::tested:
      return concat("it hangs on the game's own test ", text);
    case Verdict::locked:
      return slot_of(thought);
    case Verdict::cooling:
      return concat("it is cooling down for another ", Fixed{std::max(0.0, thought.time - now)},
                    " s");
    case Verdict::unlucky:
      return concat("he lost the roll for its ", text,
                    thought.slot.empty() ? "" : ", where " + slot_of(thought));
    case Verdict::undrawn:
      return "another branch was drawn at random";
    case Verdict::passed:
      return "it failed earlier, and gets no new try until what he does now has ended";
    case Verdict::unbarred:
      return concat("no condition bars it, so ", text, " has just failed or ended, or starts next");
    case Verdict::too_soon:
      return concat("it takes ", text, ", which is another ",
                    Fixed{std::max(0.0, thought.time - now)}, " s");
    case Verdict::unfinished:
      return concat("it waits for ", text);
    default:
      return "no condition bars it, so a transition of higher priority holds him, or it comes next";
  }
}

}  // namespace hackles
