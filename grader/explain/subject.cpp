#include "grader/explain/subject.hpp"

#include <fcntl.h>

#include <algorithm>
#include <numeric>

#include "grader/base/text.hpp"
#include "grader/explain/examiner.hpp"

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

void add_validators(Subject& subject, Engine& engine, const UserPrograms& user, std::vector<std::string>& notes,
                    const std::stop_token& stop) {
    subject.user_validator = user.validator;
    try {
        for (const PackageProgram& validator : subject.problem().validators) {
            if (user.validator) break;
            const ValidatorBuild build = engine.build_validator(validator.source, stop);
            subject.validators.push_back(build.program);
            if (!build.program) notes.push_back("Inputs are not fully validated: " + build.warning);
        }
        if (std::ranges::count(subject.validators, std::shared_ptr<const Program>()) == std::ssize(subject.validators))
            subject.validators.clear();
    } catch (const Error& error) {
        subject.validators.clear();
        notes.push_back(std::string("Inputs are not validated: ") + error.what());
    }
    if (!subject.has_validator()) return;
    const std::size_t test = subject.by_size[0];
    const auto objection = Examiner(engine.pool(), subject, subject.limits).objection_to_stored(test, stop);
    if (!objection) return;
    notes.push_back("Inputs are not validated, since on test " + subject.problem().tests[test].name + " " + *objection);
    subject.validators.clear();
    subject.user_validator = nullptr;
}

void add_reference(Subject& subject, Engine& engine, const UserPrograms& user, const std::stop_token& stop) {
    constexpr std::size_t tests_checked = 3;
    const Problem& problem = subject.problem();
    if (!user.reference && !problem.reference) {
        subject.without_reference = "the problem has no reference solution; give one with --reference";
        return;
    }
    try {
        subject.reference =
            user.reference ? user.reference : engine.build_submission(problem, *problem.reference, {}, stop).program;
    } catch (const Error& error) {
        subject.without_reference = error.what();
        return;
    }
    if (!subject.reference) {
        subject.without_reference = "the reference solution does not compile";
        return;
    }
    subject.reference_limits = subject.prepared->limits_for(subject.reference->family);
    Examiner examiner(engine.pool(), subject, subject.limits);
    for (std::size_t i = 0; i < std::min(subject.by_size.size(), tests_checked); ++i) {
        const std::size_t test = subject.by_size[i];
        const auto fault = examiner.fault_of_reference(test, stop);
        if (!fault) continue;
        subject.without_reference = "on test " + problem.tests[test].name + " " + *fault;
        subject.reference = nullptr;
        return;
    }
}

}  // namespace

std::string Subject::stored_input(std::size_t test) const {
    return read_start(open_file(prepared->tests[test].input, O_RDONLY).get());
}

std::vector<std::string> Subject::examples() const {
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

Subject make_subject(Engine& engine, const std::shared_ptr<const Problem>& problem, const Source& submission,
                     const ExplainOptions& options, const std::stop_token& stop) {
    Subject subject{.prepared = engine.prepare(problem, {}, stop, options.judging.limits),
                    .submission = engine.build_submission(*problem, submission, {}, stop).program};
    if (!subject.submission) throw Error("compile_failed", "the submission compiled once, but not a second time");
    subject.limits = subject.prepared->limits_for(subject.submission->family, options.judging.limits);
    for (const auto& test : subject.prepared->tests) {
        subject.input_sizes.push_back(size_of(open_file(test.input, O_RDONLY).get()));
    }
    subject.by_size.resize(subject.input_sizes.size());
    std::iota(subject.by_size.begin(), subject.by_size.end(), 0);
    std::ranges::stable_sort(subject.by_size, {}, [&](std::size_t test) { return subject.input_sizes[test]; });
    return subject;
}

void add_oracles(Subject& subject, Engine& engine, const UserPrograms& user, std::vector<std::string>& notes,
                 const std::stop_token& stop) {
    add_validators(subject, engine, user, notes, stop);
    add_reference(subject, engine, user, stop);
}

}  // namespace grader::explaining
