find_package(Boost 1.74 REQUIRED)

grader_library(USES grader_base APART wire.cpp)
target_link_libraries(grader_http PRIVATE Boost::boost ${CMAKE_DL_LIBS})
