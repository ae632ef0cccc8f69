#pragma once

#include "sim/affairs.hpp"

/// Whether what was read from untrusted bytes is safe to run: each index fits, and each value that
/// steps rely on is in its range.
namespace hackles::sim {

/// All but the actors and the teams.
Status check(const Affairs& affairs);
Status check(const Team& team, const Affairs& affairs);
bool is_sound(const Actor& actor, const Affairs& affairs);

}  // namespace hackles::sim
