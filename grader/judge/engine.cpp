#include "grader/judge/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/judge/clean_data.hpp"
#include "grader/judge/digest.hpp"
#include "grader/judge/judgement.hpp"
#include "grader/judge/large/large_tests.hpp"
#include "grader/judge/test_data.hpp"
#include "grader/judge/time_limit.hpp"

namespace grader {
namespace {

/// Whatever goes wrong with one of a problem's own programs is the problem's fault, not the user's.
std::shared_ptr<const Program> require_program(const std::function<Build()>& build, std::string_view role,
                                               const std::string& name) {
    Build built;
    try {
        built = build();
    } catch (const Error& error) {
        const std::string lack = lacking_language(error);
        throw ProblemFault("package_program_failed", fmt::format("the {} {} cannot be built: {}", role, name,
                                                                 lack.empty() ? error.what() : lack));
    }
    if (built.program) return built.program;
    throw ProblemFault("package_program_failed", fmt::format("the {} {} does not compile:\n{}", role, name,
                                                             shorten(trim(built.result->log), 2000)));
}

/// A ready-made executable has no code to measure.
std::optional<Build> refuse_long_code(const Problem& problem, const Source& submission, const Language& language) {
    const std::optional<std::uint64_t>& limit = problem.build_limits.code;
    std::uint64_t size = 0;
    for (const SourceFile& file : submission.files) size += file.content.size();
    if (!limit || size <= *limit || language.ready_made) return std::nullopt;
    const std::string log =
        fmt::format("error: the code is {} bytes, over the problem's limit of {}\n", size, format_size(*limit));
    return Build{language.dialects.empty() ? language.id : language.dialects[0], CompileResult{.log = log}};
}

}  // namespace

std::string lacking_language(const Error& error) {
    if (error.code() == "unknown_language") return "its language is not in the language table";
    return error.code() == "toolchain_missing" ? error.what() : "";
}

bool is_host_failure(const Error& error) {
    return error.scope() == Scope::Host && dynamic_cast<const ProblemFault*>(&error) == nullptr &&
           lacking_language(error).empty();
}

Engine::Engine(unsigned slots, std::optional<Isolation> isolation)
    : languages_(Languages::load()), pool_(slots, isolation), compiler_(pool_, cache_, languages_) {}

std::shared_ptr<const PreparedProblem> Engine::prepare(const std::shared_ptr<const Problem>& problem,
                                                       const ProgressListener& listener, const std::stop_token& stop,
                                                       const LimitOverrides& overrides) {
    auto prepared = std::make_shared<PreparedProblem>();
    prepared->problem = problem;
    prepared->digest = digest_of(*problem, cache_, stop);
    prepared->limits = problem->limits;
    prepared->warnings = problem->warnings;
    prepare_test_data(*this, *prepared, listener, stop);
    for (const PackageProgram& checker : problem->checkers) {
        prepared->checking.checkers.push_back(build_package_program(checker.source, "checker", stop));
    }
    if (problem->interactor) {
        prepared->checking.interactor = build_package_program(problem->interactor->source, "interactor", stop);
    }
    if (problem->scoring && problem->scoring->custom_grader) {
        prepared->custom_grader = build_package_program(*problem->scoring->custom_grader, "grader", stop);
    }
    if (problem->grows_tests) add_large_tests(*this, *prepared, stop);
    if (!problem->output_limit_stated) {
        prepared->limits.output = std::max(prepared->limits.output, (2 * prepared->largest_answer / MiB + 1) * MiB);
    }
    if (problem->derived_time_limit && !overrides.cpu) derive_time_limit(*this, *prepared, listener, stop);
    return prepared;
}

Report Engine::judge(const std::shared_ptr<const Problem>& problem, const Source& submission,
                     const JudgeOptions& options, const ProgressListener& listener, const std::stop_token& stop) {
    return judge_submission(*this, problem, submission, options, listener, stop);
}

Build Engine::build_submission(const Problem& problem, const Source& submission, BuildOptions options,
                               const std::stop_token& stop) {
    const Language& language = languages_.language_of(submission);
    if (std::optional<Build> refused = refuse_long_code(problem, submission, language)) return *refused;
    options.compile_time = problem.build_limits.compile_time;
    options.compile_memory = problem.build_limits.compile_memory;
    options.tests_have_code_page = [&] { return has_tests_in_code_page(problem); };
    const bool uses_files = !problem.input_file.empty() || !problem.output_file.empty();
    options.folder = {problem.input_file, problem.output_file,
                      problem.may_write_files || uses_files || options.debugging};

    auto included = problem.included_files.find(language.family);
    if (included == problem.included_files.end()) included = problem.included_files.find("default");
    if (included == problem.included_files.end()) return compiler_.build(submission, options, stop);
    options.included = included->second;
    return compiler_.build(with_own_name(submission), options, stop);
}

std::shared_ptr<const Program> Engine::build_package_program(const Source& source, std::string_view role,
                                                             const std::stop_token& stop) {
    return require_program([&] { return compiler_.build(source, {.package_program = true}, stop); }, role, source.name);
}

ValidatorBuild Engine::build_validator(const Source& source, const std::stop_token& stop) {
    try {
        if (const Build build = compiler_.build(source, {.package_program = true}, stop); build.program)
            return {build.program};
    } catch (const Error& error) {
        const std::string lack = lacking_language(error);
        if (!lack.empty()) return {nullptr, fmt::format("the input validator {} is not run: {}", source.name, lack)};
    }
    return {build_package_program(source, "input validator", stop)};  // It words any other failure.
}

std::shared_ptr<const Program> Engine::build_reference(const Problem& problem, const std::stop_token& stop) {
    const Source& source = problem.reference.value();
    return require_program([&] { return build_submission(problem, source, {}, stop); }, "reference solution",
                           source.name);
}

}  // namespace grader
