#include "grader/judge/large/input_grower.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/host.hpp"
#include "grader/base/log.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/text.hpp"
#include "grader/check/validation.hpp"
#include "grader/compile/code_text.hpp"

namespace grader {
namespace {

std::vector<SourceFile> inverse_headers() {
    std::vector<SourceFile> files;
    for (const std::string name :
         {"inverse.hpp", "pattern.hpp", "plan.hpp", "search.hpp", "stream.hpp", "writer.hpp"}) {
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
        doubted = doubted && !line.starts_with('}');  // It was about a function that has ended.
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

/// The problem's first few small inputs, each ended by a zero byte.
std::string small_inputs_of(const PreparedProblem& prepared) {
    std::string examples;
    for (std::size_t i = 0; i < std::min<std::size_t>(prepared.tests.size(), 40); ++i) {
        const std::string input = try_read_file(prepared.tests[i].input, 4 * KiB).value_or("");
        if (input.size() > 1 && input.size() < 4 * KiB) examples += input + '\0';
    }
    return examples;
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

/// `summary` is the largest size, its bound and its name.
void describe_size(GrownInput& input, const std::string& summary) {
    const Words words = split_words(summary);
    if (words.size() < 3) return;
    input.size = fmt::format("{} = {} of at most {}", printable_line(join(std::span(words).subspan(2), " ")), words[0],
                             words[1]);
    input.share_of_bound =
        parse_finite_number(words[0]).value_or(0) / std::max(parse_finite_number(words[1]).value_or(1), 1.0);
}

}  // namespace

bool InputGrower::suits(const Problem& problem) {
    return testlib_validator_of(problem) != nullptr;
}

void InputGrower::add_version_to(Hasher& key) {
    for (const SourceFile& file : inverse_headers()) key.add(file.path, file.content);
}

InputGrower::InputGrower(Engine& engine, const PreparedProblem& prepared, const std::stop_token& stop)
    : engine_(engine), problem_(*prepared.problem) {
    const SourceFile* validator = testlib_validator_of(problem_);
    if (validator != nullptr) inverse_ = build_inverse(engine, problem_, *validator, stop);
    if (!inverse_) return;
    validators_ = {engine.build_package_program(problem_.validators[0].source, "input validator", stop)};
    clues_ = {unsure_lines(validator->content), constants_in(validator->content)};
    examples_ = small_inputs_of(prepared);
}

std::vector<GrownInput> InputGrower::grow(std::size_t first, std::size_t count, const std::stop_token& stop) {
    std::vector<GrownInput> inputs(inverse_ ? count : 0);
    Pool& pool = engine_.pool();
    for_each_index(inputs.size(), pool.slots(), stop, [&](std::size_t i, const std::stop_token& token) {
        const char* shape = shapes.at(first + i);
        const Scheduler::Slot slot = pool.scheduler().acquire(token);
        const Runner::Output made =
            Runner(pool, inverse_)
                .run(sealed_file(examples_).get(), {std::to_string(first + i), clues_[0], clues_[1]},
                     {std::chrono::seconds(20), GiB, 16 * MiB}, token);
        const auto objection =
            !made.result.succeeded()
                ? std::optional<std::string>("no valid input was found")
                : InputValidation(pool, problem_, validators_).objection(problem_.tests.back(), made.file.get(), token);
        if (objection) return log::debug(fmt::format("there is no large input {}: {}", shape, *objection));
        inputs[i] = {shape, read_start(made.file.get())};
        describe_size(inputs[i], made.result.error_output);
    });
    std::erase_if(inputs, [&](const GrownInput& input) {
        return input.text.empty() || !made_.insert(std::hash<std::string>()(input.text)).second;
    });
    return inputs;
}

}  // namespace grader
