# One component per folder, from the lowest floor up.
hackles_component(core PUBLIC glm)

hackles_component(world USES core)
hackles_component(actor USES core)
hackles_component(blackboard USES core)
hackles_component(json USES core INLINED nlohmann_json)

hackles_component(bt USES blackboard)
hackles_component(fsm USES blackboard)
hackles_component(route USES world)
hackles_component(influence USES world PRIVATE hwy)
hackles_component(mesh USES world PRIVATE hwy)
hackles_component(crt USES core PRIVATE hwy)
if(HACKLES_BUILD_NAVMESH)
  hackles_component(navmesh USES world PRIVATE RecastNavigation)
endif()

hackles_component(perception USES actor route world PRIVATE hwy)
hackles_component(staleness USES world)
hackles_component(search USES route world)
hackles_component(squad USES actor influence route world)
hackles_component(director USES actor blackboard route world)
hackles_component(bake USES route world)

hackles_component(sim USES actor blackboard director influence perception route search squad staleness)

hackles_component(brains USES bt fsm json sim)

hackles_component(recording USES sim)

hackles_embed(hackles_brains ${PROJECT_SOURCE_DIR}/brains/*.json)

get_property(library GLOBAL PROPERTY HACKLES_LIBRARY_COMPONENTS)
hackles_component(hackles USES ${library})

if(HACKLES_BUILD_TOOLS)
  hackles_component(stage TOOL USES hackles PRIVATE Threads assimp stb)
  set_source_files_properties(stage/baking.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  hackles_require(CLI11)
  add_executable(hackles_cli cli/main.cpp cli/commands.cpp cli/crt.cpp cli/view.cpp)
  hackles_compile_options(hackles_cli)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(hackles_cli PROPERTIES OUTPUT_NAME hackles
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib}")
  target_compile_definitions(hackles_cli PRIVATE HACKLES_VERSION="${PROJECT_VERSION}")
  target_include_directories(hackles_cli PRIVATE .)
  target_link_libraries(hackles_cli PRIVATE hackles::stage CLI11::CLI11)

  add_subdirectory(sandbox)
endif()
