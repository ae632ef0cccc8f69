#pragma once

#include <optional>
#include <string>

#include <hackles/actor/belief.hpp>
#include <hackles/perception/account.hpp>
#include <hackles/perception/factions.hpp>
#include <hackles/perception/sound_trace.hpp>

namespace hackles {

/// Why an observer has or has not noticed a target.
struct Noticing {
  Relation relation = Relation::hostile;
  Nature nature = Nature::person;
  bool already_found = false;
  SightAccount sight{};
  std::string noise{};  ///< The kind of the target's latest noise, if he made one in the last 5 s.
  Seconds noise_age = 0.0;
  SoundTrace sound{};  ///< That noise's way to where the observer is now.
  std::optional<Belief> belief{};
  Seconds now = 0.0;
};

/// A line each for sight, sound and belief.
HACKLES_COLD inline std::string explain(const Noticing& noticing) {
  std::string text = concat("sight: ", explain(noticing.sight), '\n');
  text += noticing.noise.empty()
              ? "sound: no noise lately\n"
              : concat("sound: ", in_quotes(noticing.noise), ' ', Fixed{noticing.noise_age},
                       " s ago: ", explain(noticing.sound), '\n');
  if (const std::optional<Belief>& belief = noticing.belief) {
    return concat(text, "belief: ", name_of(belief->awareness), ", meter ", Fixed{belief->meter, 2},
                  "; last ", name_of(belief->source), ' ', Fixed{noticing.now - belief->time},
                  " s ago, at ", belief->at, ", confidence ", Fixed{belief->confidence, 2}, '\n');
  }
  if (noticing.already_found) {
    return text + "belief: none, since he has found it already\n";
  }
  const bool matters =
      noticing.nature == Nature::thing ||
      (noticing.relation == Relation::hostile) == (noticing.nature == Nature::person);
  return text + (matters ? "belief: none\n"
                         : concat("belief: none, since a ", name_of(noticing.relation), ' ',
                                  name_of(noticing.nature), " is no news\n"));
}

}  // namespace hackles
