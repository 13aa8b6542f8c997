grader_library(USES grader_base)
