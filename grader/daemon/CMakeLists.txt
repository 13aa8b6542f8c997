grader_library(USES grader_api)
