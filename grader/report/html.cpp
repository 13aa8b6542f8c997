#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/report/csv.hpp"
#include "grader/report/markup.hpp"

namespace grader {
namespace {

constexpr std::string_view html_style = R"(
:root { color-scheme: light dark; --page: #fff; --text: #1c2128; --quiet: #59636e; --line: #d8dee4; --well: #f5f7f9;
  --good: #17733a; --bad: #c0262d; --over: #8f5a00; --ours: #7a3fc4 }
@media (prefers-color-scheme: dark) {
  :root { --page: #11151a; --text: #e4e9ee; --quiet: #98a3af; --line: #2d353e; --well: #1a2027;
    --good: #56cf7c; --bad: #ff8580; --over: #e8b449; --ours: #c4a0ff } }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif }
main { max-width: 76rem; margin: 0 auto; padding: 1.5rem 1rem 4rem }
h1 { font-size: 1.6rem; margin: 0 0 .5rem }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
h4 { font-size: .85rem; margin: .6rem 0 .2rem; color: var(--quiet) }
table { border-collapse: collapse }
th, td { padding: .35rem .7rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
th { font-size: .85rem; color: var(--quiet) }
pre { margin: 0; padding: .5rem .7rem; max-height: 20rem; overflow: auto; background: var(--well); border-radius: 6px;
  font: 13px/1.4 ui-monospace, monospace }
summary { cursor: pointer }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
.quiet { color: var(--quiet) }
.scroll { overflow-x: auto }
.excerpts { display: grid; grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr)); gap: .7rem }
.v-AC { --verdict: var(--good) }
.v-WA, .v-RTE, .v-CE { --verdict: var(--bad) }
.v-TLE, .v-MLE, .v-OLE { --verdict: var(--over) }
.v-JE { --verdict: var(--ours) }
.v-SKIPPED { --verdict: var(--quiet) }
.verdict { padding: 0 .4em; border: 1px solid; border-radius: 4px; color: var(--verdict); font-size: .85em;
  font-weight: 700; text-decoration: none }
.chart { width: 100%; max-width: 40rem }
.chart td { border: 0; padding: .15rem .7rem .15rem 0; white-space: nowrap; vertical-align: middle }
.chart td:last-child { width: 100% }
.chart div { height: .8rem; min-width: 2px; border-radius: 3px; background: var(--verdict) }
)";

/// A browser drops the line break that follows <pre>, so the text's own first one is kept.
std::string html_block(std::string_view title, const Excerpt& excerpt) {
    return fmt::format("<div><h4>{}</h4><pre>\n{}{}</pre></div>", title, markup_text(printable(excerpt.text)),
                       excerpt.truncated ? "…" : "");
}

std::string html_failed_test(const TestResult& test) {
    std::string html = fmt::format("<p>{} <b>{}</b> <span class=\"quiet\">{}, {}</span> {}</p>\n",
                                   html_verdict(test.verdict), markup_text(test.name), format_duration(test.cpu),
                                   format_size(test.memory), markup_text(test.message));
    if (!test.detail) return html;
    const FailureDetail& detail = *test.detail;
    html += "<div class=\"excerpts\">" + html_block("Input", detail.input) + html_block("Expected", detail.expected) +
            html_block("Output", detail.output);
    if (!detail.error_output.text.empty()) html += html_block("Standard error", detail.error_output);
    return html + "</div>\n";
}

std::string html_groups(const std::vector<GroupResult>& groups) {
    std::string html = "<table><tr><th>Group</th><th>Verdict</th><th class=\"number\">Score</th></tr>\n";
    for (const GroupResult& group : groups) {
        html += fmt::format("<tr><td>{}</td><td>{}</td><td class=\"number\">{}{}</td></tr>\n", markup_text(group.name),
                            html_verdict(group.verdict), csv_number(group.score),
                            group.max_score ? " / " + csv_number(*group.max_score) : "");
    }
    return html + "</table>\n";
}

}  // namespace

std::string markup_text(std::string_view text) {
    std::string escaped;
    for (const char c : readable(text)) {
        switch (c) {
            case '&':
                escaped += "&amp;";
                break;
            case '<':
                escaped += "&lt;";
                break;
            case '>':
                escaped += "&gt;";
                break;
            case '"':
                escaped += "&quot;";
                break;
            case '\'':
                escaped += "&#39;";
                break;
            default:
                escaped += c;
        }
    }
    return escaped;
}

std::string html_page_start(std::string_view title, std::string_view more_style) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}{2}</style>
</head>
<body>
<main>
<h1>{0}</h1>
)",
                       markup_text(title), html_style, more_style);
}

std::string html_verdict(Verdict verdict) {
    return fmt::format("<abbr class=\"verdict v-{0}\" title=\"{1}\">{0}</abbr>", to_string(verdict), in_words(verdict));
}

std::string html_verdict_chart(const std::map<Verdict, std::uint64_t>& counts) {
    std::uint64_t most = 1;
    for (const auto& entry : counts) most = std::max(most, entry.second);
    std::string html = "<table class=\"chart\">\n";
    for (const auto& [verdict, count] : counts) {
        if (count == 0) continue;
        html += fmt::format(
            "<tr class=\"v-{}\"><td>{}</td><td>{}</td><td class=\"number\">{}</td>"
            "<td><div style=\"width: {}%\"></div></td></tr>\n",
            to_string(verdict), html_verdict(verdict), in_words(verdict), count, count * 100 / most);
    }
    return html + "</table>\n";
}

std::string html_report_detail(const Report& report) {
    constexpr std::size_t max_failures_shown = 20;
    std::string html;
    if (!report.message.empty()) html += "<p>" + markup_text(report.message) + "</p>\n";
    if (report.compile && !report.compile->log.empty()) html += html_block("Compiler", {report.compile->log});
    std::size_t failures = 0;
    for (const TestResult& test : report.tests) {
        if (test.failed() && ++failures <= max_failures_shown) html += html_failed_test(test);
    }
    if (failures > max_failures_shown) {
        html += fmt::format("<p class=\"quiet\">Failed tests not shown: {}.</p>\n", failures - max_failures_shown);
    }
    if (report.groups) html += html_groups(*report.groups);
    for (const std::string& hint : report.hints) html += "<p>Hint: " + markup_text(hint) + "</p>\n";
    for (const std::string& warning : report.warnings) html += "<p>Warning: " + markup_text(warning) + "</p>\n";
    return html;
}

}  // namespace grader
