#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>

// Replaces the global `operator new`, so only one file of a test program may include this.

namespace hackles::testing {

inline std::size_t allocation_count = 0;

/// How often `job` takes memory from the heap.
std::size_t allocations_in(auto job) {
  const std::size_t before = allocation_count;
  job();
  return allocation_count - before;
}

}  // namespace hackles::testing

// NOLINTBEGIN(misc-definitions-in-headers, readability-inconsistent-declaration-parameter-name):
// a replacement may not be inline.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++hackles::testing::allocation_count;
  const auto unit = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(unit, (size / unit + 1) * unit);
}
void* operator new(std::size_t size) { return operator new(size, std::align_val_t{16}); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  operator delete(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(block);
}
// NOLINTEND(misc-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
