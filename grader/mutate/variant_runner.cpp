#include "grader/mutate/variant_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "grader/base/encoding.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/check/comparison.hpp"

namespace grader::mutating {
namespace {

constexpr int most_compiles_of_a_schema = 5;
constexpr std::size_t most_drivers_per_worker = 3;

/// A driver gives a variant its input and takes its output, and nothing else.
bool needs_only_streams(const Problem& problem, const Program& program) {
    const auto is_plain = [](const TestCase& test) { return test.args.empty() && test.files.empty(); };
    return !problem.interactor && problem.max_passes == 1 && problem.input_file.empty() &&
           problem.output_file.empty() && problem.included_files.empty() && program.test_code_page.empty() &&
           std::ranges::all_of(problem.tests, is_plain);
}

}  // namespace

struct VariantRunner::Worker {
    std::optional<std::vector<Replacement>> selected;  ///< The variant that the next two describe.
    const BuiltSchema* schema = nullptr;
    std::optional<std::string> selection;

    std::list<std::pair<const BuiltSchema*, Driver>> drivers;  ///< The last used first.
    std::optional<OutputCheck> output_check;

    std::string built_text;  ///< Of the last variant that was built by itself.
    std::shared_ptr<const Program> built;
    Limits built_limits;
    std::optional<TestRunner> built_runner;
};

VariantRunner::VariantRunner(Engine& engine, const PreparedProblem& problem, const EditableSource& source,
                             const Program& original, const Limits& limits)
    : engine_(engine),
      problem_(problem),
      source_(source),
      original_(original),
      limits_(limits),
      sites_(source.syntax()),
      uses_schemata_(needs_only_streams(*problem.problem, original)),
      workers_(engine.pool().slots()) {}

VariantRunner::~VariantRunner() = default;

void VariantRunner::do_without_schemata() {
    uses_schemata_ = false;
}

bool VariantRunner::needs_own_build(const Mutation& mutation) const {
    return !source_.syntax().rules->indented && uses_schemata_ && !sites_.choice_for({&mutation}).fixed.empty();
}

void VariantRunner::build_schema(std::span<const Sites::Choice> choices, int splits, const std::stop_token& stop) {
    const Syntax& syntax = source_.syntax();
    const LanguageRules& rules = *syntax.rules;
    auto built = std::make_unique<BuiltSchema>(BuiltSchema{Schema(sites_, choices)});
    const auto main_class = original_.values.find("class");
    const DriverSettings settings{syntax.tokens.back().line + 1, sites_.all().size() + 1,
                                  main_class == original_.values.end() ? "" : main_class->second.at(0)};
    for (int attempt = 0; attempt < most_compiles_of_a_schema && !built->program; ++attempt) {
        Source source = source_.with_text(rules.with_driver(built->schema.render(), settings));
        if (!rules.entry_point.empty()) source.entry_point = rules.entry_point;
        // Not built as a submission, since the problem may limit the length of those.
        const Build build =
            engine_.compiler().build(source, {.compiler_options = rules.schema_flags, .for_search = true}, stop);
        built->program = build.program;
        log::debug(fmt::format("a schema of {} variants took {}: {}", choices.size(),
                               format_duration(build.result->wall), shorten(build.result->log, 1000)));
        if (!build.program && !built->schema.remove_blamed(build.result->log)) break;
    }
    // An error that points at no variant costs only the quarter that holds its cause.
    if (!built->program && splits > 0 && choices.size() > 16) {
        build_schema(choices.first(choices.size() / 2), splits - 1, stop);
        return build_schema(choices.subspan(choices.size() / 2), splits - 1, stop);
    }
    if (!built->program && schemata_.empty()) uses_schemata_ = false;
    schemata_.push_back(std::move(built));
    for (Worker& worker : workers_) worker.selected.reset();
}

void VariantRunner::prepare(std::span<const Variant> variants, const std::stop_token& stop) {
    if (uses_schemata_ && schemata_.empty()) build_schema({}, 0, stop);
    if (!uses_schemata_ || source_.syntax().rules->indented) return;
    std::map<std::vector<Replacement>, std::vector<Sites::Choice>> groups;
    for (const Variant& variant : variants) {
        Sites::Choice choice = sites_.choice_for(variant);
        groups[choice.fixed].push_back(std::move(choice));
    }
    for (const auto& [fixed, choices] : groups) {
        std::vector<Sites::Choice> missing;
        std::ranges::copy_if(choices, std::back_inserter(missing), [&](const Sites::Choice& choice) {
            return std::ranges::none_of(schemata_, [&](const auto& built) { return built->schema.covers(choice); });
        });
        // With all of them in it, a large schema can also serve for their combinations.
        if (missing.size() > (fixed.empty() ? 0 : 3))
            build_schema(2 * missing.size() > choices.size() ? choices : missing, 2, stop);
    }
}

void VariantRunner::select(const Variant& variant, Worker& worker) const {
    std::vector<Replacement> replacements = replacements_of(variant);
    if (worker.selected == replacements) return;
    worker.schema = nullptr;
    worker.selection.reset();
    if (source_.syntax().rules->indented) {
        worker.schema = schemata_.at(0).get();
        worker.selection = decode_text(replaced(source_.syntax().text, replacements), source_.source().encoding);
    } else {
        const Sites::Choice choice = sites_.choice_for(variant);
        const auto found = std::find_if(schemata_.rbegin(), schemata_.rend(),
                                        [&](const auto& built) { return built->schema.covers(choice); });
        if (found != schemata_.rend()) worker.schema = found->get();
        if (const auto pairs = worker.schema == nullptr || !worker.schema->program
                                   ? std::nullopt
                                   : worker.schema->schema.switches_for(choice)) {
            worker.selection.emplace(reinterpret_cast<const char*>(pairs->data()),
                                     pairs->size() * sizeof(std::int32_t));
        }
    }
    worker.selected = std::move(replacements);
}

VariantRun VariantRunner::run(const Variant& variant, const Example& example, const RunCap& cap,
                              std::size_t worker_number, const std::stop_token& stop) {
    Worker& worker = workers_.at(worker_number);
    if (uses_schemata_) select(variant, worker);
    if (!uses_schemata_ || worker.schema == nullptr) {
        // In tenths of a second, so that the box can be kept from one example to the next.
        const Duration start_up = engine_.languages().by_id(original_.language).start_up;
        const Duration cpu = std::chrono::ceil<std::chrono::duration<std::int64_t, std::deci>>(cap.cpu + 10 * start_up);
        return run_alone(variant, example, {std::min(limits_.cpu, cpu), limits_.memory, limits_.output}, worker, stop);
    }
    if (!worker.selection) return {};

    const Scheduler::Slot slot = engine_.pool().scheduler().acquire(stop);
    auto driver = std::ranges::find(worker.drivers, worker.schema, [](const auto& pair) { return pair.first; });
    if (driver == worker.drivers.end()) {
        if (worker.drivers.size() == most_drivers_per_worker) worker.drivers.pop_back();
        driver = worker.drivers.emplace(worker.drivers.end(), std::piecewise_construct, std::tuple(worker.schema),
                                        std::forward_as_tuple(engine_.pool(), worker.schema->program, limits_));
    }
    worker.drivers.splice(worker.drivers.begin(), worker.drivers, driver);
    VariantRun run = driver->second.run(*worker.selection, example.input, cap, stop);
    run.passed = run.ending == VariantRun::Ending::Finished && is_right(example, run.output, worker, stop);
    return run;
}

bool VariantRunner::is_right(const Example& example, const std::string& output, Worker& worker,
                             const std::stop_token& stop) {
    const Problem& problem = *problem_.problem;
    const TestCase& test = problem.tests[example.test];
    if (problem.checkers.empty())
        return output == example.answer || !first_difference(example.answer, output, test.comparison);
    if (!worker.output_check) worker.output_check.emplace(engine_.pool(), problem, problem_.checking.checkers);
    return worker.output_check
               ->check(test, sealed_file(example.input).get(), sealed_file(example.answer).get(),
                       sealed_file(output).get(), true, stop)
               .verdict == Verdict::AC;
}

VariantRun VariantRunner::run_rebuilt(const Variant& variant, const Example& example, std::size_t worker,
                                      const std::stop_token& stop) {
    return run_alone(variant, example, limits_, workers_.at(worker), stop);
}

VariantRun VariantRunner::run_alone(const Variant& variant, const Example& example, const Limits& limits,
                                    Worker& worker, const std::stop_token& stop) {
    const Problem& problem = *problem_.problem;
    if (std::string text = edited_text(source_.syntax().text, variant).text; text != worker.built_text) {
        worker.built_runner.reset();
        worker.built = engine_.build_submission(problem, source_.with_text(text), {}, stop).program;
        worker.built_text = std::move(text);
    }
    if (!worker.built) return {};
    const Scheduler::Slot slot = engine_.pool().scheduler().acquire(stop);
    if (!worker.built_runner || worker.built_limits != limits)
        worker.built_runner.emplace(engine_.pool(), problem, problem_.checking, worker.built, limits);
    worker.built_limits = limits;
    const TestRunner::Outcome outcome = worker.built_runner->run(
        problem.tests[example.test], sealed_file(example.input).get(), sealed_file(example.answer).get(), stop);
    const Verdict verdict = outcome.result.verdict;
    using Ending = VariantRun::Ending;
    return {verdict == Verdict::AC || verdict == Verdict::WA ? Ending::Finished
            : verdict == Verdict::TLE                        ? Ending::TimedOut
                                                             : Ending::Crashed,
            verdict == Verdict::AC, outcome.output ? read_start(outcome.output.get(), Driver::most_output) : "",
            outcome.result.cpu};
}

}  // namespace grader::mutating
