#include "grader/report/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader {
namespace {

std::string verdict_badge(Verdict verdict, const Style& style) {
    return style.in_colour_of(verdict, fmt::format("{:<3}", to_string(verdict)));
}

std::string score_for_people(double score, const std::optional<double>& maximum) {
    return maximum ? fmt::format("{:.10g} of {:.10g}", score, *maximum) : fmt::format("{:.10g}", score);
}

std::string report_headline(const Report& report, const Style& style) {
    const bool partly = report.verdict == Verdict::AC && !report.solved();
    const std::string title =
        fmt::format("{}  {}", to_string(report.verdict), partly ? "Partly accepted" : in_words(report.verdict));
    std::string problem = report.problem.id;
    if (!report.problem.name.empty() && report.problem.name != problem) problem += " (" + report.problem.name + ")";
    return fmt::format("{}  {}\n", style.in_colour_of(partly ? Verdict::TLE : report.verdict, title),
                       style.dim(printable_line(
                           fmt::format("{} [{}] on {}", report.submission.name, report.submission.language, problem))));
}

std::string report_figures(const Report& report) {
    std::string line = fmt::format("{} of {} tests passed", report.passed, report.total);
    if (report.groups) line += ", score " + score_for_people(report.score, report.max_score);
    if (report.memory == 0) return line + "\n";  // Nothing ran, or the figures are hidden.
    return line + fmt::format("; time {} of {}; memory {} of {}\n", format_duration(report.cpu),
                              format_duration(report.limits.cpu), format_size(report.memory),
                              format_size(report.limits.memory));
}

std::string group_lines(const std::vector<GroupResult>& groups, const Style& style) {
    std::string text;
    for (const GroupResult& group : groups) {
        text += fmt::format("  {}  {}: {}\n", verdict_badge(group.verdict, style), printable_line(group.name),
                            score_for_people(group.score, group.max_score));
    }
    return text;
}

std::string failure_section(const TestResult& test, const Style& style) {
    std::string text =
        fmt::format("\n{} {}\n", style.bold("Test " + printable_line(test.name) + ":"), printable(trim(test.message)));
    if (!test.message.ends_with(test.team_message))
        text += "For the contestant: " + printable(test.team_message) + "\n";
    if (!test.hint.empty()) text += style.bold("Hint: ") + printable(test.hint) + "\n";
    if (!test.detail) return text;
    const FailureDetail& detail = *test.detail;
    if (detail.input.truncated) {
        text += excerpt_for_people("Input (too long to show whole)", detail.input, style, 3);
    } else {
        text += excerpt_for_people("Input", detail.input, style, 55);
    }
    if (test.verdict == Verdict::WA) {
        if (!detail.expected.text.empty()) text += excerpt_for_people("Expected", detail.expected, style);
        text += excerpt_for_people("Your output", detail.output, style);
    }
    if (!detail.error_output.text.empty()) text += excerpt_for_people("Standard error", detail.error_output, style, 25);
    return text;
}

std::string later_failures(const Report& report, const Style& style) {
    constexpr std::size_t most_listed = 20;
    std::string text;
    std::size_t count = 0;
    const TestResult* first = report.first_failure();
    for (const TestResult& test : report.tests) {
        if (!test.failed() || &test == first || ++count > most_listed) continue;
        text += fmt::format("  {}  {}: {}\n", verdict_badge(test.verdict, style), printable_line(test.name),
                            printable_line(shorten(test.message, 100)));
    }
    if (count > most_listed) text += fmt::format("  and {} more\n", count - most_listed);
    return text.empty() ? text : "\n" + style.bold("Also failed:") + "\n" + text;
}

}  // namespace

std::string excerpt_title(std::string_view title, const Excerpt& excerpt) {
    if (!excerpt.start) return std::string(title);
    return fmt::format("{}, from {}line {}", title, excerpt.start->inside_line ? "inside " : "", excerpt.start->line);
}

std::string excerpt_for_people(std::string_view title, const Excerpt& excerpt, const Style& style,
                               std::size_t max_lines) {
    if (excerpt.text.empty()) return style.dim(std::string(title) + ":") + "\n  " + style.dim("(nothing)") + "\n";
    std::vector<std::string_view> lines = split(excerpt.text, '\n');
    if (lines.back().empty()) lines.pop_back();
    const std::string_view before = std::string_view(excerpt.text).substr(0, excerpt.difference.value_or(0));
    const auto differing = static_cast<std::size_t>(std::ranges::count(before, '\n'));
    const std::size_t column = before.size() - (before.rfind('\n') + 1);
    const std::size_t first = differing < max_lines ? 0 : differing - max_lines / 4;
    const Excerpt::Start start = excerpt.start.value_or(Excerpt::Start());
    const bool moved = start.line + first > 1;

    std::string text =
        style.dim(moved ? fmt::format("{}, from line {}:", title, start.line + first) : std::string(title) + ":") +
        "\n";
    for (std::size_t i = first; i < std::min(lines.size(), first + max_lines); ++i) {
        const std::size_t skipped = i == differing && column > 200 ? character_start(lines[i], column - 40) : 0;
        text += moved && i == differing ? "> " : "  ";
        text += skipped > 0 || (i == 0 && start.inside_line) ? "…" : "";
        const std::string line = shorten(lines[i].substr(skipped), 240);
        text += (excerpt.difference ? printable_data(line) : printable(line)) + "\n";
    }
    if (excerpt.truncated || lines.size() > first + max_lines) text += "  " + style.dim("…") + "\n";
    return text;
}

std::string report_for_people(const Report& report, const Style& style) {
    std::string text = report_headline(report, style);
    const TestResult* failure = report.first_failure();
    if (report.verdict == Verdict::CE && report.compile) {
        text += "\n" + printable(trim(report.compile->log)) + "\n";
    } else if (report.verdict == Verdict::JE && failure == nullptr) {
        text += printable(trim(report.message)) + "\n";
    } else {
        text += report_figures(report);
        if (report.groups) text += group_lines(*report.groups, style);
        if (failure != nullptr) text += failure_section(*failure, style) + later_failures(report, style);
        const auto told = std::ranges::find_if_not(report.tests, &std::string::empty, &TestResult::team_message);
        if (failure == nullptr && told != report.tests.end()) text += failure_section(*told, style);
    }
    if (!report.hints.empty() || !report.warnings.empty()) text += "\n";
    for (const std::string& hint : report.hints) text += style.bold("Hint: ") + printable(hint) + "\n";
    for (const std::string& warning : report.warnings) text += style.bold("Warning: ") + printable(warning) + "\n";
    return text;
}

}  // namespace grader
