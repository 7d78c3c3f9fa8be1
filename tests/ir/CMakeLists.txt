funarg_add_tests(ir . funarg_test_support)
