// Packages that are damaged, or made to do harm.
#include <fmt/core.h>
#include <sys/stat.h>

#include <random>

#include "grader/base/text.hpp"
#include "grader/model/scoring.hpp"
#include "grader/problem/icpc/glob.hpp"
#include "grader/problem/test_folder.hpp"

namespace grader {
namespace {

TEST(Package, AFilesNameCannotBreakAMessagesLine) {
    const Files files = {{"metadata.yaml", ""}, {"correct.py", "x"}, {"singlegen_\n\xE4.py", ""}};
    EXPECT_EQ(TestFolder(files).refusal(), R"(bad_problem: singlegen_\n\xe4.py: singlegen_\n\xe4.py is empty)");
}

TEST(Package, FollowsLinksOnlyInside) {
    const auto with_link = [](const std::string& link, const std::string& target) {
        const TestFolder folder(
            icpc_files("") +
            Files{{"data/secret/2.ans", ""}, {"data/secret/2.in", ""}, {"../outside/1.in", ""}, {"../p2", ""}});
        remove_tree(folder.path() / link);
        fs::create_symlink(target, folder.path() / link);
        return folder.refusal();
    };
    EXPECT_EQ(with_link("data/secret/2.in", "../sample/1.in"), "loaded");
    EXPECT_EQ(with_link("data/secret/gen.sh", "../../../p2"), "loaded");
    EXPECT_EQ(with_link("data/secret/2.in", "../../../p2"),
              "bad_problem: data/secret/2.in: is a link that leaves the package");
    EXPECT_EQ(with_link("data/secret/g", "../../../outside"),
              "bad_problem: data/secret/g: is a link that leaves the package");
    EXPECT_EQ(with_link("data", "../outside"), "bad_problem: data: is a link that leaves the package");
    EXPECT_EQ(with_link("problem.yaml", "../p2"), "bad_problem: problem.yaml: is a link that leaves the package");
    EXPECT_EQ(with_link("submissions/accepted/a.c", "../../../p2"),
              "bad_problem: submissions/accepted/a.c: is a link that leaves the package");
    EXPECT_EQ(with_link("data/secret/2.in", "2.in"),
              "bad_problem: data/secret/2.in: is a broken link or a special file");
    EXPECT_TRUE(with_link("data/secret/loop", ".").ends_with("is a link making a loop?"));
}

TEST(Package, NeverOpensAPipe) {
    const TestFolder folder(Files{{"1.ans", ""}});
    ASSERT_EQ(mkfifo((folder.path() / "1.in").c_str(), 0600), 0);
    EXPECT_EQ(folder.refusal(), "bad_problem: 1.in: is a broken link or a special file");
}

TEST(Package, BoundsWhatYamlExpandsTo) {
    std::string laughs = "a0: &a0 [x, x]\n";
    for (int i = 1; i < 40; ++i) laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    EXPECT_TRUE(TestFolder(icpc_files(laughs)).refusal().ends_with("the YAML expands to more than 32 MiB"));
    expect_refusal(icpc_files("a: &a [*a]"), "bad_problem: problem.yaml:1: an alias refers to the value that holds it");
    expect_refusal(icpc_files("a: " + std::string(5000, '[')),
                   "bad_problem: problem.yaml:1: the YAML is nested more than 64 deep");
    expect_refusal(icpc_files(std::string(2 * MiB, '#')), "file_too_large: problem.yaml is 2 MiB");
    EXPECT_EQ(TestFolder(icpc_files("source: &m {memory: 010}\nlimits: {<<: *m}")).load().limits.memory, 10 * MiB);
}

TEST(Glob, MatchesWithinFoldersAndTheirContents) {
    const Glob glob("secret/{a,b{1,2}}*", "it");
    for (const char* path : {"secret/a", "secret/b2x", "secret/ax/1"}) EXPECT_TRUE(glob.matches(path)) << path;
    for (const char* path : {"secret", "secret/b", "secret/x/a", "sample/a"}) EXPECT_FALSE(glob.matches(path)) << path;
    EXPECT_TRUE(Glob("a.{py, cpp}", "it").matches("a.cpp"));
    EXPECT_FALSE(Glob("[a]?", "it").matches("ab"));
    EXPECT_THROW(Glob("{a", "it"), InputError);
    std::string doubling;
    for (int i = 0; i < 100; ++i) doubling += "{a,b}";
    EXPECT_THROW(Glob(doubling, "it"), InputError);
}

std::string mutated(std::string text, std::mt19937& random) {
    const Words pieces = split_words(
        R"(- : , [ ] { } " ' * &a *a << ~ 0 -1 1e999 nan 99999999999 ../ / % %9d {{ }} {seed: < > = ; \ inf sample secret)");
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
        const std::size_t at = random() % (text.size() + 1);
        const std::size_t word_end = std::min(text.find_first_of(" \n\"<:,]}", at), text.size());
        switch (random() % 5) {
            case 0:
                text.erase(at, random() % 12);
                break;
            case 1:
                text.insert(at, text.substr(random() % (text.size() + 1), random() % 40));
                break;
            case 2:
                text.insert(at, 1, static_cast<char>(random()));
                break;
            default:
                text.replace(at, word_end - at, pieces[random() % pieces.size()]);
        }
    }
    return text;
}

/// Whatever is loaded must be safe to judge.
void check_usable(const Problem& problem) {
    ASSERT_FALSE(problem.tests.empty());
    ASSERT_GT(problem.limits.cpu.count(), 0);
    for (const TestCase& test : problem.tests) {
        ASSERT_TRUE(!test.generation || test.generation->generator < problem.generators.size());
        ASSERT_TRUE(!test.answer.empty() || test.literal_answer || problem.reference);
        ASSERT_TRUE(test.input.empty() || test.input.native().starts_with(problem.directory.native() + "/"));
    }
    ASSERT_TRUE(!problem.scoring || problem.scoring->tests.size() == problem.tests.size());
    const std::vector<TestResult> accepted(problem.tests.size(), {.verdict = Verdict::AC});
    ASSERT_EQ(standing_of(problem, accepted, {}).counted.size(), accepted.size());
}

TEST(Package, AnyDamageGivesAProblemOrOneClearLine) {
    const std::vector<Files> packages = {
        grouped_files("problem_format_version: 2025-09\ntype: [scoring]\nname: {en: A}\nconstants: {n: 2}\nlimits: "
                      "{time_limit: 1}\ncredits: {authors: [B]}\n",
                      "test_group.yaml",
                      {{"secret/g1/", "max_score: 20\nargs: ['{{n}}']\n"},
                       {"secret/g2/", "max_score: 80\nscore_aggregation: min\nrequire_pass: [secret/g1]\n"}}) +
            Files{{"submissions/submissions.yaml",
                   "accepted/{a,b}.*:\n  score: [1, 100]\n  secret/g*: {permitted: [AC], score: 20}\n"},
                  {"grader.yaml", "allowances: {java: {time_extra: 1s}}\n"},
                  {"generators/g.c", "#include \"h.h\"\n"},
                  {"generators/h.h", "x"},
                  {"generators/generators.yaml",
                   "data:\n  secret:\n    data:\n      g1:\n        data:\n        - a: {generate: \"g.c 'x' {seed:1} "
                   "{count}\", count: 2..=3}\n        - b: {copy: /data/sample/1}\n"}},
        grouped_files("type: scoring\nvalidator_flags: float_tolerance 1e-6\ngrading: {objective: max}\n",
                      "testdata.yaml",
                      {{"", "on_reject: continue\ngrader_flags: ignore_sample min\nrange: 0 inf\naccept_score: 3\n"}}) +
            Files{{"domjudge-problem.ini", "name = 'A'\ntimelimit = 2 ; seconds\n"},
                  {".timelimit", "2\n"},
                  {"submissions/x/a.c", "// @EXPECTED_RESULTS@: CORRECT\n// @EXPECTED_SCORE@: 3\n"}},
        polygon_files(
            R"(<test group="a" points="1"/><test group="b" points="2"/><test group="b" cmd="gen 1"/>)",
            R"(<group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>)"),
        {{"metadata.yaml", "title: \"A\"\ntimeLimitMs: 1000\nmemoryLimitMb: 64\ncodes: {correct.py: pypy3}\n"},
         {"correct.py", "x"},
         {"1.in", ""}},
        {{"grader.yaml",
          "limits: {time: 1s}\ncomparison: {float_tolerance: 0.1}\nvalidator: {source: v.py, protocol: testlib}\n"},
         {"v.py", "x"},
         {"1.in", ""},
         {"1.ans", ""}}};
    const char* asked = std::getenv("GRADER_FUZZ_ROUNDS");
    const int rounds = asked != nullptr ? std::stoi(asked) : 100;
    std::mt19937 random(6);
    for (const Files& files : packages) {
        const TestFolder folder(files);
        ASSERT_EQ(folder.refusal(), "loaded");
        for (const auto& [name, content] : files) {
            for (int round = 0; round < rounds && (content.size() > 15 || name == ".timelimit"); ++round) {
                const std::string damaged = mutated(content, random);
                write_file(folder.path() / name, damaged);
                SCOPED_TRACE(name + ": " + printable(damaged));
                try {
                    check_usable(folder.load());
                } catch (const InputError& error) {
                    ASSERT_EQ(printable_line(error.what()), error.what());
                    ASSERT_TRUE(std::string_view(error.what()).starts_with(folder.path().native())) << error.what();
                }
            }
            write_file(folder.path() / name, content);
        }
    }
}

}  // namespace
}  // namespace grader
