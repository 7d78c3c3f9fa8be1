funarg_add_library(funarg_frontend)
target_link_libraries(funarg_frontend PUBLIC funarg_ir)
include(csharp/library/embed.cmake)

file(READ csharp/editing/Harness.cs harness_text)
configure_file(csharp/editing/harness_text.h.in csharp/editing/harness_text.h @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS csharp/editing/Harness.cs)
target_include_directories(funarg_frontend PRIVATE ${PROJECT_BINARY_DIR})
