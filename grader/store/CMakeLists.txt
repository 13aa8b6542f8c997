pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
pkg_check_modules(libpq REQUIRED libpq)

grader_library(USES grader_codec EXCEPT store_bench.cpp)
# Only libpq's header is used here: the library is slow to load, so it is opened when a URL asks for it.
target_include_directories(grader_store SYSTEM PRIVATE ${libpq_INCLUDE_DIRS})
target_link_libraries(grader_store PRIVATE PkgConfig::sqlite)

if(GRADER_TESTS)
    target_compile_definitions(store_test PRIVATE GRADER_STORE_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}")

    add_executable(store_bench EXCLUDE_FROM_ALL store_bench.cpp)
    target_link_libraries(store_bench PRIVATE grader_store)
    set_target_properties(store_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_dependencies(benchmarks store_bench)
endif()
