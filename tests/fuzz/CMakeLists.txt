option(FUNARG_FUZZ "Build the front ends' libFuzzer targets, which needs Clang" OFF)
if(NOT FUNARG_FUZZ)
  return()
endif()

# The libraries under test are instrumented in place, so fuzzing takes a build folder of its own.
set(instrumentation -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=undefined)
foreach(library funarg_ir funarg_frontend)
  target_compile_options(${library} PUBLIC ${instrumentation})
  target_link_options(${library} PUBLIC ${instrumentation})
endforeach()

function(funarg_add_fuzzer name compiler)
  add_executable(${name} front_end.cpp mutator.cpp)
  target_compile_definitions(${name} PRIVATE FUNARG_COMPILE=${compiler})
  target_link_libraries(${name} PRIVATE funarg_frontend)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

funarg_add_fuzzer(fuzz_lam compileLam)
funarg_add_fuzzer(fuzz_csharp compileCSharp)
