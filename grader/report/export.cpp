#include "grader/report/export.hpp"

#include <fmt/core.h>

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

/// A document is a head, an entry a report, and a tail.
class ListExporter : public Exporter {
public:
    explicit ListExporter(TextSink sink) : sink_(std::move(sink)) {}

    void add(std::string_view report) final {
        const std::string text = entry(report);
        if (count_++ == 0) sink_(head());
        sink_(text);
    }

    void finish() final { sink_(count_ == 0 ? head() + tail() : tail()); }

protected:
    virtual std::string head() { return ""; }
    virtual std::string entry(std::string_view report) = 0;
    virtual std::string tail() { return ""; }

    /// The entries written so far.
    [[nodiscard]] std::uint64_t count() const { return count_; }

private:
    TextSink sink_;
    std::uint64_t count_ = 0;
};

class JsonExporter final : public ListExporter {
    using ListExporter::ListExporter;

    std::string head() override { return fmt::format("{{\"schema\":{},\"results\":[", json_schema_version); }
    std::string entry(std::string_view report) override { return (count() == 0 ? "\n" : ",\n") + std::string(report); }
    std::string tail() override { return "\n]}\n"; }
};

class JsonLinesExporter final : public ListExporter {
    using ListExporter::ListExporter;

    std::string entry(std::string_view report) override { return std::string(report) + "\n"; }
};

class CsvExporter final : public ListExporter {
    using ListExporter::ListExporter;

    std::string head() override {
        return std::string(csv_start) +
               "id,judged_at,problem,problem_name,submission,language,verdict,score,max_score,passed,total,cpu_ms,"
               "memory_kib,failed_test,message,batch,participant,path,worker\r\n";
    }

    std::string entry(std::string_view json) override {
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
};

class JunitExporter final : public ListExporter {
    using ListExporter::ListExporter;

    std::string head() override { return junit_start(); }
    std::string entry(std::string_view report) override { return junit_suite(report_from_text(report)); }
    std::string tail() override { return std::string(junit_end); }
};

class HtmlExporter final : public ListExporter {
    using ListExporter::ListExporter;

    std::string head() override { return page_.start(); }
    std::string entry(std::string_view report) override { return page_.row(report_from_text(report)); }
    std::string tail() override { return page_.end(); }

    ResultsPage page_;
};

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

std::unique_ptr<Exporter> make_exporter(OutputFormat format, TextSink sink) {
    switch (format) {
        case OutputFormat::JsonLines:
            return std::make_unique<JsonLinesExporter>(std::move(sink));
        case OutputFormat::Csv:
            return std::make_unique<CsvExporter>(std::move(sink));
        case OutputFormat::Html:
            return std::make_unique<HtmlExporter>(std::move(sink));
        case OutputFormat::Junit:
            return std::make_unique<JunitExporter>(std::move(sink));
        case OutputFormat::Json:
            break;
    }
    return std::make_unique<JsonExporter>(std::move(sink));
}

}  // namespace grader
