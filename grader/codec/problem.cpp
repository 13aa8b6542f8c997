// A problem in a bundle. A field that is missing here and can change a verdict does not go unnoticed: the problem's
// digest, which a worker checks, then differs. A field that format 2 lacks must be `optional`.
#include "grader/codec/form.hpp"

namespace grader {

constexpr int oldest_bundle_format = 2;
constexpr int bundle_format = 3;

static void describe(Form& form, SourceFile& file) {
    form("path", file.path)("content", file.content);
}

static void describe(Form& form, Source& source) {
    form("name", source.name)("files", source.files)("language", source.language)("entry_point", source.entry_point);
    form.optional("encoding", source.encoding);
}

static void describe(Form& form, PackageProgram& program) {
    form("source", program.source)("protocol", program.protocol);
}

static void describe(Form& form, Limits& limits) {
    form("cpu", limits.cpu)("memory", limits.memory)("output", limits.output);
}

static void describe(Form& form, BuildLimits& limits) {
    form("code", limits.code)("compile_time", limits.compile_time)("compile_memory", limits.compile_memory);
}

static void describe(Form& form, Allowance& allowance) {
    form("time_factor", allowance.time_factor)("time_extra", allowance.time_extra);
    form("memory_factor", allowance.memory_factor)("memory_extra", allowance.memory_extra);
}

static void describe(Form& form, TimeLimitRule& rule) {
    form("factor", rule.factor)("resolution", rule.resolution);
}

static void describe(Form& form, GeneratorCall& call) {
    form("generator", call.generator)("args", call.args);
}

static void describe(Form& form, Comparison& rule) {
    form("case_sensitive", rule.case_sensitive)("space_change_sensitive", rule.space_change_sensitive);
    form("absolute_tolerance", rule.absolute_tolerance)("relative_tolerance", rule.relative_tolerance);
}

static void describe(Form& form, TestCase& test) {
    form("name", test.name)("sample", test.sample)("comparison", test.comparison)("files", test.files);
    form("input", test.input)("generation", test.generation)("literal_input", test.literal_input);
    form("answer", test.answer)("literal_answer", test.literal_answer);
    form("args", test.args)("checker_args", test.checker_args)("validator_args", test.validator_args);
    form.optional("full_feedback", test.full_feedback).optional("hint", test.hint);
}

static void describe(Form& form, TestWorth& worth) {
    form("accepted", worth.accepted)("rejected", worth.rejected);
    form("checker_score", worth.checker_score)("checker_scale", worth.checker_scale);
}

static void describe(Form& form, ScoreGroup::Member& member) {
    form("is_group", member.is_group)("index", member.index)("ignored", member.ignored);
}

static void describe(Form& form, ScoreGroup& group) {
    form("name", group.name)("members", group.members)("prerequisites", group.prerequisites);
    form("aggregation", group.aggregation)("verdict_rule", group.verdict_rule);
    form("accept_if_any_accepted", group.accept_if_any_accepted)("stop_at_failure", group.stop_at_failure);
    form("max_score", group.max_score)("grader_args", group.grader_args);
    form("range_bottom", group.range_bottom)("range_top", group.range_top);
}

static void describe(Form& form, Scoring& scoring) {
    form("groups", scoring.groups)("tests", scoring.tests)("custom_grader", scoring.custom_grader);
    form("rejection_scores_zero", scoring.rejection_scores_zero);
}

static void describe(Form& form, Solution& solution) {
    form("name", solution.name)("path", solution.path)("sets_time_limit", solution.sets_time_limit);
    form("language", solution.language)("entry_point", solution.entry_point)("declared", solution.declared);
    form("timed_tests", solution.timed_tests);
}

static void describe(Form& form, Problem& problem) {
    form("id", problem.id)("name", problem.name)("constants", problem.constants)("warnings", problem.warnings);
    form("limits", problem.limits)("build_limits", problem.build_limits);
    form("output_limit_stated", problem.output_limit_stated);
    form("derived_time_limit", problem.derived_time_limit)("allowances", problem.allowances);
    form("languages", problem.languages)("included_files", problem.included_files);
    form("tests", problem.tests)("binary_data", problem.binary_data)("scoring", problem.scoring);
    form("checkers", problem.checkers)("interactor", problem.interactor)("max_passes", problem.max_passes);
    form("checker_limits", problem.checker_limits)("validators", problem.validators);
    form("generators", problem.generators)("random_calls", problem.random_calls);
    form("reference", problem.reference)("solutions", problem.solutions);
    form.optional("input_file", problem.input_file).optional("output_file", problem.output_file);
    form.optional("may_write_files", problem.may_write_files).optional("spare_references", problem.spare_references);
    form.optional("grows_tests", problem.grows_tests);
}

std::string encode_problem(const Problem& problem) {
    Json json{{"format", bundle_format}};
    Form form = Form::writing(json, true);
    describe(form, const_cast<Problem&>(problem));
    return json_text(json);
}

Problem decode_problem(std::string_view text) {
    return reading_own("bad_bundle", "a problem's bundle", [&] {
        const Json json = Json::parse(text);
        Form form = Form::reading(json, true);
        if (const int format = form.get<int>("format"); format < oldest_bundle_format || format > bundle_format) {
            form.at("format").refuse("is that of another version of grader");
        }
        Problem problem;
        describe(form, problem);
        return problem;
    });
}

}  // namespace grader
