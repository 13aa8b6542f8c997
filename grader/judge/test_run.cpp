// Tests start in order on several threads, ahead of knowing whether they will count; a failure cancels those that no
// longer do. A timeout or judge error (the host may have run short of memory) beside other runs is only a suspicion
// until it has happened again with the slots to itself, and if it does not, the tests that it had ruled out are taken
// up again.
#include "grader/judge/test_run.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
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
        } while (overturn_a_suspicion(stop));
        return std::move(results_);
    }

private:
    enum class State { Waiting, Running, Suspect, Settled };

    [[nodiscard]] bool needed(std::size_t index) const { return options_.all || counts_[index]; }

    void work(const std::stop_token& stop) {
        std::optional<Trial> trial;
        while (true) {
            const Turns::Turn turn = pool_.turns().take(stop);
            do {
                if (!run_next(trial, turn, stop)) return;
            } while (trial && trial->is_ahead());
        }
    }

    /// False if no test is left to start.
    bool run_next(std::optional<Trial>& trial, const Turns::Turn& turn, const std::stop_token& stop) {
        std::stop_source cancel;
        const std::optional<std::size_t> index = claim(cancel);
        if (!index) return false;
        const std::stop_callback forward(stop, [&] { cancel.request_stop(); });
        try {
            if (trial && !turn.awaited()) look_ahead(*trial, *index + 1);
            TestResult result = run_one(trial, *index, cancel.get_token());
            const bool may_be_crowding = result.verdict == Verdict::TLE || result.verdict == Verdict::JE;
            const bool suspect = may_be_crowding && turn.time_in_company() > result.wall / 20;
            record(*index, std::move(result), suspect ? State::Suspect : State::Settled);
        } catch (const Interrupted&) {
            throw_if_stopped(stop);
            trial.reset();
            give_back(*index);
        }
        return true;
    }

    /// Only with the one slot to ourselves is it known which test is next; with more, other runs fill the gaps.
    void look_ahead(Trial& trial, std::size_t index) const {
        if (pool_.slots() > 1 || options_.tests_at_once != 0) return;
        if (index == states_.size() || states_[index] != State::Waiting || !needed(index)) return;
        Fd input(open(prepared_.tests[index].input.c_str(), O_RDONLY | O_CLOEXEC));
        if (input) trial.look_ahead_to(problem_.tests[index], std::move(input));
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

    TestResult run_one(std::optional<Trial>& trial, std::size_t index, const std::stop_token& stop) const {
        const TestCase& test = problem_.tests[index];
        TestResult result;
        try {
            const Fd input = open_file(prepared_.tests[index].input, O_RDONLY);
            const Fd answer = open_file(prepared_.tests[index].answer, O_RDONLY);
            require_room_for(answer.get());
            if (!trial) trial.emplace(pool_, problem_, prepared_.checking, program_, limits_);
            result = trial->run(test, input.get(), answer.get(), stop).result;
        } catch (const Error& error) {
            trial.reset();
            result.verdict = Verdict::JE;
            result.message = error.what();
        }
        result.name = test.name;
        result.sample = test.sample;
        if (result.failed()) result.full_feedback = test.full_feedback;
        if (result.failed() && result.verdict != Verdict::JE) result.hint = test.hint;
        return result;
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

    /// Runs the suspects again, alone and in order. True as soon as one ends differently.
    bool overturn_a_suspicion(const std::stop_token& stop) {
        std::optional<Trial> trial;
        bool one_confirmed = false;
        for (std::size_t index = 0; index < states_.size(); ++index) {
            if (states_[index] != State::Suspect || !needed(index)) continue;
            // After one has proved true, the rest are believed where they decide nothing.
            if (one_confirmed && !counts_[index]) {
                record(index, results_[index], State::Settled);
                continue;
            }
            const Turns::Turn turn = pool_.turns().take_alone(stop);
            const Verdict suspected = results_[index].verdict;
            record(index, run_one(trial, index, stop), State::Settled);
            if (results_[index].verdict != suspected) return true;
            one_confirmed = true;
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
