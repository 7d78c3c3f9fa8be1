option(FUNARG_FUZZ "Build the libFuzzer targets, which needs Clang" OFF)
if(NOT FUNARG_FUZZ)
  return()
endif()

# The libraries under test are instrumented in place, so fuzzing takes a build folder of its own.
set(instrumentation -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=undefined)
foreach(library funarg_ir funarg_frontend)
  target_compile_options(${library} PUBLIC ${instrumentation})
  target_link_options(${library} PUBLIC ${instrumentation})
endforeach()

function(funarg_add_fuzzer name source library)
  add_executable(${name} ${source} mutator.cpp)
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE ${library})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

funarg_add_fuzzer(fuzz_lam front_end.cpp funarg_frontend FUNARG_COMPILE=compileLam)
funarg_add_fuzzer(fuzz_csharp front_end.cpp funarg_frontend FUNARG_COMPILE=compileCSharp)
funarg_add_fuzzer(fuzz_explain explain.cpp funarg_lab)

set(project_folder ${CMAKE_CURRENT_BINARY_DIR}/project)
foreach(source Main.cs src/A1.cs src/deep/A2.cs old/B.cs)
  file(WRITE ${project_folder}/${source} "")
endforeach()
funarg_add_fuzzer(fuzz_project project.cpp funarg_lab FUNARG_PROJECT_FOLDER="${project_folder}")
target_compile_options(funarg_jit PRIVATE -O0) # It is linked but never runs.
