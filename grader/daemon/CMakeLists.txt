grader_library(USES grader_api grader_client)

if(GRADER_TESTS)
    target_compile_definitions(daemon_test PRIVATE GRADER_STORE_SOURCE="${PROJECT_SOURCE_DIR}/grader/store")
endif()
