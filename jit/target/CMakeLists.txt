# The processor's own part of the runtime.
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${CMAKE_SYSTEM_PROCESSOR}.cpp)
  message(FATAL_ERROR "funarg runs on x86_64 and aarch64, and this processor is ${CMAKE_SYSTEM_PROCESSOR}.")
endif()
target_sources(funarg_runtime PRIVATE ${CMAKE_SYSTEM_PROCESSOR}.cpp)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(funarg_runtime PRIVATE -mpopcnt)
endif()
