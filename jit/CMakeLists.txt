funarg_add_library(funarg_jit)
target_link_libraries(funarg_jit PUBLIC funarg_ir)
funarg_link_llvm(funarg_jit PRIVATE OrcJIT OrcDebugging OrcTargetProcess Passes X86CodeGen X86AsmParser)

# The collector's time is part of every measurement, so it is optimised in every kind of build.
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
set_source_files_properties(${runtime_sources} PROPERTIES COMPILE_OPTIONS "-O2;-mpopcnt")
