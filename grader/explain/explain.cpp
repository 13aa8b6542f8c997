#include "grader/explain/explain.hpp"

#include <algorithm>
#include <future>

#include "grader/base/identifiers.hpp"
#include "grader/check/comparison.hpp"
#include "grader/explain/diagnose/diagnosis.hpp"
#include "grader/explain/diagnose/growth.hpp"
#include "grader/explain/search/search.hpp"
#include "grader/explain/shrink/reduction.hpp"

namespace grader::explaining {
namespace {

using Stage = ExplainProgress::Stage;

/// Compiles beside the other work if there is a slot to spare, and else when it is asked for.
class DebuggingBuild {
public:
    DebuggingBuild(Engine& engine, const Problem& problem, const Source& source, const std::stop_token& stop)
        : link_(stop, [this] { source_.request_stop(); }),
          build_(std::async(engine.pool().slots() > 1 ? std::launch::async : std::launch::deferred, [&engine, &problem,
                                                                                                     &source, this] {
              return engine.build_submission(problem, source, {.debugging = true}, source_.get_token());
          })) {}
    DebuggingBuild(const DebuggingBuild&) = delete;
    DebuggingBuild& operator=(const DebuggingBuild&) = delete;
    ~DebuggingBuild() { source_.request_stop(); }

    Build get() { return build_.get(); }

private:
    std::stop_source source_;
    std::stop_callback<std::function<void()>> link_;
    std::future<Build> build_;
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
        if (failed != nullptr) debugging_.emplace(engine_, harness_.problem(), source_, stop_);
        if (failed != nullptr && failed->verdict == Verdict::TLE) return explain_timeout(*failed);
        add_oracles(harness_, engine_, user, result_.notes, stop_);
        std::optional<Failure> failure = failed != nullptr ? smallest_stored(*failed) : search(user);
        if (!failure) return;
        if (!debugging_) debugging_.emplace(engine_, harness_.problem(), source_, stop_);

        const std::size_t original_bytes = failure->input.size();
        const Reduction reduction = reduce(*failure);
        if (!reduction.note.empty()) result_.notes.push_back(reduction.note);
        Counterexample& example = result_.counterexample.emplace(counterexample_of(harness_, *failure));
        example.original_bytes = original_bytes;
        example.shrink_tries = reduction.tries;
        example.minimal = reduction.minimal;
        add_diagnosis(*failure);
    }

private:
    void announce(Stage stage, std::size_t tried = 0, std::size_t input_bytes = 0) const {
        if (listener_) listener_({.stage = stage, .tried = tried, .input_bytes = input_bytes});
    }

    [[nodiscard]] std::size_t index_of(const TestResult& test) const {
        return static_cast<std::size_t>(&test - result_.report.tests.data());
    }

    void explain_timeout(const TestResult& failed) {
        announce(Stage::Timing);
        result_.growth = measure_growth(engine_.pool(), harness_, result_.report, options_.budget, stop_);
        const std::size_t test = index_of(failed);
        Failure failure{.input = harness_.stored_input(test), .test = test};
        failure.seen.outcome.result = failed;
        add_diagnosis(failure);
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
        if (!options_.ignore_tests) std::ranges::move(harness_.examples(), std::back_inserter(examples_));
        // Without --seed, a stored failure shrinks to the same input every time.
        const ShrinkOptions options{.examples = examples_,
                                    .seed = result_.search || options_.seed ? seed_ : 0,
                                    .on_progress = [&](const std::string& smallest, std::size_t tries) {
                                        announce(Stage::Shrinking, tries, smallest.size());
                                    }};
        return reduce_failure(failure, engine_.pool(), harness_, options, options_.budget, stop_);
    }

    void add_diagnosis(const Failure& failure) {
        announce(Stage::Diagnosing);
        std::shared_ptr<const Program> program;
        try {
            program = debugging_->get().program;
            if (!program)
                result_.notes.emplace_back(
                    "The debugging build does not compile; are the sanitizers' libraries installed?");
        } catch (const Error& error) {
            result_.notes.push_back(std::string("There is no debugging build: ") + error.what());
        }
        result_.diagnosis = diagnose(engine_, harness_, source_, program, failure, stop_);
        if (result_.diagnosis && failure.seen.verdict() == Verdict::WA) note_if_harmless(program);
        if (!result_.diagnosis || result_.diagnosis->kind != "timeout") return;
        const TimedTest timeout{"", failure.input.size(), failure.seen.outcome.result.cpu, Verdict::TLE};
        result_.diagnosis->message = describe_growth(result_.growth, timeout, harness_.limits.cpu);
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
    std::optional<DebuggingBuild> debugging_;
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
        explaining::Harness harness = explaining::make_harness(engine, problem, submission, options, stop);
        explaining::Explainer(engine, std::move(harness), submission, options, listener, stop, result).run(user);
    } catch (const Error& error) {
        result.notes.push_back(std::string("The explanation is incomplete: ") + error.what());
    }
    return result;
}

}  // namespace grader
