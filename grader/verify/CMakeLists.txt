pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)

grader_library(USES grader_judge grader_problem grader_report grader_archive)
target_link_libraries(grader_verify PRIVATE PkgConfig::yaml_cpp)
