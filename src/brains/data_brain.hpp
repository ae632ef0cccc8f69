#pragma once

#include "brains/character.hpp"

namespace hackles::brains {

/// Compiles the tree or machine of `file`, whose members `fields` has checked, into a brain.
/// `words` holds the character's and the host's slots and leaves.
Result<SharedBrain> compile_brain(std::string_view name, const Cursor& file,
                                  const CommonFields& fields, Character character, Words words);

}  // namespace hackles::brains
