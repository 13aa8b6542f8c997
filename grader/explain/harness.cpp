#include "grader/explain/harness.hpp"

#include <fcntl.h>

#include <algorithm>
#include <numeric>

#include "grader/base/text.hpp"
#include "grader/explain/tester.hpp"

namespace grader::explaining {
namespace {

std::shared_ptr<const Program> build_named(Engine& engine, const std::optional<Source>& source, std::string_view role,
                                           const std::stop_token& stop) {
    if (!source) return nullptr;
    const Build build = engine.compiler().build(*source, {.package_program = true}, stop);
    if (build.program) return build.program;
    const std::string log = build.result ? shorten(trim(build.result->log), 2000) : "";
    throw InputError("program_does_not_compile",
                     "the " + std::string(role) + " " + quote(source->name) + " does not compile: " + log);
}

void add_validators(Harness& harness, Engine& engine, const UserPrograms& user, std::vector<std::string>& notes,
                    const std::stop_token& stop) {
    harness.user_validator = user.validator;
    try {
        for (const PackageProgram& validator : harness.problem().validators) {
            if (user.validator) break;
            const ValidatorBuild build = engine.build_validator(validator.source, stop);
            harness.validators.push_back(build.program);
            if (!build.program) notes.push_back("Inputs are not fully validated: " + build.warning);
        }
        if (std::ranges::count(harness.validators, std::shared_ptr<const Program>()) == std::ssize(harness.validators))
            harness.validators.clear();
    } catch (const Error& error) {
        harness.validators.clear();
        notes.push_back(std::string("Inputs are not validated: ") + error.what());
    }
    if (!harness.has_validator()) return;
    const std::size_t test = harness.by_size[0];
    const auto error =
        Tester(engine.pool(), harness, harness.limits).validation_error(test, harness.stored_input(test), stop);
    if (!error) return;
    notes.push_back("Inputs are not validated, since on test " + harness.problem().tests[test].name + " " + *error);
    harness.validators.clear();
    harness.user_validator = nullptr;
}

void add_reference(Harness& harness, Engine& engine, const UserPrograms& user, const std::stop_token& stop) {
    constexpr std::size_t tests_checked = 3;
    const Problem& problem = harness.problem();
    if (!user.reference && !problem.reference) {
        harness.without_reference = "the problem has no reference solution; give one with --reference";
        return;
    }
    try {
        harness.reference =
            user.reference ? user.reference : engine.build_submission(problem, *problem.reference, {}, stop).program;
    } catch (const Error& error) {
        harness.without_reference = error.what();
        return;
    }
    if (!harness.reference) {
        harness.without_reference = "the reference solution does not compile";
        return;
    }
    harness.reference_limits = harness.prepared->limits_for(harness.reference->family);
    for (const Language& row : engine.languages().all()) {
        if (row.id == harness.reference->language) harness.start_up = std::max(harness.start_up, row.start_up);
    }
    Tester tester(engine.pool(), harness, harness.limits);
    for (std::size_t i = 0; i < std::min(harness.by_size.size(), tests_checked); ++i) {
        const std::size_t test = harness.by_size[i];
        const auto fault = tester.fault_of_reference(test, stop);
        if (!fault) continue;
        harness.without_reference = "on test " + problem.tests[test].name + " " + *fault;
        harness.reference = nullptr;
        return;
    }
}

}  // namespace

std::string Harness::stored_input(std::size_t test) const {
    return read_start(open_file(prepared->tests[test].input, O_RDONLY).get());
}

std::vector<std::string> Harness::examples() const {
    constexpr std::size_t most = 12;
    const auto usable = static_cast<std::size_t>(
        std::ranges::count_if(input_sizes, [](std::uint64_t bytes) { return bytes <= 64 * KiB; }));
    const std::size_t count = std::min(usable, most);
    std::vector<std::string> inputs;
    for (std::size_t i = 1; i <= count; ++i) inputs.push_back(stored_input(by_size[i * usable / count - 1]));
    return inputs;
}

UserPrograms UserPrograms::build(Engine& engine, const ExplainOptions& options, const std::stop_token& stop) {
    return {build_named(engine, options.reference, "reference", stop),
            build_named(engine, options.generator, "generator", stop),
            build_named(engine, options.validator, "validator", stop)};
}

Harness make_harness(Engine& engine, const std::shared_ptr<const PreparedProblem>& prepared, const Source& submission,
                     const LimitOverrides& limits, const std::stop_token& stop) {
    Harness harness{.prepared = prepared,
                    .submission = engine.build_submission(*prepared->problem, submission, {}, stop).program};
    if (!harness.submission) throw Error("compile_failed", "the submission compiled once, but not a second time");
    harness.language = &engine.languages().by_id(harness.submission->language);
    harness.start_up = harness.language->start_up;
    harness.limits = harness.prepared->limits_for(harness.submission->family, limits);
    for (const auto& test : harness.prepared->tests) {
        harness.input_sizes.push_back(size_of(open_file(test.input, O_RDONLY).get()));
    }
    harness.by_size.resize(harness.input_sizes.size());
    std::iota(harness.by_size.begin(), harness.by_size.end(), 0);
    std::ranges::stable_sort(harness.by_size, {}, [&](std::size_t test) { return harness.input_sizes[test]; });
    return harness;
}

void add_oracles(Harness& harness, Engine& engine, const UserPrograms& user, std::vector<std::string>& notes,
                 const std::stop_token& stop) {
    add_validators(harness, engine, user, notes, stop);
    add_reference(harness, engine, user, stop);
    harness.jvm_driver = build_jvm_driver(engine, harness, stop);
}

}  // namespace grader::explaining
