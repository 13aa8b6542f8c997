grader_library(USES grader_run EXCEPT compare_bench.cpp)
# The comparison's inner loops need more optimisation than the rest.
target_compile_options(grader_check PRIVATE $<$<CONFIG:Release>:-O2>)

if(GRADER_TESTS)
    add_executable(compare_bench EXCLUDE_FROM_ALL compare_bench.cpp)
    target_link_libraries(compare_bench PRIVATE grader_check)
    set_target_properties(compare_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
    add_dependencies(benchmarks compare_bench)
endif()
