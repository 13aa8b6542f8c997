find_package(CLI11 REQUIRED)

# A file commands/NAME.cpp that defines NAME_command(Arguments&) adds the command NAME.
file(GLOB command_files CONFIGURE_DEPENDS commands/*.cpp)
set(command_list "")
foreach(command_file ${command_files})
    cmake_path(GET command_file STEM command)
    string(APPEND command_list "GRADER_COMMAND(${command})\n")
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/command_list.inc CONTENT "${command_list}")

grader_library(USES grader_daemon grader_verify grader_strengthen APART arguments.cpp EXCEPT main.cpp)
target_link_libraries(grader_cli PRIVATE CLI11::CLI11)

add_executable(grader main.cpp)
target_include_directories(grader PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(grader PRIVATE grader_cli)
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GRADER_BIN})
