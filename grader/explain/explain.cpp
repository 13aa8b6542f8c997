#include "grader/explain/explain.hpp"

#include <fcntl.h>

#include <algorithm>
#include <future>

#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/check/comparison.hpp"
#include "grader/explain/diagnose/causes.hpp"
#include "grader/explain/diagnose/diagnosis.hpp"
#include "grader/explain/diagnose/growth.hpp"
#include "grader/explain/fix/fix.hpp"
#include "grader/explain/search/search.hpp"
#include "grader/explain/shrink/reduction.hpp"

namespace grader::explaining {
namespace {

using Stage = ExplainProgress::Stage;

/// The builds that a diagnosis needs, made beside the other work if there is a slot to spare, and else when asked for.
class DiagnosticBuilds {
public:
    struct Builds {
        Build debugging;
        std::string warnings;  ///< The compiler's log, in a language that has such flags.
    };

    DiagnosticBuilds(Engine& engine, const Harness& harness, const Source& source, const std::stop_token& stop)
        : link_(stop, [this] { source_.request_stop(); }),
          builds_(std::async(engine.pool().slots() > 1 ? std::launch::async : std::launch::deferred, [&engine, &harness,
                                                                                                      &source, this] {
              const auto build = [&](const BuildOptions& options) {
                  return engine.build_submission(harness.problem(), source, options, source_.get_token());
              };
              const mutating::LanguageRules* rules = mutating::rules_for(harness.language->family);
              Builds builds{build({.debugging = true})};
              if (rules != nullptr && !rules->warning_flags.empty())
                  builds.warnings = build({.compiler_options = rules->warning_flags, .for_search = true}).result->log;
              return builds;
          })) {}
    DiagnosticBuilds(const DiagnosticBuilds&) = delete;
    DiagnosticBuilds& operator=(const DiagnosticBuilds&) = delete;
    ~DiagnosticBuilds() { source_.request_stop(); }

    Builds get() { return builds_.get(); }

private:
    std::stop_source source_;
    std::stop_callback<std::function<void()>> link_;
    std::future<Builds> builds_;
};

Counterexample counterexample_of(const Harness& harness, const Failure& failure) {
    const TestRunner::Outcome& outcome = failure.seen.outcome;
    Counterexample example{.input = failure.input,
                           .expected = read_start(failure.seen.answer.get()),
                           .output = outcome.output ? read_start(outcome.output.get()) : "",
                           .error_output = outcome.result.detail ? outcome.result.detail->error_output.text : "",
                           .verdict = outcome.result.verdict,
                           .message = outcome.result.message,
                           .validated = failure.validated,
                           .stored = failure.input.size() == harness.input_sizes[failure.test] &&
                                     failure.input == harness.stored_input(failure.test),
                           .origin = failure.origin};
    if (example.verdict != Verdict::WA || !harness.problem().checkers.empty() || harness.is_interactive())
        return example;
    const Comparison& rules = harness.problem().tests[failure.test].comparison;
    if (const auto difference = first_difference(example.expected, example.output, rules)) {
        example.mismatch = {{difference->expected.begin, difference->expected.end},
                            {difference->output.begin, difference->output.end}};
    }
    return example;
}

/// The steps that follow a judgement.
class Explainer {
public:
    Explainer(Engine& engine, Harness harness, const Source& source, const ExplainOptions& options,
              const ExplainListener& listener, const std::stop_token& stop, Explanation& result)
        : engine_(engine),
          harness_(std::move(harness)),
          source_(source),
          options_(options),
          listener_(listener),
          stop_(stop),
          result_(result),
          seed_(options.seed ? *options.seed : std::stoull(random_hex(3), nullptr, 16)) {}

    void run(const UserPrograms& user) {
        const TestResult* failed = options_.ignore_tests ? nullptr : result_.report.first_failure();
        if (failed != nullptr) builds_.emplace(engine_, harness_, source_, stop_);
        add_oracles(harness_, engine_, user, result_.notes, stop_);
        std::optional<Failure> failure = failed == nullptr                 ? search(user)
                                         : failed->verdict == Verdict::TLE ? smallest_timeout(*failed)
                                                                           : smallest_stored(*failed);
        if (!failure) return;
        if (!builds_) builds_.emplace(engine_, harness_, source_, stop_);
        if (!options_.ignore_tests) std::ranges::move(harness_.examples(), std::back_inserter(examples_));

        const std::size_t original_bytes = failure->input.size();
        const Reduction reduction = reduce(*failure);
        if (!reduction.note.empty()) result_.notes.push_back(reduction.note);
        Counterexample& example = result_.counterexample.emplace(counterexample_of(harness_, *failure));
        example.original_bytes = original_bytes;
        example.shrink_tries = reduction.tries;
        example.minimal = reduction.minimal;
        const std::string not_editable = prepare_variants();
        std::vector<mutating::Example> inputs =
            variants_ ? new_inputs(*failure, user) : std::vector<mutating::Example>();
        add_diagnosis(*failure);
        if (variants_) {
            add_lines(*failure, std::move(inputs));
        } else if (!result_.diagnosis || mutating::rules_for(harness_.language->family) != nullptr) {
            result_.notes.push_back("No fix was looked for: " + not_editable + ".");
        }
    }

private:
    void announce(Stage stage, std::size_t tried = 0, std::size_t input_bytes = 0) const {
        if (listener_) listener_({.stage = stage, .tried = tried, .input_bytes = input_bytes});
    }

    [[nodiscard]] std::size_t index_of(const TestResult& test) const {
        return static_cast<std::size_t>(&test - result_.report.tests.data());
    }

    /// Without --seed, a stored failure gets the same explanation every time.
    [[nodiscard]] std::uint64_t later_seed() const { return result_.search || options_.seed ? seed_ : 0; }

    Failure smallest_timeout(const TestResult& failed) {
        announce(Stage::Timing);
        result_.growth = measure_growth(engine_.pool(), harness_, result_.report, options_.budget, stop_);
        const auto smallest = std::ranges::find(result_.growth, Verdict::TLE, &TimedTest::verdict);
        const std::vector<TestCase>& tests = harness_.problem().tests;
        const auto test =
            static_cast<std::size_t>(std::ranges::find(tests, smallest->name, &TestCase::name) - tests.begin());
        Failure failure{harness_.stored_input(test), test, "test " + smallest->name};
        failure.validated =
            harness_.has_validator() &&
            !Tester(engine_.pool(), harness_, harness_.limits).validation_error(test, failure.input, stop_);
        failure.seen.answer = open_file(harness_.prepared->tests[test].answer, O_RDONLY);
        failure.seen.outcome.result = {
            .verdict = Verdict::TLE, .cpu = smallest->cpu, .memory = failed.memory, .message = failed.message};
        return failure;
    }

    std::optional<Failure> smallest_stored(const TestResult& failed) {
        announce(Stage::Shrinking, 0, harness_.input_sizes[index_of(failed)]);
        std::optional<Failure> failure = repeat_stored_failure(engine_.pool(), harness_, index_of(failed), stop_);
        if (failure) {
            move_to_smallest_stored(*failure, engine_.pool(), harness_, result_.report, options_.budget / 4, stop_);
        } else {
            result_.notes.push_back("Test " + failed.name +
                                    " passed when it ran again. The program may depend on chance, "
                                    "the clock or memory that it never set.");
        }
        return failure;
    }

    std::optional<Failure> search(const UserPrograms& user) {
        if (!harness_.reference) {
            result_.notes.push_back("No other input was tried: " + harness_.without_reference);
            return std::nullopt;
        }
        const bool generates = user.generator || !harness_.problem().random_calls.empty();
        if (options_.ignore_tests && !generates) {
            result_.notes.emplace_back(
                "No other input was tried: the problem has no generator; give one with --generator");
            return std::nullopt;
        }
        announce(Stage::Searching);
        const SearchPlan plan{seed_, options_.budget, user.generator, !options_.ignore_tests,
                              [&](std::size_t tried) { announce(Stage::Searching, tried); }};
        SearchResult found = search_for_failure(engine_, harness_, plan, stop_);
        result_.search = found.summary;
        result_.notes.insert(result_.notes.end(), found.notes.begin(), found.notes.end());
        if (!found.failure && !generates && !harness_.has_validator()) {
            result_.notes.emplace_back(
                "New inputs kept to the sizes, ranges and patterns of the tests. With --generator or --validator the "
                "search goes further.");
        }
        examples_ = std::move(found.examples);
        return std::move(found.failure);
    }

    Reduction reduce(Failure& failure) {
        if (failure.seen.verdict() == Verdict::TLE) return {};
        const std::string refusal = "The input was not shrunk: ";
        if (!harness_.reference) return {.note = refusal + harness_.without_reference};
        if (harness_.problem().binary_data) return {.note = refusal + "the problem's data is binary."};
        if (failure.input.size() > max_shrinkable_bytes) {
            return {.note = refusal + "it is larger than " + format_size(max_shrinkable_bytes) + "."};
        }
        const ShrinkOptions options{.examples = examples_,
                                    .seed = later_seed(),
                                    .on_progress = [&](const std::string& smallest, std::size_t tries) {
                                        announce(Stage::Shrinking, tries, smallest.size());
                                    }};
        return reduce_failure(failure, engine_.pool(), harness_, options, options_.budget, stop_);
    }

    void add_diagnosis(const Failure& failure) {
        announce(Stage::Diagnosing);
        std::shared_ptr<const Program> program;
        try {
            const DiagnosticBuilds::Builds builds = builds_->get();
            program = builds.debugging.program;
            result_.warnings = read_warnings(builds.warnings, source_);
            if (!program)
                result_.notes.emplace_back(
                    "The debugging build does not compile; are the sanitizers' libraries installed?");
        } catch (const Error& error) {
            result_.notes.push_back(std::string("There is no debugging build: ") + error.what());
        }
        result_.diagnosis = diagnose(engine_, harness_, source_, program, failure, stop_);
        if (result_.diagnosis && failure.seen.verdict() == Verdict::WA) note_if_harmless(program);
        // A value that was never set explains whatever a sanitizer then sees of it.
        if (auto unset = unset_variable(result_.warnings, true); unset && failure.seen.verdict() == Verdict::WA)
            result_.diagnosis = std::move(unset);
        if (!result_.diagnosis && failure.seen.verdict() == Verdict::WA)
            result_.diagnosis = cause_of_wrong_answer(failure);
        if (!result_.diagnosis || result_.diagnosis->kind != "timeout") return;
        const TimedTest timeout{"", failure.input.size(), failure.seen.outcome.result.cpu, Verdict::TLE};
        result_.diagnosis->message = describe_growth(result_.growth, timeout, harness_.limits.cpu);
    }

    std::optional<Diagnosis> cause_of_wrong_answer(const Failure& failure) {
        if (auto wrapped = wrapped_number(*result_.counterexample)) return wrapped;
        if (auto unset = unset_variable(result_.warnings, false)) return unset;
        return state_kept_between_cases(engine_.pool(), harness_, failure, examples_, stop_);
    }

    /// Returns why the program cannot be edited, if so.
    std::string prepare_variants() {
        try {
            editable_.emplace(source_, *harness_.language);
        } catch (const Error& error) {
            return error.what();
        }
        variants_.emplace(engine_, *harness_.prepared, *editable_, *harness_.submission, harness_.limits)
            .prepare({}, stop_);
        return "";
    }

    /// To check a fix on. Each costs a run of the reference and of the fixed program, so slow starters get fewer.
    std::vector<mutating::Example> new_inputs(const Failure& failure, const UserPrograms& user) {
        if (!harness_.reference) return {};
        announce(Stage::Fixing);
        const std::size_t count = harness_.start_up <= std::chrono::milliseconds(10) ? 400 : 40;
        const SearchPlan plan{later_seed() + 1, options_.budget / 3, user.generator, !options_.ignore_tests};
        return make_new_inputs(engine_, harness_, plan, failure, count, stop_);
    }

    /// The hot lines, the suspects and the fix: all that comes from running edited copies of the program.
    void add_lines(const Failure& failure, std::vector<mutating::Example> inputs) {
        const SourceFile& file = editable_->file();
        std::optional<Diagnosis>& diagnosis = result_.diagnosis;
        if (failure.seen.verdict() == Verdict::TLE) {
            result_.hot_lines = measure_hot_lines(*variants_, *editable_, failure, harness_.limits.cpu, stop_);
            if (!result_.hot_lines.empty() && diagnosis && diagnosis->kind == "timeout") {
                *diagnosis = {diagnosis->kind, diagnosis->message, file.path, result_.hot_lines[0].line,
                              result_.hot_lines[0].source_line};
            }
            // No small edit makes a slow method fast, and each try on a large input would be costly.
            if (failure.input.size() > 4 * KiB) return;
        }

        announce(Stage::Fixing);
        const auto started = std::chrono::steady_clock::now();
        FixPlan plan{
            options_.budget, {.limits = options_.judging.limits}, {}, std::move(inputs), [&](std::size_t tried) {
                announce(Stage::Fixing, tried);
            }};
        if (diagnosis && diagnosis->kind != "timeout")
            plan.hint = {diagnosis->file == file.path ? diagnosis->line : std::nullopt, cure_for(*diagnosis)};
        FixResult found = find_fix(engine_, harness_, *editable_, *variants_, failure, plan, stop_);
        result_.suspects = std::move(found.suspects);
        result_.fix_search = {later_seed(), found.tried, found.exhausted, found.fix && options_.withhold_fix,
                              std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - started)};
        if (found.fix) {
            revise_by_fix(diagnosis, found.mutations, file.path);
            if (diagnosis && diagnosis->line && diagnosis->source_line.empty())
                diagnosis->source_line = source_line_of(file, source_.encoding, *diagnosis->line);
            if (!options_.withhold_fix) result_.fix = std::move(found.fix);
        } else if (source_.files.size() > 1) {
            result_.notes.push_back("Only the lines of " + quote(file.path) +
                                    " were ranked and edited; the fault may be in another file.");
            for (Suspect& suspect : result_.suspects) suspect.confidence = Confidence::Low;
        }
    }

    /// Adds a note if a passing test has the same fault, which may then be harmless.
    void note_if_harmless(const std::shared_ptr<const Program>& debugging) {
        const auto passed = std::ranges::find(harness_.by_size, Verdict::AC,
                                              [&](std::size_t test) { return result_.report.tests[test].verdict; });
        if (passed == harness_.by_size.end() || !result_.diagnosis->line) return;
        Failure passing{.input = harness_.stored_input(*passed), .test = *passed};
        passing.seen = Tester(engine_.pool(), harness_, harness_.limits).run_stored(*passed, stop_);
        const std::optional<Diagnosis> other = diagnose(engine_, harness_, source_, debugging, passing, stop_);
        const Diagnosis& found = *result_.diagnosis;
        if (!other || other->kind != found.kind || other->file != found.file || other->line != found.line) return;
        result_.notes.push_back("That line does the same on test " + result_.report.tests[*passed].name +
                                ", which passes, so the wrong answer may have another cause.");
    }

    Engine& engine_;
    Harness harness_;
    const Source& source_;
    const ExplainOptions& options_;
    const ExplainListener& listener_;
    const std::stop_token& stop_;
    Explanation& result_;
    std::uint64_t seed_;
    std::vector<std::string> examples_;
    std::optional<DiagnosticBuilds> builds_;
    std::optional<mutating::EditableSource> editable_;
    std::optional<mutating::VariantRunner> variants_;
};

}  // namespace
}  // namespace grader::explaining

namespace grader {

Explanation explain(Engine& engine, const std::shared_ptr<const Problem>& problem, const Source& submission,
                    const ExplainOptions& options, const ExplainListener& listener, const std::stop_token& stop) {
    const auto user = explaining::UserPrograms::build(engine, options, stop);
    const auto relay = [&](const Progress& progress) {
        if (listener) listener({.judging = &progress});
    };
    Explanation result{.report = engine.judge(problem, submission, options.judging, relay, stop)};
    if (result.report.verdict == Verdict::CE || result.report.verdict == Verdict::JE) return result;
    try {
        const LimitOverrides& limits = options.judging.limits;
        explaining::Harness harness =
            explaining::make_harness(engine, engine.prepare(problem, {}, stop, limits), submission, limits, stop);
        explaining::Explainer(engine, std::move(harness), submission, options, listener, stop, result).run(user);
    } catch (const Error& error) {
        result.notes.push_back(std::string("The explanation is incomplete: ") + error.what());
    }
    return result;
}

}  // namespace grader
