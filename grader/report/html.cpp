#include "grader/report/html.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/report/csv.hpp"
#include "grader/report/html_template.hpp"
#include "grader/report/text.hpp"

namespace grader {
namespace {

constexpr std::size_t max_failures_shown = 20;

Json verdict_values(Verdict verdict) {
    return {{"code", to_string(verdict)}, {"words", in_words(verdict)}};
}

Json chart_values(const std::map<Verdict, std::uint64_t>& counts) {
    std::uint64_t most = 1;
    for (const auto& entry : counts) most = std::max(most, entry.second);
    Json bars;
    for (const auto& [verdict, count] : counts) {
        if (count > 0)
            bars.push_back({{"verdict", verdict_values(verdict)}, {"count", count}, {"percent", count * 100 / most}});
    }
    return bars;
}

Json excerpt_values(std::string_view heading, const Excerpt& excerpt) {
    return {{"heading", excerpt_title(heading, excerpt)},
            {"text", printable_data(excerpt.text) + (excerpt.truncated ? "…" : "")}};
}

Json failure_values(const TestResult& test) {
    Json values{
        {"verdict", verdict_values(test.verdict)}, {"name", test.name},       {"cpu", format_duration(test.cpu)},
        {"memory", format_size(test.memory)},      {"message", test.message}, {"detailed", test.detail.has_value()}};
    if (!test.detail) return values;
    const auto& [input, expected, output, errors] = *test.detail;
    values["excerpts"] = {excerpt_values("Input", input), excerpt_values("Expected", expected),
                          excerpt_values("Output", output)};
    if (!errors.text.empty()) values["excerpts"].push_back(excerpt_values("Standard error", errors));
    return values;
}

/// What lies behind a verdict; null if there is nothing to tell.
Json detail_values(const Report& report) {
    Json values;
    if (!report.message.empty()) values["message"] = report.message;
    if (report.compile && !report.compile->log.empty())
        values["compiler"] = excerpt_values("Compiler", {report.compile->log});
    for (std::size_t failures = 0; const TestResult& test : report.tests) {
        if (test.failed() && ++failures <= max_failures_shown) values["failures"].push_back(failure_values(test));
        if (failures > max_failures_shown) values["failures_left_out"] = failures - max_failures_shown;
    }
    for (const GroupResult& group : report.groups.value_or(std::vector<GroupResult>())) {
        values["scored"] = true;
        values["groups"].push_back({{"name", group.name},
                                    {"verdict", verdict_values(group.verdict)},
                                    {"score", csv_number(group.score)},
                                    {"most", group.max_score ? csv_number(*group.max_score) : ""}});
    }
    if (!report.hints.empty()) values["hints"] = report.hints;
    if (!report.warnings.empty()) values["warnings"] = report.warnings;
    return values;
}

Json report_values(const Report& report) {
    return {{"problem", report.problem.id},
            {"language", report.submission.language},
            {"verdict", verdict_values(report.verdict)},
            {"passed", report.passed},
            {"total", report.total},
            {"cpu", format_duration(report.cpu)},
            {"memory", format_size(report.memory)},
            {"detail", detail_values(report)}};
}

Json overview_values(const Gradebook& book) {
    const auto absent = std::ranges::count_if(book.rows, [](const auto& row) { return row.participant.absent; });
    Json values{{"title", title_of(book).empty() ? "Batch " + book.id : title_of(book)},
                {"recognised", recognition_in_words(book)},
                {"without_grade", join(participants_without_grade(book), "; ")},
                {"summary", summary_in_words(book)},
                {"warnings", book.manifest.warnings},
                {"has_roster", book.manifest.has_roster},
                {"present", std::ssize(book.rows) - absent},
                {"absent", absent},
                {"submissions", book.submissions},
                {"skipped", book.manifest.skipped.size()},
                {"bars", chart_values(book.verdicts)},
                {"any_failed", !book.hardest_tests.empty()},
                {"all", book.manifest.settings.all}};
    std::size_t solved = 0;
    std::size_t tried = 0;
    for (const Gradebook::Column& column : book.columns) {
        values["columns"].push_back({{"id", column.id},
                                     {"name", column.name == column.id ? "" : column.name},
                                     {"solved", column.solved},
                                     {"tried", column.tried}});
        solved += column.solved;
        tried += column.tried;
    }
    values["percent_solved"] = solved * 100 / std::max<std::size_t>(tried, 1);
    for (const auto& [index, test, failed] : book.hardest_tests) {
        const Gradebook::Column& column = book.columns[index];
        values["hardest"].push_back({{"problem", column.id},
                                     {"test", test},
                                     {"failed", failed},
                                     {"tried", column.tried},
                                     {"percent", failed * 100 / column.tried}});
    }
    return values;
}

Json person_values(const Participant& participant) {
    const std::string other = participant.roster_name == participant.name ? "" : participant.roster_name;
    return {{"name", participant.name}, {"roster", trim(other + " " + participant.roster_id)}};
}

Json grade_values(const Gradebook& book, const Gradebook::Row& row) {
    Json cells;
    for (const Gradebook::Cell& cell : row.cells) {
        const Gradebook::Attempt* attempt = cell.counted();
        Json& values = cells.emplace_back(Json{{"credit", cell.grade ? grade_text(cell) : "?"}});
        if (attempt != nullptr && !cell.overridden) values["pending"] = unjudged_in_words(book);
        if (attempt == nullptr || !attempt->verdict) continue;
        values["verdict"] = verdict_values(*attempt->verdict);
        values["id"] = attempt->report_id;
        if (cell.attempts.size() > 1) values["attempts"] = cell.attempts.size();
    }
    return {{"person", person_values(row.participant)},
            {"cells", cells},
            {"total", row.grade ? grade_text(row) : "?"},
            {"note", row.note}};
}

Json attempt_values(const Gradebook::Cell& cell, const Gradebook::Attempt& attempt, const Report& report) {
    Json values = report_values(report);
    values.update({{"id", attempt.report_id},
                   {"path", attempt.entry.path},
                   {"late", lateness_in_words(attempt)},
                   {"counted", &attempt == cell.counted()},
                   {"companions", join(attempt.entry.companions, ", ")},
                   {"cpu_limit", format_duration(report.limits.cpu)},
                   {"memory_limit", format_size(report.limits.memory)}});
    if (cell.attempts.size() > 1) values["number"] = attempt.entry.attempt;
    for (const TestResult& test : report.tests)
        values["tests"].push_back({{"name", test.name}, {"code", to_string(test.verdict)}});
    return values;
}

}  // namespace

void write_batch_html(const Gradebook& book, const TextSink& sink) {
    const HtmlTemplate page = load_html_template("batch.html");
    const Json overview = overview_values(book);
    sink(page("start", overview));
    for (const Gradebook::Row& row : book.rows) sink(page("grades", grade_values(book, row)));
    sink(page("grades_end", overview));

    const auto list = [&](std::string_view title, std::string_view heading, const std::vector<FileRemark>& remarks) {
        for (const FileRemark& remark : remarks) {
            sink(page("remark", {{"title", title},
                                 {"heading", heading},
                                 {"first", &remark == &remarks.front()},
                                 {"last", &remark == &remarks.back()},
                                 {"participant", remark.participant},
                                 {"path", remark.path},
                                 {"reason", remark.reason}}));
        }
    };
    list("Changed since the last run", "Change", changes_in_words(book));
    list("Skipped", "Reason", book.manifest.skipped);
    Json identical;
    for (const auto& [column, participants] : book.identical)
        identical.push_back({{"problem", book.columns[column].id}, {"participants", join(participants, "; ")}});
    if (!identical.empty()) sink(page("identical", {{"sets", identical}}));

    sink(page("attempts_start", true));
    for (const Gradebook::Row& row : book.rows) {
        Json person = person_values(row.participant);
        for (const Gradebook::Cell& cell : row.cells) {
            for (const Gradebook::Attempt& attempt : cell.attempts) {
                if (!attempt.verdict) continue;
                Json values = attempt_values(cell, attempt, report_from_text(book.report_text(attempt.report_id)));
                values["person"].swap(person);  // Only the first attempt has a heading.
                sink(page("attempt", values));
            }
        }
    }
    sink(page("end", {{"id", book.id}}));
}

ListDocument html_list() {
    const HtmlTemplate page = load_html_template("results.html");
    const auto verdicts = std::make_shared<std::map<Verdict, std::uint64_t>>();
    const auto row = [=](std::string_view json) {
        const Report report = report_from_text(json);
        ++(*verdicts)[report.verdict];
        Json values = report_values(report);
        values.update({{"judged_at", replace_all(replace_all(report.judged_at, "T", " "), "Z", "")},
                       {"problem_name", report.problem.name == report.problem.id ? "" : report.problem.name},
                       {"participant", report.participant.value_or("")},
                       {"submission", report.submission.name},
                       {"score", csv_number(report.score)}});
        return page("result", values);
    };
    const auto end = [=] {
        std::size_t rows = 0;
        for (const auto& entry : *verdicts) rows += entry.second;
        return page("end", {{"results", count_in_words(rows, "result")}, {"bars", chart_values(*verdicts)}});
    };
    return {page("start", {{"title", "Results"}}), row, end};
}

}  // namespace grader
