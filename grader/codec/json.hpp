#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "grader/model/batch.hpp"
#include "grader/model/problem.hpp"
#include "grader/model/report.hpp"

/// JSON as text. This header spares its users the library's; codec/form.hpp converts values.
namespace grader {

/// Keeps its keys in the order they were set.
using Json = nlohmann::ordered_json;

inline constexpr int json_schema_version = 1;

/// Valid JSON on one line for any bytes: invalid UTF-8 becomes U+FFFD. Without a final line break.
std::string json_text(const Json& json);

/// An object with "schema" and then these members.
std::string document_text(const Json& members);
std::string error_document(const Error& error);

/// Adds a member whose value is JSON text already, such as a stored report; an empty text is null.
std::string with_member(std::string object, std::string_view key, std::string_view json);

/// An explanation with its report replaced, as by one that has been given its job's id and labels. Empty stays empty.
std::string with_report(std::string_view explanation, std::string_view report);

Json text_or_null(const std::string& text);

/// Parses text from the network. Throws InputError("malformed_json"), before building anything, if it is nested too
/// deeply, has too wide an object or more than `max_values` values.
Json parse_untrusted_json(std::string_view text, std::size_t max_values);

/// Reading throws Error("bad_report").
std::string report_to_text(const Report& report);
Report report_from_text(std::string_view text);

/// An empty text is an empty manifest. Reading throws Error("bad_manifest").
std::string manifest_to_text(const BatchManifest& manifest);
BatchManifest manifest_from_text(std::string_view text);

/// All that judging and explaining need of a problem, byte for byte. Reading throws Error("bad_bundle").
std::string encode_problem(const Problem& problem);
Problem decode_problem(std::string_view text);

}  // namespace grader
