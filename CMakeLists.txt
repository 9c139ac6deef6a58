# Release builds the WebAssembly modules that ship. Debug builds the unit tests, under sanitizers.
cmake_minimum_required(VERSION 3.24)
project(fogbow LANGUAGES CXX)

if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "Fogbow is built with Emscripten: run scripts/build, or configure with emcmake cmake")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_USE_RESPONSE_FILE_FOR_INCLUDES OFF)
if(CMAKE_BUILD_TYPE STREQUAL Debug)
  # One translation unit a folder takes a third off the build of the tests.
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

# What a reader downloads is optimised for size. A target whose speed matters more adds -O3.
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -flto -DNDEBUG")
set(CMAKE_CXX_FLAGS_DEBUG "-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all")
add_compile_options(-Wall -Wextra -Werror -Wno-missing-designated-field-initializers -Wno-c23-extensions
                    -fno-exceptions -fno-rtti -msimd128 -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0
                    "--embed-dir=${PROJECT_SOURCE_DIR}")
add_link_options(-Wno-version-check -sALLOW_MEMORY_GROWTH)

# A header-only library, from this machine if it has it and else from its repository. Only `path`, the library's
# own folder or file, is exposed: the host's C headers beside it would break a wasm32 build.
function(fogbow_headers path repository tag)
  string(MAKE_C_IDENTIFIER ${path} name)
  find_path(${name}_INCLUDE ${path} HINTS ENV FOGBOW_HEADERS
            PATHS /usr/include /usr/local/include /opt/homebrew/include NO_CMAKE_FIND_ROOT_PATH)
  set(parent "${${name}_INCLUDE}")
  if(NOT parent)
    include(FetchContent)
    FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    cmake_path(APPEND ${name}_SOURCE_DIR ${ARGN} OUTPUT_VARIABLE parent)
  endif()
  cmake_path(GET path PARENT_PATH folder)
  file(COPY "${parent}/${path}" DESTINATION "${CMAKE_BINARY_DIR}/include/${folder}")
endfunction()
fogbow_headers(glm https://github.com/g-truc/glm.git 1.0.3)
fogbow_headers(boost/pfr https://github.com/boostorg/pfr.git boost-1.91.0 include)
fogbow_headers(tiny_obj_loader.h https://github.com/tinyobjloader/tinyobjloader.git v2.0.0rc13)
include_directories(SYSTEM "${CMAKE_BINARY_DIR}/include")
include_directories(src)

# One library per folder of src/, followed by the libraries that it may use.
function(fogbow_library name)
  file(GLOB sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()
fogbow_library(glsl)
fogbow_library(lesson glsl)
fogbow_library(dialect lesson)
fogbow_library(parser dialect)
fogbow_library(geometry)
fogbow_library(textures geometry)
fogbow_library(models geometry)
target_compile_options(textures PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_options(models PRIVATE $<$<CONFIG:Release>:-O2>)
fogbow_library(figure lesson geometry)
fogbow_library(probe figure)
fogbow_library(scenes figure)
fogbow_library(gl)
fogbow_library(stage scenes gl)
fogbow_library(optics)
# Browsers optimise a function between its calls, so the kernels must not be inlined into one long call.
target_compile_options(optics PRIVATE $<$<CONFIG:Release>:-O3 -fno-unroll-loops -fno-lto>)
fogbow_library(dither)
target_compile_options(dither PRIVATE $<$<CONFIG:Release>:-O3 -fno-lto>)

if(CMAKE_BUILD_TYPE STREQUAL Debug)
  fogbow_headers(doctest https://github.com/doctest/doctest.git v2.5.2)
  enable_testing()
  add_subdirectory(tests/unit)
else()
  add_subdirectory(src/bindings)
endif()
