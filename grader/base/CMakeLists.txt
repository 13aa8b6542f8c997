find_package(spdlog REQUIRED)
find_package(fmt REQUIRED GLOBAL)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET GLOBAL nettle)

grader_library(USES fmt::fmt PkgConfig::nettle APART log.cpp)
target_link_libraries(grader_base PRIVATE spdlog::spdlog)
target_compile_definitions(grader_base PRIVATE GRADER_VERSION="${PROJECT_VERSION}")
