# Builds the library's C# files and the facts about .NET into funarg_frontend, as what sources.h declares.
file(GLOB library_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cs)
set(dotnet_api_file ${CMAKE_CURRENT_LIST_DIR}/dotnet_api.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library_files} ${dotnet_api_file})
file(READ ${dotnet_api_file} dotnet_api)

set(library_entries)
foreach(path ${library_files})
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND library_entries "      {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/sources.cpp.in csharp_library.cpp @ONLY)
target_sources(funarg_frontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/csharp_library.cpp)
