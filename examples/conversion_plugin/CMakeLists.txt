# Builds against an installed funarg, or as part of funarg's own build.
cmake_minimum_required(VERSION 3.25)
project(funarg_hybrid LANGUAGES CXX)
if(NOT TARGET funarg::plugin)
  find_package(funarg REQUIRED)
endif()

add_library(hybrid MODULE hybrid.cpp)
target_link_libraries(hybrid PRIVATE funarg::plugin)
