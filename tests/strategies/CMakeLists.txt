funarg_add_tests(strategies . funarg_test_support)
