find_package(GTest REQUIRED)
include(GoogleTest)
if(CMAKE_BUILD_TYPE MATCHES ^Rel AND NOT CMAKE_CROSSCOMPILING)
  set(is_fast_build ON)
  add_compile_definitions(FUNARG_FAST_BUILD)
endif()

# Makes `<name>_tests` from the source files at or below `folder`, linked with the libraries that follow.
# Tests run in the project's top folder, and name their files from there.
function(funarg_add_tests name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name}_tests)
  funarg_add_sources(${name}_tests ${sources})
  # A test spends its time in the libraries, and compiles twice as fast so.
  target_compile_options(${name}_tests PRIVATE $<$<CONFIG:Release>:-O0>)
  target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX ${name}.
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
