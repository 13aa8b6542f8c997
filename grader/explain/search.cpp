#include "grader/explain/search.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "grader/base/text.hpp"
#include "grader/check/checker.hpp"
#include "grader/explain/breeder.hpp"
#include "grader/explain/deadline.hpp"
#include "grader/explain/descent.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t round_size = 64;
constexpr std::size_t most_stored_parents = 200;
constexpr std::size_t most_examples = 12;
constexpr std::uint64_t largest_parent = 256 * KiB;

struct Recipe {
    std::shared_ptr<const Program> program;
    std::string name;
    std::vector<std::string> args;
    std::size_t weight = 1;  ///< 0 once it has failed.
};

/// One input of a round.
struct Attempt {
    std::optional<std::size_t> recipe;
    std::optional<Specimen> specimen;
    std::string generator_fault;
    bool finished = false;
    bool ran = false;
    std::size_t answer_hash = 0;
    std::optional<Examination> failed;
};

std::vector<Recipe> recipes_for(Engine& engine, const Problem& problem, const SearchPlan& plan,
                                std::vector<std::string>& notes, const std::stop_token& stop) {
    if (plan.user_generator) return {{plan.user_generator, "the generator", {"{seed}"}}};
    std::vector<Recipe> recipes;
    std::map<std::size_t, std::shared_ptr<const Program>> built;
    for (const GeneratorCall& call : problem.random_calls) {
        const Source& source = problem.generators.at(call.generator);
        try {
            if (built.try_emplace(call.generator).second) {
                built[call.generator] = engine.build_package_program(source, "generator", stop);
            }
        } catch (const Error& error) {
            notes.push_back(std::string("A generator was left out: ") + error.what());
        }
        if (built[call.generator]) recipes.push_back({built[call.generator], source.name, call.args});
    }
    return recipes;
}

class Search {
public:
    Search(Engine& engine, const Subject& subject, const SearchPlan& plan, const std::stop_token& stop)
        : pool_(engine.pool()),
          subject_(subject),
          plan_(plan),
          recipes_(recipes_for(engine, subject.problem(), plan, result_.notes, stop)),
          examiners_(make_examiners(pool_, subject, subject.limits,
                                    std::max<Duration>(plan.budget / 10, std::chrono::seconds(1)))),
          generators_(pool_.slots()) {}

    SearchResult run(const std::stop_token& outer) {
        const auto started = std::chrono::steady_clock::now();
        const Deadline deadline(plan_.budget, outer);
        result_.summary.seed = plan_.seed;
        try {
            if (plan_.mutate_stored) read_stored_inputs();
            // The first rounds give each generator a turn, and so show the shape of the inputs before any is mutated.
            while (!result_.failure && made_ < std::max<std::size_t>(recipes_.size(), recipes_.empty() ? 0 : 16)) {
                play_round(std::min(round_size, std::max<std::size_t>(recipes_.size(), 16) - made_), deadline.token(),
                           outer);
            }
            // Generated inputs are valid by design; without a validator, mutants are only a last resort.
            if (!result_.failure && (subject_.has_validator() || !can_generate())) start_breeding(deadline.token());
            while (!result_.failure && (breeder_ || can_generate())) play_round(round_size, deadline.token(), outer);
        } catch (const Interrupted&) {
            throw_if_stopped(outer);
        }
        result_.summary.wall = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - started);
        return std::move(result_);
    }

private:
    [[nodiscard]] bool can_generate() const {
        return std::ranges::any_of(recipes_, [](const Recipe& recipe) { return recipe.weight > 0; });
    }

    void read_stored_inputs() {
        const auto usable = static_cast<std::size_t>(
            std::ranges::count_if(subject_.input_sizes, [](std::uint64_t bytes) { return bytes <= largest_parent; }));
        const std::size_t count = std::clamp<std::size_t>(usable, 1, most_stored_parents);
        for (std::size_t i = 0; i < count && !subject_.problem().binary_data; ++i) {
            const std::size_t test = subject_.by_size[i * usable / count];
            if (subject_.input_sizes[test] > max_shrinkable_bytes) break;
            founders_.push_back({subject_.stored_input(test), test, "test " + subject_.problem().tests[test].name});
            seen_.insert(std::hash<std::string>()(founders_.back().input));
        }
    }

    void start_breeding(const std::stop_token& stop) {
        if (founders_.empty() || subject_.problem().binary_data) return;
        std::ranges::stable_sort(founders_, {}, [](const Specimen& specimen) { return specimen.input.size(); });
        std::vector<std::string> examples;
        const std::size_t count = std::min(founders_.size(), most_examples);
        for (std::size_t i = 1; i <= count; ++i) examples.push_back(founders_[i * founders_.size() / count - 1].input);
        const Specimen& typical = founders_[founders_.size() / 2];
        const auto validity = [&](const std::string& input, std::size_t worker, const std::stop_token& token) {
            return examiners_[worker]->objection_to(typical.test, input, token) ? Finding::Unusable : Finding::Passes;
        };
        Prober prober(validity, 1, stop);
        const ShrinkOptions options{.validated = subject_.has_validator(), .examples = examples};
        Descent reading(typical.input, prober, options);
        reading.learn_shape();
        breeder_.emplace(reading.shape().layout(), founders_, options.validated);
    }

    /// Nothing for a mutant.
    std::optional<std::size_t> choose_recipe(std::size_t number, Random& random) const {
        if (number < recipes_.size()) return number;
        if (!can_generate() || (breeder_ && !random.one_in(3))) return std::nullopt;
        std::size_t total = 0;
        for (const Recipe& recipe : recipes_) total += recipe.weight;
        std::size_t index = 0;
        for (std::size_t left = random.below(total); left >= recipes_[index].weight; ++index)
            left -= recipes_[index].weight;
        return index;
    }

    void generate(Attempt& attempt, Random& random, std::size_t worker, const std::stop_token& stop) {
        const Recipe& recipe = recipes_[*attempt.recipe];
        const std::string seed = std::to_string(random.between(1, 2'000'000'000));
        std::vector<std::string> args;
        for (const std::string& arg : recipe.args) args.push_back(replace_all(arg, "{seed}", seed));
        const std::string call = recipe.name + (plan_.user_generator ? " with seed " : " ") + join(args, " ");
        const Limits limits{std::max<Duration>(plan_.budget / 4, std::chrono::seconds(2)), 2 * GiB, 256 * MiB};

        const Turns::Turn turn = pool_.turns().take(stop);
        Runner& runner = generators_[worker].try_emplace(recipe.program.get(), pool_, recipe.program).first->second;
        runner.box().clear();
        const Runner::Output made = runner.run(-1, args, limits, stop);
        if (!made.result.succeeded()) {
            attempt.generator_fault =
                with_last_words(call + " " + describe_ending(made.result, run_limits(limits)), made.result);
            return;
        }
        std::string input = read_start(made.file.get());
        if (!subject_.problem().binary_data) {
            input = replace_all(input, "\r\n", "\n");
            if (!input.ends_with('\n')) input += '\n';
        }
        attempt.specimen = {std::move(input), subject_.problem().tests.size() - 1, call};
    }

    bool try_one(Attempt& attempt, std::size_t number, std::size_t worker, const std::stop_token& stop) {
        Random random(plan_.seed, number);
        attempt.recipe = choose_recipe(number, random);
        if (attempt.recipe) {
            generate(attempt, random, worker, stop);
        } else if (breeder_) {
            attempt.specimen = breeder_->mutant(random);
        }
        if (attempt.specimen && !seen_.contains(std::hash<std::string>()(attempt.specimen->input))) {
            auto seen = examiners_[worker]->examine(attempt.specimen->test, attempt.specimen->input, stop);
            attempt.ran = seen.has_value();
            if (seen) attempt.answer_hash = seen->answer_hash();
            if (seen && seen->verdict() != Verdict::AC) attempt.failed = std::move(seen);
        }
        attempt.finished = true;
        return attempt.failed.has_value();
    }

    void play_round(std::size_t size, const std::stop_token& stop, const std::stop_token& outer) {
        std::vector<Attempt> attempts(size);
        try {
            lowest_index_where(size, pool_.slots(), stop,
                               [&](std::size_t index, std::size_t worker, const std::stop_token& token) {
                                   return try_one(attempts[index], made_ + index, worker, token);
                               });
        } catch (const Interrupted&) {
            throw_if_stopped(outer);
        }
        made_ += size;
        for (Attempt& attempt : attempts) {
            if (!attempt.finished) continue;
            learn_from(attempt);
            if (!attempt.failed) continue;
            confirm(std::move(*attempt.specimen), outer);
            break;
        }
        if (plan_.on_progress) plan_.on_progress(result_.summary.tried());
        if (!result_.failure) throw_if_stopped(stop);
    }

    void learn_from(const Attempt& attempt) {
        SearchSummary& summary = result_.summary;
        ++(!attempt.ran ? summary.discarded : attempt.recipe ? summary.generated : summary.mutated);
        if (attempt.recipe && recipes_[*attempt.recipe].weight > 0) {
            // Weighing by size, not by time, keeps the sequence the same on every machine.
            const std::size_t bytes = attempt.specimen ? attempt.specimen->input.size() : 0;
            recipes_[*attempt.recipe].weight = attempt.specimen ? 1 + 20'000 / (bytes + 200) : 0;
            if (!attempt.specimen && result_.notes.size() < 3)
                result_.notes.push_back("Left out: " + attempt.generator_fault);
        }
        if (!attempt.specimen) return;
        const Specimen& specimen = *attempt.specimen;
        seen_.insert(std::hash<std::string>()(specimen.input));
        if (!attempt.ran || specimen.input.size() > largest_parent) return;
        if (attempt.recipe && result_.examples.size() < most_examples) result_.examples.push_back(specimen.input);
        // An input with a new answer is worth mutating: it reaches something that the others did not.
        const bool novel = answers_.insert(attempt.answer_hash).second && specimen.input.size() <= 4 * KiB;
        if (breeder_ && (attempt.recipe || novel)) breeder_->adopt(specimen);
        if (!breeder_ && founders_.size() < 2 * most_stored_parents) founders_.push_back(specimen);
    }

    /// A failure counts once it has repeated with nothing running beside it.
    void confirm(Specimen specimen, const std::stop_token& stop) {
        auto seen = examiners_[0]->examine(specimen.test, specimen.input, stop, true);
        if (!seen || seen->verdict() == Verdict::AC) return;
        result_.failure = {std::move(specimen.input), specimen.test,
                           (specimen.mutated ? "a mutation of " : "") + specimen.origin, subject_.has_validator(),
                           std::move(*seen)};
    }

    Pool& pool_;
    const Subject& subject_;
    const SearchPlan& plan_;
    SearchResult result_;
    std::vector<Recipe> recipes_;
    std::vector<std::unique_ptr<Examiner>> examiners_;
    std::vector<std::map<const Program*, Runner>> generators_;  ///< By worker.
    std::vector<Specimen> founders_;
    std::optional<Breeder> breeder_;
    std::unordered_set<std::size_t> seen_;
    std::unordered_set<std::size_t> answers_;
    std::size_t made_ = 0;
};

}  // namespace

SearchResult search_for_failure(Engine& engine, const Subject& subject, const SearchPlan& plan,
                                const std::stop_token& stop) {
    return Search(engine, subject, plan, stop).run(stop);
}

}  // namespace grader::explaining
