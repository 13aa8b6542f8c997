pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)

grader_library(USES grader_intake grader_service)
target_link_libraries(grader_batch PRIVATE PkgConfig::yaml_cpp)
