# Some GLM_FORCE_* macros change how vectors are passed, so a host and Hackles must agree on them.
# core/vec.hpp checks that against `hackles_glm_marks`: HACKLES_X for each macro X that we compile with,
# whether it comes from the option, or from a host's flags, directory or glm::glm.
hackles_require(glm)
block(PROPAGATE hackles_glm_marks)
  get_directory_property(of_directory COMPILE_DEFINITIONS)
  get_directory_property(of_options COMPILE_OPTIONS)
  get_target_property(of_target glm::glm INTERFACE_COMPILE_DEFINITIONS)
  string(REGEX MATCHALL "GLM_FORCE_[A-Z0-9_]+" hackles_glm_marks
         "${HACKLES_GLM_MACROS} ${CMAKE_CXX_FLAGS} ${of_directory} ${of_options} ${of_target}")
  list(FILTER hackles_glm_marks INCLUDE REGEX "_(CTOR_INIT|SIZE_T_LENGTH|SWIZZLE|INTRINSICS)$")
  list(TRANSFORM hackles_glm_marks PREPEND HACKLES_)
endblock()
