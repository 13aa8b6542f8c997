grader_library(USES grader_api grader_client)
