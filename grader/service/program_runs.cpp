#include "grader/service/program_runs.hpp"

#include <fmt/core.h>

#include "grader/base/encoding.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/check/comparison.hpp"
#include "grader/codec/run.hpp"
#include "grader/explain/diagnose/diagnosis.hpp"

namespace grader {
namespace {

constexpr std::uint32_t run_errors_kept = 64 * KiB;

std::string_view without_final_space(std::string_view text) {
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

/// What the queue, its lists and its events know of a run.
Report summary_of(const RunReport& run, const Job& job, const Pool& pool) {
    Report report{.judged_at = utc_timestamp(),
                  .submission = {job.source.name, run.language, digest_of(job.source)},
                  .verdict = run.verdict,
                  .message = run.message,
                  .total = std::get<RunTask>(job.task).tests.size(),
                  .limits = run.limits,
                  .isolation = std::string(to_string(pool.isolation())),
                  .accounting = std::string(to_string(pool.accounting())),
                  .compile = run.compile,
                  .warnings = run.warnings};
    for (std::size_t i = 0; i < report.total; ++i) report.tests.push_back({.name = std::to_string(i + 1)});
    return report;
}

}  // namespace

void keep_merged_errors(RunResult& result, int output) {
    std::string& tail = result.error_tail;
    tail.resize(std::min(size_of(output), 2 * KiB));
    tail.resize(read_at(output, tail.data(), tail.size(), size_of(output) - tail.size()));
}

bool same_lines(std::string_view expected, std::string_view output) {
    return std::ranges::equal(split(without_final_space(expected), '\n'), split(without_final_space(output), '\n'), {},
                              without_final_space, without_final_space);
}

ProgramRuns::ProgramRuns(Engine& engine, const Job& job, std::stop_token stop, const PreparedProblem* problem,
                         const TestCase& test)
    : engine_(engine),
      source_(job.source),
      task_(std::get<RunTask>(job.task)),
      stop_(std::move(stop)),
      problem_(std::make_shared<Problem>(problem != nullptr ? *problem->problem : Problem())) {
    check_source(source_);
    Build built = build(false);
    program_ = built.program;
    problem_->interactor.reset();
    problem_->max_passes = 1;
    problem_->tests = {test};
    TestCase& own = problem_->tests[0];
    own.args.insert(own.args.end(), task_.args.begin(), task_.args.end());
    if (task_.judge0 && !task_.judge0->scripted) own.files = source_.files;

    report_ = {.verdict = program_ ? Verdict::AC : Verdict::CE,
               .language = built.language,
               .compile = std::move(built.result),
               .limits = problem != nullptr ? problem->limits_for(program_ ? program_->family : "", job.limits)
                                            : job.limits.applied_to({}),
               .warnings = std::move(built.warnings)};
    report_.wall_limit = task_.judge0 ? task_.judge0->wall : report_.limits.wall();
    // With no inline tests, the output is for the caller and not for the store.
    output_room_ = task_.tests.empty() ? report_.limits.output : run_output_kept;
}

Build ProgramRuns::build(bool debugging) const {
    const BuildOptions options{.debugging = debugging,
                               .package_program = task_.judge0 && task_.judge0->scripted,
                               .compiler_options = task_.compiler_options};
    return options.package_program ? engine_.compiler().build(source_, options, stop_)
                                   : engine_.build_submission(*problem_, source_, options, stop_);
}

/// As in a judgement, a timeout that other runs may have caused is tried again with the machine to itself.
Runner::Output ProgramRuns::execute(const std::string& input, const Launcher& launcher, bool alone) {
    Pool& pool = engine_.pool();
    const TestCase& test = problem_->tests[0];
    {
        const Scheduler::Slot slot = alone ? pool.scheduler().acquire_all(stop_) : pool.scheduler().acquire(stop_);
        RunLimits limits = run_limits(report_.limits);
        limits.overtime = !launcher && !alone && pool.slots() > 1;
        if (const std::optional<Judge0Rules>& rules = task_.judge0) {
            limits.cpu += rules->extra_cpu;
            limits.wall = rules->wall;
            limits.stack = rules->stack;
            limits.tasks = rules->tasks;
        }
        if (!runner_) {
            const bool may_fork = !launcher && test.args.empty() && !(task_.judge0 && task_.judge0->merge_error_output);
            runner_.emplace(pool, program_, room_for_test_files(*problem_) + report_.limits.output + MiB,
                            may_fork ? std::optional(limits) : std::nullopt);
        }
        runner_->reset_folder(test.files);
        const bool converts = !program_->test_code_page.empty() && !is_utf8(input);
        const Fd given = converts ? sealed_file(decode_text(input, program_->test_code_page)) : sealed_file(input);
        const int standard_input = runner_->stage_input(given.get());
        Fd printed = make_memory_file();

        Command command = runner_->command(test.args, limits);
        command.input = standard_input;
        command.output = printed.get();
        command.error_output_kept = run_errors_kept;
        command.merge_error_output = task_.judge0 && task_.judge0->merge_error_output;
        // A started interpreter pays only from the second run on.
        if (task_.tests.size() < 2 && !runner_->has_kept_box()) command.fork_server.clear();

        RunResult result = launcher ? launcher(runner_->box(), command) : runner_->box().run(command, stop_);
        if (command.merge_error_output) keep_merged_errors(result, printed.get());
        if (result.exceeded == Limit::None && result.cpu > report_.limits.cpu) result.exceeded = Limit::Cpu;
        const bool timed_out = result.exceeded == Limit::Cpu || result.exceeded == Limit::Wall;
        const bool doubtful = timed_out && !result.timeout_certain && slot.time_shared() > result.wall / 20;
        if (!doubtful || !limits.overtime) return runner_->collect(std::move(result), std::move(printed));
    }
    return execute(input, launcher, true);
}

Decision ProgramRuns::decide(const Runner::Output& ran, const InlineTest& test) const {
    if (!ran.result.succeeded()) {
        RunLimits limits = run_limits(report_.limits);
        limits.wall = report_.wall_limit.value_or(limits.wall);
        if (task_.judge0) limits.tasks = task_.judge0->tasks;
        return decision_on_failed_run(ran.result, limits, *program_);
    }
    if (ran.missing) return {Verdict::WA, "did not write the file " + quote(problem_->output_file)};
    if (!test.expected) return {};
    const std::string output = read_start(ran.file.get());
    if (task_.judge0) return {same_lines(*test.expected, output) ? Verdict::AC : Verdict::WA};
    const std::optional<Difference> difference = first_difference(*test.expected, output, {});
    return difference ? Decision{Verdict::WA, difference->message} : Decision();
}

const ProgramRun& ProgramRuns::run(const InlineTest& test, const Launcher& launcher) {
    const Runner::Output ran = execute(test.input, launcher, false);
    const RunResult& result = last_ = ran.result;
    if (!result.succeeded() && !program_->files->intact()) {
        throw Error("cache_deleted", "the cache was deleted during the run");
    }
    Decision decision = decide(ran, test);

    Excerpt output{read_start(ran.file.get(), std::min(output_room_, report_.limits.output))};
    output.truncated = size_of(ran.file.get()) > output.text.size();
    output_room_ -= output.text.size();
    const std::string errors = result.error_output + (result.error_output_truncated ? "\n…\n" + result.error_tail : "");
    // Source files go by the user's names for them.
    const std::string sources = Program::source_folder_in(runner_->box()) / "";

    if (report_.verdict == Verdict::AC) report_.verdict = decision.verdict;
    return report_.tests.emplace_back(
        ProgramRun{.verdict = decision.verdict,
                   .message = std::move(decision.message),
                   .output = std::move(output),
                   .error_output = {replace_all(errors, sources, ""), result.error_output_truncated},
                   .exit_code = result.signal == 0 ? std::optional(result.exit_code) : std::nullopt,
                   .signal = result.signal != 0 ? std::optional(result.signal) : std::nullopt,
                   .cpu = result.cpu,
                   .wall = result.wall,
                   .memory = result.memory});
}

void ProgramRuns::diagnose(const std::string& input) {
    const ProgramRun& crashed = report_.tests.back();
    if (report_.diagnosis || (crashed.verdict != Verdict::RTE && crashed.verdict != Verdict::MLE)) return;
    explaining::Harness harness;
    harness.prepared = std::make_shared<PreparedProblem>(PreparedProblem{.problem = problem_});
    harness.submission = program_;
    harness.language = &engine_.languages().by_id(program_->language);
    harness.limits = report_.limits;
    explaining::Failure failure{.input = input};
    failure.seen.outcome.run = last_;
    failure.seen.outcome.result = {
        .verdict = crashed.verdict, .cpu = crashed.cpu, .memory = crashed.memory, .message = crashed.message};
    try {
        report_.diagnosis = explaining::diagnose(engine_, harness, source_, build(true).program, failure, stop_);
    } catch (const Error& error) {
        report_.warnings.push_back(std::string("the crash could not be located: ") + error.what());
    }
}

JobResult run_inline_tests(Engine& engine, const Job& job, const ProgressListener& listener,
                           const std::stop_token& stop) try {
    const auto& task = std::get<RunTask>(job.task);
    const std::size_t total = task.tests.size();
    if (listener) listener({Progress::Kind::Compiling, 0, total});
    ProgramRuns runs(engine, job, stop);
    Report report = summary_of(runs.report(), job, engine.pool());
    if (listener) listener({Progress::Kind::Compiled, 0, total, report.compile ? &*report.compile : nullptr});
    for (std::size_t i = 0; i < total && runs.compiled(); ++i) {
        const ProgramRun& ran = runs.run(task.tests[i]);
        report.tests[i] = {report.tests[i].name, false, ran.verdict, ran.cpu, ran.wall, ran.memory, ran.message};
        report.passed += ran.verdict == Verdict::AC;
        report.cpu = std::max(report.cpu, ran.cpu);
        report.memory = std::max(report.memory, ran.memory);
        if (listener) listener({Progress::Kind::Tested, i + 1, total, nullptr, &report.tests[i]});
        if (task.diagnose) runs.diagnose(task.tests[i].input);
    }
    report.verdict = runs.report().verdict;
    report.score = report.verdict == Verdict::AC ? 100 : 0;
    report.judged_at = utc_timestamp();
    return {.report = std::move(report), .run = run_to_text(runs.report())};
} catch (const Error& error) {
    if (error.scope() != Scope::Host) throw;
    const RunReport failed{.verdict = Verdict::JE, .message = error.what(), .limits = job.limits.applied_to({})};
    return {.report = summary_of(failed, job, engine.pool()), .run = run_to_text(failed)};
}

}  // namespace grader
