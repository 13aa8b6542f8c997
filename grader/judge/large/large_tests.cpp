#include "grader/judge/large/large_tests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/parallel.hpp"
#include "grader/base/text.hpp"
#include "grader/compile/record.hpp"
#include "grader/judge/digest.hpp"
#include "grader/judge/large/answering.hpp"
#include "grader/problem/own_tests.hpp"

namespace grader {
namespace {

/// Leaves Cache::obtain without an entry.
struct Provisional {
    std::shared_ptr<const CacheEntry> entry;
};

/// Returns the changed problem.
std::shared_ptr<Problem> remove_tests(PreparedProblem& prepared, const std::function<bool(const TestCase&)>& goes) {
    const auto problem = std::make_shared<Problem>(*prepared.problem);
    for (auto i = std::ssize(problem->tests); i-- > 0;) {
        if (!goes(problem->tests.begin()[i])) continue;
        problem->tests.erase(problem->tests.begin() + i);
        prepared.tests.erase(prepared.tests.begin() + i);
    }
    prepared.problem = problem;
    return problem;
}

/// Writes them with a Record. False if a quieter machine might have kept more.
bool write_large_tests(Engine& engine, const PreparedProblem& prepared, const fs::path& folder,
                       const std::stop_token& stop) {
    std::optional<InputGrower> grower;
    std::optional<Answering> answering;
    std::vector<GrownInput> inputs;
    for_each_index(2, 2, stop, [&](std::size_t step, const std::stop_token& token) {
        if (step == 0) inputs = grower.emplace(engine, prepared, token).grow(0, InputGrower::usual_shapes, token);
        if (step == 1) answering.emplace(engine, prepared, token);
    });
    Record record;
    std::string size;
    double reached = 0;
    const auto keep_fair = [&](const std::vector<GrownInput>& grown) {
        std::vector<std::optional<std::string>> answers(grown.size());
        for_each_index(grown.size(), engine.pool().slots(), stop, [&](std::size_t i, const std::stop_token& token) {
            answers[i] = answering->answer_to(grown[i], token);
        });
        for (std::size_t i = 0; i < grown.size(); ++i) {
            const GrownInput& input = grown[i];
            if (!answers[i]) continue;
            write_file(folder / (input.shape + ".in"), input.text);
            write_file(folder / (input.shape + ".ans"), *answers[i]);
            record.add("shapes", input.shape);
            if (input.share_of_bound <= reached) continue;
            reached = input.share_of_bound;
            size = input.size;
        }
    };
    keep_fair(inputs);
    // Each further shape aims at half of what the one before did.
    double aim = inputs.empty() ? 0 : 0.9;
    for (std::size_t shape = InputGrower::usual_shapes; shape < InputGrower::shapes.size() && reached < aim;
         ++shape, aim /= 2)
        keep_fair(grower->grow(shape, 1, stop));
    // Groups name their tests by number.
    if (!prepared.problem->scoring) record.add_all("misread", misread_tests(engine, prepared, stop));
    if (answering->is_unconfirmed()) record.add("unconfirmed", "yes");
    record.add("size", size).write(folder);
    return !answering->was_hindered();
}

/// What a busy machine made is kept for the hour, so that a batch has the same tests throughout.
std::shared_ptr<const CacheEntry> cached_large_tests(Engine& engine, const PreparedProblem& given,
                                                     const std::stop_token& stop) try {
    Cache& cache = engine.cache();
    Hasher hasher("large tests 4");
    InputGrower::add_version_to(hasher.add("problem", given.digest));
    const std::string key = "large-tests-" + hasher.hex();
    const std::string this_hour = key + "-" + utc_timestamp().substr(0, 13);
    return cache.obtain(key, stop, [&](const fs::path& folder) {
        if (auto entry = cache.find(this_hour)) throw Provisional{std::move(entry)};
        if (write_large_tests(engine, given, folder, stop)) return;
        throw Provisional{cache.obtain(this_hour, stop, [&](const fs::path& target) { fs::rename(folder, target); })};
    });
} catch (const Provisional& provisional) {
    return provisional.entry;
}

/// Null if it cannot have any. A problem with all its answers is judged without them if its programs do not build.
std::shared_ptr<const CacheEntry> obtain_large_tests(Engine& engine, PreparedProblem& prepared,
                                                     const std::stop_token& stop) try {
    // The user's tests need not keep to the statement, so nothing is learnt from them.
    PreparedProblem given = prepared;
    const Problem& problem = *remove_tests(given, is_own_test);
    if (!problem.reference || problem.tests.empty() || !InputGrower::suits(problem)) return nullptr;
    if (given.tests.size() != prepared.tests.size()) given.digest = digest_of(problem, engine.cache(), stop);
    return cached_large_tests(engine, given, stop);
} catch (const Error& error) {
    if (is_host_failure(error)) throw;
    prepared.warnings.push_back("no large tests were made: " + std::string(split(error.what(), '\n')[0]));
    return nullptr;
}

std::string worth_of_tests(const PreparedProblem& prepared, std::size_t grown, const std::string& size) {
    std::size_t count = 0;
    std::uint64_t largest = 0;
    for (std::size_t i = 0; i < prepared.tests.size(); ++i) {
        if (is_own_test(prepared.problem->tests[i])) continue;
        ++count;
        largest = std::max<std::uint64_t>(largest, fs::file_size(prepared.tests[i].input));
    }
    return fmt::format(
        "these are testcase-ac's tests, not the original judge's: {} given and {} grown from its "
        "validator; the largest is {}{}",
        count - grown, grown == 0 ? "none" : std::to_string(grown), format_size(largest),
        grown == 0     ? ", so a program that passes may be too slow"
        : size.empty() ? ""
                       : ", with " + size);
}

}  // namespace

void add_large_tests(Engine& engine, PreparedProblem& prepared, const std::stop_token& stop) {
    prepared.large_tests = obtain_large_tests(engine, prepared, stop);
    const Record record = prepared.large_tests ? Record::read(prepared.large_tests->path()) : Record();
    const Comparison comparison =
        prepared.problem->tests.empty() ? Comparison() : prepared.problem->tests.back().comparison;
    Words misread = record.list("misread");
    if (misread.size() == prepared.tests.size()) misread.clear();
    const auto problem =
        remove_tests(prepared, [&](const TestCase& test) { return std::ranges::count(misread, test.name) > 0; });
    problem->grows_tests = false;  // So that it can be prepared again.
    if (!misread.empty()) {
        prepared.warnings.push_back(
            fmt::format("the reference solution skips an empty line of text, so its answer is in doubt and the test is "
                        "left out: {}",
                        shorten(join(misread, ", "), 200)));
    }
    const Words shapes = record.list("shapes");
    for (const std::string& shape : shapes) {
        const fs::path& folder = prepared.large_tests->path();
        const PreparedProblem::TestFiles files{folder / (shape + ".in"), folder / (shape + ".ans"),
                                               !record.text("unconfirmed").empty()};
        prepared.tests.push_back(files);
        problem->tests.push_back(
            {.name = "large/" + shape, .input = files.input, .answer = files.answer, .comparison = comparison});
        prepared.largest_answer = std::max<std::uint64_t>(prepared.largest_answer, fs::file_size(files.answer));
    }
    prepared.warnings.push_back(worth_of_tests(prepared, shapes.size(), record.text("size")));
}

}  // namespace grader
