#include "grader/report/explanation_json.hpp"

#include <algorithm>
#include <array>

#include "grader/codec/form.hpp"

namespace grader {
namespace {

constexpr std::array<std::string_view, 3> confidence_names = {"low", "medium", "high"};

Json counterexample_json(const Counterexample& example) {
    Json json;
    json["input"] = example.input.substr(0, max_explained_text_bytes);
    json["expected"] = example.expected.substr(0, max_explained_text_bytes);
    json["output"] = example.output.substr(0, max_explained_text_bytes);
    json["verdict"] = to_string(example.verdict);
    json["validated"] = example.validated;
    json["stored"] = example.stored;
    json["message"] = example.message;
    json["error_output"] = example.error_output;
    json["truncated"] =
        std::max({example.input.size(), example.expected.size(), example.output.size()}) > max_explained_text_bytes;
    json["origin"] = example.origin;
    json["original_bytes"] = example.original_bytes;
    json["shrink_tries"] = example.shrink_tries;
    json["minimal"] = example.minimal;
    json["saved_as"] = example.saved_as.empty() ? Json() : Json(example.saved_as);
    return json;
}

Json diagnosis_json(const Diagnosis& diagnosis) {
    Json json;
    json["kind"] = diagnosis.kind;
    json["line"] = diagnosis.line ? Json(*diagnosis.line) : Json();
    json["message"] = diagnosis.message;
    json["file"] = diagnosis.line ? Json(diagnosis.file) : Json();
    json["source_line"] = diagnosis.line ? Json(diagnosis.source_line) : Json();
    return json;
}

Json search_json(const SearchSummary& search) {
    Json json;
    json["seed"] = search.seed;
    json["tried"] = search.tried();
    json["generated"] = search.generated;
    json["mutated"] = search.mutated;
    json["discarded"] = search.discarded;
    json["wall_ms"] = in_milliseconds(search.wall);
    return json;
}

/// The fields that warnings, hot lines and suspects share, then `more`.
Json line_json(const auto& place, const Json& more) {
    Json json = {{"file", place.file}, {"line", place.line}, {"source_line", place.source_line}};
    json.update(more);
    return json;
}

Json suspect_json(const Suspect& suspect) {
    return line_json(suspect, {{"confidence", confidence_names.at(static_cast<std::size_t>(suspect.confidence))}});
}

Json list_json(const auto& items, const auto& item_json) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(item_json(item));
    return list;
}

Json fix_json(const Fix& fix) {
    const auto edit_json = [](const Fix::Edit& edit) {
        return Json{{"file", edit.file}, {"line", edit.line}, {"before", edit.before}, {"after", edit.after}};
    };
    const auto file_json = [](const SourceFile& file) { return Json{{"path", file.path}, {"text", file.content}}; };
    return {{"edits", list_json(fix.edits, edit_json)},
            {"files", list_json(fix.files, file_json)},
            {"tests_passed", fix.tests_passed},
            {"inputs_passed", fix.inputs_passed}};
}

Json fix_search_json(const FixSearchSummary& search) {
    return {{"seed", search.seed},
            {"variants", search.variants},
            {"exhausted", search.exhausted},
            {"withheld", search.withheld},
            {"wall_ms", in_milliseconds(search.wall)}};
}

Json timed_test_json(const TimedTest& test) {
    Json json;
    json["name"] = test.name;
    json["input_bytes"] = test.input_bytes;
    json["cpu_ms"] = in_milliseconds(test.cpu);
    json["verdict"] = to_string(test.verdict);
    return json;
}

}  // namespace

Json to_json(const Explanation& explanation) {
    Json json;
    json["schema"] = json_schema_version;
    json["report"] = explanation.report;
    json["counterexample"] = explanation.counterexample ? counterexample_json(*explanation.counterexample) : Json();
    json["diagnosis"] = explanation.diagnosis ? diagnosis_json(*explanation.diagnosis) : Json();
    json["search"] = explanation.search ? search_json(*explanation.search) : Json();
    json["growth"] = list_json(explanation.growth, timed_test_json);
    json["warnings"] = list_json(explanation.warnings, [](const CompilerWarning& warning) {
        return line_json(warning, {{"message", warning.message}});
    });
    json["hot_lines"] = list_json(explanation.hot_lines, [](const HotLine& hot) {
        return line_json(hot, {{"share", hot.share}, {"runs", hot.runs}});
    });
    json["suspects"] = list_json(explanation.suspects, suspect_json);
    json["fix"] = explanation.fix ? fix_json(*explanation.fix) : Json();
    json["fix_search"] = explanation.fix_search ? fix_search_json(*explanation.fix_search) : Json();
    json["notes"] = explanation.notes;
    return json;
}

std::string explanation_to_text(const Explanation& explanation) {
    return json_text(to_json(explanation));
}

Explanation explanation_from_text(std::string_view text) try {
    const Json json = Json::parse(text);
    Explanation explanation{report_from_text(json_text(json.at("report")))};
    if (const Json& it = json.at("counterexample"); !it.is_null()) {
        explanation.counterexample = {
            .input = it.at("input"),
            .expected = it.at("expected"),
            .output = it.at("output"),
            .error_output = it.at("error_output"),
            .verdict = parse_verdict(it.at("verdict").get<std::string>()).value_or(Verdict::WA),
            .message = it.at("message"),
            .validated = it.at("validated"),
            .stored = it.at("stored"),
            .origin = it.at("origin"),
            .original_bytes = it.at("original_bytes"),
            .minimal = it.at("minimal")};
    }
    if (const Json& it = json.at("diagnosis"); !it.is_null()) {
        explanation.diagnosis = {it.at("kind"), it.at("message")};
        if (!it.at("line").is_null())
            explanation.diagnosis = {it.at("kind"), it.at("message"), it.at("file"), it.at("line").get<std::size_t>(),
                                     it.at("source_line")};
    }
    for (const Json& it : json.at("warnings"))
        explanation.warnings.push_back({it.at("file"), it.at("line"), it.at("message"), it.at("source_line")});
    for (const Json& it : json.at("hot_lines"))
        explanation.hot_lines.push_back(
            {it.at("file"), it.at("line"), it.at("source_line"), it.at("share"), it.at("runs")});
    for (const Json& it : json.at("suspects")) {
        const auto level =
            std::ranges::find(confidence_names, it.at("confidence").get<std::string>()) - confidence_names.begin();
        explanation.suspects.push_back(
            {it.at("file"), it.at("line"), it.at("source_line"), static_cast<Confidence>(level % 3)});
    }
    return explanation;
} catch (const Json::exception& error) {
    throw Error("bad_report", std::string("an explanation cannot be read: ") + error.what());
}

Json failure_groups_json(const Gradebook& book) {
    const auto member_json = [](const FailureGroup::Member& member) {
        return Json{{"participant", member.entry->participant},
                    {"path", member.entry->path},
                    {"verdict", to_string(member.explanation->counterexample->verdict)},
                    {"suspects", list_json(member.explanation->suspects, suspect_json)}};
    };
    return list_json(failure_groups(book), [&](const FailureGroup& group) {
        return Json{{"problem", group.problem()},
                    {"input", group.example().input},
                    {"expected", group.example().expected},
                    {"members", list_json(group.members, member_json)}};
    });
}

}  // namespace grader
