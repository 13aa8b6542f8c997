grader_library(USES grader_model grader_sandbox)

file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/jvm ${GRADER_SHARE}/jvm SYMBOLIC)
