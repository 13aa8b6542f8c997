#include "grader/verify/presentation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/problem/package.hpp"

namespace grader {
namespace {

constexpr std::size_t most_grid_columns = 80;
constexpr std::size_t most_name_columns = 48;

std::string grid_cell(Verdict verdict, const Style& style) {
    if (verdict == Verdict::AC) return style.in_colour_of(verdict, ".");
    return style.in_colour_of(verdict, verdict == Verdict::Skipped ? "-" : to_string(verdict).substr(0, 1));
}

/// Report::cpu leaves out the tests that do not count towards the verdict.
Duration slowest_test_time(const Report& report) {
    Duration slowest{};
    for (const TestResult& test : report.tests) {
        if (test.verdict != Verdict::Skipped) slowest = std::max(slowest, test.cpu);
    }
    return slowest;
}

/// A column stands for `span` tests and shows the first failure among them; with one each, a gap sets folders apart.
std::string grid_row(const std::vector<TestResult>& tests, std::size_t span, const Style& style) {
    std::string row;
    for (std::size_t first = 0; first < tests.size(); first += span) {
        if (span == 1 && first > 0 && folder_of(tests[first].name) != folder_of(tests[first - 1].name)) row += ' ';
        const TestResult* shown = &tests[first];
        for (std::size_t i = first; i < std::min(first + span, tests.size()) && !shown->failed(); ++i) {
            if (tests[i].verdict != Verdict::Skipped) shown = &tests[i];
        }
        row += grid_cell(shown->verdict, style);
    }
    return row;
}

std::string solution_grid(const Verification& verification, const Style& style) {
    if (verification.solutions.empty()) return "";
    const bool scored = verification.solutions.front().report.groups.has_value();
    const std::size_t span = (verification.tests + most_grid_columns - 1) / most_grid_columns;
    std::size_t name_width = std::string_view("solution").size();
    std::size_t declared_width = std::string_view("declared").size();
    for (const VerifiedSolution& solution : verification.solutions) {
        name_width = std::max(name_width, std::min(solution.name.size(), most_name_columns));
        declared_width = std::max(declared_width, std::min(solution.declared.size(), most_name_columns));
    }
    const auto row = [&](const std::string& mark, const std::string& name, const std::string& declared,
                         const std::string& verdict, const std::string& score, const std::string& time,
                         const std::string& tests) {
        return fmt::format("  {} {:<{}}  {:<{}}  {}{}  {:>8}  {}", mark, printable_line(name), name_width,
                           printable_line(declared), declared_width, verdict,
                           scored ? fmt::format("  {:>7}", score) : "", time, tests);
    };

    const std::string heading = span == 1 ? "tests" : fmt::format("tests, {} to a column", span);
    std::string text = "\n" + style.dim(row(" ", "solution", "declared", "got", "score", "slowest", heading)) + "\n";
    for (const auto& [name, declared, report, ok] : verification.solutions) {
        text += row(ok ? " " : style.in_colour_of(Verdict::WA, "!"), name, declared,
                    style.in_colour_of(report.verdict, fmt::format("{:<3}", to_string(report.verdict))),
                    fmt::format("{:g}", report.score), format_duration(slowest_test_time(report)),
                    grid_row(report.tests, span, style));
        text += "\n";
    }
    return text +
           style.dim("    . passed  - not run  W, T, M, O, R, J: the verdict's first letter  ! not as declared") +
           "\n\n";
}

std::string timing_line(std::string_view title, const std::optional<Timing>& timing) {
    if (!timing) return "";
    return fmt::format("  {}: {}{}, {:.0f}% of its limit of {} ({} on {})\n", title, timing->stopped ? "over " : "",
                       format_duration(timing->cpu), 100 * timing->share_of_limit(), format_duration(timing->limit),
                       printable_line(timing->solution), printable_line(timing->test));
}

std::string remark_line(const std::string& label, std::string_view text) {
    return "  " + label + " " + replace_all(printable(text), "\n", "\n    ") + "\n";
}

Json timing_as_json(const std::optional<Timing>& timing) {
    if (!timing) return nullptr;
    return {{"path", timing->solution},
            {"test", timing->test},
            {"cpu_ms", in_milliseconds(timing->cpu)},
            {"limit_ms", in_milliseconds(timing->limit)},
            {"stopped", timing->stopped}};
}

Json solution_as_json(const VerifiedSolution& solution) {
    const Report& report = solution.report;
    Json tests = Json::array();
    for (const TestResult& test : report.tests) {
        tests.push_back({{"name", test.name},
                         {"verdict", to_string(test.verdict)},
                         {"cpu_ms", test.verdict == Verdict::Skipped ? Json() : Json(in_milliseconds(test.cpu))}});
    }
    return {{"path", solution.name},
            {"expected", solution.declared},
            {"verdict", to_string(report.verdict)},
            {"ok", solution.ok},
            {"language", report.submission.language},
            {"score", report.score},
            {"cpu_ms", in_milliseconds(slowest_test_time(report))},
            {"tests", std::move(tests)}};
}

Json verification_as_json(const Verification& verification) {
    Json solutions = Json::array();
    for (const VerifiedSolution& solution : verification.solutions) solutions.push_back(solution_as_json(solution));
    Json skipped = Json::array();
    for (const auto& [name, reason] : verification.untried) skipped.push_back({{"path", name}, {"reason", reason}});
    return {{"id", verification.id},
            {"ok", verification.ok()},
            {"faults", verification.faults},
            {"warnings", verification.warnings},
            {"total", verification.tests},
            {"valid_inputs", verification.valid_inputs},
            {"time_limit_ms", verification.time_limit ? Json(in_milliseconds(*verification.time_limit)) : Json()},
            {"slowest_in_time", timing_as_json(verification.slowest_in_time)},
            {"fastest_timeout", timing_as_json(verification.fastest_timeout)},
            {"solutions", std::move(solutions)},
            {"skipped", std::move(skipped)}};
}

}  // namespace

std::string verification_for_people(const Verification& verification, const Style& style) {
    std::string text = style.bold(printable_line(verification.id));
    if (!verification.name.empty() && verification.name != verification.id) {
        text += "  " + printable_line(verification.name);
    }
    if (verification.time_limit) {
        text += style.dim(fmt::format("  {}, {} validated, time limit {}", count_in_words(verification.tests, "test"),
                                      verification.valid_inputs, format_duration(*verification.time_limit)));
    }
    text += "\n" + solution_grid(verification, style);
    text += timing_line("slowest run that must be in time", verification.slowest_in_time);
    text += timing_line("fastest solution that must time out", verification.fastest_timeout);
    for (const auto& [name, reason] : verification.untried) {
        text += remark_line(style.in_colour_of(Verdict::TLE, "skipped:"), name + ": " + reason);
    }
    for (const std::string& warning : verification.warnings) {
        text += remark_line(style.in_colour_of(Verdict::TLE, "warning:"), warning);
    }
    for (const std::string& fault : verification.faults) {
        text += remark_line(style.in_colour_of(Verdict::WA, "fault:"), fault);
    }
    if (!verification.ok()) {
        return text + "  " + style.in_colour_of(Verdict::WA, count_in_words(verification.faults.size(), "fault")) +
               "\n";
    }
    return text +
           fmt::format("  {}: {} as declared{}\n", style.in_colour_of(Verdict::AC, "OK"),
                       count_in_words(verification.solutions.size(), "solution"),
                       verification.untried.empty() ? "" : fmt::format(", {} skipped", verification.untried.size()));
}

std::string verifications_as_json(std::span<const Verification> verifications) {
    Json problems = Json::array();
    for (const Verification& verification : verifications) problems.push_back(verification_as_json(verification));
    return json_text({{"schema", json_schema_version}, {"problems", std::move(problems)}});
}

std::string pack_summary_for_people(const PackSummary& summary, const std::string& file) {
    return fmt::format("Wrote {}: {}, {}, {}\n", printable_line(file), count_in_words(summary.tests, "test"),
                       count_in_words(summary.solutions, "solution"), format_size(summary.bytes));
}

std::string pack_summary_as_json(const PackSummary& summary, const std::string& file) {
    return json_text({{"schema", json_schema_version},
                      {"path", file},
                      {"tests", summary.tests},
                      {"solutions", summary.solutions},
                      {"size_bytes", summary.bytes},
                      {"warnings", summary.warnings}});
}

}  // namespace grader
