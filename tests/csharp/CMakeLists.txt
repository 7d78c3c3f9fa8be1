funarg_add_tests(csharp . funarg_test_support)
