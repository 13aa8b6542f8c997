grader_library(USES grader_http grader_service)
