// Each struct lists its fields once, for writing and for reading alike. A field that is missing here and can change a
// verdict does not go unnoticed: the problem's digest, which a worker checks, then differs.
#include "grader/codec/problem.hpp"

#include <nlohmann/json.hpp>
#include <type_traits>

#include "grader/base/text.hpp"
#include "grader/codec/base64.hpp"
#include "grader/codec/json.hpp"

namespace grader {
namespace {

// A bundle's key covers this text, so a problem with none of the newer fields is still written as the older format.
constexpr int older_format = 2;
constexpr int newer_format = 3;

/// One place in the document, and the way that values go.
struct Slot {
    Json& json;
    bool reading;
    bool& has_newer_field;

    [[nodiscard]] Slot at(const char* key) const {
        return {reading ? json.at(key) : json[key], reading, has_newer_field};
    }

    template <typename T>
    const Slot& operator()(const char* key, T& value) const {
        transfer(at(key), value);
        return *this;
    }

    /// A field of the newer format, which is left out while it has its usual value.
    template <typename T>
    const Slot& newer(const char* key, T& value, const T& usual = T()) const {
        if (reading ? !json.contains(key) : value == usual) return *this;
        has_newer_field = true;
        return (*this)(key, value);
    }
};

template <typename T>
requires std::is_arithmetic_v<T> || std::is_enum_v<T>
void transfer(const Slot& slot, T& value) {
    if (slot.reading) {
        value = slot.json.get<T>();
    } else {
        slot.json = value;
    }
}

void transfer(const Slot& slot, std::string& bytes) {
    if (slot.reading) {
        bytes = slot.json.is_string() ? slot.json.get<std::string>()
                                      : from_base64(slot.json.at("base64").get<std::string>()).value();
    } else if (is_utf8(bytes)) {
        slot.json = bytes;
    } else {
        slot.json["base64"] = to_base64(bytes);
    }
}

void transfer(const Slot& slot, fs::path& path) {
    std::string text = path;
    transfer(slot, text);
    path = text;
}

void transfer(const Slot& slot, Duration& duration) {
    std::int64_t microseconds = duration.count();
    transfer(slot, microseconds);
    duration = Duration(microseconds);
}

template <typename T>
void transfer(const Slot& slot, std::optional<T>& value) {
    if (slot.reading && !slot.json.is_null()) value = T();
    if (value) transfer(slot, *value);
}

template <typename T>
void transfer(const Slot& slot, std::vector<T>& list) {
    if (slot.reading) list.resize(slot.json.size());
    for (std::size_t i = 0; i < list.size(); ++i)
        transfer(Slot{slot.json[i], slot.reading, slot.has_newer_field}, list[i]);
}

template <typename T>
void transfer(const Slot& slot, std::pair<std::string, T>& entry) {
    slot("key", entry.first)("value", entry.second);
}

template <typename T>
void transfer(const Slot& slot, std::map<std::string, T>& map) {
    std::vector<std::pair<std::string, T>> entries(map.begin(), map.end());
    transfer(slot, entries);
    if (slot.reading) map.insert(entries.begin(), entries.end());
}

void transfer(const Slot& slot, SourceFile& file) {
    slot("path", file.path)("content", file.content);
}

void transfer(const Slot& slot, Source& source) {
    slot("name", source.name)("files", source.files)("language", source.language)("entry_point", source.entry_point);
    slot.newer("encoding", source.encoding);
}

void transfer(const Slot& slot, PackageProgram& program) {
    slot("source", program.source)("protocol", program.protocol);
}

void transfer(const Slot& slot, Limits& limits) {
    slot("cpu", limits.cpu)("memory", limits.memory)("output", limits.output);
}

void transfer(const Slot& slot, BuildLimits& limits) {
    slot("code", limits.code)("compile_time", limits.compile_time)("compile_memory", limits.compile_memory);
}

void transfer(const Slot& slot, Allowance& allowance) {
    slot("time_factor", allowance.time_factor)("time_extra", allowance.time_extra);
    slot("memory_factor", allowance.memory_factor)("memory_extra", allowance.memory_extra);
}

void transfer(const Slot& slot, TimeLimitRule& rule) {
    slot("factor", rule.factor)("resolution", rule.resolution);
}

void transfer(const Slot& slot, GeneratorCall& call) {
    slot("generator", call.generator)("args", call.args);
}

void transfer(const Slot& slot, Comparison& rule) {
    slot("case_sensitive", rule.case_sensitive)("space_change_sensitive", rule.space_change_sensitive);
    slot("absolute_tolerance", rule.absolute_tolerance)("relative_tolerance", rule.relative_tolerance);
}

void transfer(const Slot& slot, TestCase& test) {
    slot("name", test.name)("sample", test.sample)("comparison", test.comparison)("files", test.files);
    slot("input", test.input)("generation", test.generation)("literal_input", test.literal_input);
    slot("answer", test.answer)("literal_answer", test.literal_answer);
    slot("args", test.args)("checker_args", test.checker_args)("validator_args", test.validator_args);
    slot.newer("full_feedback", test.full_feedback).newer("hint", test.hint);
}

void transfer(const Slot& slot, TestWorth& worth) {
    slot("accepted", worth.accepted)("rejected", worth.rejected);
    slot("checker_score", worth.checker_score)("checker_scale", worth.checker_scale);
}

void transfer(const Slot& slot, ScoreGroup::Member& member) {
    slot("is_group", member.is_group)("index", member.index)("ignored", member.ignored);
}

void transfer(const Slot& slot, ScoreGroup& group) {
    slot("name", group.name)("members", group.members)("prerequisites", group.prerequisites);
    slot("aggregation", group.aggregation)("verdict_rule", group.verdict_rule);
    slot("accept_if_any_accepted", group.accept_if_any_accepted)("stop_at_failure", group.stop_at_failure);
    slot("max_score", group.max_score)("grader_args", group.grader_args);
    slot("range_bottom", group.range_bottom)("range_top", group.range_top);
}

void transfer(const Slot& slot, Scoring& scoring) {
    slot("groups", scoring.groups)("tests", scoring.tests)("custom_grader", scoring.custom_grader);
    slot("rejection_scores_zero", scoring.rejection_scores_zero);
}

void transfer(const Slot& slot, Solution& solution) {
    slot("name", solution.name)("path", solution.path)("sets_time_limit", solution.sets_time_limit);
    slot("language", solution.language)("entry_point", solution.entry_point)("declared", solution.declared);
    slot("timed_tests", solution.timed_tests);
}

void transfer(const Slot& slot, Problem& problem) {
    slot("id", problem.id)("name", problem.name)("constants", problem.constants)("warnings", problem.warnings);
    slot("limits", problem.limits)("build_limits", problem.build_limits)("output_limit_stated",
                                                                         problem.output_limit_stated);
    slot("derived_time_limit", problem.derived_time_limit)("allowances", problem.allowances);
    slot("languages", problem.languages)("included_files", problem.included_files);
    slot("tests", problem.tests)("binary_data", problem.binary_data)("scoring", problem.scoring);
    slot("checkers", problem.checkers)("interactor", problem.interactor)("max_passes", problem.max_passes);
    slot("checker_limits", problem.checker_limits)("validators", problem.validators);
    slot("generators", problem.generators)("random_calls", problem.random_calls);
    slot("reference", problem.reference)("solutions", problem.solutions);
    slot.newer("input_file", problem.input_file).newer("output_file", problem.output_file);
    slot.newer("may_write_files", problem.may_write_files, true).newer("spare_references", problem.spare_references);
}

}  // namespace

std::string encode_problem(Problem problem) {
    Json json;
    json["format"] = older_format;
    bool has_newer_field = false;
    transfer(Slot{json, false, has_newer_field}, problem);
    if (has_newer_field) json["format"] = newer_format;
    return json_text(json);
}

Problem decode_problem(std::string_view text) {
    try {
        Json json = Json::parse(text);
        if (json.at("format") != older_format && json.at("format") != newer_format)
            throw std::runtime_error("another version of the grader made it");
        Problem problem;
        bool has_newer_field = false;
        transfer(Slot{json, true, has_newer_field}, problem);
        return problem;
    } catch (const std::exception& error) {
        throw Error("bad_bundle", std::string("a problem's bundle cannot be read: ") + error.what());
    }
}

}  // namespace grader
