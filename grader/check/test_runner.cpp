#include "grader/check/test_runner.hpp"

#include <algorithm>
#include <utility>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/check/excerpt.hpp"

namespace grader {
namespace {

/// Copying or comparing more than this beside a running program might show in its time.
constexpr std::uint64_t most_bytes_beside_a_run = 256 * KiB;

/// The start and the end: a runtime names the cause of a crash last. Source files go by the user's names for them.
Excerpt excerpt_of_errors(const RunResult& run, const fs::path& sources) {
    constexpr std::size_t half = excerpt_bytes / 2;
    const std::string kept = replace_all(run.error_output + run.error_tail, (sources / "").native(), "");
    if (kept.size() <= excerpt_bytes) return {kept, run.error_output_truncated};
    std::string_view tail = std::string_view(kept).substr(kept.size() - half);
    if (const std::size_t line_end = tail.find('\n'); line_end < half / 2) tail.remove_prefix(line_end + 1);
    return {shorten(kept, half) + "\n" + std::string(tail), true};
}

/// Empty if there is no code page, or the file is UTF-8 already.
Fd converted_to_utf8(int file, const std::string& code_page) {
    if (code_page.empty()) return {};
    const std::string bytes = read_start(file);
    return is_utf8(bytes) ? Fd() : sealed_file(decode_text(bytes, code_page));
}

}  // namespace

std::uint64_t room_for_test_files(const Problem& problem) {
    std::uint64_t most = 0;
    for (const TestCase& test : problem.tests) {
        std::uint64_t bytes = 0;
        for (const SourceFile& file : test.files) bytes += file.content.size() + 4 * KiB;
        most = std::max(most, bytes);
    }
    return most;
}

TestRunner::TestRunner(Pool& pool, const Problem& problem, CheckingPrograms checking,
                       std::shared_ptr<const Program> submission, const Limits& limits)
    : problem_(problem),
      limits_(limits),
      submission_(pool, std::move(submission), room_for_test_files(problem) + limits.output + 1 * MiB),
      output_check_(pool, problem, checking.checkers),
      may_run_ahead_(problem.checkers.empty() && !problem.interactor && submission_.can_start_next() &&
                     submission_.program().test_code_page.empty()) {
    if (!problem.interactor) return;
    interactor_.emplace(pool, problem, *problem.interactor, std::move(checking.interactor), Checker::Role::Interactor);
    interaction_.emplace();
}

TestRunner::~TestRunner() = default;

TestRunner::Outcome TestRunner::run(const TestCase& test, int input, int answer, const std::stop_token& stop) {
    const std::string& code_page = submission_.program().test_code_page;
    const Fd converted_input = converted_to_utf8(input, code_page);
    const Fd converted_answer = converted_to_utf8(answer, code_page);
    if (converted_input) input = converted_input.get();
    if (converted_answer) answer = converted_answer.get();

    Outcome outcome{.result = {.name = test.name, .sample = test.sample}};
    TestResult& result = outcome.result;
    Decision decision;
    for (unsigned pass = 1;; ++pass) {
        const Fd later_input = std::move(decision.next_input);
        const int given = pass == 1 ? input : later_input.get();
        decision = interactor_ ? interact(test, given, answer, pass == 1, outcome, stop)
                               : run_pass(test, given, answer, pass == 1, outcome, stop);
        // In Java and Python a thread that runs out of memory dies alone, and the program still exits with 0.
        if (decision.verdict == Verdict::WA && submission_.program().ran_out_of_memory(outcome.run)) {
            decision = decision_on_failure(outcome.run);
        }
        result.cpu = std::max(result.cpu, outcome.run.cpu);
        result.wall = std::max(result.wall, outcome.run.wall);
        result.memory = std::max(result.memory, outcome.run.memory);

        if (decision.next_input && pass >= problem_.max_passes) {
            const Source& asker = (interactor_ ? *problem_.interactor : problem_.checkers.front()).source;
            decision = {Verdict::JE, "the checker " + quote(asker.name) + " asked for more passes than the " +
                                         std::to_string(problem_.max_passes) + " that the problem allows"};
        }
        if (decision.next_input) continue;
        if (decision.verdict == Verdict::AC) break;
        abandon_run_ahead();
        if (problem_.max_passes > 1) decision.message = "pass " + std::to_string(pass) + ": " + decision.message;
        result.detail = {excerpt_of_file(given), interactor_ ? Excerpt() : excerpt_of_file(answer),
                         outcome.output ? excerpt_of_file(outcome.output.get()) : Excerpt(),
                         excerpt_of_errors(outcome.run, Program::source_folder_in(submission_.box()))};
        if (const std::optional<Difference>& difference = decision.difference) {
            result.detail->expected = excerpt_around(answer, difference->expected.begin + difference->same);
            result.detail->output = excerpt_around(outcome.output.get(), difference->output.begin + difference->same);
        }
        break;
    }
    result.verdict = decision.verdict;
    result.message = std::move(decision.message);
    result.team_message = std::move(decision.team_message);
    result.score = decision.score;
    result.score_multiplier = decision.score_multiplier;
    return outcome;
}

void TestRunner::look_ahead_to(const TestCase& test, Fd input) {
    if (!may_run_ahead_ || !test.files.empty() || size_of(input.get()) > most_bytes_beside_a_run) return;
    upcoming_ = {&test, std::move(input)};
}

void TestRunner::abandon_run_ahead() {
    if (!is_ahead()) return;
    ahead_ = {};
    submission_.box().cancel();
    submission_.box().finish();
}

Runner::Output TestRunner::run_submission(const TestCase& test, int input, int answer, const std::stop_token& stop) {
    throw_if_stopped(stop);
    if (ahead_.test != &test) abandon_run_ahead();
    Fd output = std::exchange(ahead_, {}).file;
    if (!output) {
        submission_.reset_folder(test.files);
        output = submission_.start(sealed_copy(input).get(), test.args, limits_);
    }
    const TestAndFile next = std::exchange(upcoming_, {});
    if (next.test != nullptr && size_of(answer) <= most_bytes_beside_a_run) {
        ahead_ = {next.test, submission_.start_next(sealed_copy(next.file.get()).get(), next.test->args, limits_)};
    }
    Runner::Output ran = submission_.finish(std::move(output), stop);
    if (!ran.result.cancelled) return ran;

    // It did not start, because the run before it used the scratch folder.
    may_run_ahead_ = false;
    abandon_run_ahead();
    submission_.reset_folder(test.files);
    return submission_.run(sealed_copy(input).get(), test.args, limits_, stop);
}

Decision decision_on_failed_run(const RunResult& run, const RunLimits& limits, const Program& program) {
    std::string ending = describe_ending(run, limits);
    switch (run.exceeded) {
        case Limit::Cpu:
        case Limit::Wall:
            return {Verdict::TLE, std::move(ending)};
        case Limit::Memory:
            return {Verdict::MLE, std::move(ending)};
        case Limit::Output:
            return {Verdict::OLE, std::move(ending)};
        case Limit::None:
            break;
    }
    if (run.allocation_refused || program.ran_out_of_memory(run)) {
        return {Verdict::MLE, "asked for more memory than the limit of " + format_size(limits.memory)};
    }
    return {Verdict::RTE, std::move(ending)};
}

Decision TestRunner::decision_on_failure(const RunResult& run) const {
    return decision_on_failed_run(run, run_limits(limits_), submission_.program());
}

Decision TestRunner::run_pass(const TestCase& test, int input, int answer, bool first_pass, Outcome& outcome,
                              const std::stop_token& stop) {
    Runner::Output ran = run_submission(test, input, answer, stop);
    outcome.run = std::move(ran.result);
    outcome.output = std::move(ran.file);
    if (!outcome.run.succeeded()) return decision_on_failure(outcome.run);
    if (ran.missing) return {Verdict::WA, "did not write the file " + quote(problem_.output_file)};
    return output_check_.check(test, input, answer, outcome.output.get(), first_pass, stop);
}

Decision TestRunner::interact(const TestCase& test, int input, int answer, bool first_pass, Outcome& outcome,
                              const std::stop_token& stop) {
    Decision decision;
    const auto accepts = [&](const RunResult& ended) {
        decision = interactor_->decision(ended);
        return decision.verdict == Verdict::AC;
    };

    // The interactor's thinking is not the submission's waiting, but how long it thought is known only afterwards. A
    // run that the wall-clock limit cut short is made again with twice the time, as long as the interactor uses it. It
    // may get only a small share of a busy CPU.
    Conversation talk;
    for (Duration granted{};; granted = 2 * granted + limits_.wall()) {
        const Duration thought_before = talk.interactor.cpu;
        submission_.reset_folder(test.files);
        interactor_->stage(input, answer, -1, first_pass);
        Interaction::Side submission{submission_.box(), submission_.command(test.args, limits_)};
        Interaction::Side interactor{interactor_->box(), interactor_->command(test)};
        submission.command.limits.wall += granted;
        interactor.command.limits.wall += 5 * submission.command.limits.wall;
        talk = interaction_->run(std::move(submission), std::move(interactor), accepts, stop);
        const bool kept_waiting = talk.submission_failed_first && talk.submission.exceeded == Limit::Wall &&
                                  talk.interactor.cancelled &&
                                  talk.interactor.cpu - thought_before > (granted + limits_.wall()) / 20;
        if (!kept_waiting) break;
    }
    outcome.run = std::move(talk.submission);
    outcome.run.timeout_certain = false;  // It may have slept while other runs held up the interactor.

    if (talk.submission_failed_first) {
        Decision failure = decision_on_failure(outcome.run);
        if (outcome.run.exceeded == Limit::Wall && talk.interactor.cancelled) {
            failure.message += "; the interactor had not finished either: is the output flushed after each line?";
        }
        return failure;
    }
    const Fd transcript = interactor_->transcript();
    if (decision.verdict != Verdict::AC || decision.score || !transcript || problem_.checkers.empty()) return decision;
    return output_check_.check(test, input, answer, transcript.get(), first_pass, stop);
}

}  // namespace grader
