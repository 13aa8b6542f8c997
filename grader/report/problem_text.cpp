#include "grader/report/problem_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/base/text.hpp"
#include "grader/report/problem_json.hpp"
#include "grader/report/statement/text.hpp"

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

/// Not indented, so that an example can be copied as it is.
std::vector<std::string> example_texts(const Json& examples, const Style& style) {
    std::vector<std::string> texts;
    for (const Json& example : examples) {
        std::vector<std::string> parts;
        const bool dialogue = !example.at("interaction").is_null();
        for (const std::string part : {"input", "output", "interaction"}) {
            if (example.at(part).is_null() || dialogue != (part == "interaction")) continue;
            const std::string data = printable(example.at(part).get<std::string>());
            parts.push_back(style.bold(fmt::format("Example {} {}", texts.size() + 1, part)) +
                            (dialogue ? style.dim(" (you read the lines with <, and write those with >)") : "") + "\n" +
                            data + (data.ends_with('\n') ? "" : "\n"));
        }
        texts.push_back(join(parts, "\n") +
                        (example.at("truncated").get<bool>() ? style.dim("(cut short)") + "\n" : ""));
    }
    return texts;
}

/// The text of a <pre> that html_text() filled.
std::string text_of_preformatted(std::string html) {
    for (const auto& [markup, text] : {std::pair{"<pre>", ""},
                                       {"</pre>", ""},
                                       {"&lt;", "<"},
                                       {"&gt;", ">"},
                                       {"&quot;", "\""},
                                       {"&apos;", "'"},
                                       {"&amp;", "&"}}) {
        html = replace_all(html, markup, text);
    }
    return html;
}

std::string statement_with_examples(const Json& problem, const Style& style) {
    const Json& statement = problem.at("statement");
    std::vector<std::string> parts = example_texts(problem.at("examples"), style);
    const auto before_examples = [&](const std::string& text) {
        parts.insert(parts.begin(), text + "\n");
        return join(parts, "\n");
    };
    if (statement.is_null()) {
        return before_examples(problem.at("url").is_null() ? "This problem has no statement."
                                                           : "The statement is at " + line_at(problem, "url"));
    }
    if (statement.at("format") == "pdf") return before_examples("The statement is in " + line_at(statement, "path"));
    const std::string html = statement.at("html");
    const bool verbatim = html.starts_with("<pre>") && html.find('<', 1) == html.rfind("</pre>");
    const auto source = [&] { return printable(trim(statement.at("text").get<std::string>())); };
    if (verbatim) return before_examples(printable(trim(text_of_preformatted(html))));
    const Conversion plain = statement_for_people(html, parts, style);
    if (plain.failure.empty()) return plain.text;
    if (statement.at("text").is_null()) return before_examples("The statement cannot be shown: " + plain.failure);
    return before_examples(style.dim("This is the statement's source, since " + plain.failure + ".") + "\n\n" +
                           source());
}

/// What a reader must know before the statement.
std::string statement_notes(const Json& problem, const std::string& language, const Style& style) {
    const Json& statement = problem.at("statement");
    if (statement.is_null()) return "";
    std::string text;
    if (!language.empty() && statement.at("language") != language) {
        const auto languages = problem.at("statement_languages").get<std::vector<std::string>>();
        text = style.dim(fmt::format("There is no statement in {}, only in {}.", quote(language),
                                     printable_line(join(languages, ", ")))) +
               "\n";
    }
    for (const Json& note : statement.value("notes", Json::array()))
        text += style.dim("About the statement: " + printable_line(note.get<std::string>())) + "\n";
    return text.empty() ? "" : text + "\n";
}

std::string attachments_part(const Json& problem, const Style& style) {
    std::string text;
    for (const Json& file : problem.value("attachments", Json::array()))
        text += line_at(file, "name") + " (" + format_size(file.at("bytes").get<std::uint64_t>()) + ")\n";
    return text.empty() ? "" : "\n" + style.bold("Attachments") + "\n" + text;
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
               statement_notes(problem, language, style) + statement_with_examples(problem, style) +
               attachments_part(problem, style);
    });
}

}  // namespace grader
