#include "grader/judge/test_data.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "grader/base/encoding.hpp"
#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/text.hpp"
#include "grader/check/validation.hpp"
#include "grader/compile/code_text.hpp"
#include "grader/compile/convention.hpp"
#include "grader/judge/clean_data.hpp"

namespace grader {
namespace {

/// The entry's index: the size of the largest answer, a letter for each input and answer ('c' if it is in the entry),
/// and the warnings, a line each.
constexpr const char* data_index_name = "index";

constexpr Limits generator_limits{std::chrono::seconds(60), 4 * GiB, 1 * GiB};

fs::path stored_data_path(const fs::path& folder, std::size_t test, const char* extension) {
    return folder / (std::to_string(test) + extension);
}

bool needs_reference(const Problem& problem, const TestCase& test) {
    return test.answer.empty() && !test.literal_answer && problem.reference && !problem.interactor &&
           problem.max_passes == 1;
}

bool is_generated(const TestCase& test) {
    return test.input.empty() && test.generation;
}

/// Generous, so that a slow reference or machine still gives answers.
Limits reference_limits(const Problem& problem) {
    return {std::max<Duration>(10 * problem.limits.cpu, generator_limits.cpu),
            std::max(2 * problem.limits.memory, generator_limits.memory), generator_limits.output};
}

struct MakingPrograms {
    std::map<std::size_t, std::shared_ptr<const Program>> generators;
    std::vector<std::shared_ptr<const Program>> validators;
    std::shared_ptr<const Program> reference;
    std::string reference_name;
    std::string warning;
};

void build_reference_or_spare(Engine& engine, const Problem& problem, MakingPrograms& programs,
                              const std::stop_token& stop) {
    try {
        programs.reference = engine.build_reference(problem, stop);
        programs.reference_name = problem.reference->name;
    } catch (const Error& failure) {
        for (const Source& spare : problem.spare_references) {
            try {
                programs.reference = engine.build_submission(problem, spare, {}, stop).program;
            } catch (const Error& error) {
                if (lacking_language(error).empty()) throw;
            }
            if (!programs.reference) continue;
            programs.reference_name = spare.name;
            const std::string_view cause = split(failure.what(), '\n')[0];
            programs.warning =
                fmt::format("the answers were made by the accepted solution {}, because {}", quote(spare.name),
                            cause.substr(0, cause.size() - (cause.ends_with(':') ? 1 : 0)));
            return;
        }
        throw;
    }
}

/// A package that ships all its data was validated by its setter, and its validators may need tools that judging does
/// not; `verify` runs them.
MakingPrograms build_making_programs(Engine& engine, const Problem& problem, const std::stop_token& stop) {
    MakingPrograms programs;
    std::vector<std::function<void(const std::stop_token&)>> builds;
    for (const TestCase& test : problem.tests) {
        if (!is_generated(test) || programs.generators.contains(test.generation->generator)) continue;
        const std::size_t index = test.generation->generator;
        builds.emplace_back([&, index, target = &programs.generators[index]](const auto& token) {
            *target = engine.build_package_program(problem.generators.at(index), "generator", token);
        });
    }
    if (std::ranges::any_of(problem.tests, [&](const TestCase& test) { return needs_reference(problem, test); })) {
        builds.emplace_back([&](const auto& token) { build_reference_or_spare(engine, problem, programs, token); });
    }
    programs.validators.resize(builds.empty() ? 0 : problem.validators.size());
    for (std::size_t i = 0; i < programs.validators.size(); ++i) {
        builds.emplace_back([&, i](const auto& token) {
            programs.validators[i] = engine.build_validator(problem.validators[i].source, token).program;
        });
    }
    for_each_index(builds.size(), engine.pool().slots(), stop,
                   [&](std::size_t i, const auto& token) { builds[i](token); });
    return programs;
}

/// A guess matters only where a program of the problem has text that it may print or compare.
std::string encoding_warnings(const Languages& languages, const Problem& problem) {
    std::vector<const Source*> programs;
    if (problem.reference) programs.push_back(&*problem.reference);
    if (problem.interactor) programs.push_back(&problem.interactor->source);
    for (const PackageProgram& checker : problem.checkers) programs.push_back(&checker.source);
    for (const Source& generator : problem.generators) programs.push_back(&generator);
    for (const Source* program : programs) {
        for (const SourceFile& file : program->files) {
            const Language* language = languages.for_file(file.path);
            if (language == nullptr || !language->convention->declared_encoding(file.content).empty()) continue;
            const Decoded decoded = decode(file.content, program->encoding);
            if (!decoded.assumed || !has_literal(decoded.text, language->hash_comments, is_beyond_ascii)) continue;
            return fmt::format(
                "\nthe problem's {} is not UTF-8, and was assumed to be {}; if that is wrong, save it as UTF-8",
                quote(file.path), decoded.code_page);
        }
    }
    return "";
}

struct MadeTest {
    bool input_stored = false;
    bool answer_stored = false;
    std::uint64_t answer_bytes = 0;
    fs::path from_windows;
};

/// Makes tests one after another, keeping its boxes.
class TestMaker {
public:
    TestMaker(Pool& pool, const Problem& problem, const MakingPrograms& programs, const fs::path& folder)
        : pool_(pool), problem_(problem), programs_(programs), folder_(folder) {}

    MadeTest make(std::size_t index, const std::stop_token& stop) {
        const TestCase& test = problem_.tests[index];
        const Scheduler::Slot slot = pool_.scheduler().acquire(stop);
        MadeTest made;
        Fd input = !test.input.empty() ? open_file(test.input, O_RDONLY)
                   : test.generation   ? generate(test, stop)
                                       : sealed_file(test.literal_input);
        made.input_stored = keep(input, test.input, stored_data_path(folder_, index, ".in"), made);
        validate(test, input.get(), stop);
        Fd answer = !test.answer.empty()              ? open_file(test.answer, O_RDONLY)
                    : needs_reference(problem_, test) ? solve(test, input.get(), stop)
                                                      : sealed_file(test.literal_answer.value_or(""));
        made.answer_stored = keep(answer, test.answer, stored_data_path(folder_, index, ".ans"), made);
        made.answer_bytes = size_of(answer.get());
        return made;
    }

private:
    /// Stores the data unless it is a clean file of the problem's own, and leaves `data` open on what tests will get.
    bool keep(Fd& data, const fs::path& original, const fs::path& target, MadeTest& made) const {
        const DataFlaws flaws = problem_.binary_data ? DataFlaws() : find_flaws(data.get());
        if (flaws.from_windows() && made.from_windows.empty()) made.from_windows = original;
        if (flaws.any()) {
            write_clean_copy(data.get(), flaws, target);
        } else if (original.empty()) {
            copy_contents(data.get(), open_file(target, O_WRONLY | O_CREAT | O_TRUNC).get(), target);
        } else {
            return false;
        }
        data = open_file(target, O_RDONLY);
        return true;
    }

    Fd generate(const TestCase& test, const std::stop_token& stop) {
        const auto& [index, args] = *test.generation;
        // One box at a time: a problem may have hundreds of generators.
        const std::shared_ptr<const Program>& program = programs_.generators.at(index);
        if (!generator_ || &generator_->program() != program.get()) generator_.emplace(pool_, program);
        generator_->reset_folder({});
        Runner::Output output = generator_->run(-1, args, generator_limits, stop);
        require_success(output.result, generator_limits, "generator " + problem_.generators[index].name, test);
        return std::move(output.file);
    }

    void validate(const TestCase& test, int input, const std::stop_token& stop) {
        if (programs_.validators.empty()) return;
        if (!validation_) validation_.emplace(pool_, problem_, programs_.validators);
        if (const std::optional<std::string> objection = validation_->objection(test, input, stop)) {
            throw ProblemFault("invalid_test",
                               fmt::format("the input of test {} is not valid: {}", test.name, *objection));
        }
    }

    Fd solve(const TestCase& test, int input, const std::stop_token& stop) {
        if (!reference_) reference_.emplace(pool_, programs_.reference);
        reference_->reset_folder(test.files);
        const Limits limits = reference_limits(problem_);
        Runner::Output output = reference_->run(sealed_copy(input).get(), test.args, limits, stop);
        require_success(output.result, limits, "reference solution " + programs_.reference_name, test);
        return std::move(output.file);
    }

    static void require_success(const RunResult& result, const Limits& limits, const std::string& program,
                                const TestCase& test) {
        if (result.succeeded()) return;
        const std::string_view said = trim(result.error_output);
        throw ProblemFault("package_program_failed", fmt::format("on test {} the {} {}{}{}", test.name, program,
                                                                 describe_ending(result, run_limits(limits)),
                                                                 said.empty() ? "" : ": ", shorten(said, 500)));
    }

    Pool& pool_;
    const Problem& problem_;
    const MakingPrograms& programs_;
    const fs::path& folder_;
    std::optional<Runner> generator_;
    std::optional<InputValidation> validation_;
    std::optional<Runner> reference_;
};

std::string data_index(const Problem& problem, const std::vector<MadeTest>& tests) {
    std::uint64_t largest_answer = 0;
    std::string places;
    std::string warning;
    for (const MadeTest& test : tests) {
        largest_answer = std::max(largest_answer, test.answer_bytes);
        places += test.input_stored ? 'c' : '-';
        places += test.answer_stored ? 'c' : '-';
        if (!warning.empty() || test.from_windows.empty()) continue;
        warning = fmt::format(
            "test data such as {} has CRLF line ends, a BOM or UTF-16; it is used as UTF-8 with LF, and the files are "
            "unchanged",
            quote(test.from_windows.lexically_relative(problem.directory).string()));
    }
    return fmt::format("{}\n{}\n{}\n", largest_answer, places, warning);
}

void make_test_data(Engine& engine, const Problem& problem, const fs::path& folder, const ProgressListener& listener,
                    const std::stop_token& stop) {
    const std::size_t total = problem.tests.size();
    std::mutex mutex;
    std::size_t done = 0;
    if (listener) listener({Progress::Kind::Preparing, done, total});
    const MakingPrograms programs = build_making_programs(engine, problem, stop);
    std::vector<MadeTest> made(total);
    std::atomic<std::size_t> next = 0;
    run_on_threads(std::min<std::size_t>(engine.pool().slots(), total), stop, [&](const std::stop_token& token) {
        TestMaker maker(engine.pool(), problem, programs, folder);
        for (std::size_t index = next++; index < total; index = next++) {
            made[index] = maker.make(index, token);
            const std::lock_guard lock(mutex);
            if (listener) listener({Progress::Kind::Preparing, ++done, total});
        }
    });
    write_file(folder / data_index_name,
               data_index(problem, made) + programs.warning + encoding_warnings(engine.languages(), problem));
}

}  // namespace

void prepare_test_data(Engine& engine, PreparedProblem& prepared, const ProgressListener& listener,
                       const std::stop_token& stop) {
    const Problem& problem = *prepared.problem;
    Hasher spares("spare references 1");
    for (const Source& spare : problem.spare_references) spares.add(spare.language, digest_of(spare));
    const std::string key = "tests2-" + prepared.digest + (problem.spare_references.empty() ? "" : spares.hex());
    prepared.storage = engine.cache().obtain(
        key, stop, [&](const fs::path& folder) { make_test_data(engine, problem, folder, listener, stop); });
    const fs::path& folder = prepared.storage->path();
    const std::string index = read_start(open_file(folder / data_index_name, O_RDONLY).get());
    const std::vector<std::string_view> lines = split(index, '\n');
    prepared.largest_answer = std::stoull(std::string(lines.at(0)));
    prepared.tests.reserve(problem.tests.size());
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        const TestCase& test = problem.tests[i];
        prepared.tests.push_back(
            {lines.at(1).at(2 * i) == 'c' ? stored_data_path(folder, i, ".in") : test.input,
             lines.at(1).at(2 * i + 1) == 'c' ? stored_data_path(folder, i, ".ans") : test.answer});
    }
    for (std::size_t i = 2; i < lines.size(); ++i) {
        if (!lines[i].empty()) prepared.warnings.emplace_back(lines[i]);
    }
}

}  // namespace grader
