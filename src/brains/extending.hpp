#pragma once

#include <string>

#include <hackles/brains/brains.hpp>

namespace hackles::brains {

/// A brain file with all that it extends merged in.
struct Merged {
  Value document;
  std::string stock;  ///< The stock brain at the end of the chain.
};

/// The file of one of the `stock_names`, whole.
Value stock_document(std::string_view name);

/// Changes `base` as a file that extends it does.
Status merge_into(Value& base, const Value& change);

/// Replaces each string such as "@speeds.calm" in a file's trees and machines with that value of
/// the file.
Status fill_references(Value& document);

Result<Merged> merge_chain(const File& file, const LoadOptions& options);

}  // namespace hackles::brains
