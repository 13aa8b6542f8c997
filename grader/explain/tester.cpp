#include "grader/explain/tester.hpp"

#include <fcntl.h>

#include "grader/check/checker.hpp"

namespace grader::explaining {

Tester::Tester(Pool& pool, const Harness& harness, const Limits& limits, Duration reference_time)
    : pool_(pool), harness_(harness), limits_(limits), reference_limits_(harness.reference_limits) {
    reference_limits_.cpu = std::min(reference_limits_.cpu, reference_time);
}

TestRunner& Tester::submission_runner() {
    if (!submission_runner_) {
        submission_runner_.emplace(pool_, harness_.problem(), harness_.prepared->checking, harness_.submission,
                                   limits_);
    }
    return *submission_runner_;
}

TestRunner& Tester::reference_runner() {
    if (!reference_runner_) {
        reference_runner_.emplace(pool_, harness_.problem(), harness_.prepared->checking, harness_.reference,
                                  reference_limits_);
    }
    return *reference_runner_;
}

void Tester::allow_warm_runs() {
    if (harness_.jvm_driver) warm_.emplace(pool_, harness_, limits_, reference_limits_);
}

std::optional<std::string> Tester::run_validators(const TestCase& test, int input, const std::stop_token& stop) {
    if (harness_.user_validator) {
        if (!user_validator_) user_validator_.emplace(pool_, harness_.user_validator);
        user_validator_->box().clear();
        const Limits& limits = harness_.problem().checker_limits;
        const RunResult run = user_validator_->run(sealed_copy(input).get(), {}, limits, stop).result;
        if (run.succeeded() || (run.exit_code == 42 && run.exceeded == Limit::None)) return std::nullopt;
        return with_last_words("the validator " + describe_ending(run, run_limits(limits)), run);
    }
    if (harness_.validators.empty()) return std::nullopt;
    if (!validation_) validation_.emplace(pool_, harness_.problem(), harness_.validators);
    return validation_->objection(test, input, stop);
}

Fd Tester::answer_to(const TestCase& test, int input, const std::stop_token& stop) {
    if (harness_.is_interactive()) {
        Fd nothing = sealed_file("");
        const bool solved = reference_runner().run(test, input, nothing.get(), stop).result.verdict == Verdict::AC;
        return solved ? std::move(nothing) : Fd();
    }
    if (!reference_) reference_.emplace(pool_, harness_.reference);
    reference_->reset_folder(test.files);
    Runner::Output answer = reference_->run(sealed_copy(input).get(), test.args, reference_limits_, stop);
    return answer.result.succeeded() ? std::move(answer.file) : Fd();
}

/// That shows a fault of the input or the problem, not of the submission.
bool Tester::checker_refuses_reference(const TestCase& test, int input, int answer, const std::stop_token& stop) {
    return !harness_.problem().checkers.empty() && !harness_.is_interactive() &&
           reference_runner().run(test, input, answer, stop).result.verdict != Verdict::AC;
}

std::optional<Execution> Tester::run(std::size_t test, std::string_view input, const std::stop_token& stop,
                                     bool alone) {
    const TestCase& rules = harness_.problem().tests[test];
    const Fd file = sealed_file(input);
    const Scheduler::Slot slot = alone ? pool_.scheduler().acquire_all(stop) : pool_.scheduler().acquire(stop);
    if (run_validators(rules, file.get(), stop)) return std::nullopt;
    const bool warm = warm_ && !alone;
    Fd answer = warm ? warm_->answer(rules, file.get(), stop) : Fd();
    const bool has_warm_answer = static_cast<bool>(answer);
    if (!answer) answer = answer_to(rules, file.get(), stop);
    if (!answer) return std::nullopt;
    if (auto passed = warm ? warm_->pass(rules, file.get(), answer.get(), stop) : std::nullopt)
        return Execution{std::move(*passed), std::move(answer)};
    TestRunner::Outcome outcome = submission_runner().run(rules, file.get(), answer.get(), stop);
    if (has_warm_answer && outcome.result.verdict != Verdict::AC) {
        const Fd warm_answer = std::exchange(answer, answer_to(rules, file.get(), stop));
        if (!answer) return std::nullopt;
        if (read_start(answer.get()) != read_start(warm_answer.get()))
            outcome = submission_runner().run(rules, file.get(), answer.get(), stop);
    }
    if (outcome.result.verdict == Verdict::JE) return std::nullopt;
    if (outcome.result.verdict == Verdict::WA && checker_refuses_reference(rules, file.get(), answer.get(), stop)) {
        return std::nullopt;
    }
    return Execution{std::move(outcome), std::move(answer)};
}

std::optional<std::string> Tester::solve(std::size_t test, std::string_view input, const std::stop_token& stop) {
    const TestCase& rules = harness_.problem().tests[test];
    const Fd file = sealed_file(input);
    const Scheduler::Slot slot = pool_.scheduler().acquire(stop);
    const Fd answer = run_validators(rules, file.get(), stop) ? Fd() : answer_to(rules, file.get(), stop);
    return answer && !checker_refuses_reference(rules, file.get(), answer.get(), stop)
               ? std::optional(read_start(answer.get()))
               : std::nullopt;
}

Execution Tester::run_stored(std::size_t test, const std::stop_token& stop) {
    const Fd input = open_file(harness_.prepared->tests[test].input, O_RDONLY);
    Fd answer = open_file(harness_.prepared->tests[test].answer, O_RDONLY);
    const Scheduler::Slot slot = pool_.scheduler().acquire(stop);
    return {submission_runner().run(harness_.problem().tests[test], input.get(), answer.get(), stop),
            std::move(answer)};
}

std::optional<std::string> Tester::validation_error(std::size_t test, std::string_view input,
                                                    const std::stop_token& stop) {
    const Scheduler::Slot slot = pool_.scheduler().acquire(stop);
    return run_validators(harness_.problem().tests[test], sealed_file(input).get(), stop);
}

std::optional<std::string> Tester::fault_of_reference(std::size_t test, const std::stop_token& stop) {
    const TestCase& rules = harness_.problem().tests[test];
    const Fd input = open_file(harness_.prepared->tests[test].input, O_RDONLY);
    const Fd stored = open_file(harness_.prepared->tests[test].answer, O_RDONLY);
    const Scheduler::Slot slot = pool_.scheduler().acquire(stop);
    const TestRunner::Outcome run = reference_runner().run(rules, input.get(), stored.get(), stop);
    if (run.result.verdict == Verdict::TLE) return std::nullopt;
    if (run.result.verdict != Verdict::AC) {
        return "the reference solution itself gets " + std::string(to_string(run.result.verdict)) + ": " +
               run.result.message;
    }
    if (harness_.problem().checkers.empty() && !harness_.is_interactive()) return std::nullopt;
    const Fd answer = answer_to(rules, input.get(), stop);
    if (answer && reference_runner().run(rules, input.get(), answer.get(), stop).result.verdict == Verdict::AC) {
        return std::nullopt;
    }
    return "the checking needs more of an answer file than the reference solution prints";
}

std::vector<std::unique_ptr<Tester>> make_testers(Pool& pool, const Harness& harness, const Limits& limits,
                                                  Duration reference_time) {
    std::vector<std::unique_ptr<Tester>> testers(pool.slots());
    for (auto& tester : testers) {
        tester = std::make_unique<Tester>(pool, harness, limits, reference_time);
        tester->allow_warm_runs();
    }
    return testers;
}

}  // namespace grader::explaining
