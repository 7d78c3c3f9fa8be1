funarg_add_tests(samples . funarg_test_support)
