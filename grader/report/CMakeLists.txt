# Linked statically where it can be, so that no other command pays for loading it.
find_library(CMARK_GFM NAMES libcmark-gfm.a cmark-gfm REQUIRED)
find_library(CMARK_GFM_EXTENSIONS NAMES libcmark-gfm-extensions.a cmark-gfm-extensions REQUIRED)

grader_library(USES grader_codec)
target_link_libraries(grader_report PRIVATE ${CMARK_GFM_EXTENSIONS} ${CMARK_GFM})
