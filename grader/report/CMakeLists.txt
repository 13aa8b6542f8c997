# Linked statically where it can be, so that no other command pays for loading it.
find_library(CMARK_GFM NAMES libcmark-gfm.a cmark-gfm REQUIRED)
find_library(CMARK_GFM_EXTENSIONS NAMES libcmark-gfm-extensions.a cmark-gfm-extensions REQUIRED)
find_package(pugixml REQUIRED GLOBAL)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

grader_library(USES grader_codec TEST_USES pugixml::pugixml)
target_include_directories(grader_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
target_link_libraries(grader_report PRIVATE pugixml::pugixml ${CMARK_GFM_EXTENSIONS} ${CMARK_GFM})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/templates ${GRADER_SHARE}/templates SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/statement/pandoc ${GRADER_SHARE}/pandoc SYMBOLIC)
