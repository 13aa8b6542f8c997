find_package(pugixml REQUIRED GLOBAL)
pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)

grader_library(USES grader_model)
target_link_libraries(grader_problem PRIVATE grader_archive PkgConfig::yaml_cpp pugixml::pugixml)
