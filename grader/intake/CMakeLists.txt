# libcsv is not linked: roster.cpp loads it on first use.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

grader_library(USES grader_model grader_archive)
target_include_directories(grader_intake SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
