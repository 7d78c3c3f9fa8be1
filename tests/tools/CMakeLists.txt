funarg_add_tests(tools . funarg_lab funarg_test_support)
add_dependencies(tools_tests funarg)
target_compile_definitions(tools_tests PRIVATE FUNARG_BUILD_DIR="${PROJECT_BINARY_DIR}"
                                               FUNARG_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
