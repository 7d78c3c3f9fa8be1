funarg_add_tests(frontend . funarg_test_support)
