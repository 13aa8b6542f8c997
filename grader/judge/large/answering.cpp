#include "grader/judge/large/answering.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "grader/base/files.hpp"
#include "grader/base/log.hpp"
#include "grader/base/text.hpp"
#include "grader/check/validation.hpp"

namespace grader {
namespace {

/// A correct solution may well be this many times slower than the reference.
constexpr int room_for_slower_solutions = 4;

constexpr std::uint64_t largest_grown_answer = 32 * MiB;
constexpr std::uint64_t largest_small_input = 64 * KiB;

bool has_number_beyond_int(std::string_view text) {
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
        for (end = at; end < text.size() && text[end] > ' ';) ++end;
        if (end - at < 10) continue;
        const std::string_view word = text.substr(at, end - at);
        if (is_number(word.substr(word[0] == '-' ? 1 : 0)) && !parse_integer<std::int32_t>(word)) return true;
    }
    return false;
}

std::shared_ptr<const Program> build_with_checks(Engine& engine, const Problem& problem, const Program& reference,
                                                 const std::stop_token& stop) {
    if (reference.family != "c" && reference.family != "cpp") return nullptr;
    const Words options =
        split_words("-O1 -fsanitize=signed-integer-overflow,bounds -fsanitize-undefined-trap-on-error");
    return engine
        .build_submission(problem, *problem.reference,
                          {.sources_to_come = 2, .compiler_options = options, .for_search = true}, stop)
        .program;
}

}  // namespace

Answering::Answering(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop)
    : engine_(engine), prepared_(prepared) {
    const Problem& problem = *prepared.problem;
    programs_.push_back(engine.build_reference(problem, stop));
    for (const Solution& solution : problem.solutions) {
        if (solution.declared != "AC" || solution.name == problem.reference->name || programs_.size() == 3) continue;
        try {
            const Build build = engine.build_submission(problem, read_solution(problem, solution), {}, stop);
            if (build.program) programs_.push_back(build.program);
        } catch (const Error& error) {
            if (is_host_failure(error)) throw;
        }
    }
    has_wide_answers_ = std::ranges::any_of(prepared.tests, [](const PreparedProblem::TestFiles& test) {
        return has_number_beyond_int(read_start(open_file(test.answer, O_RDONLY).get(), 4 * MiB));
    });
    checked_ = build_with_checks(engine, problem, *programs_[0], stop);
    const Scheduler::Slot slot = engine.pool().scheduler().acquire(stop);
    for (const PreparedProblem::TestFiles& test : prepared.tests) {
        if (fs::file_size(test.input) <= largest_small_input &&
            trips_checks(open_file(test.input, O_RDONLY).get(), stop))
            checked_ = nullptr;
    }
}

Limits Answering::limits_of(const Program& program, int share) const {
    const Limits limits = prepared_.limits_for(program.family);
    return {limits.cpu / share, limits.memory, largest_grown_answer};
}

bool Answering::trips_checks(int input, const std::stop_token& stop) const {
    if (!checked_) return false;
    const int signal =
        Runner(engine_.pool(), checked_).run(sealed_copy(input).get(), {}, limits_of(*checked_, 1), stop).result.signal;
    return signal == SIGILL || signal == SIGTRAP;
}

std::optional<std::string> Answering::answer_to(const GrownInput& grown, const std::stop_token& stop) {
    Scheduler& scheduler = engine_.pool().scheduler();
    for (bool alone = false;; alone = true) {
        const Scheduler::Slot slot = alone ? scheduler.acquire_all(stop) : scheduler.acquire(stop);
        RunResult last;
        std::optional<std::string> answer = try_to_answer(grown, last, stop);
        if (last.exceeded != Limit::Cpu && last.exceeded != Limit::Wall) return answer;
        if (!alone && slot.time_shared() > last.wall / 20) continue;
        // It had to wait for a CPU, so it may have been slowed as well.
        if (!last.timeout_certain && last.wall > last.cpu * 1.25) hindered_ = true;
        return std::nullopt;
    }
}

std::optional<std::string> Answering::try_to_answer(const GrownInput& grown, RunResult& last,
                                                    const std::stop_token& stop) const {
    const Problem& problem = *prepared_.problem;
    const TestCase rules{.comparison = problem.tests.back().comparison};
    const Fd input = sealed_file(grown.text);
    const auto drop = [&](const std::string& reason) {
        log::debug(fmt::format("the large input {} is dropped: {}", grown.shape, reason));
        return std::nullopt;
    };
    const Limits limits = limits_of(*programs_[0], room_for_slower_solutions);
    const Runner::Output answer =
        Runner(engine_.pool(), programs_[0]).run(sealed_copy(input.get()).get(), {}, limits, stop);
    last = answer.result;
    if (!answer.result.succeeded()) return drop("the reference " + describe_ending(answer.result, run_limits(limits)));
    std::string text = read_start(answer.file.get());
    if (trim(text).empty()) return drop("the reference prints nothing");
    if (!has_wide_answers_ && has_number_beyond_int(text)) return drop("its answer needs 64 bits");
    if (trips_checks(input.get(), stop)) return drop("a number or an array of the reference overflows");
    for (std::size_t i = problem.checkers.empty() ? 1 : 0; i < programs_.size(); ++i) {
        TestRunner runner(engine_.pool(), problem, prepared_.checking, programs_[i], limits_of(*programs_[i], 2));
        const TestRunner::Outcome outcome = runner.run(rules, input.get(), answer.file.get(), stop);
        last = outcome.run;
        if (outcome.result.verdict != Verdict::AC) return drop("a correct solution fails: " + outcome.result.message);
    }
    return text;
}

Words misread_tests(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop) {
    const Problem& problem = *prepared.problem;
    std::vector<std::string> inputs;
    for (const PreparedProblem::TestFiles& test : prepared.tests)
        inputs.push_back(fs::file_size(test.input) <= largest_small_input ? read_file(test.input, largest_small_input)
                                                                          : "");
    const std::vector validators{engine.build_package_program(problem.validators[0].source, "input validator", stop)};
    const auto reference = engine.build_reference(problem, stop);
    const Scheduler::Slot slot = engine.pool().scheduler().acquire(stop);
    InputValidation validation(engine.pool(), problem, validators);
    Words names;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const std::string& input = inputs[i];
        const std::size_t at = ("\n" + input).find("\n\n");
        if (!problem.tests[i].answer.empty() || at == std::string::npos || trim(input.substr(at)).empty()) continue;
        // A line that only parts cases, or is a list of no items, is not valid with anything in it.
        const auto number = static_cast<std::size_t>(std::ranges::count(input.substr(0, at), '\n'));
        int tries = 5;
        const bool is_text = std::ranges::any_of(inputs, [&](const std::string& other) {
            const std::vector<std::string_view> lines = split(other, '\n');
            if (number >= lines.size() || lines[number].empty() || tries-- <= 0) return false;
            return !validation.objection(problem.tests[i],
                                         sealed_file(std::string(input).insert(at, lines[number])).get(), stop);
        });
        if (!is_text) continue;
        const Runner::Output without = Runner(engine.pool(), reference)
                                           .run(sealed_file(std::string(input).erase(at, 1)).get(), {},
                                                prepared.limits_for(reference->family), stop);
        const std::string answer = read_start(open_file(prepared.tests[i].answer, O_RDONLY).get());
        if (without.result.succeeded() && trim(read_start(without.file.get())) == trim(answer))
            names.push_back(problem.tests[i].name);
    }
    return names;
}

}  // namespace grader
