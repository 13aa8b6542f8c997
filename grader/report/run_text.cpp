#include "grader/report/run_text.hpp"

#include <fmt/core.h>

#include "grader/base/text.hpp"

namespace grader {

std::string run_for_people(const RunReport& run, const Style& style) {
    std::string text;
    if (run.verdict == Verdict::CE) {
        text +=
            printable(trim(run.compile->log)) + "\n" + style.in_colour_of(run.verdict, in_words(run.verdict)) + "\n";
    }
    for (const ProgramRun& test : run.tests) {
        const std::string& errors = test.error_output.text;
        text += printable(errors) + (errors.empty() || errors.ends_with('\n') ? "" : "\n");
        // Nothing has checked the output, so a clean end is not called accepted.
        text += style.in_colour_of(test.verdict, test.verdict == Verdict::AC ? "Finished" : in_words(test.verdict));
        if (!test.message.empty()) text += ": " + printable_line(test.message);
        text += "\n" +
                style.dim(fmt::format("Time {} of {}, memory {} of {}", format_duration(test.cpu),
                                      format_duration(run.limits.cpu), format_size(test.memory),
                                      format_size(run.limits.memory))) +
                "\n";
    }
    for (const std::string& warning : run.warnings) text += style.bold("Warning: ") + printable(warning) + "\n";
    return text;
}

}  // namespace grader
