find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

# Everything but the entry point is a library, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|command_line)\\.cpp$")
add_library(funarg_tools STATIC)
funarg_add_sources(funarg_tools ${sources})
target_link_libraries(funarg_tools PUBLIC funarg_frontend funarg_strategies funarg_jit funarg_ir)
target_compile_definitions(funarg_tools PRIVATE FUNARG_VERSION="${PROJECT_VERSION}")

file(READ report/report.css report_style)
file(READ report/report.js report_script)
configure_file(report/assets.h.in report/assets.h @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/report.css report/report.js)
target_include_directories(funarg_tools PRIVATE ${PROJECT_BINARY_DIR})

add_executable(funarg main.cpp command_line.cpp)
target_link_libraries(funarg PRIVATE funarg_tools CLI11::CLI11 Threads::Threads)

# A plugin links no library: it finds all of the IR and the strategies in the program that loads it.
set_target_properties(funarg PROPERTIES ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,funarg_ir,funarg_strategies")
