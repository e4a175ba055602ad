cmake_minimum_required(VERSION 3.25)
project(Orrery VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(ORRERY_TESTS "Build the tests" ON)
option(ORRERY_FUZZER "Build the libFuzzer program, which needs Clang" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Layers)
include(Libraries)

# Lowest first: a layer can name only those above it in this list.
foreach(layer
    protocol
    render/picture render/gl render/encode
    server/logging server/astro server/assets server/feed server/terrain server/sky server/city
    server/scene/common server/almanac
    server/scene/space server/scene/globe server/scene/code_city server/scene
    server/pipeline server/clip server/session server/api server/net server/cli
    web-client)
  add_subdirectory(${layer})
endforeach()

include(Install)

if(ORRERY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
