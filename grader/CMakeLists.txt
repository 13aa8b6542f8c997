include(targets.cmake)

# The build tree is laid out like an installed prefix, so the programs find their files the same way in both.
set(GRADER_BIN ${PROJECT_BINARY_DIR}/bin)
set(GRADER_LIBEXEC ${PROJECT_BINARY_DIR}/libexec/grader)
set(GRADER_SHARE ${PROJECT_BINARY_DIR}/share/grader)
file(MAKE_DIRECTORY ${GRADER_SHARE})
# Links that an older build made must not stand in for missing ones.
file(GLOB old_links ${GRADER_SHARE}/*)
foreach(link ${old_links})
    file(REMOVE ${link})
endforeach()
foreach(data problems solutions)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${data} ${GRADER_SHARE}/${data} SYMBOLIC)
endforeach()

file(GLOB folder_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder_list ${folder_lists})
    cmake_path(GET folder_list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

include(install.cmake)
