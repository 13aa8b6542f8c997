#include "grader/strengthen/presentation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/report/html_template.hpp"

namespace grader {
namespace {

using WrongProgram = Strengthening::WrongProgram;

constexpr std::size_t most_text_shown = 64 * KiB;

std::size_t mutants_caught(const Strengthening& result) {
    return static_cast<std::size_t>(
        std::ranges::count_if(result.caught, [](const WrongProgram& wrong) { return wrong.line != 0; }));
}

/// Each submission that was caught, with the smallest test that catches it.
std::vector<std::pair<std::string, std::string>> exposed_in(const Strengthening& result) {
    std::vector<std::pair<std::string, std::string>> exposed;
    for (std::size_t i = 0; i < result.caught.size() && result.caught[i].line == 0; ++i) {
        const auto size = [&](const Strengthening::Test& test) {
            return std::ranges::count(test.kills, i) > 0 ? test.input.size() : SIZE_MAX;
        };
        exposed.emplace_back(result.caught[i].file, std::ranges::min_element(result.tests, {}, size)->name);
    }
    return exposed;
}

std::string summary_of(const Strengthening& result) {
    const std::size_t by_new = mutants_caught(result);
    return fmt::format(
        "Of {}, the {} kill {}, and {} {} more. {} are undecided: no test tells them apart, after {}, and many are no "
        "mistakes.",
        count_in_words(result.mutants_killed + by_new + result.survivors.size(), "mutant"),
        count_in_words(result.existing_tests, "existing test"), result.mutants_killed,
        count_in_words(result.tests.size(), "new test"), by_new, result.survivors.size(),
        count_in_words(result.inputs_tried, "new input"));
}

Json document_of(const Strengthening& result, std::size_t most_text) {
    const std::size_t by_new = mutants_caught(result);
    Json document{{"problem", result.problem},
                  {"seed", result.seed},
                  {"inputs_tried", result.inputs_tried},
                  {"mutants",
                   {{"total", result.mutants_killed + by_new + result.survivors.size()},
                    {"killed", result.mutants_killed},
                    {"killed_by_new", by_new},
                    {"undecided", result.survivors.size()}}},
                  {"tests", Json::array()},
                  {"survivors", Json::array()},
                  {"exposed", Json::array()},
                  {"disagreements", Json::array()},
                  {"notes", result.notes}};
    for (const Strengthening::Test& test : result.tests) {
        std::vector<std::string> kills;
        for (const std::size_t index : test.kills) kills.push_back(result.caught[index].label());
        document["tests"].push_back({{"name", test.name},
                                     {"reason", test.reason},
                                     {"kills", kills},
                                     {"validated", result.validated},
                                     {"input", shorten(test.input, most_text)},
                                     {"answer", shorten(test.answer, most_text)},
                                     {"truncated", std::max(test.input.size(), test.answer.size()) > most_text},
                                     {"saved_as", text_or_null(test.saved_as)}});
    }
    for (const auto& [file, line, before, after] : result.survivors)
        document["survivors"].push_back({{"file", file}, {"line", line}, {"before", before}, {"after", after}});
    for (const auto& [path, test] : exposed_in(result)) document["exposed"].push_back({{"path", path}, {"test", test}});
    for (const auto& [solution, input, expected, output] : result.disagreements) {
        document["disagreements"].push_back({{"solution", solution},
                                             {"input", shorten(input, most_text)},
                                             {"expected", shorten(expected, most_text)},
                                             {"output", shorten(output, most_text)}});
    }
    return document;
}

std::string indented_excerpt(const std::string& text) {
    return "    " + replace_all(printable(shorten(trim(text), 200)), "\n", "\n    ") + "\n";
}

}  // namespace

std::string strengthening_as_json(const Strengthening& result) {
    return document_text(document_of(result, most_text_shown));
}

std::string strengthening_as_html(const Strengthening& result) {
    Json values = document_of(result, 2 * KiB);
    values["title"] = "Tests of " + result.problem;
    values["summary"] = summary_of(result);
    for (const char* list : {"tests", "exposed", "disagreements"})
        values[std::string("has_") + list] = !values[list].empty();
    for (std::size_t i = 0; i < result.tests.size(); ++i) values["tests"][i]["number"] = i + 1;
    for (std::size_t i = 0; i < result.caught.size(); ++i) {
        Json cells = Json::array();
        for (const Strengthening::Test& test : result.tests)
            cells.push_back({{"caught", std::ranges::count(test.kills, i) > 0}});
        values["grid"].push_back({{"label", result.caught[i].label()}, {"cells", cells}});
    }
    for (const auto& [path, content] : result.sources) {
        Json lines;
        for (const std::string_view code : split(content, '\n'))
            lines.push_back(
                {{"number", lines.size() + 1}, {"code", code}, {"changes", Json::array()}, {"marked", false}});
        for (const WrongProgram& wrong : result.survivors) {
            if (wrong.file != path || wrong.line > lines.size()) continue;
            lines[wrong.line - 1]["changes"].push_back(wrong.after.empty() ? "(deleted)" : wrong.after);
            lines[wrong.line - 1]["marked"] = true;
        }
        values["sources"].push_back({{"path", path}, {"lines", lines}});
    }
    return load_html_template("strengthening.html")("page", values);
}

std::string strengthening_for_people(const Strengthening& result) {
    std::string text = summary_of(result) + "\n";
    if (!result.tests.empty())
        text += result.validated
                    ? "\nNew tests:\n"
                    : "\nNew tests, unvalidated as the problem has no validator (--validator), so read them first:\n";
    for (const Strengthening::Test& test : result.tests) {
        text += fmt::format("  {}  {:>8}  rejects {:<4} {}\n", test.name, format_size(test.input.size()),
                            test.kills.size(), printable_line(shorten(test.reason, 200)));
    }
    if (const auto exposed = exposed_in(result); result.submissions_accepted > 0) {
        text += fmt::format("\n{} of the {} that the tests accept {} wrong{}\n", exposed.size(),
                            count_in_words(result.submissions_accepted, "submission"),
                            exposed.size() == 1 ? "is" : "are", exposed.empty() ? "." : ":");
        for (const auto& [path, test] : exposed) text += fmt::format("  {}  fails {}\n", printable_line(path), test);
    }
    for (const auto& [solution, input, expected, output] : result.disagreements) {
        text += fmt::format(
            "\n{} disagrees with the reference, so this input is no test:\n{}  The reference prints:\n{}  It "
            "prints:\n{}",
            printable_line(solution), indented_excerpt(input), indented_excerpt(expected), indented_excerpt(output));
    }
    std::map<std::string, std::map<std::size_t, std::size_t>> lines;
    for (const WrongProgram& wrong : result.survivors) ++lines[wrong.file][wrong.line];
    if (!lines.empty()) text += "\nUndecided mutants by line (-o FILE.html shows each):\n";
    for (const auto& [file, counts] : lines) {
        text += "  " + printable_line(file) + ":";
        for (const auto& [line, count] : counts)
            text += count == 1 ? fmt::format(" {}", line) : fmt::format(" {}({})", line, count);
        text += "\n";
    }
    for (const std::string& note : result.notes) text += "\nNote: " + printable_line(note) + "\n";
    if (result.tests.empty()) return text + fmt::format("\nNo test is worth adding (seed {}).\n", result.seed);
    if (result.tests[0].saved_as.empty())
        return text +
               fmt::format("\nNothing was saved. To keep the tests, add --seed {} --save with the problem's folder.\n",
                           result.seed);
    return text + "\nSaved in " + printable_line(fs::path(result.tests[0].saved_as).parent_path().native()) + "\n";
}

}  // namespace grader
