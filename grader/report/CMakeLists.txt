find_package(nlohmann_json REQUIRED GLOBAL)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

grader_library(USES grader_model nlohmann_json::nlohmann_json PkgConfig::utf8proc)
