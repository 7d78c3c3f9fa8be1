funarg_add_tests(jit . funarg_test_support)
funarg_link_llvm(jit_tests PRIVATE AsmParser)
