#include "grader/report/explanation_json.hpp"

#include <algorithm>

#include "grader/codec/form.hpp"

namespace grader {
namespace {

Json counterexample_json(const Counterexample& example) {
    Json json;
    json["input"] = example.input.substr(0, max_explained_text_bytes);
    json["expected"] = example.expected.substr(0, max_explained_text_bytes);
    json["output"] = example.output.substr(0, max_explained_text_bytes);
    json["verdict"] = to_string(example.verdict);
    json["validated"] = example.validated;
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
    json["growth"] = Json::array();
    for (const TimedTest& test : explanation.growth) json["growth"].push_back(timed_test_json(test));
    json["notes"] = explanation.notes;
    return json;
}

std::string explanation_to_text(const Explanation& explanation) {
    return json_text(to_json(explanation));
}

}  // namespace grader
