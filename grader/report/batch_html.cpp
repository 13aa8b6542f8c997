#include <fmt/core.h>

#include <algorithm>

#include <utility>

#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/report/batch_formats.hpp"
#include "grader/report/markup.hpp"

namespace grader {
namespace {

constexpr std::string_view batch_style = R"(
h1, h3, li, summary, .wraps td { overflow-wrap: anywhere }
h3 { font-size: 1rem; margin: 1.4rem 0 .4rem }
a { color: inherit }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: .75rem; margin: 1.25rem 0 0 }
.figures div { padding: .7rem 1rem; border-radius: 8px; background: var(--well) }
.figures dt { color: var(--quiet); font-size: .85rem }
.figures dd { margin: 0; font-size: 1.6rem; font-weight: 650; line-height: 1.2 }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 0 3rem }
.panels section { overflow-x: auto }
.hardest td:last-child { width: 40%; min-width: 3rem }
.hardest div { background: var(--bad) }
.notice { padding: .5rem .9rem; border-left: 3px solid var(--over); background: var(--well) }
.gradebook, .wraps { width: 100% }
.gradebook th, .gradebook td { vertical-align: middle }
.gradebook thead th { vertical-align: bottom; color: var(--text) }
.gradebook th small { display: block; color: var(--quiet); font-weight: 400 }
.gradebook tbody th { font-size: 1em; font-weight: 550; color: var(--text); white-space: nowrap }
.gradebook tbody tr:hover { background: var(--well) }
.gradebook tfoot > * > * { border: 0; color: var(--quiet); font-size: .85rem }
.gradebook a { display: block; white-space: nowrap; text-decoration: none }
.gradebook td[class^=v-] { background: color-mix(in srgb, var(--verdict) 9%, transparent) }
.verdict { display: inline-block; min-width: 2.3em; text-align: center }
details { margin: .35rem 0; border: 1px solid var(--line); border-radius: 8px }
details > * { padding: .45rem .8rem }
details > div { border-top: 1px solid var(--line); scroll-margin-top: 6rem }
details:has(:target) { border-color: var(--text) }
details p { margin: .4rem 0 }
.tests { display: flex; flex-wrap: wrap; gap: 3px; margin: .5rem 0 }
.tests i { width: .8rem; height: .8rem; border-radius: 2px; background: var(--verdict) }
.tests .v-AC { border-radius: 50% }
.tests .v-SKIPPED { background: var(--line) }
@media print { details { break-inside: avoid } }
)";

std::string html_batch_figures(const Gradebook& book) {
    std::size_t solved = 0;
    std::size_t tried = 0;
    for (const Gradebook::Column& column : book.columns) {
        solved += column.solved;
        tried += column.tried;
    }
    const auto figure = [](std::string_view title, const auto& value) {
        return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", title, value);
    };
    const auto absent = std::ranges::count_if(book.rows, [](const auto& row) { return row.participant.absent; });
    return "<dl class=\"figures\">" + figure("Handed in", std::ssize(book.rows) - absent) +
           (book.manifest.has_roster ? figure("Handed in nothing", absent) : "") +
           figure("Submissions", book.submissions) +
           figure("Solved, of those tried", fmt::format("{}%", solved * 100 / std::max<std::size_t>(tried, 1))) +
           figure("Files skipped", book.manifest.skipped.size()) + "</dl>\n";
}

std::string html_hardest_tests(const Gradebook& book) {
    if (book.hardest_tests.empty()) return "<p class=\"quiet\">Nobody failed a test.</p>\n";
    std::string html = "<table class=\"chart hardest\">\n";
    for (const Gradebook::HardTest& hard : book.hardest_tests) {
        const Gradebook::Column& column = book.columns[hard.column];
        html += fmt::format(
            "<tr><td class=\"quiet\">{}</td><td>{}</td><td class=\"number\">{} of {}</td>"
            "<td><div style=\"width: {}%\"></div></td></tr>\n",
            markup_text(column.id), markup_text(hard.test), hard.failed, column.tried,
            hard.failed * 100 / column.tried);
    }
    html += "</table>\n";
    if (!book.manifest.settings.all) html += "<p class=\"quiet\">Each submission ran only to its first failure.</p>\n";
    return html;
}

std::string html_gradebook_cell(const Gradebook::Cell& cell) {
    const Gradebook::Attempt* attempt = cell.counted();
    if (attempt == nullptr) return "<td class=\"quiet\">–</td>";
    if (!attempt->verdict) return "<td class=\"quiet\">not judged yet</td>";
    const std::string attempts = cell.attempts.size() > 1
                                     ? fmt::format(" <small class=\"quiet\">{} attempts</small>", cell.attempts.size())
                                     : "";
    return fmt::format("<td class=\"v-{}\"><a href=\"#r-{}\">{} {}{}</a></td>", to_string(*attempt->verdict),
                       markup_text(attempt->report_id), html_verdict(*attempt->verdict),
                       attempt->credit ? format_credit(*attempt->credit) : "", attempts);
}

std::string html_participant(const Participant& participant) {
    const std::string other = participant.roster_name == participant.name ? "" : participant.roster_name;
    const std::string roster(trim(other + " " + participant.roster_id));
    return markup_text(participant.name) +
           (roster.empty() ? "" : " <small class=\"quiet\">" + markup_text(roster) + "</small>");
}

void write_html_gradebook(const Gradebook& book, const TextSink& sink) {
    sink("<h2>Gradebook</h2>\n<div class=\"scroll\"><table class=\"gradebook\">\n<thead><tr><th>Participant</th>");
    for (const Gradebook::Column& column : book.columns) {
        sink(fmt::format("<th>{}<small>{}</small></th>", markup_text(column.id),
                         column.name == column.id ? "" : markup_text(column.name)));
    }
    sink("<th class=\"number\">Total</th><th>Note</th></tr></thead>\n<tbody>\n");
    for (const Gradebook::Row& row : book.rows) {
        std::string html = "<tr><th scope=\"row\">" + html_participant(row.participant) + "</th>";
        for (const Gradebook::Cell& cell : row.cells) html += html_gradebook_cell(cell);
        sink(html + fmt::format("<td class=\"number\"><b>{}</b></td><td class=\"quiet\">{}</td></tr>\n",
                                format_credit(row.total), markup_text(row.note)));
    }
    sink("</tbody>\n<tfoot><tr><th>Solved by</th>");
    for (const Gradebook::Column& column : book.columns) {
        sink(fmt::format("<td>{} of {}</td>", column.solved, column.tried));
    }
    sink("</tr></tfoot>\n</table></div>\n");
}

/// Nothing if there are no rows.
void write_html_listing(std::string_view title, std::string_view last_heading, const std::vector<FileRemark>& rows,
                        const TextSink& sink) {
    if (rows.empty()) return;
    sink(fmt::format("<h2>{}</h2>\n<table class=\"wraps\"><tr><th>Participant</th><th>File</th><th>{}</th></tr>\n",
                     title, last_heading));
    for (const FileRemark& row : rows) {
        sink(fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td></tr>\n", markup_text(row.participant),
                         markup_text(row.path), markup_text(row.reason)));
    }
    sink("</table>\n");
}

/// A link to something inside <details> opens it.
std::string html_attempt(const Gradebook::Attempt& attempt, const Report& report, std::string_view standing) {
    std::string html = fmt::format(
        "<details><summary>{} <b>{}</b> {} <span class=\"quiet\">· {} of {} tests{}</span></summary>\n"
        "<div id=\"r-{}\"><p class=\"quiet\">{} · {} of {} · {} of {}</p>\n",
        html_verdict(report.verdict), markup_text(report.problem.id), markup_text(attempt.entry.path), report.passed,
        report.total, standing, markup_text(attempt.report_id), markup_text(report.submission.language),
        format_duration(report.cpu), format_duration(report.limits.cpu), format_size(report.memory),
        format_size(report.limits.memory));
    if (!attempt.entry.companions.empty()) {
        html += "<p class=\"quiet\">With " + markup_text(join(attempt.entry.companions, ", ")) + "</p>\n";
    }
    html += "<div class=\"tests\">";
    for (const TestResult& test : report.tests) {
        html +=
            fmt::format(R"(<i class="v-{0}" title="{1}: {0}"></i>)", to_string(test.verdict), markup_text(test.name));
    }
    return html + "</div>\n" + html_report_detail(report) + "</div></details>\n";
}

void write_html_attempts(const Gradebook& book, const Gradebook::Row& row, const TextSink& sink) {
    std::string heading = "<h3>" + html_participant(row.participant) + "</h3>\n";
    for (const Gradebook::Cell& cell : row.cells) {
        for (const Gradebook::Attempt& attempt : cell.attempts) {
            if (!attempt.verdict) continue;
            std::string standing = attempt.entry.late ? " · late" : "";
            if (cell.attempts.size() > 1) {
                standing += fmt::format(" · attempt {}{}", attempt.entry.attempt,
                                        &attempt == cell.counted() ? ", which counts" : "");
            }
            const Report report = report_from_text(book.report_text(attempt.report_id));
            sink(std::exchange(heading, {}) + html_attempt(attempt, report, standing));
        }
    }
}

}  // namespace

void write_batch_html(const Gradebook& book, const TextSink& sink) {
    sink(html_page_start(book.manifest.name.empty() ? "Batch " + book.id : book.manifest.name, batch_style));
    sink(fmt::format("<p class=\"quiet\">{}</p>\n", markup_text(summary_in_words(book))));
    for (const std::string& warning : book.manifest.warnings)
        sink("<p class=\"notice\">" + markup_text(warning) + "</p>\n");
    sink(html_batch_figures(book));
    sink("<div class=\"panels\"><section><h2>Verdicts</h2>\n" + html_verdict_chart(book.verdicts) +
         "</section><section><h2>Tests that most people failed</h2>\n" + html_hardest_tests(book) +
         "</section></div>\n");
    write_html_gradebook(book, sink);
    write_html_listing("Changed since the last run", "Change", changes_in_words(book), sink);
    write_html_listing("Skipped", "Reason", book.manifest.skipped, sink);
    sink("<h2>Submissions</h2>\n");
    for (const Gradebook::Row& row : book.rows) write_html_attempts(book, row, sink);
    sink(fmt::format("<p class=\"quiet\">Batch {}</p>\n{}", markup_text(book.id), html_page_end));
}

}  // namespace grader
