grader_library(USES grader_judge)
