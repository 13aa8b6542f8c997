// A problem folder of the testcase-ac collection.
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "grader/base/fd.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/settings.hpp"
#include "grader/problem/solutions.hpp"
#include "grader/problem/statements.hpp"

namespace grader {
namespace {

constexpr std::size_t seeded_tests = 30;
constexpr std::size_t least_seeds_a_generator = 5;

/// The limits were set for the Baekjoon judge, which granted these to slower languages.
std::map<std::string, Allowance> baekjoon_allowances() {
    using std::chrono::seconds;
    return {{"java", {2, seconds(1), 2, 16 * MiB}},    {"kotlin", {2, seconds(1), 2, 16 * MiB}},
            {"python3", {3, seconds(2), 2, 32 * MiB}}, {"pypy3", {3, seconds(2), 2, 128 * MiB}},
            {"javascript", {3, seconds(2), 2, 0}},     {"go", {1, seconds(2), 1, 512 * MiB}}};
}

std::vector<std::string> programs_starting(Package& package, std::string_view prefix) {
    std::vector<std::string> names;
    for (const Package::Entry& entry : package.list("")) {
        if (entry.name.starts_with(prefix) && is_program_file(entry.name)) names.push_back(entry.name);
    }
    return names;
}

void add_answer_if_there(Package& package, const std::string& file, TestCase& test) {
    if (package.has_file(file)) test.answer = package.locate(file);
}

void add_fixed_inputs(Package& package, Problem& problem) {
    for (const Package::Entry& entry : package.list("")) {
        const std::string& file = entry.name;
        const std::size_t mark = file.find(".in");
        const bool input =
            mark != std::string::npos || (file.starts_with("testcase") && file.find(".out") == std::string::npos);
        if (!input || is_litter(file) || is_program_file(file) || !package.has_file(file)) continue;
        const std::string name(file.ends_with(".in") ? stem_of(file) : file);
        TestCase& test = problem.tests.emplace_back(TestCase{name, file.starts_with("sample"), package.locate(file)});
        add_answer_if_there(
            package, mark == std::string::npos ? file + ".out" : std::string(file).replace(mark, 3, ".out"), test);
    }
    std::ranges::sort(problem.tests, natural_less, &TestCase::name);
    std::stable_partition(problem.tests.begin(), problem.tests.end(), [](const TestCase& test) { return test.sample; });
}

void add_generated_inputs(Package& package, const Yaml& languages, Problem& problem) {
    const auto add_generator = [&](const std::string& file) {
        problem.generators.push_back(read_program(package, file));
        problem.generators.back().language = language_from_tag(languages[file].text_or(""));
        return problem.generators.size() - 1;
    };
    const std::vector<std::string> seeded = programs_starting(package, "generator");
    for (const std::string& file : seeded) {
        const std::size_t generator = add_generator(file);
        problem.random_calls.push_back({generator, {"{seed}"}});
        for (std::size_t seed = 1; seed <= std::max(least_seeds_a_generator, seeded_tests / seeded.size()); ++seed) {
            problem.tests.push_back({.name = fmt::format("{}/{}", file, seed),
                                     .generation = GeneratorCall{generator, {std::to_string(seed)}}});
        }
    }
    for (const std::string& file : programs_starting(package, "singlegen")) {
        TestCase& test =
            problem.tests.emplace_back(TestCase{.name = file, .generation = GeneratorCall{add_generator(file), {}}});
        add_answer_if_there(package, std::string(stem_of(file)) + ".out", test);
        add_answer_if_there(package, file + ".out", test);
    }
}

void add_known_solutions(Package& package, const Yaml& languages, Problem& problem) {
    using enum Verdict;
    for (const bool correct : {true, false}) {
        for (const std::string& file : programs_starting(package, correct ? "correct" : "rejected")) {
            problem.solutions.push_back(
                solution_at(package, file, file, correct ? std::vector{AC} : std::vector{WA, TLE, RTE}));
            problem.solutions.back().language = language_from_tag(languages[file].text_or(""));
        }
    }
    if (!problem.reference) problem.reference = first_accepted_source(problem);
}

void keep_answered_tests(const Package& package, Problem& problem) {
    const std::size_t unanswered =
        std::erase_if(problem.tests, [](const TestCase& test) { return test.answer.empty(); });
    if (problem.tests.empty())
        package.fail("", "cannot be judged: it has no answer file, and no correct* solution to make one");
    if (unanswered == 0) return;
    problem.warnings.push_back(fmt::format(
        "the problem has no correct* solution, so only the {} of its {} inputs that have an answer file are used",
        problem.tests.size(), problem.tests.size() + unanswered));
}

}  // namespace

std::optional<std::string> quick_testcase_ac_name(const fs::path& folder) {
    const Fd file(open((folder.native() + "/metadata.yaml").c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    std::array<char, 512> buffer{};
    const ssize_t size = file ? read(file.get(), buffer.data(), buffer.size()) : -1;
    std::string_view text(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    constexpr std::string_view start = "title: \"";
    if (!text.starts_with(start)) return std::nullopt;
    text.remove_prefix(start.size());
    const std::string_view title = text.substr(0, text.find_first_of("\"\\\n"));
    if (!text.substr(title.size()).starts_with("\"\n") || !is_utf8(title)) return std::nullopt;
    return std::string(title);
}

bool is_testcase_ac(Package& package) {
    if (std::ranges::any_of(package.list(""), [](const Package::Entry& entry) { return entry.name.ends_with(".ans"); }))
        return false;
    if (package.peek("metadata.yaml") != Package::Kind::Absent) return true;
    return package.peek("grader.yaml") == Package::Kind::Absent && !programs_starting(package, "correct").empty() &&
           (!programs_starting(package, "generator").empty() || !programs_starting(package, "singlegen").empty() ||
            std::ranges::any_of(package.list(""),
                                [](const Package::Entry& entry) { return entry.name.starts_with("testcase_"); }));
}

void read_testcase_ac(Package& package, Problem& problem) {
    const Yaml metadata = package.yaml("metadata.yaml");
    problem.name = metadata["title"].text_or("");
    problem.credits.url = metadata["externalLink"].text_or("");
    // A limit of 0 stands for none.
    if (const double time = metadata["timeLimitMs"].number_or(0, 0, 3'600'000); time >= 1) {
        problem.limits.cpu = Duration(static_cast<std::int64_t>(time * 1000));
    }
    if (const double memory = metadata["memoryLimitMb"].number_or(0, 0, 1 << 20); memory >= 1) {
        problem.limits.memory = static_cast<std::uint64_t>(memory * MiB);
    }
    problem.output_limit_stated = false;
    problem.allowances = baekjoon_allowances();
    read_settings(package, problem, "");
    add_statements(package, "", problem);

    if (package.has_file("checker.cpp")) {
        problem.checkers.push_back({read_program(package, "checker.cpp"), Protocol::Testlib});
    } else if (metadata["isSpecialJudge"].flag_or(false)) {
        metadata["isSpecialJudge"].unsupported("a special-judge problem without checker.cpp");
    }
    add_known_solutions(package, metadata["codes"], problem);
    if (metadata["outputOnly"].flag_or(false)) {
        problem.tests.push_back({.name = "empty input"});
    } else {
        add_fixed_inputs(package, problem);
        add_generated_inputs(package, metadata["codes"], problem);
        if (package.has_file("validator.cpp")) add_validator(problem, package, "validator.cpp", Protocol::Testlib);
    }
    if (!problem.reference) keep_answered_tests(package, problem);
    if (problem.tests.empty()) package.fail("", "cannot be judged: it has no input file and no generator");
    problem.warnings.emplace_back(
        "these are testcase-ac's tests, not the original judge's: a program that passes may still be wrong or too "
        "slow");
}

}  // namespace grader
