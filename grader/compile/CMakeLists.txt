find_package(yaml-cpp REQUIRED GLOBAL)

grader_library(USES grader_run)
target_link_libraries(grader_compile PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
