file(GLOB sources CONFIGURE_DEPENDS *.cpp generator/*.cpp)
add_library(funarg_random_programs STATIC)
funarg_add_sources(funarg_random_programs ${sources})
target_link_libraries(funarg_random_programs PUBLIC funarg_test_support)

funarg_add_tests(random suite funarg_random_programs)

find_package(CLI11 REQUIRED)
add_executable(funarg_random driver/main.cpp driver/isolate.cpp)
target_link_libraries(funarg_random PRIVATE funarg_random_programs CLI11::CLI11)
