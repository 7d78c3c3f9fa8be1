find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|command_line)\\.cpp$")
add_executable(funarg main.cpp command_line.cpp)
funarg_add_sources(funarg ${sources})
target_link_libraries(funarg PRIVATE funarg_lab CLI11::CLI11 Threads::Threads)

# A plugin links no library: it finds all of the IR and the strategies in the program that loads it.
set_target_properties(funarg PROPERTIES ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,funarg_ir,funarg_strategies")
