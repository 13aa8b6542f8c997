#include "grader/report/batch_formats.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "grader/codec/json.hpp"
#include "grader/report/csv.hpp"
#include "grader/report/html.hpp"
#include "grader/report/junit.hpp"

namespace grader {
namespace {

void for_each_report_text(const Gradebook& book, const std::function<void(const std::string&)>& visit) {
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool /*counted*/) {
        if (attempt.verdict) visit(book.report_text(attempt.report_id));
    });
}

void write_gradebook_csv(const Gradebook& book, const TextSink& sink) {
    std::vector<std::string> cells{"participant"};
    if (book.manifest.has_roster) cells.insert(cells.end(), {"roster name", "roster id"});
    for (const Gradebook::Column& column : book.columns) {
        cells.insert(cells.end(), {csv_text(column.id), csv_text(column.id + " verdict")});
    }
    cells.insert(cells.end(), {"total", "solved", "note"});
    sink(std::string(csv_start) + csv_row(cells));

    for (const Gradebook::Row& row : book.rows) {
        cells = {csv_text(row.participant.name)};
        if (book.manifest.has_roster) {
            cells.insert(cells.end(), {csv_text(row.participant.roster_name), csv_text(row.participant.roster_id)});
        }
        for (const Gradebook::Cell& cell : row.cells) {
            const Gradebook::Attempt* attempt = cell.counted();
            cells.push_back(grade_text(cell));
            cells.emplace_back(attempt == nullptr ? ""
                               : attempt->verdict ? to_string(*attempt->verdict)
                                                  : unjudged_in_words(book));
        }
        cells.insert(cells.end(), {grade_text(row), std::to_string(row.solved), csv_text(row.note)});
        sink(csv_row(cells));
    }
}

}  // namespace

void write_batch_json(const Gradebook& book, const Json& overview, const TextSink& sink) {
    std::string head = document_text(overview);
    head.pop_back();
    sink(head + ",\"results\":[");
    const char* separator = "\n";
    for_each_report_text(book, [&](const std::string& report) { sink(std::exchange(separator, ",\n") + report); });
    sink("\n]}\n");
}

void write_batch(const Gradebook& book, OutputFormat format, const TextSink& sink) {
    switch (format) {
        case OutputFormat::Json:
            return write_batch_json(book, batch_overview(book), sink);
        case OutputFormat::JsonLines:
            return for_each_report_text(book, [&](const std::string& report) { sink(report + "\n"); });
        case OutputFormat::Csv:
            return write_gradebook_csv(book, sink);
        case OutputFormat::Html:
            return write_batch_html(book, sink);
        case OutputFormat::Junit:
            return write_batch_junit(book, sink);
    }
}

}  // namespace grader
