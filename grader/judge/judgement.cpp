#include "grader/judge/judgement.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>

#include "grader/base/identifiers.hpp"
#include "grader/base/log.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/hints.hpp"
#include "grader/judge/test_run.hpp"
#include "grader/model/scoring.hpp"

namespace grader {
namespace {

/// Deleting the cache is allowed at any time, and a judgement that it spoils starts over.
constexpr int most_attempts = 3;

class Judgement {
public:
    Judgement(Engine& engine, std::shared_ptr<const Problem> problem, const Source& submission,
              const JudgeOptions& options, const ProgressListener& listener)
        : engine_(engine),
          problem_(std::move(problem)),
          submission_(submission),
          options_(options),
          listener_(listener),
          language_(admitted_language(engine.languages(), *problem_, submission)) {}

    Report run(const std::stop_token& stop) {
        Report report = blank_report();
        try {
            prepare_and_compile(stop);
            problem_ = prepared_->problem;
            report.tests = skipped_tests(*problem_);
            report.total = report.tests.size();
            report.problem.digest = prepared_->digest;
            report.limits =
                prepared_->limits_for(build_.program ? build_.program->family : language_.family, options_.limits);
            report.warnings = build_.warnings;
            report.warnings.insert(report.warnings.end(), prepared_->warnings.begin(), prepared_->warnings.end());
            report.submission.language = build_.language;
            report.compile = build_.result;
            if (listener_)
                listener_({Progress::Kind::Compiled, 0, report.total, report.compile ? &*report.compile : nullptr});
            if (build_.program) {
                report.tests =
                    run_tests(engine_.pool(), *prepared_, build_.program, report.limits, options_, listener_, stop);
                conclude(report, stop);
                warn_of_unconfirmed_difference(report);
            } else {
                report.verdict = Verdict::CE;
            }
        } catch (const Interrupted&) {
            throw;
        } catch (const InputError&) {
            throw;
        } catch (const std::exception& error) {
            report.verdict = Verdict::JE;
            report.message = error.what();
        }
        if (report.verdict != Verdict::JE) {
            report.hints =
                hints_for(*problem_, submission_, engine_.languages().by_id(build_.language), build_, report);
        }
        if (report.verdict == Verdict::RTE) warn_of_small_stack(report);
        report.judged_at = utc_timestamp();
        return report;
    }

    /// Whether the cache may have been deleted under it.
    [[nodiscard]] bool lost_files(const Report& report) const {
        if (report.solved()) return false;
        if (!prepared_ || (!build_.program && !build_.result))
            return report.message.find(engine_.cache().root().native()) != std::string::npos;
        return !prepared_->intact() || (build_.program && !build_.program->files->intact());
    }

private:
    [[nodiscard]] Report blank_report() const {
        Report report;
        report.id = new_id();
        report.problem = {problem_->id, problem_->name, ""};
        report.submission = {submission_.name, language_.first_dialect(), digest_of(submission_)};
        report.limits = options_.limits.applied_to(problem_->limits);
        report.isolation = to_string(engine_.pool().isolation());
        report.accounting = to_string(engine_.pool().accounting());
        report.warnings = problem_->warnings;
        report.tests = skipped_tests(*problem_);
        report.total = report.tests.size();
        if (problem_->scoring) {
            Standing standing = standing_of(*problem_, report.tests, {});
            report.max_score = standing.max_score;
            report.groups = std::move(standing.groups);
        }
        return report;
    }

    /// Neither needs the other, so a problem's first judgement does both at once.
    void prepare_and_compile(const std::stop_token& stop) {
        if (listener_) listener_({Progress::Kind::Compiling, 0, problem_->tests.size()});
        for_each_index(
            2, options_.tests_at_once == 1 ? 1 : 2, stop, [&](std::size_t step, const std::stop_token& token) {
                if (step == 0) {
                    prepared_ = in_scope(Scope::Problem,
                                         [&] { return engine_.prepare(problem_, listener_, token, options_.limits); });
                } else {
                    build_ = engine_.build_submission(*problem_, submission_,
                                                      {.sources_to_come = options_.sources_to_come}, token);
                }
            });
    }

    void conclude(Report& report, const std::stop_token& stop) const {
        std::optional<Runner> grader;
        Standing standing = standing_of(*problem_, report.tests, [&](const auto& args, const std::string& input) {
            const Scheduler::Slot slot = engine_.pool().scheduler().acquire(stop);
            if (!grader) grader.emplace(engine_.pool(), prepared_->custom_grader);
            const Runner::Output output = grader->run(sealed_file(input).get(), args, problem_->checker_limits, stop);
            if (output.result.succeeded()) return read_start(output.file.get(), 4 * KiB);
            throw ProblemFault("package_program_failed",
                               fmt::format("the grader {} {}", problem_->scoring->custom_grader->name,
                                           describe_ending(output.result, run_limits(problem_->checker_limits))));
        });
        report.verdict = standing.verdict;
        report.message = standing.error;
        report.score = standing.score;
        report.max_score = standing.max_score;
        if (problem_->scoring) report.groups = std::move(standing.groups);
        for (std::size_t i = 0; i < report.tests.size(); ++i) {
            TestResult& test = report.tests[i];
            if (!standing.counted[i] && !options_.all) test = {.name = test.name, .sample = test.sample};
            report.passed += test.verdict == Verdict::AC;
            if (!standing.counted[i]) continue;
            report.cpu = std::max(report.cpu, test.cpu);
            report.memory = std::max(report.memory, test.memory);
            if (report.verdict == Verdict::JE && test.verdict == Verdict::JE && report.message.empty()) {
                report.message = fmt::format("on test {}: {}", test.name, test.message);
            }
        }
    }

    static void warn_of_unconfirmed_difference(Report& report) {
        const auto test = std::ranges::find_if(report.tests, [](const TestResult& each) {
            return each.verdict == Verdict::AC && each.message.starts_with(unconfirmed_difference);
        });
        if (test == report.tests.end()) return;
        report.warnings.insert(
            report.warnings.begin(),
            fmt::format(
                "on the test {}, which was made here, this program and the problem's only solution disagree ({}). "
                "Either may be wrong, so it does not count; yours is the likelier, as by an overflow or a short array",
                test->name, test->message.substr(unconfirmed_difference.size())));
    }

    static void warn_of_small_stack(Report& report) {
        rlimit stack{};
        if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_max >= report.limits.memory) return;
        report.warnings.push_back(
            fmt::format("the stack was held to {} by the hard limit (ulimit -Hs) of the shell that started the grader, "
                        "so a deep recursion may have failed here only",
                        format_size(stack.rlim_max)));
    }

    Engine& engine_;
    std::shared_ptr<const Problem> problem_;
    const Source& submission_;
    const JudgeOptions& options_;
    const ProgressListener& listener_;
    const Language& language_;
    std::shared_ptr<const PreparedProblem> prepared_;
    Build build_;
};

}  // namespace

const Language& admitted_language(const Languages& languages, const Problem& problem, const Source& submission) {
    check_source(submission);
    const Language& language = languages.language_of(submission);
    if (problem.languages.empty() || std::ranges::count(problem.languages, language.family) > 0) return language;
    throw InputError("language_not_allowed", fmt::format("problem {} takes only {}, not {}", problem.id,
                                                         join(problem.languages, ", "), language.name));
}

Report judge_submission(Engine& engine, const std::shared_ptr<const Problem>& problem, const Source& submission,
                        const JudgeOptions& options, const ProgressListener& listener, const std::stop_token& stop) {
    for (int attempt = 1;; ++attempt) {
        Judgement judgement(engine, problem, submission, options, listener);
        Report report = judgement.run(stop);
        log::debug(fmt::format("{} on {}: {}", submission.name, problem->id, to_string(report.verdict)));
        if (!judgement.lost_files(report)) return report;
        if (attempt < most_attempts) continue;
        if (report.verdict != Verdict::JE)
            report.message = "the cache was deleted again and again during the judgement";
        report.verdict = Verdict::JE;
        return report;
    }
}

}  // namespace grader
