#include "grader/strengthen/strengthen.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"
#include "grader/explain/deadline.hpp"
#include "grader/explain/search/search.hpp"
#include "grader/explain/shrink/shrinker.hpp"
#include "grader/judge/large/input_grower.hpp"
#include "grader/strengthen/bounds.hpp"
#include "grader/strengthen/wrong_programs.hpp"

namespace grader {
namespace strengthening {
namespace {

using namespace explaining;
using Outcome = WrongPrograms::Outcome;

constexpr std::size_t most_boundary_tests = 16;
constexpr std::size_t most_disagreements = 3;

struct NewTest {
    AnsweredInput input;
    std::string reason;             ///< Empty if it is there only for its programs.
    std::vector<std::size_t> jobs;  ///< The programs that it must go on rejecting.
    bool shrinkable = false;
};

/// Where a wrong program first went wrong.
struct Catch {
    std::size_t input = 0;
    Outcome outcome = Outcome::Passes;
};

/// Orders answers as numbers without a sign would be.
using AnswerRank = std::pair<std::size_t, std::string>;

AnswerRank rank_of_answer(const AnsweredInput& input) {
    return {input.example.answer.size(), input.example.answer.substr(0, KiB)};
}

class Strengthener {
public:
    Strengthener(Engine& engine, const Harness& harness, const StrengthenOptions& options,
                 std::shared_ptr<const Program> generator, Strengthening& result, const std::stop_token& stop)
        : engine_(engine),
          harness_(harness),
          options_(options),
          generator_(std::move(generator)),
          result_(result),
          stop_(stop),
          programs_(engine, harness, options, result, stop),
          testers_(make_testers(engine.pool(), harness, harness.limits)) {}

    void run() {
        const std::vector<GrownInput> grown =
            harness_.prepared->large_tests
                ? std::vector<GrownInput>()
                : InputGrower(engine_, *harness_.prepared, stop_).grow(0, InputGrower::usual_shapes, stop_);
        started_ = std::chrono::steady_clock::now();
        stage("Running mutants on the tests", 0.25, [&](const auto& deadline) { run_existing_tests(deadline); });
        keep_fully_tested();
        bool bounds_known = false;
        stage("Looking for the bounds", 0.4, [&](const auto& deadline) {
            add_boundary_tests(grown, deadline);
            bounds_known = true;
        });
        if (!bounds_known) result_.notes.emplace_back("Time ran out while looking for the bounds: raise --budget.");
        stage("Trying new inputs", 0.72, [&](const auto& deadline) { search(deadline); });
        options_.on_progress("Choosing tests");
        cover();
        add_extreme_answers();
        for (std::size_t i = 0; i < tests_.size(); ++i) {
            const double share = spent() + (0.95 - spent()) * 2 / static_cast<double>(tests_.size() - i + 1);
            if (tests_[i].shrinkable)
                stage("Shrinking the tests", share, [&](const auto& deadline) { shrink_test(tests_[i], deadline); });
        }
        conclude();
    }

private:
    [[nodiscard]] double spent() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_) / options_.search.budget;
    }

    /// Works until that share of the whole budget has gone, and for a little while in any case.
    void stage(std::string_view name, double share, const std::function<void(const std::stop_token&)>& work) {
        options_.on_progress(name);
        for_at_most(std::chrono::round<Duration>(options_.search.budget * std::max(share - spent(), 0.005)), stop_,
                    work);
    }

    void for_each(std::size_t count, const std::stop_token& stop,
                  const std::function<void(std::size_t, std::size_t, const std::stop_token&)>& work) {
        lowest_index_where(count, testers_.size(), stop,
                           [&](std::size_t index, std::size_t worker, const std::stop_token& token) {
                               work(index, worker, token);
                               return false;
                           });
    }

    void run_existing_tests(const std::stop_token& stop) {
        existing_outcomes_.resize(programs_.size());
        std::vector<AnsweredInput> tests(harness_.by_size.size());
        for_each(tests.size(), stop, [&](std::size_t i, std::size_t worker, const std::stop_token& token) {
            const std::size_t test = harness_.by_size[i];
            const std::string answer = read_start(open_file(harness_.prepared->tests[test].answer, O_RDONLY).get());
            tests[i] = programs_.with_originals({harness_.stored_input(test), answer, test}, worker, token);
        });
        for (const AnsweredInput& test : tests) {
            most_steps_tested_ = std::max(most_steps_tested_, test.steps());
            seen_.insert(std::hash<std::string>()(test.example.input));
            answers_tested_.insert(rank_of_answer(test));
        }
        for_each(programs_.size(), stop, [&](std::size_t index, std::size_t worker, const std::stop_token& token) {
            Outcome outcome = Outcome::Passes;
            for (std::size_t i = 0; i < tests.size() && outcome == Outcome::Passes && programs_.is_mutant(index); ++i) {
                if (!programs_.disagreement_on(tests[i])) outcome = programs_.run(index, tests[i], worker, token);
            }
            existing_outcomes_[index] = outcome;
        });
    }

    void keep_fully_tested() {
        std::size_t untried = 0;
        for (std::size_t index = 0; index < programs_.size(); ++index) {
            const std::optional<Outcome> outcome =
                programs_.is_mutant(index) ? existing_outcomes_[index] : Outcome::Passes;
            untried += outcome ? 0 : 1;
            result_.mutants_killed += outcome == Outcome::Fails || outcome == Outcome::TooSlow ? 1 : 0;
            if (outcome == Outcome::Passes) alive_.push_back(index);
        }
        if (untried > 0)
            result_.notes.push_back(
                fmt::format("Time ran out with {} untried: raise --budget.", count_in_words(untried, "mutant")));
    }

    /// Without those on which the accepted solutions disagree, which are reported, and those that were seen before.
    std::vector<AnsweredInput> admit(std::vector<mutating::Example> examples, const std::stop_token& stop) {
        std::erase_if(examples, [&](const auto& example) {
            return !seen_.insert(std::hash<std::string>()(example.input)).second;
        });
        std::vector<AnsweredInput> inputs(examples.size());
        for_each(inputs.size(), stop, [&](std::size_t i, std::size_t worker, const std::stop_token& token) {
            inputs[i] = programs_.with_originals(std::move(examples[i]), worker, token);
        });
        std::erase_if(inputs, [&](const AnsweredInput& input) {
            const auto disagreement = programs_.disagreement_on(input);
            if (disagreement) result_.disagreements.push_back(*disagreement);
            return disagreement.has_value();
        });
        std::ranges::stable_sort(result_.disagreements, {}, [](const auto& found) { return found.input.size(); });
        result_.disagreements.resize(std::min(result_.disagreements.size(), most_disagreements));
        result_.inputs_tried += inputs.size();
        return inputs;
    }

    std::optional<AnsweredInput> answer(const std::string& input, const std::stop_token& stop) {
        const std::size_t rules = harness_.by_size.size() - 1;
        const auto solved = testers_[0]->solve(rules, input, stop);
        auto admitted = solved ? admit({{input, *solved, rules}}, stop) : std::vector<AnsweredInput>();
        return admitted.empty() ? std::nullopt : std::optional(std::move(admitted[0]));
    }

    void add_boundary_tests(const std::vector<GrownInput>& grown, const std::stop_token& stop) {
        for (const BoundaryInput& bound : inputs_at_unreached_bounds(engine_.pool(), harness_, stop)) {
            auto input = answer(bound.input, stop);
            if (!input) continue;
            if (bound.reason.empty() || tests_.size() >= most_boundary_tests) {
                inputs_.push_back(std::move(*input));
            } else {
                tests_.push_back({std::move(*input), bound.reason});
            }
        }
        for (const GrownInput& large : grown) {
            if (large.text.size() < 2 * harness_.input_sizes[harness_.by_size.back()]) continue;
            if (auto input = answer(large.text, stop))
                tests_.push_back(
                    {std::move(*input), fmt::format("it is as large as the validator allows ({}; {})", large.shape,
                                                    large.size.empty() ? format_size(large.text.size()) : large.size)});
        }
    }

    /// Gives the programs that are still alive ever larger rounds of new inputs.
    void search(const std::stop_token& stop) {
        const std::size_t first = inputs_.size();
        for (const NewTest& test : tests_) inputs_.push_back(test.input);
        std::rotate(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(first), inputs_.end());
        Failure start{harness_.stored_input(harness_.by_size[0]), harness_.by_size[0]};
        // It gives up after some rounds that catch nothing: the more, the larger the budget.
        const auto patience = std::max<std::size_t>(3, options_.search.budget / std::chrono::seconds(6));
        for (std::size_t round = 0, tried = 0, idle = 0; idle < patience && !alive_.empty(); ++round) {
            const SearchPlan plan{.seed = result_.seed + round,
                                  .budget = options_.search.budget / 8,
                                  .user_generator = generator_,
                                  .largest_collected = round == 0 ? 4 * MiB : 8 * KiB};
            const std::size_t count =
                round == 0 ? 24 + harness_.problem().random_calls.size() : std::min<std::size_t>(100 * round, 400);
            std::ranges::move(admit(make_new_inputs(engine_, harness_, plan, start, count, stop), stop),
                              std::back_inserter(inputs_));
            const std::size_t caught = catches_.size();
            try_inputs(std::exchange(tried, inputs_.size()), stop);
            idle = catches_.size() == caught ? idle + 1 : 0;
            // An input that told a program apart is a good place to go on from.
            for (const auto& [index, found] : catches_) {
                const mutating::Example& example = inputs_[found.input].example;
                if (found.input + count >= tried && example.input.size() <= KiB) start = {example.input, example.test};
            }
        }
    }

    void try_inputs(std::size_t first, const std::stop_token& stop) {
        std::vector<std::size_t> order(inputs_.size() - first);
        std::iota(order.begin(), order.end(), first);
        const auto cost = [&](std::size_t i) { return inputs_[i].steps() + 10 * std::ssize(inputs_[i].example.input); };
        std::ranges::stable_sort(order, {}, cost);
        // Most of what is alive by now is right, and would spend the budget on a few costly inputs.
        while (order.size() > 20 && cost(order.back()) > 200'000) order.pop_back();
        std::mutex mutex;
        for_each(alive_.size(), stop, [&](std::size_t place, std::size_t worker, const std::stop_token& token) {
            const std::size_t index = alive_[place];
            for (const std::size_t input : order) {
                const Outcome outcome = programs_.run(index, inputs_[input], worker, token);
                if (outcome != Outcome::Fails && outcome != Outcome::TooSlow) continue;
                const std::lock_guard lock(mutex);
                catches_[index] = {input, outcome};
                return;
            }
        });
        std::erase_if(alive_, [&](std::size_t index) { return catches_.contains(index); });
    }

    bool rejects(const AnsweredInput& input, std::size_t index, std::size_t worker, const std::stop_token& stop) {
        const Outcome outcome = programs_.run(index, input, worker, stop);
        return outcome == Outcome::Fails || outcome == Outcome::TooSlow;
    }

    /// Real submissions come first, and then the programs that were hardest to catch, whose inputs catch many others.
    void cover() {
        if (const auto heaviest = std::ranges::max_element(inputs_, {}, &AnsweredInput::steps);
            heaviest != inputs_.end() && heaviest->steps() > 1000 + 4 * most_steps_tested_) {
            add_test(*heaviest, "the reference does most work on it, over four times that on any existing test", false);
        }
        std::vector<std::pair<std::size_t, Catch>> open(catches_.begin(), catches_.end());
        std::ranges::stable_sort(open, std::greater(), [&](const auto& one) {
            return std::pair(!programs_.is_mutant(one.first), one.second.input);
        });
        for (std::size_t next = 0; !open.empty() && next < Strengthening::most_tests; ++next) {
            if (next == tests_.size()) {
                const auto [index, found] = open.front();
                open.erase(open.begin());
                if (!rejects(inputs_[found.input], index, 0, stop_)) {
                    --next;
                    continue;
                }
                // A shorter run would no longer time out.
                add_test(inputs_[found.input], "", found.outcome == Outcome::Fails).jobs.push_back(index);
            }
            NewTest& test = tests_[next];
            std::vector<char> caught(open.size());
            for_each(open.size(), stop_, [&](std::size_t i, std::size_t worker, const std::stop_token& token) {
                const Outcome outcome = programs_.run(open[i].first, test.input, worker, token);
                caught[i] = outcome == Outcome::Fails || (outcome == Outcome::TooSlow && !test.shrinkable) ? 1 : 0;
            });
            for (std::size_t i = open.size(); i-- > 0;) {
                if (caught[i] == 0) continue;
                test.jobs.push_back(open[i].first);
                open.erase(open.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
        if (!open.empty())
            result_.notes.push_back(
                fmt::format("{} more are wrong, but would need over {} tests: save these and run again.", open.size(),
                            Strengthening::most_tests));
    }

    /// A mistake that no mutant makes often shows at the ends of the range of answers.
    void add_extreme_answers() {
        std::vector<const AnsweredInput*> small;
        for (const AnsweredInput& input : inputs_) {
            if (input.example.input.size() <= KiB) small.push_back(&input);
        }
        if (small.empty() || answers_tested_.empty()) return;
        std::ranges::stable_sort(small, {}, [](const AnsweredInput* input) { return input->example.input.size(); });
        const auto rank = [](const AnsweredInput* input) { return rank_of_answer(*input); };
        const AnsweredInput* least = std::ranges::min(small, {}, rank);
        const AnsweredInput* greatest = std::ranges::max(small, {}, rank);
        if (rank(greatest) > *answers_tested_.rbegin() && tests_.size() < Strengthening::most_tests)
            add_test(*greatest, "its answer is longer, or sorts later, than that of any existing test", false);
        if (rank(least) < *answers_tested_.begin() && tests_.size() < Strengthening::most_tests)
            add_test(*least, "its answer is shorter, or sorts earlier, than that of any existing test", false);
    }

    NewTest& add_test(const AnsweredInput& input, std::string reason, bool shrinkable) {
        const auto same = std::ranges::find(tests_, input.example.input,
                                            [](const NewTest& test) { return test.input.example.input; });
        return same != tests_.end() && !reason.empty()
                   ? *same
                   : tests_.emplace_back(NewTest{input, std::move(reason), {}, shrinkable});
    }

    void shrink_test(NewTest& test, const std::stop_token& stop) {
        const std::size_t rules = test.input.example.test;
        std::mutex mutex;
        std::map<std::string, AnsweredInput> failing;
        CachedOracle oracle(
            [&](const std::string& input, std::size_t worker, const std::stop_token& token) {
                const auto solved = testers_[worker]->solve(rules, input, token);
                if (!solved) return Observation(Finding::Unusable);
                AnsweredInput answered = programs_.with_originals({input, *solved, rules}, worker, token);
                const auto fails = [&](std::size_t index) {
                    return programs_.run(index, answered, worker, token) == Outcome::Fails;
                };
                const std::size_t hash = std::hash<std::string>()(*solved);
                if (programs_.disagreement_on(answered) || !std::ranges::all_of(test.jobs, fails))
                    return Observation(Finding::Passes, hash);
                const std::lock_guard lock(mutex);
                failing.emplace(input, std::move(answered));
                return Observation(Finding::Fails, hash);
            },
            testers_.size(), stop);
        const std::vector<std::string> examples = harness_.examples();
        const Shrunk shrunk = shrink(
            test.input.example.input, oracle,
            {.validated = harness_.has_validator(), .examples = examples, .seed = result_.seed, .max_misses = 60});
        if (const auto found = failing.find(shrunk.input); found != failing.end())
            test.input = std::move(found->second);
    }

    void conclude() {
        std::vector<std::size_t> caught;
        for (const NewTest& test : tests_) caught.insert(caught.end(), test.jobs.begin(), test.jobs.end());
        const auto place = [&](std::size_t index) {
            const Strengthening::WrongProgram wrong = programs_.description(index);
            return std::tuple(programs_.is_mutant(index), wrong.file, wrong.line, index);
        };
        std::ranges::sort(caught, {}, place);
        for (const std::size_t index : caught) result_.caught.push_back(programs_.description(index));
        std::vector<std::vector<char>> grid(tests_.size(), std::vector<char>(caught.size()));
        stage("Checking the tests", 1, [&](const std::stop_token& deadline) {
            for_each(caught.size(), deadline, [&](std::size_t i, std::size_t worker, const std::stop_token& token) {
                for (std::size_t test = 0; test < tests_.size(); ++test) {
                    if (tests_[test].shrinkable || !programs_.is_mutant(caught[i]))
                        grid[test][i] = rejects(tests_[test].input, caught[i], worker, token) ? 1 : 0;
                }
            });
        });
        for (std::size_t test = 0; test < tests_.size(); ++test) {
            const NewTest& made = tests_[test];
            Strengthening::Test shown{"strengthen-" + sha256_hex(made.input.example.input).substr(0, 8), made.reason,
                                      made.input.example.input, made.input.example.answer};
            for (std::size_t i = 0; i < caught.size(); ++i) {
                if (grid[test][i] != 0 || std::ranges::count(made.jobs, caught[i]) > 0) shown.kills.push_back(i);
            }
            if (shown.reason.empty())
                shown.reason = "no existing test rejects " + programs_.description(made.jobs.at(0)).label();
            if (std::ranges::count(result_.tests, shown.name, &Strengthening::Test::name) == 0)
                result_.tests.push_back(std::move(shown));
        }
        std::vector<std::size_t> left = alive_;
        for (const auto& [index, found] : catches_) left.push_back(index);
        std::erase_if(left, [&](std::size_t index) {
            return !programs_.is_mutant(index) || std::ranges::count(caught, index) > 0;
        });
        std::ranges::sort(left, {}, place);
        left.erase(std::unique(left.begin(), left.end()), left.end());
        for (const std::size_t index : left) result_.survivors.push_back(programs_.description(index));
    }

    Engine& engine_;
    const Harness& harness_;
    const StrengthenOptions& options_;
    std::shared_ptr<const Program> generator_;
    Strengthening& result_;
    const std::stop_token& stop_;
    WrongPrograms programs_;
    std::vector<std::unique_ptr<Tester>> testers_;
    std::chrono::steady_clock::time_point started_;

    std::vector<std::optional<Outcome>> existing_outcomes_;  ///< By program; empty where time ran out.
    std::int64_t most_steps_tested_ = 0;
    std::set<std::size_t> seen_;
    std::set<AnswerRank> answers_tested_;
    std::vector<std::size_t> alive_;
    std::vector<AnsweredInput> inputs_;
    std::map<std::size_t, Catch> catches_;  ///< By program.
    std::vector<NewTest> tests_;
};

std::shared_ptr<const Problem> with_samples_only(const Problem& whole) {
    const auto problem = std::make_shared<Problem>(whole);
    std::erase_if(problem->tests, [](const TestCase& test) { return !test.sample; });
    if (problem->tests.empty())
        throw InputError("usage", "--ignore-tests starts from the samples, and this problem has none");
    problem->scoring.reset();
    problem->grows_tests = false;
    return problem;
}

}  // namespace
}  // namespace strengthening

std::string Strengthening::WrongProgram::label() const {
    if (line == 0) return file;
    if (after.empty()) return fmt::format("{}:{} without `{}`", file, line, before);
    return fmt::format("{}:{} with `{}` for `{}`", file, line, after, before);
}

Strengthening strengthen(Engine& engine, const std::shared_ptr<const Problem>& problem,
                         const StrengthenOptions& options, const std::stop_token& stop) {
    using namespace strengthening;
    if (!problem->reference)
        throw InputError("no_reference", "new tests need a solution to answer them; give one with --reference");
    if (problem->interactor || problem->max_passes > 1)
        throw InputError("unsupported_problem", "interactive and multi-pass problems cannot be strengthened");
    options.on_progress("Preparing");
    ExplainOptions search = options.search;
    search.reference.reset();  // It is the problem's by now.
    const UserPrograms user = UserPrograms::build(engine, search, stop);
    Strengthening result{.problem = problem->id, .seed = search.seed.value_or(std::random_device()())};
    const LimitOverrides& limits = search.judging.limits;
    const auto prepared = engine.prepare(search.ignore_tests ? with_samples_only(*problem) : problem, {}, stop, limits);
    Harness harness = make_harness(engine, prepared, *problem->reference, limits, stop);
    add_oracles(harness, engine, user, result.notes, stop);
    if (!harness.reference)
        throw InputError("no_reference", "new inputs cannot be answered: " + harness.without_reference);
    result.validated = harness.has_validator();
    result.existing_tests = harness.by_size.size();
    options.on_progress("Compiling mutants");
    Strengthener(engine, harness, options, user.generator, result, stop).run();
    return result;
}

}  // namespace grader
