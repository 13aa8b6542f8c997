#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "grader/model/report.hpp"

namespace grader {

/// Keeps its keys in the order they were set. Include <nlohmann/json.hpp> only where a value is built or read.
using Json = nlohmann::ordered_json;

inline constexpr int json_schema_version = 1;

Json to_json(const TestResult& test);
Json to_json(const CompileResult& compile);
Json to_json(const Report& report);

/// The inverses of to_json. They throw Error("bad_report") if a field is missing or of the wrong type.
TestResult test_from_json(const Json& json);
CompileResult compile_from_json(const Json& json);
Report report_from_json(const Json& json);

/// Valid JSON on one line for any bytes: invalid UTF-8 becomes U+FFFD. Without a final line break.
std::string json_text(const Json& json);

/// Shorthands that spare their callers the library's header.
std::string report_to_text(const Report& report);
Report report_from_text(std::string_view text);
std::string error_document(std::string_view code, std::string_view message);

}  // namespace grader
