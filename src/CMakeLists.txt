# One component per folder, from the lowest floor up.
hackles_component(core PUBLIC glm)

hackles_component(world USES core)
hackles_component(actor USES core)
hackles_component(blackboard USES core)
hackles_component(json USES core INLINED nlohmann_json)

hackles_component(bt USES blackboard)
hackles_component(route USES world)
hackles_component(mesh USES world PRIVATE hwy)
if(HACKLES_BUILD_NAVMESH)
  hackles_component(navmesh USES world PRIVATE RecastNavigation)
endif()

hackles_component(perception USES actor world PRIVATE hwy)
hackles_component(staleness USES world)
hackles_component(bake USES route world)

hackles_component(sim USES actor perception route staleness)

hackles_component(brains USES bt json sim)

get_property(library GLOBAL PROPERTY HACKLES_LIBRARY_COMPONENTS)
hackles_component(hackles USES ${library})

if(HACKLES_BUILD_TOOLS)
  hackles_component(stage TOOL USES hackles PRIVATE assimp)
endif()
