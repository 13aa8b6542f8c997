# How a folder becomes a library and a test program.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

add_library(grader_warnings INTERFACE)
target_include_directories(grader_warnings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(grader_warnings INTERFACE
    -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${GRADER_WERROR}>:-Werror>
    # GCC 12 reports these inside std::string and std::optional on correct code.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>)

add_library(grader_options INTERFACE)
target_link_libraries(grader_options INTERFACE grader_warnings Threads::Threads)
if(GRADER_SANITIZE)
    target_compile_options(grader_options INTERFACE -fsanitize=${GRADER_SANITIZE} -fno-sanitize-recover=all -g1)
    target_compile_definitions(grader_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(grader_options INTERFACE -fsanitize=${GRADER_SANITIZE})
endif()

if(GRADER_TESTS)
    find_package(GTest REQUIRED)
    add_custom_target(tests)
    add_custom_target(benchmarks)
endif()

# grader_library([USES targets...] [APART files...] [EXCEPT files...] [TEST_USES targets...])
#
# Makes grader_<folder> from the folder's *.cpp and <folder>_test from its *_test.cpp and *_fuzz.cpp. Each is
# compiled as one translation unit, so that the standard headers are parsed once a folder. APART files, which include a
# heavy library, are compiled by themselves; EXCEPT files belong to another target.
function(grader_library)
    cmake_parse_arguments(arg "" "" "USES;APART;EXCEPT;TEST_USES" ${ARGN})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    list(FILTER sources EXCLUDE REGEX "^testdata/")
    list(REMOVE_ITEM sources ${arg_EXCEPT} "")
    set(test_sources ${sources})
    list(FILTER sources EXCLUDE REGEX "_(test|fuzz)\\.cpp$")
    list(FILTER test_sources INCLUDE REGEX "_(test|fuzz)\\.cpp$")

    add_library(grader_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(grader_${name} PUBLIC grader_options ${arg_USES})
    set_target_properties(grader_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    if(arg_APART)
        set_source_files_properties(${arg_APART} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()

    if(GRADER_TESTS AND test_sources)
        add_executable(${name}_test EXCLUDE_FROM_ALL ${test_sources})
        target_link_libraries(${name}_test PRIVATE grader_${name} GTest::gtest_main ${arg_TEST_USES})
        target_compile_options(${name}_test PRIVATE -O0)
        set_target_properties(${name}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        add_dependencies(tests ${name}_test)
    endif()

    foreach(source ${test_sources})
        cmake_path(GET source STEM target)
        if(GRADER_FUZZ AND target MATCHES "_fuzz$")
            add_executable(${target} EXCLUDE_FROM_ALL ${source})
            target_compile_definitions(${target} PRIVATE GRADER_LIBFUZZER)
            target_link_libraries(${target} PRIVATE grader_${name} ${arg_TEST_USES} -fsanitize=fuzzer)
            set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
        endif()
    endforeach()
endfunction()
