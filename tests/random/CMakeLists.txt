file(GLOB sources CONFIGURE_DEPENDS *.cpp generator/*.cpp)
add_library(funarg_random_programs STATIC)
funarg_add_sources(funarg_random_programs ${sources})
target_link_libraries(funarg_random_programs PUBLIC funarg_test_support)

funarg_add_tests(random suite funarg_random_programs)

find_package(Python3 3.10 REQUIRED)
if(is_fast_build) # Elsewhere one of these takes minutes.
  foreach(seed RANGE 1 6)
    add_test(random.CSharp/${seed} ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/csharp/check.py ${seed}
             --funarg ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/funarg)
  endforeach()
endif()

find_package(CLI11 REQUIRED)
add_executable(funarg_random driver/main.cpp driver/isolate.cpp)
target_link_libraries(funarg_random PRIVATE funarg_random_programs CLI11::CLI11)
