#include "grader/report/problem_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/report/problem_json.hpp"
#include "grader/report/statement_text.hpp"

namespace grader {
namespace {

template <typename Render>
std::string render_document(std::string_view document, Render render) {
    try {
        return render(Json::parse(document));
    } catch (const Json::exception& error) {
        throw Error("bad_document", std::string("cannot read the description of a problem: ") + error.what());
    }
}

std::string line_at(const Json& json, const char* key) {
    return printable_line(json.at(key).get<std::string>());
}

std::string problem_facts(const Json& problem) {
    const Json& limits = problem.at("limits");
    const Json& cpu = limits.at("cpu_ms");
    const auto tests = problem.at("tests").get<std::size_t>();
    std::string facts =
        fmt::format("time {}; memory {}; {}",
                    cpu.is_null() ? "derived from its solutions"
                                  : format_duration(std::chrono::milliseconds(cpu.get<std::int64_t>())),
                    format_size(limits.at("memory_kib").get<std::uint64_t>() * KiB), count_in_words(tests, "test"));
    if (problem.at("interactive").get<bool>()) facts += "; interactive";
    if (problem.value("input_file", Json()).is_string()) facts += "; reads " + line_at(problem, "input_file");
    if (problem.value("output_file", Json()).is_string()) facts += "; writes " + line_at(problem, "output_file");
    if (problem.at("passes") != 1) facts += fmt::format("; up to {} passes", problem.at("passes").get<unsigned>());
    if (problem.at("scored").get<bool>()) {
        const Json& most = problem.at("max_score");
        facts += most.is_null() ? "; scored" : fmt::format("; {:g} points", most.get<double>());
    }
    for (const Json& warning : problem.at("warnings"))
        facts += "\nwarning: " + printable_line(warning.get<std::string>());
    return facts;
}

std::string statement_part(const Json& problem, const std::string& language, const Style& style) {
    const Json& statement = problem.at("statement");
    if (statement.is_null()) {
        return problem.at("url").is_null() ? "This problem has no statement.\n"
                                           : "The statement is at " + line_at(problem, "url") + "\n";
    }
    std::string text;
    if (!language.empty() && statement.at("language") != language) {
        const auto languages = problem.at("statement_languages").get<std::vector<std::string>>();
        text = style.dim(fmt::format("There is no statement in {}, only in {}.", quote(language),
                                     printable_line(join(languages, ", ")))) +
               "\n\n";
    }
    if (statement.at("text").is_null()) return text + "The statement is in " + line_at(statement, "path") + "\n";
    return text + statement_for_people(statement.at("text").get<std::string>(),
                                       statement.at("format").get<std::string>(), style);
}

/// Not indented, so that an example can be copied as it is.
std::string examples_part(const Json& examples, const Style& style) {
    std::string text;
    std::size_t number = 0;
    for (const Json& example : examples) {
        ++number;
        for (const char* part : {"input", "output", "interaction"}) {
            if (example.at(part).is_null()) continue;
            const std::string data = printable(example.at(part).get<std::string>());
            text += "\n" + style.bold(fmt::format("Example {} {}", number, part)) + "\n" + data +
                    (data.ends_with('\n') ? "" : "\n");
        }
        if (example.at("truncated").get<bool>()) text += style.dim("(cut short)") + "\n";
    }
    return text;
}

}  // namespace

std::string problems_to_text(std::span<const ProblemSummary> problems) {
    return json_text(problems_document(problems));
}

std::string problem_to_text(const Problem& problem, const std::string& language) {
    return json_text(problem_document(problem, language));
}

std::string problems_for_people(std::string_view document, const Style& style) {
    return render_document(document, [&](const Json& json) {
        std::size_t width = 2;
        for (const Json& problem : json.at("problems")) width = std::max(width, line_at(problem, "id").size());
        std::string text = style.dim(fmt::format("{:{}}  {:11}  NAME", "ID", width, "FORMAT")) + "\n";
        for (const Json& problem : json.at("problems")) {
            text += fmt::format(
                "{:{}}  {:11}  {}\n", line_at(problem, "id"), width, line_at(problem, "format"),
                problem.contains("fault") ? "cannot be read: " + line_at(problem, "fault") : line_at(problem, "name"));
        }
        return text;
    });
}

std::string problem_for_people(std::string_view document, const std::string& language, const Style& style) {
    return render_document(document, [&](const Json& problem) {
        const std::string id = line_at(problem, "id");
        const std::string name = line_at(problem, "name");
        return style.bold(name == id ? id : id + "  " + name) + "\n" + style.dim(problem_facts(problem)) + "\n\n" +
               statement_part(problem, language, style) + examples_part(problem.at("examples"), style);
    });
}

}  // namespace grader
