#pragma once

#include <tuple>

#include "sandbox/cones.hpp"
#include "sandbox/window/desk.hpp"

namespace hackles::sandbox {

/// The plan and the slow overlays as triangles, which last until they or the view change.
class Backdrop {
 public:
  const ImDrawList& of(const Desk& desk);

 private:
  ImDrawList list_{ImGui::GetDrawListSharedData()};
  std::optional<std::tuple<Camera, std::size_t, Layers, std::uint64_t>> cause_;
};

/// Paints all that moves.
void paint_scene(Desk& desk, Cones& cones);

}  // namespace hackles::sandbox
