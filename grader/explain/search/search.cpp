#include "grader/explain/search/search.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "grader/base/text.hpp"
#include "grader/check/checker.hpp"
#include "grader/explain/deadline.hpp"
#include "grader/explain/search/corpus.hpp"
#include "grader/explain/shrink/state.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t round_size = 64;
constexpr std::size_t most_stored_parents = 200;
constexpr std::size_t most_examples = 12;
constexpr std::uint64_t largest_parent = 256 * KiB;

struct Generator {
    std::shared_ptr<const Program> program;
    std::string name;
    std::vector<std::string> args;
    std::size_t weight = 1;  ///< 0 once it has failed.
};

/// One input of a round.
struct Attempt {
    std::optional<std::size_t> generator;
    std::optional<TestInput> candidate;
    std::string generator_fault;
    bool finished = false;
    bool ran = false;
    std::size_t answer_hash = 0;
    std::optional<Execution> failed;
    std::string answer;  ///< Only while collecting.
};

std::vector<Generator> generators_for(Engine& engine, const Problem& problem, const SearchPlan& plan,
                                      std::vector<std::string>& notes, const std::stop_token& stop) {
    if (plan.user_generator) return {{plan.user_generator, "the generator", {"{seed}"}}};
    std::vector<Generator> generators;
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
        if (built[call.generator]) generators.push_back({built[call.generator], source.name, call.args});
    }
    return generators;
}

std::size_t longest_line(std::string_view text) {
    return std::ranges::max(split(text, '\n'), {}, &std::string_view::size).size();
}

class Search {
public:
    Search(Engine& engine, const Harness& harness, const SearchPlan& plan, const std::stop_token& stop)
        : pool_(engine.pool()),
          harness_(harness),
          plan_(plan),
          generators_(generators_for(engine, harness.problem(), plan, result_.notes, stop)),
          testers_(make_testers(pool_, harness, harness.limits,
                                std::max<Duration>(plan.budget / 10, std::chrono::seconds(1)))),
          runners_(pool_.slots()) {}

    SearchResult run(const std::stop_token& outer) {
        const auto started = std::chrono::steady_clock::now();
        const Deadline deadline(plan_.budget, outer);
        result_.summary.seed = plan_.seed;
        try {
            if (plan_.mutate_stored) read_stored_inputs();
            // The first rounds run every generator, so that the shape of the inputs is known before any is mutated.
            while (!is_over() && made_ < std::max<std::size_t>(generators_.size(), generators_.empty() ? 0 : 16)) {
                run_round(std::min(round_size, std::max<std::size_t>(generators_.size(), 16) - made_), deadline.token(),
                          outer);
            }
            // Generated inputs are valid by design; without a validator, mutants are only a last resort.
            if (!is_over() && (harness_.has_validator() || !can_generate())) build_corpus(deadline.token());
            while (!is_over() && (corpus_ || can_generate())) run_round(round_size, deadline.token(), outer);
        } catch (const Interrupted&) {
            throw_if_stopped(outer);
        }
        result_.summary.wall = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - started);
        return std::move(result_);
    }

    std::vector<mutating::Example> collect(const Failure& failure, std::size_t count, const std::stop_token& stop) {
        wanted_ = count;
        seeds_.push_back({failure.input, failure.test});
        seen_.insert(std::hash<std::string>()(failure.input));
        run(stop);
        return std::move(collected_);
    }

private:
    /// A problem may have only a few inputs, so collecting gives up after a while.
    [[nodiscard]] bool is_over() const {
        return wanted_ > 0 ? collected_.size() >= wanted_ || made_ > 12 * wanted_ : result_.failure.has_value();
    }

    [[nodiscard]] bool can_generate() const {
        return std::ranges::any_of(generators_, [](const Generator& generator) { return generator.weight > 0; });
    }

    /// A fix must pass all that is collected, so a mutant that nothing validates stays within the lengths seen.
    [[nodiscard]] bool is_worth_collecting(const TestInput& candidate) const {
        const bool trusted = !candidate.mutated || harness_.has_validator();
        return candidate.input.size() <= plan_.largest_collected &&
               (trusted || (longest_line(candidate.input) <= longest_seed_line_ && !trim(candidate.input).empty()));
    }

    void read_stored_inputs() {
        const auto usable = static_cast<std::size_t>(
            std::ranges::count_if(harness_.input_sizes, [](std::uint64_t bytes) { return bytes <= largest_parent; }));
        const std::size_t count = std::clamp<std::size_t>(usable, 1, most_stored_parents);
        for (std::size_t i = 0; i < count && !harness_.problem().binary_data; ++i) {
            const std::size_t test = harness_.by_size[i * usable / count];
            if (harness_.input_sizes[test] > max_shrinkable_bytes) break;
            seeds_.push_back({harness_.stored_input(test), test, "test " + harness_.problem().tests[test].name});
            seen_.insert(std::hash<std::string>()(seeds_.back().input));
        }
    }

    void build_corpus(const std::stop_token& stop) {
        if (seeds_.empty() || harness_.problem().binary_data) return;
        std::ranges::stable_sort(seeds_, {}, [](const TestInput& candidate) { return candidate.input.size(); });
        for (const TestInput& seed : seeds_)
            longest_seed_line_ = std::max(longest_seed_line_, longest_line(seed.input));
        std::vector<std::string> examples;
        const std::size_t count = std::min(seeds_.size(), most_examples);
        for (std::size_t i = 1; i <= count; ++i) examples.push_back(seeds_[i * seeds_.size() / count - 1].input);
        const TestInput& typical = seeds_[seeds_.size() / 2];
        const auto validity = [&](const std::string& input, std::size_t worker, const std::stop_token& token) {
            return testers_[worker]->validation_error(typical.test, input, token) ? Finding::Unusable : Finding::Passes;
        };
        CachedOracle oracle(validity, 1, stop);
        const ShrinkOptions options{.validated = harness_.has_validator(), .examples = examples};
        ShrinkState state(typical.input, oracle, options);
        state.learn_shape();
        corpus_.emplace(state.shape().layout(), seeds_, options.validated);
    }

    /// Nothing for a mutant.
    std::optional<std::size_t> choose_generator(std::size_t number, Random& random) const {
        if (number < generators_.size()) return number;
        if (!can_generate() || (corpus_ && !random.one_in(3))) return std::nullopt;
        std::size_t total = 0;
        for (const Generator& generator : generators_) total += generator.weight;
        std::size_t index = 0;
        for (std::size_t left = random.below(total); left >= generators_[index].weight; ++index)
            left -= generators_[index].weight;
        return index;
    }

    void generate(Attempt& attempt, Random& random, std::size_t worker, const std::stop_token& stop) {
        const Generator& generator = generators_[*attempt.generator];
        const std::string seed = std::to_string(random.between(1, 2'000'000'000));
        std::vector<std::string> args;
        for (const std::string& arg : generator.args) args.push_back(replace_all(arg, "{seed}", seed));
        const std::string call = generator.name + (plan_.user_generator ? " with seed " : " ") + join(args, " ");
        const Limits limits{std::max<Duration>(plan_.budget / 4, std::chrono::seconds(2)), 2 * GiB, 256 * MiB};

        const Scheduler::Slot slot = pool_.scheduler().acquire(stop);
        Runner& runner = runners_[worker].try_emplace(generator.program.get(), pool_, generator.program).first->second;
        runner.box().clear();
        const Runner::Output made = runner.run(-1, args, limits, stop);
        if (!made.result.succeeded()) {
            attempt.generator_fault =
                with_last_words(call + " " + describe_ending(made.result, run_limits(limits)), made.result);
            return;
        }
        std::string input = read_start(made.file.get());
        if (!harness_.problem().binary_data) {
            input = replace_all(input, "\r\n", "\n");
            if (!input.ends_with('\n')) input += '\n';
        }
        attempt.candidate = {std::move(input), harness_.problem().tests.size() - 1, call};
    }

    bool try_one(Attempt& attempt, std::size_t number, std::size_t worker, const std::stop_token& stop) {
        Random random(plan_.seed, number);
        attempt.generator = choose_generator(number, random);
        if (attempt.generator) {
            generate(attempt, random, worker, stop);
        } else if (corpus_) {
            attempt.candidate = corpus_->mutant(random);
        }
        const bool is_new = attempt.candidate && !seen_.contains(std::hash<std::string>()(attempt.candidate->input));
        if (is_new && wanted_ > 0 && is_worth_collecting(*attempt.candidate)) {
            const auto answer = testers_[worker]->solve(attempt.candidate->test, attempt.candidate->input, stop);
            attempt.ran = answer && answer->size() <= 4 * plan_.largest_collected;
            attempt.answer = answer.value_or("");
            attempt.answer_hash = std::hash<std::string>()(attempt.answer);
        } else if (is_new && wanted_ == 0) {
            auto seen = testers_[worker]->run(attempt.candidate->test, attempt.candidate->input, stop);
            attempt.ran = seen.has_value();
            if (seen) attempt.answer_hash = seen->answer_hash();
            if (seen && seen->verdict() != Verdict::AC) attempt.failed = std::move(seen);
        }
        attempt.finished = true;
        return attempt.failed.has_value();
    }

    void run_round(std::size_t size, const std::stop_token& stop, const std::stop_token& outer) {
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
            confirm(std::move(*attempt.candidate), outer);
            break;
        }
        if (plan_.on_progress) plan_.on_progress(result_.summary.tried());
        if (!result_.failure) throw_if_stopped(stop);
    }

    void learn_from(const Attempt& attempt) {
        SearchSummary& summary = result_.summary;
        ++(!attempt.ran ? summary.discarded : attempt.generator ? summary.generated : summary.mutated);
        if (attempt.generator && generators_[*attempt.generator].weight > 0) {
            // Weighing by size, not by time, keeps the sequence the same on every machine.
            const std::size_t bytes = attempt.candidate ? attempt.candidate->input.size() : 0;
            generators_[*attempt.generator].weight = attempt.candidate ? 1 + 20'000 / (bytes + 200) : 0;
            if (!attempt.candidate && result_.notes.size() < 3)
                result_.notes.push_back("Left out: " + attempt.generator_fault);
        }
        if (!attempt.candidate) return;
        const TestInput& candidate = *attempt.candidate;
        const bool is_new = seen_.insert(std::hash<std::string>()(candidate.input)).second;
        if (is_new && attempt.ran && collected_.size() < wanted_)
            collected_.push_back({candidate.input, attempt.answer, candidate.test});
        if (!attempt.ran || candidate.input.size() > largest_parent) return;
        if (attempt.generator && result_.examples.size() < most_examples) result_.examples.push_back(candidate.input);
        // An input with a new answer is worth mutating: it reaches something that the others did not.
        const bool novel = answers_.insert(attempt.answer_hash).second && candidate.input.size() <= 4 * KiB;
        if (corpus_ && (attempt.generator || novel)) corpus_->add(candidate);
        if (!corpus_ && seeds_.size() < 2 * most_stored_parents) seeds_.push_back(candidate);
    }

    /// A failure counts once it has repeated with nothing running beside it.
    void confirm(TestInput candidate, const std::stop_token& stop) {
        auto seen = testers_[0]->run(candidate.test, candidate.input, stop, true);
        if (!seen || seen->verdict() == Verdict::AC) return;
        result_.failure = {std::move(candidate.input), candidate.test,
                           (candidate.mutated ? "a mutation of " : "") + candidate.origin, harness_.has_validator(),
                           std::move(*seen)};
    }

    Pool& pool_;
    const Harness& harness_;
    const SearchPlan& plan_;
    SearchResult result_;
    std::vector<Generator> generators_;
    std::vector<std::unique_ptr<Tester>> testers_;
    std::vector<std::map<const Program*, Runner>> runners_;  ///< By worker.
    std::vector<TestInput> seeds_;
    std::optional<Corpus> corpus_;
    std::unordered_set<std::size_t> seen_;
    std::unordered_set<std::size_t> answers_;
    std::size_t made_ = 0;
    std::size_t longest_seed_line_ = 0;
    std::size_t wanted_ = 0;  ///< If not 0, it collects this many inputs and does not run the submission.
    std::vector<mutating::Example> collected_;
};

}  // namespace

SearchResult search_for_failure(Engine& engine, const Harness& harness, const SearchPlan& plan,
                                const std::stop_token& stop) {
    return Search(engine, harness, plan, stop).run(stop);
}

std::vector<mutating::Example> make_new_inputs(Engine& engine, const Harness& harness, const SearchPlan& plan,
                                               const Failure& failure, std::size_t count, const std::stop_token& stop) {
    return Search(engine, harness, plan, stop).collect(failure, count, stop);
}

}  // namespace grader::explaining
