#include "grader/strengthen/wrong_programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "grader/base/encoding.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/text.hpp"
#include "grader/explain/fix/checks.hpp"

namespace grader::strengthening {
namespace {

using mutating::VariantRun;

constexpr std::size_t most_solutions = 3;
constexpr std::size_t most_mutants_of_a_solution = 700;
constexpr std::size_t most_mutants_built_alone = 12;

std::int64_t steps_in(const VariantRun& run) {
    return std::accumulate(run.profile.hits.begin(), run.profile.hits.end(), std::int64_t{0});
}

}  // namespace

struct WrongPrograms::Solution {
    std::string name;
    std::shared_ptr<const Program> program;
    Limits limits;
    mutating::EditableSource source;
    mutating::VariantRunner runner;
    std::vector<mutating::Mutation> mutations;

    Solution(Engine& engine, const PreparedProblem& prepared, const Source& code, std::shared_ptr<const Program> built,
             const LimitOverrides& overrides)
        : program(std::move(built)),
          limits(prepared.limits_for(program->family, overrides)),
          source(code, engine.languages().by_id(program->language)),
          runner(engine, prepared, source, *program, limits),
          mutations(mutating::mutations_of(source.syntax())) {}
};

std::int64_t AnsweredInput::steps() const {
    return originals.empty() ? 0 : steps_in(originals[0]);
}

WrongPrograms::WrongPrograms(Engine& engine, const explaining::Harness& harness, const StrengthenOptions& options,
                             Strengthening& result, const std::stop_token& stop)
    : engine_(engine), harness_(harness), limits_(options.search.judging.limits), runners_(engine.pool().slots()) {
    const Problem& problem = harness.problem();
    add_solution(problem.reference->name, *problem.reference, result, stop);
    for (const grader::Solution& solution : problem.solutions) {
        if (solutions_.size() == most_solutions ||
            (solution.declared != "AC" && !solution.name.starts_with("accepted/")))
            continue;
        try {
            const Source source = read_solution(problem, solution);
            if (digest_of(source) != digest_of(*problem.reference)) add_solution(solution.name, source, result, stop);
        } catch (const InputError& error) {
            result.notes.push_back(fmt::format("{} is not mutated: {}", solution.name, error.what()));
        }
    }
    // The likeliest mistakes of every solution come first, as time may run out.
    std::ranges::stable_sort(programs_, {}, [](const Entry& entry) { return entry.mutation->cost; });
    add_submissions(options, result, stop);
}

WrongPrograms::~WrongPrograms() = default;

void WrongPrograms::add_solution(const std::string& name, const Source& source, Strengthening& result,
                                 const std::stop_token& stop) try {
    const auto program = engine_.build_submission(harness_.problem(), source, {}, stop).program;
    if (!program) throw Error("compile_failed", "it does not compile");
    auto solution = std::make_unique<Solution>(engine_, *harness_.prepared, source, program, limits_);
    solution->name = name;
    solution->runner.prepare({}, stop);
    const std::size_t most = solution->runner.uses_schemata() ? most_mutants_of_a_solution : most_mutants_built_alone;
    std::vector<mutating::Variant> variants;
    for (const mutating::Mutation& mutation : solution->mutations) {
        // The other kinds undo mistakes, and never make one.
        using Kind = mutating::Mutation::Kind;
        const bool may_harm =
            mutation.kind != Kind::Widen && mutation.kind != Kind::Enlarge && mutation.kind != Kind::Initialise;
        if (may_harm && variants.size() < most && !solution->runner.needs_own_build(mutation))
            variants.push_back({&mutation});
    }
    solution->runner.prepare(variants, stop);
    for (const mutating::Variant& variant : variants) programs_.push_back({solutions_.size(), variant[0]});
    result.sources.push_back({name, decode_text(solution->source.file().content, source.encoding)});
    solutions_.push_back(std::move(solution));
} catch (const Error& error) {
    if (error.code() != "not_editable" && error.code() != "compile_failed" && lacking_language(error).empty()) throw;
    result.notes.push_back(fmt::format("{} is not mutated: {}", name, error.what()));
}

void WrongPrograms::add_submissions(const StrengthenOptions& options, Strengthening& result,
                                    const std::stop_token& stop) {
    const auto& submissions = options.submissions;
    std::vector<Entry> entries(submissions.size());
    std::vector<std::string> faults(submissions.size());
    const std::shared_ptr<const Problem>& problem = harness_.prepared->problem;
    for_each_index(submissions.size(), engine_.pool().slots(), stop, [&](std::size_t i, const std::stop_token& token) {
        const auto& [path, source] = submissions[i];
        try {
            const Report report = engine_.judge(
                problem, source, {.limits = limits_, .tests_at_once = 1, .sources_to_come = submissions.size() - i}, {},
                token);
            if (report.verdict == Verdict::JE) faults[i] = report.message;
            if (report.solved())
                entries[i] = {.path = path,
                              .submission = engine_.build_submission(*problem, source, {}, token).program};
        } catch (const InputError& error) {
            faults[i] = error.what();
        }
    });
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!faults[i].empty())
            result.notes.push_back(fmt::format("{} could not be judged: {}", submissions[i].first, faults[i]));
    }
    std::erase_if(entries, [](const Entry& entry) { return !entry.submission; });
    result.submissions_accepted = entries.size();
    programs_.insert(programs_.begin(), entries.begin(), entries.end());
}

Strengthening::WrongProgram WrongPrograms::description(std::size_t index) const {
    const Entry& entry = programs_[index];
    if (entry.mutation == nullptr) return {entry.path};
    const Solution& solution = *solutions_[entry.solution];
    const auto changes = mutating::edited_text(solution.source.syntax().text, {entry.mutation}).changes;
    const std::string& encoding = solution.source.source().encoding;
    Strengthening::WrongProgram wrong{solution.name, changes.at(0).line};
    for (const mutating::LineChange& change : changes) {
        const char* gap = &change == changes.data() ? "" : " … ";
        wrong.before += gap + decode_text(trim(change.before), encoding);
        wrong.after += gap + decode_text(trim(change.after), encoding);
    }
    return wrong;
}

AnsweredInput WrongPrograms::with_originals(mutating::Example example, std::size_t worker,
                                            const std::stop_token& stop) {
    AnsweredInput input{std::move(example)};
    for (const auto& solution : solutions_) {
        VariantRun run =
            solution->runner.run({}, input.example, {.cpu = solution->limits.cpu / 4, .profile = true}, worker, stop);
        // Only a real build may speak against an accepted solution.
        if (!run.passed && run.ending != VariantRun::Ending::TimedOut) {
            run = solution->runner.run_rebuilt({}, input.example, worker, stop);
            if (run.passed) run.ending = VariantRun::Ending::TimedOut;
        }
        if (run.passed) run.output.clear();
        input.originals.push_back(std::move(run));
    }
    return input;
}

std::optional<Strengthening::Disagreement> WrongPrograms::disagreement_on(const AnsweredInput& input) const {
    for (std::size_t i = 0; i < solutions_.size(); ++i) {
        const VariantRun& run = input.originals[i];
        if (!run.passed && run.ending != VariantRun::Ending::TimedOut)
            return Strengthening::Disagreement{solutions_[i]->name, input.example.input, input.example.answer,
                                               run.output};
    }
    return std::nullopt;
}

WrongPrograms::Outcome WrongPrograms::run(std::size_t index, const AnsweredInput& input, std::size_t worker,
                                          const std::stop_token& stop) {
    const Entry& entry = programs_[index];
    const mutating::Example& example = input.example;
    if (entry.mutation == nullptr) {
        const Scheduler::Slot slot = engine_.pool().scheduler().acquire(stop);
        OpenRunner& open = runners_[worker];
        if (std::exchange(open.program, nullptr) != entry.submission.get()) {
            open.runner.emplace(engine_.pool(), harness_.problem(), harness_.prepared->checking, entry.submission,
                                harness_.prepared->limits_for(entry.submission->family, limits_));
        }
        const Verdict verdict = open.runner
                                    ->run(harness_.problem().tests[example.test], sealed_file(example.input).get(),
                                          sealed_file(example.answer).get(), stop)
                                    .result.verdict;
        open.program = entry.submission.get();
        return verdict == Verdict::AC || verdict == Verdict::JE ? Outcome::Passes
               : verdict == Verdict::TLE                        ? Outcome::TooSlow
                                                                : Outcome::Fails;
    }
    Solution& solution = *solutions_[entry.solution];
    const VariantRun& original = input.originals[entry.solution];
    if (original.ending == VariantRun::Ending::TimedOut || !explaining::reaches(original.profile, *entry.mutation))
        return Outcome::Passes;
    const mutating::RunCap cap{
        1'000'000 + 100 * steps_in(original),
        std::min<Duration>(solution.limits.cpu, std::chrono::milliseconds(50) + 100 * original.cpu)};
    const VariantRun run = solution.runner.run({entry.mutation}, example, cap, worker, stop);
    if (run.ending == VariantRun::Ending::NotBuilt) return Outcome::NotBuilt;
    return run.passed                                   ? Outcome::Passes
           : run.ending == VariantRun::Ending::TimedOut ? Outcome::TooSlow
                                                        : Outcome::Fails;
}

}  // namespace grader::strengthening
