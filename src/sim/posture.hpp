#pragma once

#include "sim/outbox.hpp"

namespace hackles::sim {

/// Turns what he wishes of his eyes, stance, weapon and animation into commands.
void grant_posture(Actor& actor, const Wishes& wishes, Outbox& outbox);

/// Repeats each of his commands that is in force, under its token. `act` is his act's name.
void repeat_commands(const Actor& actor, std::string_view act, Outbox& outbox);

}  // namespace hackles::sim
