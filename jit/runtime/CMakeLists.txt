funarg_add_library(funarg_runtime)
target_link_libraries(funarg_runtime PUBLIC funarg_ir PRIVATE ${CMAKE_DL_LIBS})
# mimalloc is loaded when a program first needs it, by its name with the major version.
find_path(MIMALLOC_INCLUDE_DIR mimalloc.h REQUIRED)
find_library(MIMALLOC_LIBRARY libmimalloc.so REQUIRED)
file(REAL_PATH ${MIMALLOC_LIBRARY} mimalloc_file)
string(REGEX MATCH "libmimalloc\\.so\\.[0-9]+" mimalloc_name ${mimalloc_file})
target_compile_definitions(funarg_runtime PRIVATE FUNARG_MIMALLOC="${mimalloc_name}")
target_include_directories(funarg_runtime SYSTEM PRIVATE ${MIMALLOC_INCLUDE_DIR})
# The collector's time is part of every measurement, so it is optimised in every kind of build.
target_compile_options(funarg_runtime PRIVATE -O2)
