pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

grader_library(USES grader_codec PkgConfig::utf8proc)
