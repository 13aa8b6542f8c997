grader_library(USES grader_batch grader_queue)

set(GRADER_JAVASCRIPT_DIR /usr/share/javascript CACHE PATH "Holds the folders codemirror (version 5), katex and pdf")
target_compile_definitions(grader_api PRIVATE GRADER_JAVASCRIPT_DIR="${GRADER_JAVASCRIPT_DIR}")

foreach(data grader/web docs/openapi.json docs/schemas)
    cmake_path(GET data FILENAME name)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${data} ${GRADER_SHARE}/${name} SYMBOLIC)
endforeach()
