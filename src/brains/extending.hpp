#pragma once

#include <string>

#include <hackles/brains/brains.hpp>

namespace hackles::brains {

/// A brain file with all that it extends merged in.
struct Merged {
  Value document;
  std::string stock;  ///< The stock brain at the end of the chain.
};

Result<Merged> merge_chain(const File& file, const LoadOptions& options);

}  // namespace hackles::brains
