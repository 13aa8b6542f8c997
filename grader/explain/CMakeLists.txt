grader_library(USES grader_mutate)
