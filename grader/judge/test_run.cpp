// Tests start in order on several threads, before it is known whether they will count; a failure cancels those that no
// longer do. Other runs can cause a timeout or a judge error (the host may run short of memory). Unless the sandbox is
// certain that they did not, the test is run again with all slots to itself. If it then ends differently, the tests
// that it had ruled out are taken up again.
#include "grader/judge/test_run.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "grader/base/parallel.hpp"
#include "grader/model/scoring.hpp"

namespace grader {
namespace {

constexpr std::size_t failures_with_detail = 3;

class TestRun {
public:
    TestRun(Pool& pool, const PreparedProblem& prepared, const std::shared_ptr<const Program>& program,
            const Limits& limits, const JudgeOptions& options, const ProgressListener& listener)
        : pool_(pool),
          prepared_(prepared),
          problem_(*prepared.problem),
          program_(program),
          limits_(limits),
          options_(options),
          listener_(listener),
          results_(skipped_tests(problem_)),
          states_(results_.size(), State::Waiting),
          counts_(tests_that_count(problem_, results_)) {}

    std::vector<TestResult> run(const std::stop_token& stop) {
        const unsigned wanted = options_.tests_at_once == 0 ? pool_.slots() : options_.tests_at_once;
        do {
            run_on_threads(std::min<std::size_t>({wanted, pool_.slots(), results_.size()}), stop,
                           [this](const std::stop_token& token) { work(token); });
        } while (repeat_doubtful_tests(stop));
        return std::move(results_);
    }

private:
    enum class State { Waiting, Running, Doubtful, Settled };

    [[nodiscard]] bool needed(std::size_t index) const { return options_.all || counts_[index]; }

    void work(const std::stop_token& stop) {
        std::optional<TestRunner> runner;
        while (true) {
            const Scheduler::Slot slot = pool_.scheduler().acquire(stop);
            do {
                if (!run_next(runner, slot, stop)) return;
            } while (runner && runner->is_ahead());
        }
    }

    /// False if no test is left to start.
    bool run_next(std::optional<TestRunner>& runner, const Scheduler::Slot& slot, const std::stop_token& stop) {
        std::stop_source cancel;
        const std::optional<std::size_t> index = claim(cancel);
        if (!index) return false;
        const std::stop_callback forward(stop, [&] { cancel.request_stop(); });
        try {
            if (runner && !slot.has_waiters()) look_ahead(*runner, *index + 1);
            auto [result, certain] = run_one(runner, *index, wants_overtime(*index), cancel.get_token());
            const bool may_be_from_others =
                (result.verdict == Verdict::TLE && !certain) || result.verdict == Verdict::JE;
            const bool doubtful = may_be_from_others && slot.time_shared() > result.wall / 20;
            if (certain) one_confirmed_ = true;
            record(*index, std::move(result), doubtful ? State::Doubtful : State::Settled);
        } catch (const Interrupted&) {
            throw_if_stopped(stop);
            runner.reset();
            give_back(*index);
        }
        return true;
    }

    /// Overtime costs one slot, and a second run costs them all.
    bool wants_overtime(std::size_t index) {
        const std::lock_guard lock(mutex_);
        return pool_.slots() > 1 && (results_.size() > 1 || options_.tests_at_once != 0) && counts_[index];
    }

    /// Only with the one slot to ourselves is it known which test is next; with more, other runs fill the gaps.
    void look_ahead(TestRunner& runner, std::size_t index) const {
        if (pool_.slots() > 1 || options_.tests_at_once != 0) return;
        if (index == states_.size() || states_[index] != State::Waiting || !needed(index)) return;
        Fd input(open(prepared_.tests[index].input.c_str(), O_RDONLY | O_CLOEXEC));
        if (input) runner.look_ahead_to(problem_.tests[index], std::move(input));
    }

    std::optional<std::size_t> claim(const std::stop_source& cancel) {
        const std::lock_guard lock(mutex_);
        while (next_ < states_.size() && (states_[next_] != State::Waiting || !needed(next_))) ++next_;
        if (next_ == states_.size()) return std::nullopt;
        states_[next_] = State::Running;
        running_.emplace(next_, cancel);
        return next_;
    }

    void give_back(std::size_t index) {
        const std::lock_guard lock(mutex_);
        running_.erase(index);
        states_[index] = State::Waiting;
        next_ = std::min(next_, index);
    }

    /// The result, and RunResult::timeout_certain.
    std::pair<TestResult, bool> run_one(std::optional<TestRunner>& runner, std::size_t index, bool overtime,
                                        const std::stop_token& stop) const {
        const TestCase& test = problem_.tests[index];
        bool certain = false;
        TestResult result;
        try {
            const Fd input = open_file(prepared_.tests[index].input, O_RDONLY);
            const Fd answer = open_file(prepared_.tests[index].answer, O_RDONLY);
            require_room_for(answer.get());
            if (!runner) runner.emplace(pool_, problem_, prepared_.checking, program_, limits_);
            runner->set_overtime(overtime);
            TestRunner::Outcome outcome = runner->run(test, input.get(), answer.get(), stop);
            result = std::move(outcome.result);
            certain = outcome.run.timeout_certain;
        } catch (const Error& error) {
            runner.reset();
            result.verdict = Verdict::JE;
            result.message = error.what();
        }
        if (result.verdict == Verdict::WA && prepared_.tests[index].unconfirmed) {
            result.verdict = Verdict::AC;
            result.message = std::string(unconfirmed_difference) + result.message;
            result.detail.reset();
        }
        result.name = test.name;
        result.sample = test.sample;
        if (result.failed()) result.full_feedback = test.full_feedback;
        if (result.failed() && result.verdict != Verdict::JE) result.hint = test.hint;
        return {std::move(result), certain};
    }

    /// With a checker, the answer file need not be what a submission prints.
    void require_room_for(int answer) const {
        if (prepared_.largest_answer <= limits_.output || !problem_.checkers.empty() || problem_.interactor) return;
        if (size_of(answer) <= limits_.output) return;
        throw Error(
            "answer_too_large",
            fmt::format("the expected answer is {}, over the output limit of {}; raise that limit (--output-limit)",
                        format_size(size_of(answer)), format_size(limits_.output)));
    }

    void record(std::size_t index, TestResult result, State state) {
        const std::lock_guard lock(mutex_);
        const bool changes_what_counts = result.failed() || results_[index].failed();
        results_[index] = std::move(result);
        states_[index] = state;
        running_.erase(index);
        if (changes_what_counts) {
            counts_ = tests_that_count(problem_, results_);
            next_ = announced_;
            for (auto& [other, cancel] : running_) {
                if (!needed(other)) cancel.request_stop();
            }
        }
        announce();
    }

    void announce() {
        for (; announced_ < states_.size() && (states_[announced_] == State::Settled || !needed(announced_));
             ++announced_) {
            if (!needed(announced_)) continue;
            TestResult& result = results_[announced_];
            if (result.failed() && ++failures_ > failures_with_detail) result.detail.reset();
            if (listener_) listener_({Progress::Kind::Tested, announced_ + 1, states_.size(), nullptr, &result});
        }
    }

    /// Runs the doubtful tests again, alone and in order. True as soon as one ends differently.
    bool repeat_doubtful_tests(const std::stop_token& stop) {
        std::optional<TestRunner> runner;
        for (std::size_t index = 0; index < states_.size(); ++index) {
            if (states_[index] != State::Doubtful || !needed(index)) continue;
            // After one has proved true, the rest are believed where they decide nothing.
            if (one_confirmed_ && !counts_[index]) {
                record(index, results_[index], State::Settled);
                continue;
            }
            const Scheduler::Slot slot = pool_.scheduler().acquire_all(stop);
            const Verdict before = results_[index].verdict;
            record(index, run_one(runner, index, false, stop).first, State::Settled);
            if (results_[index].verdict != before) return true;
            one_confirmed_ = true;
        }
        return false;
    }

    Pool& pool_;
    const PreparedProblem& prepared_;
    const Problem& problem_;
    const std::shared_ptr<const Program>& program_;
    const Limits limits_;
    const JudgeOptions& options_;
    const ProgressListener& listener_;

    std::atomic<bool> one_confirmed_ = false;
    std::mutex mutex_;
    std::vector<TestResult> results_;
    std::vector<State> states_;
    std::vector<bool> counts_;
    std::map<std::size_t, std::stop_source> running_;
    std::size_t next_ = 0;
    std::size_t announced_ = 0;
    std::size_t failures_ = 0;
};

}  // namespace

std::vector<TestResult> run_tests(Pool& pool, const PreparedProblem& prepared,
                                  const std::shared_ptr<const Program>& program, const Limits& limits,
                                  const JudgeOptions& options, const ProgressListener& listener,
                                  const std::stop_token& stop) {
    return TestRun(pool, prepared, program, limits, options, listener).run(stop);
}

std::vector<TestResult> skipped_tests(const Problem& problem) {
    std::vector<TestResult> results;
    results.reserve(problem.tests.size());
    for (const TestCase& test : problem.tests) results.push_back({.name = test.name, .sample = test.sample});
    return results;
}

}  // namespace grader
