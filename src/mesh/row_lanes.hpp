// A `Row` as Highway vectors. Like a kernel file, this is compiled once per instruction set.
#if defined(HACKLES_MESH_ROW_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef HACKLES_MESH_ROW_LANES
#undef HACKLES_MESH_ROW_LANES
#else
#define HACKLES_MESH_ROW_LANES
#endif

#include <hwy/highway.h>

#include "mesh/ray_tree.hpp"

HWY_BEFORE_NAMESPACE();
namespace hackles::mesh::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// As much of a row as this processor takes at once.
using RowTag = hn::CappedTag<float, width>;
using Floats = hn::Vec<RowTag>;
inline constexpr RowTag row_tag;

HWY_INLINE Floats all(float value) { return hn::Set(row_tag, value); }

/// `row` must be aligned to its size.
HWY_INLINE Floats load(const Row& row, std::size_t lane) { return hn::Load(row_tag, &row[lane]); }

HWY_INLINE std::uint32_t bits_of(hn::Mask<RowTag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(row_tag, mask, bytes.data());
  return bytes[0];
}

}  // namespace hackles::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
