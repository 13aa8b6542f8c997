find_package(nlohmann_json REQUIRED GLOBAL)

grader_library(USES grader_model nlohmann_json::nlohmann_json)
