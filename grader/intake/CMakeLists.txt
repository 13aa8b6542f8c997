# libcsv is not linked: table.cpp loads it on first use.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)

grader_library(USES grader_model grader_archive)
target_link_libraries(grader_intake PRIVATE PkgConfig::yaml_cpp)
target_include_directories(grader_intake SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
