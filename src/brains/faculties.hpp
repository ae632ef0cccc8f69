#pragma once

#include "brains/character.hpp"

namespace hackles::brains {

/// What the tuning of `file`, which was read into `fields`, asks of the simulation.
Result<Faculties> faculties_of(const Cursor& file, const CommonFields& fields);

}  // namespace hackles::brains
