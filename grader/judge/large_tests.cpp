#include "grader/judge/large_tests.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/host.hpp"
#include "grader/base/log.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/text.hpp"
#include "grader/check/validation.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/record.hpp"

namespace grader {
namespace {

/// In the order of inverse::Shape.
constexpr std::array input_shapes = {"random", "sorted", "equal", "extremes", "star"};

/// A correct solution may well be this many times slower than the reference.
constexpr int room_for_slower_solutions = 4;

std::vector<SourceFile> inverse_headers() {
    std::vector<SourceFile> files;
    for (const std::string name : {"inverse.hpp", "pattern.hpp", "plan.hpp", "search.hpp", "stream.hpp"}) {
        files.push_back({".inverse/" + name, read_file(share_directory() / "inverse" / name, MiB)});
    }
    return files;
}

/// The lines that read something just after a comment which says that the bound is the validator's own idea.
std::string unsure_lines(std::string_view code) {
    std::string numbers;
    bool doubted = false;
    std::size_t number = 0;
    for (const std::string_view line : split(code, '\n')) {
        const std::string comment = to_lower(line.substr(std::min(line.find("//"), line.size())));
        const auto says = [&](std::string_view words) { return has_text(comment, words); };
        doubted = doubted || has_any_word(comment, "cap caps capped") ||
                  std::ranges::any_of(
                      split("practical|not bound|no upper|no bound|no explicit|unbounded|not specif|unspecif|not "
                            "explicit|not given|not stated|no limit|assume|reasonable|arbitrar",
                            '|'),
                      says);
        ++number;
        if (!has_text(replace_all(replace_all(line, "readSpace", ""), "readEoln", ""), "inf.read")) continue;
        if (std::exchange(doubted, false)) numbers += std::to_string(number) + " ";
    }
    return numbers;
}

/// Those that may be a text's greatest length, from the greatest down.
std::string constants_in(std::string_view code) {
    std::set<int, std::greater<>> constants;
    const std::string bare = bare_code(replace_all(code, "'0", "0"));
    for (const std::string_view token : tokens_of(bare)) {
        const int value = parse_integer<int>(token).value_or(0);
        if (value >= 10 && value <= 5'000'000) constants.insert(value);
    }
    std::string list;
    for (const int value : constants) list += std::to_string(value) + " ";
    return list;
}

/// The user's tests (--tests) need not keep to the statement, so nothing is learnt from them.
std::vector<PreparedProblem::TestFiles> tests_of_problem(const PreparedProblem& prepared) {
    std::vector<PreparedProblem::TestFiles> tests;
    for (std::size_t i = 0; i < prepared.tests.size(); ++i) {
        if (!prepared.problem->tests[i].name.starts_with("own/")) tests.push_back(prepared.tests[i]);
    }
    return tests;
}

/// What the problem's own inputs have besides small numbers.
std::string words_in_tests(const PreparedProblem& prepared) {
    std::set<std::string> words;
    for (const PreparedProblem::TestFiles& test : tests_of_problem(prepared)) {
        for (const std::string& word : split_words(try_read_file(test.input, 2 * KiB).value_or(""))) {
            const bool is_plain = !is_beyond_ascii(word) && printable(word) == word && word.size() <= 50;
            if (words.size() < 40 && is_plain && (!parse_integer<int>(word) || (word[0] == '0' && word.size() > 1)))
                words.insert(word);
        }
    }
    return join(Words(words.begin(), words.end()), " ");
}

const SourceFile* testlib_validator_of(const Problem& problem) {
    if (problem.validators.size() != 1 || problem.validators[0].source.files.size() != 2) return nullptr;
    const std::vector<SourceFile>& files = problem.validators[0].source.files;
    return files[0].path == "testlib.h" ? &files[1] : files[1].path == "testlib.h" ? files.data() : nullptr;
}

std::shared_ptr<const Program> build_inverse(Engine& engine, const Problem& problem, const SourceFile& validator,
                                             const std::stop_token& stop) {
    Source source = problem.validators[0].source;
    std::ranges::find(source.files, validator.path, &SourceFile::path)->content =
        "#include \"testlib.h\"\n#include <bits/stdc++.h>\n#include \".inverse/inverse.hpp\"\n#line 1\n" +
        validator.content;
    std::ranges::move(inverse_headers(), std::back_inserter(source.files));
    source.language = "cpp17";
    const Build build = engine.compiler().build(source, {.package_program = true}, stop);
    if (!build.program) log::debug("the validator cannot be inverted: " + shorten(build.result->log, 1000));
    return build.program;
}

std::string size_in_words(const std::string& summary) {
    const Words words = split_words(summary);
    if (words.size() < 3) return "";
    return fmt::format("{} = {} of at most {}", printable_line(join(std::span(words).subspan(2), " ")), words[0],
                       words[1]);
}

bool has_number_beyond_int(int file) {
    return std::ranges::any_of(split_words(read_start(file, 4 * MiB)), [](const std::string& word) {
        return is_number(word.substr(word.starts_with('-') ? 1 : 0)) && !parse_integer<std::int32_t>(word);
    });
}

/// Decides whether a grown input is a fair test. Validators miss promises such as "the answer exists" or "it fits in
/// 32 bits", so every correct solution must agree on it, in good time.
class Answering {
public:
    Answering(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop)
        : engine_(engine), prepared_(prepared) {
        const Problem& problem = *prepared.problem;
        programs_.push_back(engine.build_reference(problem, stop));
        for (const Solution& solution : problem.solutions) {
            if (solution.declared != "AC" || solution.name == problem.reference->name || programs_.size() == 3)
                continue;
            try {
                const Build build = engine.build_submission(problem, read_solution(problem, solution), {}, stop);
                if (build.program) programs_.push_back(build.program);
            } catch (const Error& error) {
                if (error.scope() == Scope::Host && lacking_language(error).empty()) throw;
            }
        }
        has_wide_answers_ = std::ranges::any_of(tests_of_problem(prepared), [](const PreparedProblem::TestFiles& test) {
            return has_number_beyond_int(open_file(test.answer, O_RDONLY).get());
        });
    }

    [[nodiscard]] std::optional<std::string> answer_to(const GrownInput& grown, const std::stop_token& stop) const {
        const Problem& problem = *prepared_.problem;
        const TestCase rules{.comparison = problem.tests.back().comparison};
        const Fd input = sealed_file(grown.text);
        const Scheduler::Slot slot = engine_.pool().scheduler().acquire(stop);
        const auto limits_of = [&](const Program& program, int share) {
            Limits limits = prepared_.limits_for(program.family);
            return Limits{limits.cpu / share, limits.memory, 32 * MiB};
        };
        const auto drop = [&](const std::string& reason) {
            log::debug(fmt::format("the large input {} is dropped: {}", grown.shape, reason));
            return std::nullopt;
        };
        const Limits limits = limits_of(*programs_[0], room_for_slower_solutions);
        const Runner::Output answer =
            Runner(engine_.pool(), programs_[0]).run(sealed_copy(input.get()).get(), {}, limits, stop);
        if (!answer.result.succeeded())
            return drop("the reference " + describe_ending(answer.result, run_limits(limits)));
        if (size_of(answer.file.get()) == 0) return drop("the reference prints nothing");
        if (!has_wide_answers_ && has_number_beyond_int(answer.file.get())) return drop("its answer needs 64 bits");
        for (std::size_t i = problem.checkers.empty() ? 1 : 0; i < programs_.size(); ++i) {
            TestRunner runner(engine_.pool(), problem, prepared_.checking, programs_[i], limits_of(*programs_[i], 2));
            const TestResult result = runner.run(rules, input.get(), answer.file.get(), stop).result;
            if (result.verdict != Verdict::AC) return drop("a correct solution fails: " + result.message);
        }
        return read_start(answer.file.get());
    }

private:
    Engine& engine_;
    const PreparedProblem& prepared_;
    std::vector<std::shared_ptr<const Program>> programs_;
    bool has_wide_answers_ = false;
};

void write_large_tests(Engine& engine, const PreparedProblem& prepared, const fs::path& folder,
                       const std::stop_token& stop) {
    std::vector<GrownInput> inputs;
    std::optional<Answering> answering;
    for_each_index(2, 2, stop, [&](std::size_t step, const std::stop_token& token) {
        if (step == 0) inputs = grow_inputs(engine, prepared, token);
        if (step == 1) answering.emplace(engine, prepared, token);
    });
    std::vector<std::optional<std::string>> answers(inputs.size());
    for_each_index(inputs.size(), engine.pool().slots(), stop, [&](std::size_t i, const std::stop_token& token) {
        answers[i] = answering->answer_to(inputs[i], token);
    });
    Record record;
    const GrownInput* largest = nullptr;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (!answers[i]) continue;
        write_file(folder / (inputs[i].shape + ".in"), inputs[i].text);
        write_file(folder / (inputs[i].shape + ".ans"), *answers[i]);
        record.add("shapes", inputs[i].shape);
        if (largest == nullptr || inputs[i].text.size() > largest->text.size()) largest = &inputs[i];
    }
    record.add("size", largest == nullptr ? "" : largest->size).write(folder);
}

/// Null if it cannot have any. A problem with all its answers is judged without them if its programs do not build.
std::shared_ptr<const CacheEntry> obtain_large_tests(Engine& engine, PreparedProblem& prepared,
                                                     const std::stop_token& stop) try {
    if (!prepared.problem->reference || testlib_validator_of(*prepared.problem) == nullptr) return nullptr;
    Hasher key("large tests 1");
    key.add("problem", prepared.digest);
    for (const SourceFile& file : inverse_headers()) key.add(file.path, file.content);
    return engine.cache().obtain("large-tests-" + key.hex(), stop,
                                 [&](const fs::path& folder) { write_large_tests(engine, prepared, folder, stop); });
} catch (const Error& error) {
    if (error.code() != "package_program_failed" && lacking_language(error).empty()) throw;
    prepared.warnings.push_back("no large tests were made: " + std::string(split(error.what(), '\n')[0]));
    return nullptr;
}

}  // namespace

std::vector<GrownInput> grow_inputs(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop) {
    const Problem& problem = *prepared.problem;
    const SourceFile* validator = testlib_validator_of(problem);
    const auto inverse = validator == nullptr ? nullptr : build_inverse(engine, problem, *validator, stop);
    if (!inverse) return {};
    const std::vector validators{engine.build_package_program(problem.validators[0].source, "input validator", stop)};
    const Words clues = {unsure_lines(validator->content), constants_in(validator->content), words_in_tests(prepared)};

    std::vector<GrownInput> inputs(input_shapes.size());
    for_each_index(inputs.size(), engine.pool().slots(), stop, [&](std::size_t shape, const std::stop_token& token) {
        const Scheduler::Slot slot = engine.pool().scheduler().acquire(token);
        const Runner::Output made = Runner(engine.pool(), inverse)
                                        .run(-1, {std::to_string(shape), clues[0], clues[1], clues[2]},
                                             {std::chrono::seconds(20), GiB, 16 * MiB}, token);
        const auto objection = !made.result.succeeded() ? std::optional<std::string>("no valid input was found")
                                                        : InputValidation(engine.pool(), problem, validators)
                                                              .objection(problem.tests.back(), made.file.get(), token);
        if (objection)
            return log::debug(fmt::format("there is no large input {}: {}", input_shapes[shape], *objection));
        inputs[shape] = {input_shapes[shape], read_start(made.file.get()), size_in_words(made.result.error_output)};
    });
    std::set<std::size_t> seen = {std::hash<std::string>()("")};
    std::erase_if(inputs,
                  [&](const GrownInput& input) { return !seen.insert(std::hash<std::string>()(input.text)).second; });
    return inputs;
}

void add_large_tests(Engine& engine, PreparedProblem& prepared, const std::stop_token& stop) {
    const auto problem = std::make_shared<Problem>(*prepared.problem);
    const std::size_t own = problem->tests.size();
    std::string size;
    problem->grows_tests = false;  // So that it can be prepared again.
    prepared.large_tests = obtain_large_tests(engine, prepared, stop);
    if (prepared.large_tests) {
        const fs::path& folder = prepared.large_tests->path();
        const Record record = Record::read(folder);
        size = record.text("size");
        for (const std::string& shape : record.list("shapes")) {
            const PreparedProblem::TestFiles& files = prepared.tests.emplace_back(
                PreparedProblem::TestFiles{folder / (shape + ".in"), folder / (shape + ".ans")});
            problem->tests.push_back({.name = "large/" + shape,
                                      .input = files.input,
                                      .answer = files.answer,
                                      .comparison = problem->tests.back().comparison});
            prepared.largest_answer = std::max<std::uint64_t>(prepared.largest_answer, fs::file_size(files.answer));
        }
        prepared.limits.output = std::max(prepared.limits.output, (2 * prepared.largest_answer / MiB + 1) * MiB);
    }
    std::uint64_t largest = 0;
    for (const PreparedProblem::TestFiles& test : prepared.tests)
        largest = std::max<std::uint64_t>(largest, fs::file_size(test.input));
    const std::size_t grown = problem->tests.size() - own;
    prepared.warnings.push_back(
        fmt::format("these are testcase-ac's tests, not the original judge's: {} given and {} grown from its "
                    "validator; the largest is {}{}",
                    own, grown == 0 ? "none" : std::to_string(grown), format_size(largest),
                    grown == 0     ? ", so a program that passes may be too slow"
                    : size.empty() ? ""
                                   : ", with " + size));
    prepared.problem = problem;
}

}  // namespace grader
