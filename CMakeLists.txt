cmake_minimum_required(VERSION 3.24)
project(grader VERSION 1.0.0 LANGUAGES CXX DESCRIPTION "An online judge that runs on your own machine")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The first build is part of a newcomer's first verdict. Only code that loops over test data asks for more.
set(CMAKE_CXX_FLAGS_RELEASE "-O1")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
    message(FATAL_ERROR "GCC 12 or later is needed, and this is ${CMAKE_CXX_COMPILER_VERSION}; CXX can name another")
endif()
# A newer compiler's new warnings must not cost a user the build.
set(is_tested_compiler OFF)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    set(is_tested_compiler ON)
endif()

option(GRADER_TESTS "Add the test and benchmark targets, which `all` leaves out" OFF)
option(GRADER_FUZZ "Add a libFuzzer program for each *_fuzz.cpp; see scripts/fuzz" OFF)
option(GRADER_WERROR "Treat compiler warnings as errors" ${is_tested_compiler})
set(GRADER_STATIC_LINK -static CACHE STRING "How the sandbox helper is linked: -static or -static-pie")
set(GRADER_SANITIZE "" CACHE STRING "Value for -fsanitize=; the sandbox helper is never sanitized")

add_subdirectory(grader)
