#pragma once

#include <functional>
#include <memory>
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

/// Writes any number of reports as one document, in flat memory. It writes nothing before the first call.
class Exporter {
public:
    virtual ~Exporter() = default;

    /// `report` is JSON on one line, as report_to_text() gives and the store keeps. Throws Error("bad_report").
    virtual void add(std::string_view report) = 0;
    virtual void finish() = 0;
};

std::unique_ptr<Exporter> make_exporter(OutputFormat format, TextSink sink);

}  // namespace grader
