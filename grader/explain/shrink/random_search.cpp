#include "grader/explain/shrink/random_search.hpp"

#include "grader/explain/input/mutator.hpp"

namespace grader::explaining {
namespace {

constexpr std::size_t random_round = 24;
constexpr std::size_t largest_tiny_input = 48;
constexpr std::size_t tiny_inputs_per_answer = 12;

}  // namespace

bool RandomSearch::run() {
    const ShrinkOptions& options = state_.options();
    const std::size_t bytes = state_.text().size();
    // An input that is tiny already has little to gain, and a huge one is slow to run.
    const std::size_t max_misses = bytes <= 14      ? options.max_misses / 8
                                   : bytes > 20'000 ? options.max_misses / 4
                                                    : options.max_misses;
    std::erase_if(tiny_inputs_, [&](const TinyInput& tiny) { return tiny.bytes > bytes; });
    Tables start = state_.tables();
    for (std::size_t spent = 0; spent < max_misses; spent += random_round) {
        const std::uint64_t first = made_ += 2 * random_round;
        std::vector<std::optional<std::string>> inputs(random_round);
        const auto make = [&](std::size_t index) { return inputs[index] = candidate(start, first + index); };
        if (state_.attempt_texts(random_round, make)) return true;
        for (const auto& input : inputs) {
            if (input && input->size() <= largest_tiny_input) remember(*input);
        }
        auto other = state_.failing_neighbour(start, 3, [&](Tables& tables, std::size_t index) {
            Random random(options.seed, first + random_round + index);
            return Mutator(state_.shape(), random, options.validated).change_values(tables);
        });
        if (other) start = std::move(*other);
    }
    return false;
}

std::optional<std::string> RandomSearch::candidate(const Tables& start, std::uint64_t number) const {
    const Shape& shape = state_.shape();
    const bool validated = state_.options().validated;
    Random random(state_.options().seed, number);
    Mutator mutator(shape, random, validated);
    const bool near = number % 3 == 0;
    for (int draw = 0; draw < 6; ++draw) {
        const bool from_tiny = !near && !tiny_inputs_.empty() && !random.one_in(4);
        Tables tables = from_tiny ? rare_tiny_input(random).tables : start;
        if (!(near ? mutator.reduce(tables) : from_tiny ? mutator.vary(tables) : mutator.make_tiny(tables))) continue;
        if (!validated && !shape.admits(tables)) continue;
        std::string text = write_tables(shape.layout(), tables);
        if (text.size() < state_.text().size() && !remembered_.contains(text)) return text;
    }
    Tables tables = state_.tables();
    if (!mutator.thin_out(tables) || (!validated && !shape.admits(tables))) return std::nullopt;
    return write_tables(shape.layout(), tables);
}

const RandomSearch::TinyInput& RandomSearch::rare_tiny_input(Random& random) const {
    const TinyInput* rarest = &random.pick(tiny_inputs_);
    for (int draws = 3; draws > 0; --draws) {
        const TinyInput& other = random.pick(tiny_inputs_);
        if (answer_counts_.at(other.answer) < answer_counts_.at(rarest->answer)) rarest = &other;
    }
    return *rarest;
}

void RandomSearch::remember(const std::string& input) {
    if (!remembered_.insert(input).second) return;
    const Observation seen = state_.observation_of(input);
    if (seen.finding != Finding::Passes || ++answer_counts_[seen.answer] > tiny_inputs_per_answer) return;
    if (auto tables = read_tables(state_.shape().layout(), Outline(input))) {
        tiny_inputs_.push_back({std::move(*tables), input.size(), seen.answer});
    }
}

}  // namespace grader::explaining
