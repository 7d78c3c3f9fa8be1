file(GLOB sources CONFIGURE_DEPENDS *.cpp codegen/*.cpp engine/*.cpp lowering/*.cpp)
add_library(funarg_jit STATIC)
funarg_add_sources(funarg_jit ${sources})
target_link_libraries(funarg_jit PUBLIC funarg_runtime funarg_ir)
funarg_link_llvm(funarg_jit PRIVATE OrcJIT OrcDebugging OrcTargetProcess Passes ${LLVM_NATIVE_ARCH}CodeGen
                 ${LLVM_NATIVE_ARCH}AsmParser)

add_subdirectory(runtime)
add_subdirectory(target)
