funarg_add_library(funarg_runtime)
target_link_libraries(funarg_runtime PUBLIC funarg_ir PRIVATE ${CMAKE_DL_LIBS})
find_path(MIMALLOC_INCLUDE_DIR mimalloc.h REQUIRED) # The library itself is loaded when a program first needs it.
target_include_directories(funarg_runtime SYSTEM PRIVATE ${MIMALLOC_INCLUDE_DIR})
# The collector's time is part of every measurement, so it is optimised in every kind of build.
target_compile_options(funarg_runtime PRIVATE -O2)
