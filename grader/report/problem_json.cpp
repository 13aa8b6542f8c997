#include "grader/report/problem_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/report/statement/files.hpp"
#include "grader/report/statement/html.hpp"

namespace grader {
namespace {

constexpr std::size_t max_statement_bytes = 1 * MiB;
constexpr std::size_t max_example_bytes = 64 * KiB;
constexpr std::size_t max_examples_shown = 50;

/// Those in the language that is nearest to `language`. What reads best as text comes first, and a PDF last.
std::vector<Statement> statements_in(const Problem& problem, const std::string& language) {
    std::vector<Statement> statements = problem.statements;
    std::ranges::stable_sort(statements, {}, [&](const Statement& statement) {
        const int distance = statement.language == language ? 0 : statement.language == "en" ? 1 : 2;
        return std::pair(distance, std::string_view("md txt tex html pdf").find(statement.format));
    });
    const std::string nearest = statements.empty() ? "" : statements[0].language;
    std::erase_if(statements, [&](const Statement& statement) { return statement.language != nearest; });
    return statements;
}

/// The first of `statements` that can be typeset, or else the source of the first of all.
Json statement_json(const Problem& problem, const std::vector<Statement>& statements) {
    Json source;
    std::string failure;
    for (const Statement& statement : statements) {
        Json json = {{"language", statement.language},
                     {"format", statement.format},
                     {"path", statement.path.string()},
                     {"text", nullptr},
                     {"html", nullptr}};
        StatementHtml shown;
        if (statement.format != "pdf") {
            const std::string bytes = try_read_file(statement.path, max_statement_bytes).value_or("");
            std::string text = decode_text(bytes);
            if (statement.format == "md") text = with_constants(text, problem.constants);
            shown = statement_html(problem, statement, text);
            if (bytes.size() == max_statement_bytes)
                shown.notes.push_back("only its first " + format_size(max_statement_bytes) + " is shown");
            json.update({{"text", text}, {"html", shown.html}});
        }
        if (shown.failure.empty()) {
            if (!failure.empty()) shown.notes.push_back("its LaTeX cannot be typeset: " + failure);
            json["notes"] = shown.notes;
            return json;
        }
        if (!failure.empty()) continue;
        failure = shown.failure;
        source = std::move(json);
        source["notes"] = {"this is its LaTeX source, which cannot be typeset: " + failure};
    }
    return source;
}

Json attachments_json(const Problem& problem) {
    Json list = Json::array();
    for (const fs::path& file : problem.attachments) {
        std::error_code error;
        const std::uintmax_t bytes = fs::file_size(file, error);
        if (!error) list.push_back({{"name", attachment_name(problem, file)}, {"bytes", bytes}});
    }
    return list;
}

/// Null if there is neither a file nor a literal text.
Json example_text(const fs::path& file, const std::optional<std::string>& literal, bool& truncated) {
    const std::optional<std::string> bytes = file.empty() ? literal : try_read_file(file, max_example_bytes + 1);
    if (!bytes) return nullptr;
    truncated = truncated || bytes->size() > max_example_bytes;
    return decode_text(bytes->size() > max_example_bytes ? bytes->substr(0, max_example_bytes) : *bytes);
}

Json examples_json(const Problem& problem) {
    std::vector<std::pair<ShownExample, const TestCase*>> examples;
    for (const TestCase& test : problem.tests) {
        if (test.sample) examples.emplace_back(ShownExample{test.name}, &test);
    }
    for (const ShownExample& shown : problem.shown_examples) {
        const auto same =
            std::ranges::find(examples, shown.name, [](const auto& example) { return example.first.name; });
        if (same == examples.end())
            examples.emplace_back(shown, nullptr);
        else
            same->first = shown;
    }
    Json list = Json::array();
    for (const auto& [shown, test] : examples) {
        // An interactor's input is its secret, not something that the submission reads.
        const TestCase data = test != nullptr && !problem.interactor ? *test : TestCase();
        const auto literal_input = data.literal_input.empty() ? std::nullopt : std::optional(data.literal_input);
        bool truncated = false;
        Json example = {
            {"name", shown.name},
            {"input", example_text(shown.input.empty() ? data.input : shown.input, literal_input, truncated)},
            {"output", example_text(shown.output.empty() ? data.answer : shown.output, data.literal_answer, truncated)},
            {"interaction", example_text(shown.interaction, std::nullopt, truncated)}};
        if (example["input"].is_null() && example["output"].is_null() && example["interaction"].is_null()) continue;
        example["truncated"] = truncated;
        list.push_back(std::move(example));
        if (list.size() == max_examples_shown) break;
    }
    return list;
}

Json limits_json(const Limits& limits, bool derived) {
    return {{"cpu_ms", derived ? Json() : Json(std::chrono::round<std::chrono::milliseconds>(limits.cpu).count())},
            {"memory_kib", limits.memory / KiB},
            {"output_kib", limits.output / KiB}};
}

Json maximum_json(std::optional<double> score) {
    return score ? Json(*score) : Json();
}

}  // namespace

Json problems_document(std::span<const ProblemSummary> problems) {
    Json list = Json::array();
    for (const ProblemSummary& problem : problems) {
        list.push_back(
            {{"id", problem.id}, {"name", problem.name}, {"format", problem.format}, {"path", problem.path.string()}});
        if (!problem.fault.empty()) list.back()["fault"] = problem.fault;
        if (!problem.other_names.empty()) list.back()["other_names"] = problem.other_names;
    }
    return {{"schema", json_schema_version}, {"problems", std::move(list)}};
}

Json problem_document(const Problem& problem, const std::string& language) {
    const std::vector<Statement> statements = statements_in(problem, language);
    const auto name = problem.credits.names.find(statements.empty() ? language : statements[0].language);
    const bool derived = problem.derived_time_limit.has_value();
    Json json = {{"schema", json_schema_version},
                 {"id", problem.id},
                 {"name", name == problem.credits.names.end() ? problem.name : name->second},
                 {"url", text_or_null(problem.credits.url)},
                 {"limits", limits_json(problem.limits, derived)},
                 {"language_limits", Json::object()},
                 {"tests", problem.tests.size()},
                 {"interactive", problem.interactor.has_value()},
                 {"input_file", text_or_null(problem.input_file)},
                 {"output_file", text_or_null(problem.output_file)},
                 {"passes", problem.max_passes},
                 {"scored", problem.scoring.has_value()},
                 {"max_score", problem.scoring ? maximum_json(problem.scoring->groups[0].max_score) : Json(100)},
                 {"groups", Json::array()}};
    for (const auto& [family, allowance] : problem.allowances) {
        json["language_limits"][family] = limits_json(allowance.applied_to(problem.limits), derived);
    }
    for (std::size_t i = 1; problem.scoring && i < problem.scoring->groups.size(); ++i) {
        const ScoreGroup& group = problem.scoring->groups[i];
        json["groups"].push_back({{"name", group.name}, {"max_score", maximum_json(group.max_score)}});
    }
    std::set<std::string> languages;
    for (const Statement& each : problem.statements) languages.insert(each.language);
    json["statement_languages"] = languages;
    json["statement"] = statement_json(problem, statements);
    json["attachments"] = attachments_json(problem);
    json["examples"] = examples_json(problem);
    json["warnings"] = problem.warnings;
    return json;
}

}  // namespace grader
