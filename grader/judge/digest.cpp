#include "grader/judge/digest.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/problem/file_state.hpp"

namespace grader {
namespace {

std::vector<const fs::path*> data_files_of(const Problem& problem) {
    std::vector<const fs::path*> files;
    for (const TestCase& test : problem.tests) {
        if (!test.input.empty()) files.push_back(&test.input);
        if (!test.answer.empty()) files.push_back(&test.answer);
    }
    return files;
}

std::string digest_of_data(const Problem& problem, Cache& cache, const std::stop_token& stop) {
    const std::vector<const fs::path*> files = data_files_of(problem);
    const auto read_all = [&] {
        Hasher hasher("data 1");
        for (const fs::path* file : files) {
            throw_if_stopped(stop);
            hasher.add("file", sha256_hex_of_file(open_file(*file, O_RDONLY | O_NONBLOCK).get()));
        }
        return hasher.hex();
    };
    Hasher state("data state 1");
    if (!std::ranges::all_of(files, [&](const fs::path* file) { return add_file_state(state, *file); }))
        return read_all();
    // A change during the reading gives the file a later time, so that this key is never asked for again.
    const auto entry = cache.obtain("data-digest-" + state.hex(), stop,
                                    [&](const fs::path& folder) { write_file(folder / "digest", read_all()); });
    const std::optional<std::string> remembered = try_read_file(entry->path() / "digest", 64);
    return remembered ? *remembered : read_all();
}

std::string exact_text(std::optional<double> number) {
    return number ? fmt::format("{}", *number) : "";
}

void hash_files(Hasher& hasher, std::string_view tag, const std::vector<SourceFile>& files) {
    hasher.add_number(tag, files.size());
    for (const SourceFile& file : files) hasher.add(file.path, file.content);
}

void hash_source(Hasher& hasher, std::string_view role, const Source& source) {
    hash_files(hasher, role, source.files);
    hasher.add("language", source.language).add("entry point", source.entry_point);
    if (!source.encoding.empty()) hasher.add("encoding", source.encoding);
}

void hash_program(Hasher& hasher, std::string_view role, const PackageProgram& program) {
    hash_source(hasher, role, program.source);
    hasher.add_number("protocol", static_cast<std::uint64_t>(program.protocol));
}

void hash_limits(Hasher& hasher, std::string_view tag, const Limits& limits) {
    hasher.add(tag, fmt::format("{} {} {}", limits.cpu.count(), limits.memory, limits.output));
}

void hash_build_limits(Hasher& hasher, const BuildLimits& limits) {
    if (limits.code) hasher.add_number("code", *limits.code);
    if (limits.compile_time) hasher.add("compile time", std::to_string(limits.compile_time->count()));
    if (limits.compile_memory) hasher.add_number("compile memory", *limits.compile_memory);
}

void hash_test(Hasher& hasher, const TestCase& test) {
    const Comparison& comparison = test.comparison;
    hasher.add(test.name,
               fmt::format("{:d}{:d}{:d}{:d}{:d} {} {}", test.sample, test.input.empty(), test.answer.empty(),
                           comparison.case_sensitive, comparison.space_change_sensitive,
                           exact_text(comparison.absolute_tolerance), exact_text(comparison.relative_tolerance)));
    if (test.generation)
        hasher.add_number("generator", test.generation->generator).add_list("call", test.generation->args);
    if (!test.literal_input.empty()) hasher.add("input", test.literal_input);
    if (test.literal_answer) hasher.add("answer", *test.literal_answer);
    if (!test.args.empty()) hasher.add_list("args", test.args);
    if (!test.checker_args.empty()) hasher.add_list("checker args", test.checker_args);
    for (const auto& args : test.validator_args) hasher.add_list("validator args", args);
    if (!test.files.empty()) hash_files(hasher, "files", test.files);
    // A stored report is reused while the digest stands, and these decide what it tells a contestant.
    if (test.full_feedback) hasher.add_number("full feedback", *test.full_feedback ? 1 : 0);
    if (!test.hint.empty()) hasher.add("hint", test.hint);
}

void hash_scoring(Hasher& hasher, const Scoring& scoring) {
    hasher.add_number("rejection scores zero", scoring.rejection_scores_zero ? 1 : 0);
    for (const ScoreGroup& group : scoring.groups) {
        hasher.add("group", group.name);
        hasher.add("rules", fmt::format("{} {} {} {} {}", static_cast<int>(group.aggregation),
                                        static_cast<int>(group.verdict_rule), group.accept_if_any_accepted,
                                        group.stop_at_failure, exact_text(group.max_score)));
        if (group.range_bottom || group.range_top)
            hasher.add("range", exact_text(group.range_bottom) + " " + exact_text(group.range_top));
        for (const ScoreGroup::Member& member : group.members) {
            hasher.add("member", fmt::format("{:d}{:d} {}", member.is_group, member.ignored, member.index));
        }
        for (const std::size_t needed : group.prerequisites) hasher.add_number("prerequisite", needed);
        if (group.grader_args) hasher.add_list("grader args", *group.grader_args);
    }
    for (const TestWorth& worth : scoring.tests) {
        hasher.add("worth", fmt::format("{} {} {} {}", worth.accepted, worth.rejected,
                                        static_cast<int>(worth.checker_score), worth.checker_scale));
    }
    if (scoring.custom_grader) hash_source(hasher, "grader", *scoring.custom_grader);
}

void hash_solution(Hasher& hasher, std::string_view role, const Problem& problem, const Solution& solution) {
    hasher.add(role, solution.name).add("as", solution.language + " " + solution.entry_point);
    try {
        hash_files(hasher, "files", read_solution(problem, solution).files);
    } catch (const InputError& error) {
        hasher.add("unusable", error.code());
    }
}

/// The correct solutions decide which grown inputs become tests.
void hash_growing(Hasher& hasher, const Problem& problem) {
    hasher.add_number("grows tests", 1);
    if (problem.reference) hash_source(hasher, "answers grown tests", *problem.reference);
    for (const Solution& solution : problem.solutions) {
        if (solution.declared == "AC") hash_solution(hasher, "checks grown tests", problem, solution);
    }
}

void hash_time_limit_rule(Hasher& hasher, const Problem& problem) {
    const TimeLimitRule& rule = *problem.derived_time_limit;
    hasher.add("time limit rule", fmt::format("{} {}", rule.factor, rule.resolution.count()));
    for (const Solution& solution : problem.solutions) {
        if (!solution.is_timed()) continue;
        for (const std::size_t test : solution.timed_tests) hasher.add_number("timed test", test);
        hash_solution(hasher, "timed solution", problem, solution);
    }
}

}  // namespace

std::string digest_of(const Problem& problem, Cache& cache, const std::stop_token& stop) {
    Hasher hasher("problem 1");
    hasher.add("data", digest_of_data(problem, cache, stop));
    hash_limits(hasher, "limits", problem.limits);
    hash_limits(hasher, "checker limits", problem.checker_limits);
    hash_build_limits(hasher, problem.build_limits);
    hasher.add_number("binary", problem.binary_data ? 1 : 0).add_number("passes", problem.max_passes);
    hasher.add_number("output limit stated", problem.output_limit_stated ? 1 : 0);
    hasher.add_list("languages", problem.languages);
    if (!problem.input_file.empty()) hasher.add("input file", problem.input_file);
    if (!problem.output_file.empty()) hasher.add("output file", problem.output_file);
    if (!problem.may_write_files) hasher.add_number("may write files", 0);
    if (problem.grows_tests) hash_growing(hasher, problem);
    if (problem.derived_time_limit) hash_time_limit_rule(hasher, problem);
    for (const auto& [family, allowance] : problem.allowances) {
        hasher.add("allowance",
                   fmt::format("{} {} {} {} {}", family, allowance.time_factor, allowance.time_extra.count(),
                               allowance.memory_factor, allowance.memory_extra));
    }
    for (const auto& [family, files] : problem.included_files) hash_files(hasher, "include " + family, files);
    bool generated = false;
    bool answered = false;
    for (const TestCase& test : problem.tests) {
        hash_test(hasher, test);
        generated = generated || test.generation;
        answered = answered || (test.answer.empty() && !test.literal_answer);
    }
    if (problem.scoring) hash_scoring(hasher, *problem.scoring);
    for (const PackageProgram& checker : problem.checkers) hash_program(hasher, "checker", checker);
    if (problem.interactor) hash_program(hasher, "interactor", *problem.interactor);
    for (const PackageProgram& validator : problem.validators) hash_program(hasher, "validator", validator);
    if (generated) {
        for (const Source& generator : problem.generators) hash_source(hasher, "generator", generator);
    }
    if (answered && problem.reference) hash_source(hasher, "reference", *problem.reference);
    return hasher.hex();
}

}  // namespace grader
