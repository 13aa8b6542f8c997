pkg_check_modules(libarchive REQUIRED libarchive)

# libarchive is not linked: see library.hpp.
grader_library(USES grader_base TEST_USES ${libarchive_LINK_LIBRARIES})
target_include_directories(grader_archive SYSTEM PRIVATE ${libarchive_INCLUDE_DIRS})
