#include "grader/explain/fix/fix.hpp"

#include <fcntl.h>

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/explain/deadline.hpp"
#include "grader/explain/diagnose/diagnosis.hpp"
#include "grader/explain/shrink/oracle.hpp"

namespace grader::explaining {
namespace {

constexpr std::uint64_t largest_searched_test = 16 * KiB;
constexpr std::size_t most_searched_tests = 100;

class FixFinder {
public:
    FixFinder(Engine& engine, const Harness& harness, const mutating::EditableSource& source,
              mutating::VariantRunner& runner, const Failure& failure, const FixPlan& plan, const std::stop_token& stop)
        : engine_(engine),
          harness_(harness),
          source_(source),
          runner_(runner),
          failure_(failure),
          plan_(plan),
          stop_(stop),
          evidence_(source.syntax()) {}

    FixResult run() {
        if (plan_.hint.line) evidence_.add_diagnosis(*plan_.hint.line);
        search();
        result_.suspects = evidence_.suspects();
        for (Suspect& suspect : result_.suspects) {
            suspect.file = source_.file().path;
            suspect.source_line = source_line_of(source_.file(), source_.source().encoding, suspect.line);
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] mutating::Example stored_example(std::size_t test) const {
        return {harness_.stored_input(test),
                read_start(open_file(harness_.prepared->tests[test].answer, O_RDONLY).get()), test};
    }

    /// The counterexample, the small stored tests, and the new inputs from the smallest up.
    [[nodiscard]] std::vector<mutating::Example> examples() const {
        std::vector<mutating::Example> all = {{failure_.input, read_start(failure_.seen.answer.get()), failure_.test}};
        for (const std::size_t test : harness_.by_size) {
            if (harness_.input_sizes[test] > largest_searched_test || all.size() > most_searched_tests) break;
            if (mutating::Example example = stored_example(test); example.input != failure_.input)
                all.push_back(std::move(example));
        }
        const auto stored = std::ssize(all);
        all.insert(all.end(), plan_.new_inputs.begin(), plan_.new_inputs.end());
        std::stable_sort(all.begin() + stored, all.end(),
                         [](const auto& a, const auto& b) { return a.input.size() < b.input.size(); });
        return all;
    }

    [[nodiscard]] std::vector<Check> checks() {
        const bool timed_out = failure_.seen.verdict() == Verdict::TLE;
        // A schema runs slower than the real program. An endless run needs to be seen only briefly.
        const Duration limit =
            timed_out ? std::chrono::milliseconds(50)
                      : std::min<Duration>(20 * failure_.seen.outcome.result.cpu + std::chrono::milliseconds(200),
                                           plan_.budget / 4);
        const auto make = [&] {
            return make_checks(runner_, examples(), limit, engine_.pool().slots(), plan_.budget / 5, stop_);
        };
        std::vector<Check> made = make();
        // A program that depends on undefined behaviour, or that bypasses the driver's streams, acts otherwise in a
        // schema.
        const auto prints = [](const Check& check) { return !check.original.output.empty(); };
        const bool printed = failure_.seen.outcome.output && size_of(failure_.seen.outcome.output.get()) > 0 &&
                             failure_.seen.verdict() == Verdict::WA;
        if (!runner_.uses_schemata() || (!made.empty() && (!printed || std::ranges::any_of(made, prints)))) return made;
        runner_.do_without_schemata();
        return make();
    }

    void search() {
        const auto started = std::chrono::steady_clock::now();
        std::vector<Check> first_checks = checks();
        const auto spent = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - started);
        result_.exhausted = first_checks.empty();
        if (first_checks.empty()) return;
        evidence_.add_coverage(first_checks);
        VariantSearch variants(source_.syntax(), runner_, engine_.pool().slots(), std::move(first_checks), plan_.hint,
                               evidence_);
        variants.on_progress = [&](std::size_t tried) {
            result_.tried = tried;
            if (plan_.on_progress) plan_.on_progress(tried);
        };
        // The first compile does not count, or a slow compiler could leave no time to run anything.
        variants.start(stop_);
        for_at_most(plan_.budget - spent, stop_,
                    [&](const std::stop_token& deadline) { prove_candidates(variants, deadline); });
    }

    void prove_candidates(VariantSearch& variants, const std::stop_token& deadline) {
        while (const std::optional<mutating::Variant> variant = variants.next(deadline)) {
            std::optional<mutating::Example> refutation = prove(*variant);
            if (result_.fix) return;
            if (!refutation || refutation->input.size() + refutation->answer.size() > mutating::Driver::most_output)
                continue;
            variants.refute(*variant,
                            make_check(runner_, std::move(*refutation), {.cpu = plan_.budget / 8}, 0, deadline));
        }
        result_.exhausted = true;
    }

    /// Judges the rebuilt program, and runs it on the counterexample and the new inputs. Sets the fix if it passes all,
    /// and otherwise returns an example that it fails, if there is one. Once begun, it is not cut short by the budget.
    std::optional<mutating::Example> prove(const mutating::Variant& variant) {
        const mutating::EditedText edited = mutating::edited_text(source_.syntax().text, variant);
        if (edited.changes.size() > most_fix_edits) return std::nullopt;
        const Source fixed = source_.with_text(edited.text);
        const Report report = engine_.judge(harness_.prepared->problem, fixed, plan_.judging, {}, stop_);
        if (const TestResult* failed = report.first_failure())
            return stored_example(static_cast<std::size_t>(failed - report.tests.data()));
        if (!report.solved()) return std::nullopt;

        std::vector<mutating::Example> inputs = plan_.new_inputs;
        inputs.push_back(examples().front());
        const auto failed =
            lowest_index_where(inputs.size(), engine_.pool().slots(), stop_,
                               [&](std::size_t index, std::size_t worker, const std::stop_token& token) {
                                   return !runner_.run_rebuilt(variant, inputs[index], worker, token).passed;
                               });
        evidence_.add_fix(variant, !failed);
        if (failed) return std::move(inputs[*failed]);

        const auto as_text = [&](const std::string& bytes) {
            return is_utf8(bytes) ? bytes : decode_text(bytes, fixed.encoding);
        };
        const std::string& path = source_.file().path;
        Fix& fix = result_.fix.emplace(Fix{.tests_passed = report.passed, .inputs_passed = plan_.new_inputs.size()});
        for (const mutating::LineChange& change : edited.changes)
            fix.edits.push_back({path, change.line, as_text(change.before), as_text(change.after)});
        for (const SourceFile& file : fixed.files) fix.files.push_back({file.path, as_text(file.content)});
        if (source_.syntax().text == source_.file().content)
            fix.patch = unified_diff(path, source_.file().content, edited.text);
        for (const mutating::Mutation* mutation : variant) result_.mutations.push_back(*mutation);
        return std::nullopt;
    }

    Engine& engine_;
    const Harness& harness_;
    const mutating::EditableSource& source_;
    mutating::VariantRunner& runner_;
    const Failure& failure_;
    const FixPlan& plan_;
    const std::stop_token& stop_;
    Evidence evidence_;
    FixResult result_;
};

}  // namespace

FixResult find_fix(Engine& engine, const Harness& harness, const mutating::EditableSource& source,
                   mutating::VariantRunner& runner, const Failure& failure, const FixPlan& plan,
                   const std::stop_token& stop) {
    return FixFinder(engine, harness, source, runner, failure, plan, stop).run();
}

}  // namespace grader::explaining
