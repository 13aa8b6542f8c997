#include "grader/verify/data_checks.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "grader/base/parallel.hpp"
#include "grader/check/validation.hpp"

namespace grader {
namespace {

/// One mistake in a validator can fail thousands of tests alike.
constexpr std::size_t most_findings_listed = 10;

/// Has `examine(tool, index, stop)` look at each index in a slot, with one Tool a thread. Returns what it had to say,
/// in order.
template <typename Tool, typename Examine>
std::vector<std::string> examine_each(Pool& pool, const Problem& problem,
                                      const std::vector<std::shared_ptr<const Program>>& programs, std::size_t count,
                                      const std::stop_token& stop, const Examine& examine) {
    if (count == 0) return {};
    std::vector<std::string> findings(count);
    std::atomic<std::size_t> next = 0;
    run_on_threads(std::min<std::size_t>(pool.slots(), count), stop, [&](const std::stop_token& token) {
        Tool tool(pool, problem, programs);
        for (std::size_t index = next++; index < count; index = next++) {
            const Scheduler::Slot slot = pool.scheduler().acquire(token);
            findings[index] = examine(tool, index, token);
        }
    });
    std::erase(findings, "");
    return findings;
}

void list_findings(const std::vector<std::string>& findings, std::vector<std::string>& target) {
    const std::size_t listed = std::min(findings.size(), most_findings_listed);
    target.insert(target.end(), findings.begin(), findings.begin() + static_cast<std::ptrdiff_t>(listed));
    if (listed < findings.size()) target.push_back(fmt::format("and likewise {} more", findings.size() - listed));
}

/// Null, with a warning, for one in a language that this host cannot build.
std::vector<std::shared_ptr<const Program>> build_validators(Engine& engine, const Problem& problem,
                                                             Verification& verification, const std::stop_token& stop) {
    std::vector<std::shared_ptr<const Program>> programs(problem.validators.size());
    std::vector<std::string> warnings(programs.size());
    for_each_index(programs.size(), engine.pool().slots(), stop, [&](std::size_t index, const std::stop_token& token) {
        ValidatorBuild build = engine.build_validator(problem.validators[index].source, token);
        programs[index] = std::move(build.program);
        warnings[index] = std::move(build.warning);
    });
    std::erase(warnings, "");
    list_findings(warnings, verification.warnings);
    return programs;
}

Fd open_data(const fs::path& file, std::string_view literal = {}) {
    return file.empty() ? sealed_file(literal) : open_file(file, O_RDONLY);
}

}  // namespace

void verify_inputs(Engine& engine, const PreparedProblem& prepared, Verification& verification,
                   const std::stop_token& stop) {
    const Problem& problem = *prepared.problem;
    const std::vector<std::shared_ptr<const Program>> programs = build_validators(engine, problem, verification, stop);
    const auto lacking = std::ranges::count(programs, std::shared_ptr<const Program>());
    if (lacking == std::ssize(programs)) {
        verification.warnings.emplace_back("there is no input validator to run, so the inputs were not checked");
        return;
    }
    const auto examine = [&](std::size_t count, const auto& one) {
        return examine_each<InputValidation>(engine.pool(), problem, programs, count, stop, one);
    };

    const auto invalid = examine(problem.tests.size(), [&](auto& validation, std::size_t index, const auto& token) {
        const TestCase& test = problem.tests[index];
        const auto objection = validation.objection(test, open_data(prepared.tests[index].input).get(), token);
        return objection ? fmt::format("test {}: {}", test.name, *objection) : "";
    });
    verification.valid_inputs = problem.tests.size() - invalid.size();
    list_findings(invalid, verification.faults);
    if (lacking > 0) return;  // It may be the one that rejects an invalid example.

    const auto missed = examine(problem.invalid_inputs.size(), [&](auto& validation, std::size_t i, const auto& token) {
        const TestCase& test = problem.invalid_inputs[i];
        const bool rejected =
            validation.objection(test, open_data(test.input, test.literal_input).get(), token).has_value();
        return rejected ? "" : test.name + " must be rejected, but every validator accepts it";
    });
    list_findings(missed, verification.faults);
}

void verify_answers(Engine& engine, const PreparedProblem& prepared, Verification& verification,
                    const std::stop_token& stop) {
    const Problem& problem = *prepared.problem;
    if (problem.interactor || problem.max_passes > 1) return;
    const auto examine = [&](std::size_t count, const auto& one) {
        return examine_each<OutputCheck>(engine.pool(), problem, prepared.checking.checkers, count, stop, one);
    };

    // The Kattis protocol lets an answer file hold anything that helps the checker; elsewhere it is a right output.
    const bool must_pass = std::ranges::all_of(
        problem.checkers, [](const PackageProgram& checker) { return checker.protocol == Protocol::Testlib; });
    const std::size_t answers = problem.checkers.empty() ? 0 : problem.tests.size();
    const auto rejected = examine(answers, [&](OutputCheck& check, std::size_t index, const auto& token) {
        const TestCase& test = problem.tests[index];
        const Fd input = open_data(prepared.tests[index].input);
        const Fd answer = open_data(prepared.tests[index].answer);
        const Decision decision = check.check(test, input.get(), answer.get(), answer.get(), true, token);
        if (decision.verdict == Verdict::AC) return std::string();
        return fmt::format("test {}: its own answer gets {} ({})", test.name, to_string(decision.verdict),
                           decision.message);
    });
    list_findings(rejected, must_pass ? verification.faults : verification.warnings);

    const auto misjudged = examine(problem.output_examples.size(), [&](auto& check, std::size_t i, const auto& token) {
        const auto& [test, output, valid] = problem.output_examples[i];
        const Fd input = open_data(test.input, test.literal_input);
        const Fd answer = open_data(test.answer, test.literal_answer.value_or(""));
        const Decision decision = check.check(test, input.get(), answer.get(), open_data(output).get(), true, token);
        const Verdict wanted = valid ? Verdict::AC : Verdict::WA;
        if (decision.verdict == wanted) return std::string();
        return fmt::format("{} must get {}, but gets {}{}", test.name, to_string(wanted), to_string(decision.verdict),
                           decision.message.empty() ? "" : " (" + decision.message + ")");
    });
    list_findings(misjudged, verification.faults);
}

void verify_checkers(Engine& engine, const PreparedProblem& prepared, Verification& verification,
                     const std::stop_token& stop) {
    const Problem& problem = *prepared.problem;
    if (problem.checkers.empty() || problem.interactor) return;
    struct Junk {
        const char* name;
        std::string_view output;
        bool may_be_right = false;
    };
    using namespace std::string_view_literals;
    const std::vector<Junk> junk = {{"empty output", ""},
                                    {"junk text", "junk ?! (] x\n"},
                                    {"junk bytes", "\xff\xfe\0\x80\x01\n"sv},
                                    {"the output -1", "-1\n", true},
                                    {"the output 2147483647", "2147483647\n", true},
                                    {"the output 99999999999999999999", "99999999999999999999\n", true}};
    const std::size_t tried = std::min<std::size_t>(problem.tests.size(), 4);
    std::vector<std::string> accepted(junk.size());
    const auto feed = [&](OutputCheck& check, std::size_t i, const std::stop_token& token) {
        bool always_accepted = !junk[i].may_be_right;
        for (std::size_t step = 0; step < tried; ++step) {
            const std::size_t index = step * problem.tests.size() / tried;
            const TestCase& test = problem.tests[index];
            const Decision decision = check.check(test, open_data(prepared.tests[index].input).get(),
                                                  open_data(prepared.tests[index].answer).get(),
                                                  sealed_file(junk[i].output).get(), true, token);
            if (decision.verdict == Verdict::JE)
                return fmt::format("test {}: {} must get a verdict, but {}", test.name, junk[i].name, decision.message);
            always_accepted = always_accepted && decision.verdict == Verdict::AC && !decision.next_input &&
                              decision.score != 0 && decision.score_multiplier != 0;
        }
        if (always_accepted)
            accepted[i] =
                fmt::format("the checker accepts {} on every test that it was tried on ({})", junk[i].name, tried);
        return std::string();
    };
    list_findings(
        examine_each<OutputCheck>(engine.pool(), problem, prepared.checking.checkers, junk.size(), stop, feed),
        verification.faults);
    std::erase(accepted, "");
    list_findings(accepted, verification.warnings);
}

}  // namespace grader
