find_package(Boost 1.74 REQUIRED)
pkg_check_modules(libcurl REQUIRED libcurl>=7.84)

# libcurl is not linked: see curl.hpp.
grader_library(USES grader_base APART server.cpp)
target_include_directories(grader_http SYSTEM PRIVATE ${libcurl_INCLUDE_DIRS})
target_link_libraries(grader_http PRIVATE Boost::boost)
# Asio uses a memory fence, which GCC's thread sanitizer warns that it cannot follow.
target_compile_options(grader_http PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
