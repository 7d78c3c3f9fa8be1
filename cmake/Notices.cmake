# Installs the notices of the third-party code that is compiled into the program. They are taken from the packages that
# it was built with, so they always match it.
set(notices ${CMAKE_INSTALL_DOCDIR}/notices)

function(funarg_install_notice name path)
  if(EXISTS ${path})
    file(REAL_PATH ${path} path)
    install(FILES ${path} DESTINATION ${notices} RENAME ${name})
  else()
    message(WARNING "There is no ${path}. Add the notice of ${name} yourself if you pass this build on.")
  endif()
endfunction()

set(share ${CMAKE_SYSROOT}/usr/share)
funarg_install_notice(LLVM ${share}/doc/llvm-${LLVM_VERSION_MAJOR}-dev/copyright)
funarg_install_notice(Apache-2.0 /usr/share/common-licenses/Apache-2.0)
funarg_install_notice(CLI11 ${share}/doc/libcli11-dev/copyright)
funarg_install_notice(pugixml ${share}/doc/libpugixml-dev/copyright)
funarg_install_notice(ICU ${share}/doc/libicu-dev/copyright) # For the inline functions of its headers.
# Two parts of LLVM have licences of their own, which stand only at the top of their headers.
funarg_install_notice(xxHash ${LLVM_INCLUDE_DIR}/llvm/Support/xxhash.h)
funarg_install_notice(ConvertUTF ${LLVM_INCLUDE_DIR}/llvm/Support/ConvertUTF.h)
