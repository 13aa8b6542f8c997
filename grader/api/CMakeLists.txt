# Linked statically where it can be, so that no other command pays for loading it.
find_library(CMARK_GFM NAMES libcmark-gfm.a cmark-gfm REQUIRED)
find_library(CMARK_GFM_EXTENSIONS NAMES libcmark-gfm-extensions.a cmark-gfm-extensions REQUIRED)

grader_library(USES grader_batch grader_queue)
target_link_libraries(grader_api PRIVATE ${CMARK_GFM_EXTENSIONS} ${CMARK_GFM})

foreach(data grader/web docs/openapi.json docs/schemas)
    cmake_path(GET data FILENAME name)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${data} ${GRADER_SHARE}/${name} SYMBOLIC)
endforeach()
