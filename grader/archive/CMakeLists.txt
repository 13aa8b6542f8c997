pkg_check_modules(libarchive REQUIRED libarchive)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

# libarchive is not linked: library.cpp loads it on first use.
grader_library(USES grader_base PkgConfig::utf8proc ${CMAKE_DL_LIBS} TEST_USES ${libarchive_LINK_LIBRARIES})
target_include_directories(grader_archive SYSTEM PRIVATE ${libarchive_INCLUDE_DIRS})
