#include "grader/codec/json.hpp"

#include <fmt/core.h>

#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"

namespace grader {
namespace {

constexpr std::size_t max_json_depth = 32;
constexpr std::size_t max_json_object_members = 256;

/// The parser would spend memory on every value, and quadratic time on a wide object, before any limit of ours applied.
void check_json_shape(std::string_view text, std::size_t max_values) {
    const auto require = [](bool holds, std::string_view fault, std::size_t limit) {
        if (!holds) throw InputError("malformed_json", fmt::format("the JSON has more than {} {}", limit, fault));
    };
    std::vector<std::size_t> members;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            at += c == '\\' ? 1 : 0;
        } else if (c == '{' || c == '[') {
            members.push_back(0);
            require(members.size() <= max_json_depth, "levels", max_json_depth);
            require(++values <= max_values, "values", max_values);
        } else if (c == ',') {
            require(++values <= max_values, "values", max_values);
        } else if (c == ':' && !members.empty()) {
            require(++members.back() <= max_json_object_members, "fields in an object", max_json_object_members);
        } else if ((c == '}' || c == ']') && !members.empty()) {
            members.pop_back();
        }
    }
}

}  // namespace

Json parse_untrusted_json(std::string_view text, std::size_t max_values) {
    check_json_shape(text, max_values);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view reason = error.what();
        throw InputError("malformed_json",
                         "the body is not JSON: " + shorten(reason.substr(reason.find(' ') + 1), 200));
    }
}

std::string json_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string document_text(const Json& members) {
    Json json{{"schema", json_schema_version}};
    json.update(members);
    return json_text(json);
}

std::string with_member(std::string object, std::string_view key, std::string_view json) {
    object.erase(object.rfind('}'));
    return object += fmt::format(",\"{}\":{}}}", key, json.empty() ? "null" : json);
}

std::string with_report(std::string_view explanation, std::string_view report) {
    if (explanation.empty()) return "";
    Json json = Json::parse(explanation);
    json["report"] = Json::parse(report);
    return json_text(json);
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

std::string error_document(const Error& error) {
    return document_text({{"error", {{"code", error.code()}, {"message", error.what()}, {"scope", error.scope()}}}});
}

}  // namespace grader
