grader_library(USES grader_check grader_compile grader_problem)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/inverse ${GRADER_SHARE}/inverse SYMBOLIC)
