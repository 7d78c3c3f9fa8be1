# The libraries that tests/tools/plugin_test.cpp loads: the example, and one for each way that a plugin can be wrong.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/plugin ${PROJECT_BINARY_DIR}/examples/plugin)
add_custom_target(test_plugins)
add_dependencies(test_plugins sink)
foreach(name bad_ir no_entry_point wrong_version)
  add_library(${name} MODULE ${name}.cpp)
  target_link_libraries(${name} PRIVATE funarg::plugin)
  add_dependencies(test_plugins ${name})
endforeach()
