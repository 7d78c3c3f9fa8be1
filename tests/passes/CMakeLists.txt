funarg_add_tests(passes . funarg_test_support)
