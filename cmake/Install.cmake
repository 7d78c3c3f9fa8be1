# What `cmake --install` and the Debian package hold.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS funarg EXPORT funarg)
install(FILES tools/completion/funarg DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
include(cmake/Notices.cmake)

# `find_package(funarg)` gives funarg::funarg, the program, and funarg::plugin, the headers that a plugin needs.
set(plugin_headers
    ir/builder.h ir/csharp_traits.h ir/ids.h ir/module.h ir/nodes.h ir/origin.h ir/scopes.h ir/traverse.h ir/types.h
    ir/visit.h strategies/analysis/escape.h strategies/analysis/flow.h strategies/analysis/holders.h strategies/conversion/cells.h
    strategies/conversion/plan.h strategies/decisions.h strategies/options.h strategies/pass.h strategies/plugin.h)
add_library(funarg_plugin INTERFACE)
add_library(funarg::plugin ALIAS funarg_plugin)
set_target_properties(funarg_plugin PROPERTIES EXPORT_NAME plugin)
target_sources(funarg_plugin INTERFACE FILE_SET HEADERS FILES ${plugin_headers})
target_compile_features(funarg_plugin INTERFACE cxx_std_20)
target_include_directories(funarg_plugin SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
install(TARGETS funarg_plugin EXPORT funarg FILE_SET HEADERS DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/funarg)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/funarg)
install(EXPORT funarg NAMESPACE funarg:: FILE funargConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(funargConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/funargConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The funarg project")
set(CPACK_PACKAGE_DESCRIPTION "Compiles .lam and C# programs under each way of implementing closures,
and reports native time, exact allocations and retained memory.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmimalloc2.0 | libmimalloc3") # It is loaded, not linked.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS llvm-${LLVM_VERSION_MAJOR}-dev) # To build plugins.
include(CPack)
