#include "grader/report/explanation_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/report/text.hpp"

namespace grader {
namespace {

/// Within long tokens of one length, such as a grid's rows, only the first character that differs.
OutputMismatch narrowed_mismatch(const Counterexample& example) {
    OutputMismatch at = *example.mismatch;
    const auto token = [](std::string_view text, OutputMismatch::Range range) {
        return text.substr(range.begin, range.end - range.begin);
    };
    const std::string_view expected = token(example.expected, at.expected);
    const std::string_view output = token(example.output, at.output);
    if (expected.size() != output.size() || expected == output || std::ranges::all_of(expected, is_digit)) return at;
    const std::size_t same = character_start(expected, std::ranges::mismatch(expected, output).in1 - expected.begin());
    const auto one_character = [&](OutputMismatch::Range range, std::string_view text) {
        return OutputMismatch::Range{range.begin + same,
                                     range.begin + same + first_character(text.substr(same)).size()};
    };
    return {one_character(at.expected, expected), one_character(at.output, output)};
}

/// The line from `begin` to `end`, with carets beneath the marked range.
std::string line_with_carets(std::string_view text, std::size_t begin, std::size_t end, OutputMismatch::Range mark,
                             const Style& style) {
    constexpr std::size_t reach = 50;
    const std::size_t from =
        std::max(begin, character_start(text, mark.begin - std::min<std::size_t>(mark.begin, reach)));
    const std::size_t mark_end = std::min<std::size_t>(mark.end, end);
    const std::string before = (from > begin ? "…" : "") + printable_line(text.substr(from, mark.begin - from));
    const std::string marked = printable_line(shorten(text.substr(mark.begin, mark_end - mark.begin), reach));
    const std::string after = printable_line(shorten(text.substr(mark_end, end - mark_end), reach));
    const std::string carets(std::max<std::size_t>(columns_taken_by(marked), 1), '^');
    return fmt::format("  {}{}{}\n  {}{}{}\n", before, style.marked(marked), after,
                       std::string(columns_taken_by(before), ' '), style.in_colour_of(Verdict::WA, carets),
                       mark.begin == mark.end ? " nothing here" : "");
}

/// The lines around a marked range.
std::string marked_output(std::string_view title, std::string_view text, OutputMismatch::Range mark,
                          const Style& style) {
    constexpr std::size_t context = 8;
    if (trim(text).empty()) return excerpt_for_people(title, {}, style);
    mark = {std::min<std::uint64_t>(mark.begin, text.size()), std::min<std::uint64_t>(mark.end, text.size())};
    const auto marked_line = static_cast<std::size_t>(std::ranges::count(text.substr(0, mark.begin), '\n'));
    const std::size_t first = marked_line - std::min(marked_line, context);
    std::string block =
        style.dim(first == 0 ? std::string(title) + ":" : fmt::format("{}, from line {}:", title, first + 1)) + "\n";
    std::size_t begin = 0;
    for (std::size_t line = 0; line <= marked_line || begin < text.size(); ++line) {
        if (line > marked_line + context) return block + "  " + style.dim("…") + "\n";
        const std::size_t end = std::min(text.find('\n', begin), text.size());
        if (line == marked_line) {
            block += line_with_carets(text, begin, end, mark, style);
        } else if (line >= first) {
            block += "  " + printable_line(shorten(text.substr(begin, end - begin), 120)) + "\n";
        }
        begin = end + 1;
    }
    return block;
}

Excerpt start_of_text(const std::string& text) {
    constexpr std::size_t shown = 16 * KiB;
    return {text.substr(0, shown), text.size() > shown};
}

std::string counterexample_section(const Counterexample& example, const Style& style) {
    const bool shrunk = example.input.size() < example.original_bytes;
    std::string text = "\n" + style.bold(shrunk ? "A small input that fails" : "An input that fails");
    text += style.dim(printable_line(fmt::format(" ({} {}{})", shrunk ? "shrunk from" : "from", example.origin,
                                                 shrunk ? ", " + format_size(example.original_bytes) : "")));
    text += fmt::format("\n{}  {}\n", style.in_colour_of(example.verdict, to_string(example.verdict)),
                        printable(trim(example.message)));
    text += excerpt_for_people("Input", start_of_text(example.input), style, 55);
    if (example.mismatch) {
        const OutputMismatch at = narrowed_mismatch(example);
        text += marked_output("Expected", example.expected, at.expected, style);
        text += marked_output("Your output", example.output, at.output, style);
    } else {
        if (!example.expected.empty()) text += excerpt_for_people("Expected", start_of_text(example.expected), style);
        if (!example.expected.empty() || !example.output.empty()) {
            text += excerpt_for_people("Your output", start_of_text(example.output), style);
        }
    }
    if (!example.error_output.empty()) text += excerpt_for_people("Standard error", {example.error_output}, style, 25);
    if (!example.validated && !example.stored)
        text += "Unvalidated: no validator checked this input, so make sure that the statement allows it.\n";
    if (shrunk && !example.minimal) text += "Shrinking ran out of time; a larger --budget may give a smaller input.\n";
    if (!example.saved_as.empty())
        text += "Saved as " + printable_line(example.saved_as) + ", with its answer beside it.\n";
    return text;
}

std::string growth_section(const std::vector<TimedTest>& growth, Duration limit, const Style& style) {
    constexpr std::int64_t bar_width = 20;
    std::string text = "\n" + style.bold("Time by input size") + "\n";
    for (const TimedTest& test : growth) {
        const auto filled = static_cast<std::size_t>(std::min(test.cpu * bar_width / limit, bar_width));
        text += fmt::format("  {:>9}  {:>9}  {:<20}  {}  {}\n", format_size(test.input_bytes),
                            (test.verdict == Verdict::TLE ? "> " : "") + format_duration(std::min(test.cpu, limit)),
                            std::string(filled, '#'),
                            style.in_colour_of(test.verdict, fmt::format("{:<3}", to_string(test.verdict))),
                            printable_line(test.name));
    }
    return text;
}

std::string diagnosis_section(const Diagnosis& diagnosis, Verdict verdict, const Style& style) {
    // Undefined behaviour can be harmless, so beside a wrong answer or a timeout it is only a suspect.
    const bool certain = verdict == Verdict::RTE || verdict == Verdict::MLE || diagnosis.kind == "timeout";
    std::string text =
        "\n" + style.bold(certain ? "Cause: " : "Likely cause: ") + printable_line(diagnosis.message) + "\n";
    if (!diagnosis.line) return text;
    text += style.dim(fmt::format("{} {}, line {}:", diagnosis.kind == "timeout" ? "When stopped, it was in" : "In",
                                  printable_line(diagnosis.file), *diagnosis.line));
    return text + "\n  " + printable(diagnosis.source_line) + "\n";
}

std::string search_section(const SearchSummary& search, bool found) {
    return fmt::format("\n{} {} in {} ({} generated, {} mutated; --seed {}){}\n",
                       found ? "Found a failure among" : "Tried", count_in_words(search.tried(), "more input"),
                       format_duration(search.wall), search.generated, search.mutated, search.seed,
                       found ? "." : ", and none failed.");
}

}  // namespace

std::string explanation_for_people(const Explanation& explanation, const Style& style) {
    const std::optional<Counterexample>& example = explanation.counterexample;
    Report report = explanation.report;
    for (TestResult& test : report.tests) {
        if (example || !explanation.growth.empty()) test.detail.reset();
    }
    std::string text = report_for_people(report, style);
    if (explanation.search) text += search_section(*explanation.search, example.has_value());
    if (example) text += counterexample_section(*example, style);
    if (!explanation.growth.empty()) text += growth_section(explanation.growth, report.limits.cpu, style);
    if (explanation.diagnosis)
        text += diagnosis_section(*explanation.diagnosis, example ? example->verdict : report.verdict, style);
    if (!explanation.notes.empty()) text += "\n";
    for (const std::string& note : explanation.notes) text += style.bold("Note: ") + printable(note) + "\n";
    return text;
}

}  // namespace grader
