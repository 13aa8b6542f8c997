#include "grader/explain/examiner.hpp"

#include <fcntl.h>

#include "grader/check/checker.hpp"

namespace grader::explaining {

Examiner::Examiner(Pool& pool, const Subject& subject, const Limits& limits, Duration reference_time)
    : pool_(pool), subject_(subject), limits_(limits), reference_limits_(subject.reference_limits) {
    reference_limits_.cpu = std::min(reference_limits_.cpu, reference_time);
}

Trial& Examiner::submission_trial() {
    if (!submission_trial_) {
        submission_trial_.emplace(pool_, subject_.problem(), subject_.prepared->checking, subject_.submission, limits_);
    }
    return *submission_trial_;
}

Trial& Examiner::reference_trial() {
    if (!reference_trial_) {
        reference_trial_.emplace(pool_, subject_.problem(), subject_.prepared->checking, subject_.reference,
                                 reference_limits_);
    }
    return *reference_trial_;
}

std::optional<std::string> Examiner::objection(const TestCase& test, int input, const std::stop_token& stop) {
    if (subject_.user_validator) {
        if (!user_validator_) user_validator_.emplace(pool_, subject_.user_validator);
        user_validator_->box().clear();
        const Limits& limits = subject_.problem().checker_limits;
        const RunResult run = user_validator_->run(sealed_copy(input).get(), {}, limits, stop).result;
        if (run.succeeded() || (run.exit_code == 42 && run.exceeded == Limit::None)) return std::nullopt;
        return with_last_words("the validator " + describe_ending(run, run_limits(limits)), run);
    }
    if (subject_.validators.empty()) return std::nullopt;
    if (!validation_) validation_.emplace(pool_, subject_.problem(), subject_.validators);
    return validation_->objection(test, input, stop);
}

Fd Examiner::answer_to(const TestCase& test, int input, const std::stop_token& stop) {
    if (subject_.converses()) {
        Fd nothing = sealed_file("");
        const bool solved = reference_trial().run(test, input, nothing.get(), stop).result.verdict == Verdict::AC;
        return solved ? std::move(nothing) : Fd();
    }
    if (!reference_) reference_.emplace(pool_, subject_.reference);
    reference_->furnish(test.files);
    Runner::Output answer = reference_->run(sealed_copy(input).get(), test.args, reference_limits_, stop);
    return answer.result.succeeded() ? std::move(answer.file) : Fd();
}

std::optional<Examination> Examiner::examine(std::size_t test, std::string_view input, const std::stop_token& stop,
                                             bool alone) {
    const TestCase& rules = subject_.problem().tests[test];
    const Fd file = sealed_file(input);
    const Turns::Turn turn = alone ? pool_.turns().take_alone(stop) : pool_.turns().take(stop);
    if (objection(rules, file.get(), stop)) return std::nullopt;
    Fd answer = answer_to(rules, file.get(), stop);
    if (!answer) return std::nullopt;
    Trial::Outcome outcome = submission_trial().run(rules, file.get(), answer.get(), stop);
    if (outcome.result.verdict == Verdict::JE) return std::nullopt;
    // A checker that refuses the reference too shows a fault of the input or the problem, not of the submission.
    if (outcome.result.verdict == Verdict::WA && !subject_.problem().checkers.empty() && !subject_.converses() &&
        reference_trial().run(rules, file.get(), answer.get(), stop).result.verdict != Verdict::AC) {
        return std::nullopt;
    }
    return Examination{std::move(outcome), std::move(answer)};
}

Examination Examiner::examine_stored(std::size_t test, const std::stop_token& stop) {
    const Fd input = open_file(subject_.prepared->tests[test].input, O_RDONLY);
    Fd answer = open_file(subject_.prepared->tests[test].answer, O_RDONLY);
    const Turns::Turn turn = pool_.turns().take(stop);
    return {submission_trial().run(subject_.problem().tests[test], input.get(), answer.get(), stop), std::move(answer)};
}

std::optional<std::string> Examiner::objection_to(std::size_t test, std::string_view input,
                                                  const std::stop_token& stop) {
    const Turns::Turn turn = pool_.turns().take(stop);
    return objection(subject_.problem().tests[test], sealed_file(input).get(), stop);
}

std::optional<std::string> Examiner::objection_to_stored(std::size_t test, const std::stop_token& stop) {
    const Turns::Turn turn = pool_.turns().take(stop);
    return objection(subject_.problem().tests[test], open_file(subject_.prepared->tests[test].input, O_RDONLY).get(),
                     stop);
}

std::optional<std::string> Examiner::fault_of_reference(std::size_t test, const std::stop_token& stop) {
    const TestCase& rules = subject_.problem().tests[test];
    const Fd input = open_file(subject_.prepared->tests[test].input, O_RDONLY);
    const Fd stored = open_file(subject_.prepared->tests[test].answer, O_RDONLY);
    const Turns::Turn turn = pool_.turns().take(stop);
    const Trial::Outcome run = reference_trial().run(rules, input.get(), stored.get(), stop);
    if (run.result.verdict == Verdict::TLE) return std::nullopt;
    if (run.result.verdict != Verdict::AC) {
        return "the reference solution itself gets " + std::string(to_string(run.result.verdict)) + ": " +
               run.result.message;
    }
    if (subject_.problem().checkers.empty() && !subject_.converses()) return std::nullopt;
    const Fd answer = answer_to(rules, input.get(), stop);
    if (answer && reference_trial().run(rules, input.get(), answer.get(), stop).result.verdict == Verdict::AC) {
        return std::nullopt;
    }
    return "the checking needs more of an answer file than the reference solution prints";
}

std::vector<std::unique_ptr<Examiner>> make_examiners(Pool& pool, const Subject& subject, const Limits& limits,
                                                      Duration reference_time) {
    std::vector<std::unique_ptr<Examiner>> examiners(pool.slots());
    for (auto& examiner : examiners) examiner = std::make_unique<Examiner>(pool, subject, limits, reference_time);
    return examiners;
}

}  // namespace grader::explaining
