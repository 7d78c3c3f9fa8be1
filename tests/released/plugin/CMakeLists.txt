# Builds against an installed funarg, or as part of funarg's own build.
cmake_minimum_required(VERSION 3.25)
project(funarg_sink LANGUAGES CXX)

if(NOT TARGET funarg::plugin)
  find_package(funarg REQUIRED)
endif()

add_library(sink MODULE sink.cpp)
target_link_libraries(sink PRIVATE funarg::plugin)
