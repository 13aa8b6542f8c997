grader_library(USES grader_batch grader_queue)

foreach(data grader/web docs/openapi.json docs/schemas)
    cmake_path(GET data FILENAME name)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${data} ${GRADER_SHARE}/${name} SYMBOLIC)
endforeach()
