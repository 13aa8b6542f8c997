#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "grader/base/error.hpp"

namespace grader {

// GCC takes this scoped name for a shadow of the type Json.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class OutputFormat { Json, JsonLines, Csv, Html, Junit };
#pragma GCC diagnostic pop

/// As in --format: "json", "jsonl", "csv", "html", "junit".
std::string_view to_string(OutputFormat format);
std::optional<OutputFormat> parse_output_format(std::string_view name);

/// By a file's extension, in any letter case.
std::optional<OutputFormat> output_format_of(const fs::path& file);

/// For a Content-Type header, and for a download's name (with the dot).
std::string_view media_type_of(OutputFormat format);
std::string_view extension_of(OutputFormat format);

/// Takes a document piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// A document that lists reports. `entry` takes one as JSON text.
struct ListDocument {
    std::string head;
    std::function<std::string(std::string_view report)> entry;
    std::function<std::string()> tail = [] { return std::string(); };
};

/// Writes any number of reports as one document, in flat memory. It writes nothing before the first call.
class Exporter {
public:
    Exporter(OutputFormat format, TextSink sink);

    /// `report` is JSON on one line, as report_to_text() gives and the store keeps. Throws Error("bad_report").
    void add(std::string_view report);
    void finish();

private:
    ListDocument document_;
    TextSink sink_;
};

}  // namespace grader
