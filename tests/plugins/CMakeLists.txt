# The libraries that the tests of the command load: the example plugin, and one for each way of going wrong.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/plugin ${PROJECT_BINARY_DIR}/examples/plugin)
add_custom_target(test_plugins)
add_dependencies(test_plugins sink)
foreach(name bad_ir ignores_map_32bit no_entry_point wrong_version)
  add_library(${name} MODULE ${name}.cpp)
  target_link_libraries(${name} PRIVATE funarg::plugin)
  add_dependencies(test_plugins ${name})
endforeach()
