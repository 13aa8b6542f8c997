#include "grader/codec/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/base/error.hpp"

namespace grader {
namespace {

/// Whole numbers are written without a fraction.
Json number_json(double value) {
    if (std::abs(value) < 1e15 && value == std::floor(value)) return static_cast<std::int64_t>(value);
    return value;
}

Json number_json(const std::optional<double>& value) {
    return value ? number_json(*value) : Json();
}

Json milliseconds_json(Duration duration) {
    return number_json(in_milliseconds(duration));
}

Duration duration_from(const Json& milliseconds) {
    return Duration(milliseconds.is_null() ? 0 : std::llround(milliseconds.get<double>() * 1000));
}

std::uint64_t bytes_from(const Json& kibibytes) {
    return kibibytes.is_null() ? 0 : kibibytes.get<std::uint64_t>() * KiB;
}

template <typename T>
std::optional<T> optional_field(const Json& json, const char* key) {
    const auto found = json.find(key);
    if (found == json.end() || found->is_null()) return std::nullopt;
    return found->get<T>();
}

Verdict verdict_from(const Json& json) {
    if (const auto verdict = parse_verdict(json.at("verdict").get<std::string>())) return *verdict;
    throw Error("bad_report", "a report has an unknown verdict");
}

Json excerpt_json(const Excerpt& excerpt) {
    Json json;
    json["text"] = excerpt.text;
    json["truncated"] = excerpt.truncated;
    return json;
}

Excerpt excerpt_from(const Json& json) {
    return {json.at("text").get<std::string>(), json.at("truncated").get<bool>()};
}

Json group_json(const GroupResult& group) {
    Json json;
    json["name"] = group.name;
    json["verdict"] = to_string(group.verdict);
    json["score"] = number_json(group.score);
    json["max_score"] = number_json(group.max_score);
    return json;
}

template <typename Read>
auto reading_report(const Read& read) {
    try {
        return read();
    } catch (const Json::exception& error) {
        throw Error("bad_report", std::string("a report cannot be read: ") + error.what());
    }
}

}  // namespace

Json to_json(const TestResult& test) {
    const bool ran = test.verdict != Verdict::Skipped;
    Json json;
    json["name"] = test.name;
    json["verdict"] = to_string(test.verdict);
    json["cpu_ms"] = ran ? milliseconds_json(test.cpu) : Json();
    json["wall_ms"] = ran ? milliseconds_json(test.wall) : Json();
    json["memory_kib"] = ran ? Json(test.memory / KiB) : Json();
    json["message"] = test.message;
    json["sample"] = test.sample;
    if (!test.team_message.empty()) json["team_message"] = test.team_message;
    if (!test.hint.empty()) json["hint"] = test.hint;
    if (test.full_feedback) json["full_feedback"] = *test.full_feedback;
    if (test.score) json["score"] = number_json(test.score);
    if (test.score_multiplier) json["score_multiplier"] = number_json(test.score_multiplier);
    if (test.detail) {
        Json& detail = json["detail"];
        detail["input"] = excerpt_json(test.detail->input);
        detail["expected"] = excerpt_json(test.detail->expected);
        detail["output"] = excerpt_json(test.detail->output);
        detail["stderr"] = excerpt_json(test.detail->error_output);
    }
    return json;
}

TestResult test_from_json(const Json& json) {
    return reading_report([&] {
        TestResult test;
        test.name = json.at("name").get<std::string>();
        test.sample = json.at("sample").get<bool>();
        test.verdict = verdict_from(json);
        test.cpu = duration_from(json.at("cpu_ms"));
        test.wall = duration_from(json.at("wall_ms"));
        test.memory = bytes_from(json.at("memory_kib"));
        test.message = json.at("message").get<std::string>();
        test.team_message = json.value("team_message", "");
        test.hint = json.value("hint", "");
        test.full_feedback = optional_field<bool>(json, "full_feedback");
        test.score = optional_field<double>(json, "score");
        test.score_multiplier = optional_field<double>(json, "score_multiplier");
        if (const auto detail = json.find("detail"); detail != json.end()) {
            test.detail = {excerpt_from(detail->at("input")), excerpt_from(detail->at("expected")),
                           excerpt_from(detail->at("output")), excerpt_from(detail->at("stderr"))};
        }
        return test;
    });
}

Json to_json(const CompileResult& compile) {
    Json json;
    json["ok"] = compile.ok;
    json["cached"] = compile.cached;
    json["toolchain"] = compile.toolchain;
    json["command"] = compile.command;
    json["wall_ms"] = milliseconds_json(compile.wall);
    json["log"] = compile.log;
    return json;
}

CompileResult compile_from_json(const Json& json) {
    return reading_report([&] {
        return CompileResult{json.at("ok").get<bool>(),
                             json.at("cached").get<bool>(),
                             json.at("toolchain").get<std::string>(),
                             json.at("command").get<std::string>(),
                             duration_from(json.at("wall_ms")),
                             json.at("log").get<std::string>()};
    });
}

Json to_json(const Report& report) {
    Json json;
    json["schema"] = json_schema_version;
    json["id"] = report.id;
    json["judged_at"] = report.judged_at;
    json["problem"]["id"] = report.problem.id;
    json["problem"]["name"] = report.problem.name;
    json["problem"]["digest"] = report.problem.digest;
    json["submission"]["name"] = report.submission.name;
    json["submission"]["language"] = report.submission.language;
    json["submission"]["digest"] = report.submission.digest;
    if (report.batch) json["batch"] = *report.batch;
    if (report.participant) json["participant"] = *report.participant;
    if (report.path) json["path"] = *report.path;
    json["verdict"] = to_string(report.verdict);
    json["message"] = report.message;
    json["score"] = number_json(report.score);
    json["max_score"] = number_json(report.max_score);
    json["passed"] = report.passed;
    json["total"] = report.total;
    json["cpu_ms"] = milliseconds_json(report.cpu);
    json["memory_kib"] = report.memory / KiB;
    json["limits"]["cpu_ms"] = milliseconds_json(report.limits.cpu);
    json["limits"]["wall_ms"] = milliseconds_json(report.limits.wall());
    json["limits"]["memory_kib"] = report.limits.memory / KiB;
    json["limits"]["output_kib"] = report.limits.output / KiB;
    json["isolation"] = report.isolation;
    json["accounting"] = report.accounting;
    if (report.worker) json["worker"] = *report.worker;
    json["compile"] = report.compile ? to_json(*report.compile) : Json();
    if (report.groups) {
        Json& groups = json["groups"] = Json::array();
        for (const GroupResult& group : *report.groups) groups.push_back(group_json(group));
    }
    json["hints"] = report.hints;
    json["warnings"] = report.warnings;
    Json& tests = json["tests"] = Json::array();
    for (const TestResult& test : report.tests) tests.push_back(to_json(test));
    return json;
}

Report report_from_json(const Json& json) {
    return reading_report([&] {
        const auto text = [](const Json& object, const char* key) { return object.at(key).get<std::string>(); };
        const Json& problem = json.at("problem");
        const Json& submission = json.at("submission");
        const Json& limits = json.at("limits");
        Report report;
        report.id = text(json, "id");
        report.judged_at = text(json, "judged_at");
        report.problem = {text(problem, "id"), text(problem, "name"), text(problem, "digest")};
        report.submission = {text(submission, "name"), text(submission, "language"), text(submission, "digest")};
        report.batch = optional_field<std::string>(json, "batch");
        report.participant = optional_field<std::string>(json, "participant");
        report.path = optional_field<std::string>(json, "path");
        report.worker = optional_field<std::string>(json, "worker");
        report.verdict = verdict_from(json);
        report.message = text(json, "message");
        report.score = json.at("score").get<double>();
        report.max_score = optional_field<double>(json, "max_score");
        report.passed = json.at("passed").get<std::size_t>();
        report.total = json.at("total").get<std::size_t>();
        report.cpu = duration_from(json.at("cpu_ms"));
        report.memory = bytes_from(json.at("memory_kib"));
        report.limits = {duration_from(limits.at("cpu_ms")), bytes_from(limits.at("memory_kib")),
                         bytes_from(limits.at("output_kib"))};
        report.isolation = text(json, "isolation");
        report.accounting = text(json, "accounting");
        if (!json.at("compile").is_null()) report.compile = compile_from_json(json.at("compile"));
        if (const auto groups = json.find("groups"); groups != json.end()) {
            report.groups.emplace();
            for (const Json& group : *groups) {
                report.groups->push_back({text(group, "name"), verdict_from(group), group.at("score").get<double>(),
                                          optional_field<double>(group, "max_score")});
            }
        }
        report.hints = json.at("hints").get<std::vector<std::string>>();
        report.warnings = json.at("warnings").get<std::vector<std::string>>();
        for (const Json& test : json.at("tests")) report.tests.push_back(test_from_json(test));
        return report;
    });
}

std::string json_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string report_to_text(const Report& report) {
    return json_text(to_json(report));
}

Report report_from_text(std::string_view text) {
    return reading_report([&] { return report_from_json(Json::parse(text)); });
}

std::string error_document(std::string_view code, std::string_view message) {
    Json json;
    json["schema"] = json_schema_version;
    json["error"]["code"] = code;
    json["error"]["message"] = message;
    return json_text(json);
}

}  // namespace grader
