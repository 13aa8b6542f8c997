#include "grader/report/export.hpp"

#include <fmt/core.h>

#include <utility>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/csv.hpp"
#include "grader/report/html.hpp"
#include "grader/report/junit.hpp"

namespace grader {
namespace {

struct FormatNames {
    OutputFormat format;
    std::string_view name;
    std::string_view extension;
    std::string_view other_extension;
    std::string_view media_type;
};

/// In the order of OutputFormat.
constexpr FormatNames format_names[] = {
    {OutputFormat::Json, "json", ".json", ".json", "application/json"},
    {OutputFormat::JsonLines, "jsonl", ".jsonl", ".ndjson", "application/x-ndjson"},
    {OutputFormat::Csv, "csv", ".csv", ".csv", "text/csv; charset=utf-8"},
    {OutputFormat::Html, "html", ".html", ".htm", "text/html; charset=utf-8"},
    {OutputFormat::Junit, "junit", ".xml", ".junit", "application/xml"},
};

constexpr std::string_view report_csv_headings =
    "id,judged_at,problem,problem_name,submission,language,verdict,score,max_score,passed,total,cpu_ms,"
    "memory_kib,failed_test,message,batch,participant,path,worker\r\n";

std::string report_csv_row(std::string_view json) {
    const Report report = report_from_text(json);
    const TestResult* failure = report.first_failure();
    const std::string cells[] = {
        csv_text(report.id),
        csv_text(report.judged_at),
        csv_text(report.problem.id),
        csv_text(report.problem.name),
        csv_text(report.submission.name),
        csv_text(report.submission.language),
        csv_text(to_string(report.verdict)),
        csv_number(report.score),
        report.max_score ? csv_number(*report.max_score) : "",
        std::to_string(report.passed),
        std::to_string(report.total),
        csv_number(in_milliseconds(report.cpu)),
        std::to_string(report.memory / KiB),
        csv_text(failure != nullptr ? failure->name : ""),
        csv_text(failure != nullptr && report.message.empty() ? failure->message : report.message),
        csv_text(report.batch.value_or("")),
        csv_text(report.participant.value_or("")),
        csv_text(report.path.value_or("")),
        csv_text(report.worker.value_or("")),
    };
    return csv_row(cells);
}

ListDocument list_document(OutputFormat format) {
    if (format == OutputFormat::Html) return html_list();
    if (format == OutputFormat::Junit) return junit_list();
    if (format == OutputFormat::Csv) return {std::string(csv_start).append(report_csv_headings), report_csv_row};
    if (format == OutputFormat::JsonLines)
        return {"", [](std::string_view report) { return std::string(report) + "\n"; }};
    const auto entry = [separator = std::string("\n")](std::string_view report) mutable {
        return std::exchange(separator, ",\n").append(report);
    };
    return {fmt::format("{{\"schema\":{},\"results\":[", json_schema_version), entry, [] { return "\n]}\n"; }};
}

}  // namespace

std::string_view to_string(OutputFormat format) {
    return format_names[static_cast<std::size_t>(format)].name;
}

std::string_view media_type_of(OutputFormat format) {
    return format_names[static_cast<std::size_t>(format)].media_type;
}

std::string_view extension_of(OutputFormat format) {
    return format_names[static_cast<std::size_t>(format)].extension;
}

std::optional<OutputFormat> parse_output_format(std::string_view name) {
    for (const FormatNames& names : format_names) {
        if (names.name == name) return names.format;
    }
    return std::nullopt;
}

std::optional<OutputFormat> output_format_of(const fs::path& file) {
    const std::string extension = lower_extension_of(file.native());
    for (const FormatNames& names : format_names) {
        if (names.extension == extension || names.other_extension == extension) return names.format;
    }
    return std::nullopt;
}

Exporter::Exporter(OutputFormat format, TextSink sink) : document_(list_document(format)), sink_(std::move(sink)) {}

void Exporter::add(std::string_view report) {
    const std::string entry = document_.entry(report);
    if (!document_.head.empty()) sink_(std::exchange(document_.head, {}));
    sink_(entry);
}

void Exporter::finish() {
    sink_(document_.head + document_.tail());
}

}  // namespace grader
