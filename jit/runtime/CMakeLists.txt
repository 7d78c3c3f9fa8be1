funarg_add_library(funarg_runtime)
target_link_libraries(funarg_runtime PUBLIC funarg_ir)
# The collector's time is part of every measurement, so it is optimised in every kind of build.
target_compile_options(funarg_runtime PRIVATE -O2 -mpopcnt)
