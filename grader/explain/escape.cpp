#include "grader/explain/escape.hpp"

#include "grader/explain/mutator.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t escape_round = 24;
constexpr std::size_t largest_seedling = 48;
constexpr std::size_t seedlings_per_answer = 12;

}  // namespace

bool Escape::run() {
    const ShrinkOptions& options = descent_.options();
    const std::size_t bytes = descent_.text().size();
    // An input that is tiny already has little to gain, and a huge one is slow to run.
    const std::size_t patience = bytes <= 14      ? options.patience / 8
                                 : bytes > 20'000 ? options.patience / 4
                                                  : options.patience;
    std::erase_if(seedlings_, [&](const Seedling& seedling) { return seedling.bytes > bytes; });
    Tables start = descent_.tables();
    for (std::size_t spent = 0; spent < patience; spent += escape_round) {
        const std::uint64_t first = made_ += 2 * escape_round;
        std::vector<std::optional<std::string>> inputs(escape_round);
        const auto make = [&](std::size_t index) { return inputs[index] = candidate(start, first + index); };
        if (descent_.attempt_texts(escape_round, make)) return true;
        for (const auto& input : inputs) {
            if (input && input->size() <= largest_seedling) remember(*input);
        }
        auto other = descent_.wander(start, 3, [&](Tables& tables, std::size_t index) {
            Random random(options.seed, first + escape_round + index);
            return Mutator(descent_.shape(), random, options.validated).stir(tables);
        });
        if (other) start = std::move(*other);
    }
    return false;
}

std::optional<std::string> Escape::candidate(const Tables& start, std::uint64_t number) const {
    const Shape& shape = descent_.shape();
    const bool validated = descent_.options().validated;
    Random random(descent_.options().seed, number);
    Mutator mutator(shape, random, validated);
    const bool near = number % 3 == 0;
    for (int draw = 0; draw < 6; ++draw) {
        const bool bred = !near && !seedlings_.empty() && !random.one_in(4);
        Tables tables = bred ? rare_seedling(random).tables : start;
        if (!(near ? mutator.reduce(tables) : bred ? mutator.vary(tables) : mutator.sprout(tables))) continue;
        if (!validated && !shape.admits(tables)) continue;
        std::string text = write_tables(shape.layout(), tables);
        if (text.size() < descent_.text().size() && !remembered_.contains(text)) return text;
    }
    Tables tables = descent_.tables();
    if (!mutator.thin_out(tables) || (!validated && !shape.admits(tables))) return std::nullopt;
    return write_tables(shape.layout(), tables);
}

const Escape::Seedling& Escape::rare_seedling(Random& random) const {
    const Seedling* rarest = &random.pick(seedlings_);
    for (int rivals = 3; rivals > 0; --rivals) {
        const Seedling& rival = random.pick(seedlings_);
        if (answer_counts_.at(rival.answer) < answer_counts_.at(rarest->answer)) rarest = &rival;
    }
    return *rarest;
}

void Escape::remember(const std::string& input) {
    if (!remembered_.insert(input).second) return;
    const Observation seen = descent_.observation_of(input);
    if (seen.finding != Finding::Passes || ++answer_counts_[seen.answer] > seedlings_per_answer) return;
    if (auto tables = read_tables(descent_.shape().layout(), Outline(input))) {
        seedlings_.push_back({std::move(*tables), input.size(), seen.answer});
    }
}

}  // namespace grader::explaining
