add_subdirectory(funarg)
