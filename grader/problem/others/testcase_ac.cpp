// A problem folder of the testcase-ac collection.
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "grader/base/fd.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/formats.hpp"
#include "grader/problem/others/other_judges.hpp"
#include "grader/problem/plain/tests.hpp"
#include "grader/problem/programs.hpp"
#include "grader/problem/settings.hpp"
#include "grader/problem/solutions.hpp"
#include "grader/problem/statements.hpp"

namespace grader {
namespace {

constexpr std::size_t seeded_tests = 30;
constexpr std::size_t least_seeds_a_generator = 5;
constexpr std::uint64_t least_runtime_memory = 128 * MiB;

/// The limits were set for the Baekjoon judge, which granted these to slower languages.
std::map<std::string, Allowance> baekjoon_allowances() {
    using std::chrono::seconds;
    return {{"java", {2, seconds(1), 2, 16 * MiB}},    {"kotlin", {2, seconds(1), 2, 16 * MiB}},
            {"python3", {3, seconds(2), 2, 32 * MiB}}, {"pypy3", {3, seconds(2), 2, 128 * MiB}},
            {"javascript", {3, seconds(2), 2, 0}},     {"typescript", {3, seconds(2), 2, 0}},
            {"csharp", {2, seconds(1), 2, 16 * MiB}},  {"go", {1, seconds(2), 1, 512 * MiB}}};
}

std::vector<std::string> programs_starting(Package& package, std::string_view prefix) {
    std::vector<std::string> names;
    for (const Package::Entry& entry : package.list("")) {
        if (entry.name.starts_with(prefix) && is_program_file(entry.name)) names.push_back(entry.name);
    }
    return names;
}

/// The format's own spelling is ".out", and wins; ".ans" is what `explain` saves.
void add_answer_if_there(Package& package, const std::string& before, const std::string& after, TestCase& test) {
    for (const char* mark : {".ans", ".out"}) {
        if (package.has_file(before + mark + after)) test.answer = package.locate(before + mark + after);
    }
}

void add_fixed_inputs(Package& package, Problem& problem) {
    for (const Package::Entry& entry : package.list("")) {
        const std::string& file = entry.name;
        const std::size_t mark = file.find(".in");
        const bool answer = file.find(".out") != std::string::npos || file.find(".ans") != std::string::npos;
        const bool input = mark != std::string::npos || (file.starts_with("testcase") && !answer);
        if (!input || is_litter(file) || is_program_file(file) || !package.has_file(file)) continue;
        const std::string name(file.ends_with(".in") ? stem_of(file) : file);
        TestCase& test = problem.tests.emplace_back(TestCase{name, is_sample_name(name), package.locate(file)});
        add_answer_if_there(package, file.substr(0, mark), mark == std::string::npos ? "" : file.substr(mark + 3),
                            test);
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
        add_answer_if_there(package, std::string(stem_of(file)), "", test);
        add_answer_if_there(package, file, "", test);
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

void keep_answered_tests(const Package& package, Problem& problem, const LoadOptions& options) {
    if (options.only_to_show) return;
    const std::size_t unanswered =
        std::erase_if(problem.tests, [](const TestCase& test) { return test.answer.empty(); });
    if (problem.tests.empty() && options.own_tests.empty())
        package.fail("",
                     "cannot be judged: it has no answer file, and no correct* solution to make one; `judge "
                     "--reference FILE` takes yours");
    if (unanswered == 0) return;
    problem.warnings.push_back(fmt::format(
        "the problem has no correct* solution, so only the {} of its {} inputs that have an answer file are used",
        problem.tests.size(), problem.tests.size() + unanswered));
}

/// The entries of the folder that are no part of the problem, other than notes and headers.
std::vector<std::string> unused_entries(Package& package, const Problem& problem) {
    std::set<std::string> used = {"metadata.yaml", "grader.yaml", "checker.cpp", "validator.cpp"};
    for (const TestCase& test : problem.tests) used.insert({test.input.filename(), test.answer.filename()});
    for (const Statement& statement : problem.statements) used.insert(statement.path.filename());
    for (const Source& generator : problem.generators) used.insert(generator.name);
    for (const Solution& solution : problem.solutions) used.insert(solution.name);
    std::vector<std::string> unused;
    for (const Package::Entry& entry : package.list("")) {
        if (!used.contains(entry.name) && !is_litter(entry.name) && !is_header_name(entry.name) &&
            !is_one_of(to_lower(stem_of(entry.name)), "readme license"))
            unused.push_back(entry.name);
    }
    return unused;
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
    // Answers named .ans suggest a plain folder, unless they were saved into one that is clearly the collection's.
    if (std::ranges::any_of(package.list(""),
                            [](const Package::Entry& entry) { return entry.name.ends_with(".ans"); })) {
        if (package.peek("metadata.yaml") == Package::Kind::File)
            return package.read("metadata.yaml", max_settings_bytes).find("timeLimitMs") != std::string::npos;
        if (programs_starting(package, "correct_").empty()) return false;
    }
    if (package.peek("metadata.yaml") != Package::Kind::Absent) return true;
    return package.peek("grader.yaml") == Package::Kind::Absent && !programs_starting(package, "correct").empty() &&
           (!programs_starting(package, "generator").empty() || !programs_starting(package, "singlegen").empty() ||
            std::ranges::any_of(package.list(""),
                                [](const Package::Entry& entry) { return entry.name.starts_with("testcase_"); }));
}

void read_testcase_ac(Package& package, Problem& problem, const LoadOptions& options) {
    const Yaml metadata = package.yaml("metadata.yaml");
    metadata.warn_of_unknown_keys(
        "title externalLink authors timeLimitMs memoryLimitMb isSpecialJudge outputOnly codes", problem.warnings);
    problem.name = metadata["title"].text_or("");
    problem.credits.url = metadata["externalLink"].text_or("");
    // A limit of 0 stands for none.
    if (const double time = metadata["timeLimitMs"].number_or(0, 0, 3'600'000); time >= 1) {
        problem.limits.cpu = Duration(static_cast<std::int64_t>(time * 1000));
    } else {
        problem.warnings.push_back("the problem states no time limit: it is " + format_duration(problem.limits.cpu) +
                                   " unless --time sets it");
    }
    if (const double memory = metadata["memoryLimitMb"].number_or(0, 0, 1 << 20); memory >= 1) {
        problem.limits.memory = static_cast<std::uint64_t>(memory * MiB);
    } else {
        problem.warnings.push_back("the problem states no memory limit: it is " + format_size(problem.limits.memory) +
                                   " unless --memory sets it");
    }
    problem.output_limit_stated = false;
    problem.allowances = baekjoon_allowances();
    // Some limits are below what these runtimes need to start. Baekjoon made exceptions that the collection lacks.
    for (const char* family : {"java", "kotlin", "javascript", "typescript", "csharp", "ruby", "php"}) {
        Allowance allowance = problem.allowances.contains(family) ? problem.allowances[family] : Allowance();
        const std::uint64_t granted = allowance.applied_to(problem.limits).memory;
        if (granted >= least_runtime_memory) continue;
        allowance.memory_extra += least_runtime_memory - granted;
        problem.allowances[family] = allowance;
    }
    read_settings(package, problem, "");
    add_statements(package, "", problem);

    if (options.checker) {
        problem.checkers.push_back({*options.checker, Protocol::Testlib});
    } else if (package.has_file("checker.cpp")) {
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
    const std::vector<std::string> unused = unused_entries(package, problem);
    report_unused_checkers(package, unused, !options.comparison.any() && !options.only_to_show, problem);
    for (const std::string& name : unused) {
        // A program is more often the user's own attempt than a part that was misnamed.
        (is_program_file(name) ? problem.remarks : problem.warnings)
            .push_back(package.shown(name) + " is not used: the format has no place for it");
    }
    if (!problem.reference) keep_answered_tests(package, problem, options);
    if (problem.tests.empty() && options.own_tests.empty())
        package.fail("", "cannot be judged: it has no input file and no generator");
    problem.grows_tests = options.large_tests && !metadata["outputOnly"].flag_or(false);
    if (problem.grows_tests) return;
    problem.warnings.emplace_back(
        "these are testcase-ac's tests, not the original judge's: a program that passes may still be wrong or too "
        "slow");
}

}  // namespace grader
