pkg_check_modules(seccomp REQUIRED libseccomp)

# Many systems package static libraries apart, and their lack would otherwise show only at the last link.
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/static_link.cpp
     CONTENT "extern \"C\" void* seccomp_init(unsigned);\nint main() { throw seccomp_init(0); }\n")
if(NOT GRADER_LINKS_STATICALLY)
    try_compile(GRADER_LINKS_STATICALLY ${CMAKE_CURRENT_BINARY_DIR}/static_link ${CMAKE_CURRENT_BINARY_DIR}/static_link.cpp
                LINK_LIBRARIES ${seccomp_STATIC_LIBRARIES} LINK_OPTIONS ${GRADER_STATIC_LINK})
endif()
if(NOT GRADER_LINKS_STATICALLY)
    message(FATAL_ERROR "the static libraries of the C library, libstdc++ and libseccomp are needed")
endif()

file(GLOB helper_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} helper/*.cpp)
grader_library(USES grader_base EXCEPT ${helper_sources} fork_server/python.cpp)

# The helper is small, static and never sanitized: a program's peak memory starts from its parent's, and a sanitizer's
# thread would forbid a new user namespace. So it has its own copy of the few base files that it needs. It calls
# nothing in them that uses utf8proc, and the linker drops those functions.
add_executable(grader-sandbox ${helper_sources} protocol.cpp
    ../base/error.cpp ../base/fd.cpp ../base/files.cpp ../base/identifiers.cpp ../base/text.cpp ../base/units.cpp)
target_compile_options(grader-sandbox PRIVATE -O2 -ffunction-sections -fdata-sections)
target_link_libraries(grader-sandbox PRIVATE grader_warnings ${seccomp_STATIC_LIBRARIES})
target_link_options(grader-sandbox PRIVATE ${GRADER_STATIC_LINK} -Wl,--gc-sections)
set_target_properties(grader-sandbox PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                RUNTIME_OUTPUT_DIRECTORY ${GRADER_LIBEXEC})

# It is loaded into Python, so it brings no C++ library and no sanitizer along.
add_library(grader-fork-server MODULE fork_server/python.cpp)
target_compile_options(grader-fork-server PRIVATE -O2 -fno-exceptions -fno-rtti)
target_link_libraries(grader-fork-server PRIVATE grader_warnings)
target_link_options(grader-fork-server PRIVATE -Wl,--as-needed -Wl,-z,now)
set_target_properties(grader-fork-server PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${GRADER_LIBEXEC})
add_dependencies(grader_sandbox grader-sandbox grader-fork-server)
