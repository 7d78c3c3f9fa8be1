cmake_minimum_required(VERSION 3.25)
project(funarg VERSION 0.1.0 DESCRIPTION "A closure laboratory" LANGUAGES C CXX)

option(FUNARG_WERROR "Treat compiler warnings as errors" OFF)
option(FUNARG_STATIC_LLVM "Link LLVM statically, which starts about 10 ms sooner" ON)
set(FUNARG_LLVM_VERSION 19 CACHE STRING "The major version of LLVM to build against (19 or 22)")
include(CTest)

string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}") # As fast here, and quicker to build.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# libstdc++ 12 calls a deprecated function in its own std::stable_sort, and Clang reports that.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC 12 sees overlapping copies in `"text" + std::string` (its bug 105329), and reads of every alternative in a
# std::variant or std::optional that is moved.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  add_compile_options(-fsigned-char -ffp-contract=off) # So that the interpreter computes what it does on x86-64.
endif()
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror=unused-result -Werror=switch
                    $<$<BOOL:${FUNARG_WERROR}>:-Werror>)

find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-${FUNARG_LLVM_VERSION})
if(LLVM_VERSION_MAJOR LESS 19)
  message(FATAL_ERROR "funarg needs LLVM 19 or later, but found ${LLVM_PACKAGE_VERSION}. "
                      "Install llvm-${FUNARG_LLVM_VERSION}-dev, and configure again with --fresh.")
endif()
# LLVM's libraries ask for others, such as Z3, that funarg never calls and that would slow its start.
add_link_options(LINKER:--as-needed)

# Links `target` with the named LLVM components.
function(funarg_link_llvm target visibility)
  set(libraries LLVM)
  if(FUNARG_STATIC_LLVM)
    llvm_map_components_to_libnames(libraries ${ARGN})
  endif()
  target_include_directories(${target} SYSTEM ${visibility} ${LLVM_INCLUDE_DIRS})
  target_link_libraries(${target} ${visibility} ${libraries})
endfunction()

# With CMAKE_UNITY_BUILD, the sources of one folder compile as one file. Most of a file's time goes on the headers and
# templates that it shares with its neighbours, so a fresh build and clang-tidy take a fraction of the time.
function(funarg_add_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# One library of every source file at or below the current folder.
function(funarg_add_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC)
  funarg_add_sources(${name} ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

add_subdirectory(ir)
add_subdirectory(frontend)
add_subdirectory(strategies)
add_subdirectory(jit)
add_subdirectory(tools/lab)
add_subdirectory(tools/funarg)
include(cmake/Install.cmake)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
