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
        if (example.verdict == Verdict::TLE ? !example.output.empty()
                                            : !example.expected.empty() || !example.output.empty()) {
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

std::string numbered_line(const auto& place) {
    return fmt::format("{:>4} | {}\n", place.line, printable(place.source_line));
}

std::string warnings_section(const std::vector<CompilerWarning>& warnings, const Style& style) {
    std::string text = "\n" + style.bold("The compiler warns") + "\n";
    for (const CompilerWarning& warning : warnings)
        text += printable_line(fmt::format("  {}:{}: {}", warning.file, warning.line, warning.message)) + "\n";
    return text;
}

std::string hot_lines_section(const std::vector<HotLine>& lines, const Style& style) {
    std::string text = "\n" + style.bold("Where the time goes") +
                       style.dim(" (measured in " + printable_line(lines[0].file) + ")") + "\n";
    for (const HotLine& hot : lines)
        text += fmt::format("  {:>3.0f}%  {:>15}  {}", 100 * hot.share, count_in_words(hot.runs, "run"),
                            numbered_line(hot));
    return text;
}

std::string fix_section(const Fix& fix, const Style& style) {
    std::string text;
    for (const Fix::Edit& edit : fix.edits) {
        if (fix.edits.size() > 1) text += style.dim(fmt::format("Line {}:", edit.line)) + "\n";
        for (const std::string_view line : split(edit.before, '\n'))
            text += style.in_colour_of(Verdict::WA, "- " + printable(line)) + "\n";
        if (edit.after.empty()) continue;
        for (const std::string_view line : split(edit.after, '\n'))
            text += style.in_colour_of(Verdict::AC, "+ " + printable(line)) + "\n";
    }
    text += fmt::format("With {} it passes {}", fix.edits.size() > 1 ? "these changes" : "this change",
                        fix.tests_passed == 1 ? "the one test" : "all " + count_in_words(fix.tests_passed, "test"));
    return text + (fix.inputs_passed > 0
                       ? " and agrees with the reference on " + count_in_words(fix.inputs_passed, "new input") + ".\n"
                       : ". No new inputs could be made, so it is checked on the tests alone.\n");
}

std::string suspects_section(const Explanation& explanation, const Style& style) {
    const Suspect& first = explanation.suspects[0];
    const bool sure = first.confidence == Confidence::High;
    const std::string place = fmt::format("Line {} of {}", first.line, printable_line(first.file));
    std::string text = "\n" +
                       style.bold(sure ? place + " is the likeliest cause."
                                  : first.confidence == Confidence::Medium
                                      ? place + " may be the cause."
                                      : "No line stands out. Look first at these, which are only guesses:") +
                       "\n";
    if (explanation.fix) return text + fix_section(*explanation.fix, style);
    for (const Suspect& suspect : explanation.suspects) {
        if (suspect.confidence == first.confidence) text += numbered_line(suspect);
    }
    if (!explanation.fix_search) return text;
    const FixSearchSummary& search = *explanation.fix_search;
    if (search.withheld) return text + "A small change there makes the program pass; it is withheld.\n";
    return text + fmt::format("No fix was found among {}{}.\n", count_in_words(search.variants, "small change"),
                              search.exhausted ? "" : "; a larger --budget tries more");
}

std::string search_section(const SearchSummary& search, bool found) {
    return fmt::format("\n{} {} in {} ({} generated, {} mutated; --seed {}){}\n",
                       found ? "Found a failure among" : "Tried", count_in_words(search.tried(), "more input"),
                       format_duration(search.wall), search.generated, search.mutated, search.seed,
                       found ? "." : ", and none failed.");
}

}  // namespace

std::string explanation_for_people(const Explanation& explanation, const Style& style) {
    Report report = explanation.report;
    for (TestResult& test : report.tests) {
        if (explanation.counterexample) test.detail.reset();
    }
    return report_for_people(report, style) + findings_for_people(explanation, style);
}

std::string findings_for_people(const Explanation& explanation, const Style& style) {
    const std::optional<Counterexample>& example = explanation.counterexample;
    const Report& report = explanation.report;
    std::string text;
    if (explanation.search) text += search_section(*explanation.search, example.has_value());
    if (example) text += counterexample_section(*example, style);
    if (!explanation.growth.empty()) text += growth_section(explanation.growth, report.limits.cpu, style);
    std::optional<Diagnosis> diagnosis = explanation.diagnosis;
    if (diagnosis && diagnosis->kind == "timeout" && !explanation.hot_lines.empty()) diagnosis->line.reset();
    if (diagnosis) text += diagnosis_section(*diagnosis, example ? example->verdict : report.verdict, style);
    if (!explanation.hot_lines.empty()) text += hot_lines_section(explanation.hot_lines, style);
    if (!explanation.warnings.empty()) text += warnings_section(explanation.warnings, style);
    const bool only_guesses = !explanation.suspects.empty() && explanation.suspects[0].confidence == Confidence::Low;
    const bool has_line = !explanation.hot_lines.empty() || (diagnosis && diagnosis->line);
    if (!explanation.suspects.empty() && !(only_guesses && has_line)) text += suspects_section(explanation, style);
    if (!explanation.notes.empty()) text += "\n";
    for (const std::string& note : explanation.notes) text += style.bold("Note: ") + printable(note) + "\n";
    return text;
}

std::string failure_groups_for_people(const Gradebook& book, const Style& style) {
    std::string text;
    for (const FailureGroup& group : failure_groups(book)) {
        const std::size_t count = group.members.size();
        text += "\n" +
                style.bold(fmt::format("{} {} problem {} on this input", count,
                                       count == 1 ? "person fails" : "people fail", printable_line(group.problem()))) +
                "\n";
        text += excerpt_for_people("Input", start_of_text(group.example().input), style);
        if (!group.example().expected.empty())
            text += excerpt_for_people("Expected", start_of_text(group.example().expected), style);
        std::vector<std::string> people;
        for (const auto& [entry, explanation] : group.members) {
            const bool placed =
                !explanation->suspects.empty() && explanation->suspects[0].confidence != Confidence::Low;
            people.push_back(printable_line(entry->participant) +
                             (placed ? fmt::format(" (line {})", explanation->suspects[0].line) : ""));
        }
        text += style.dim("Who: ") + join(people, ", ") + "\n";
    }
    return text;
}

}  // namespace grader
