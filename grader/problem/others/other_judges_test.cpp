#include <fmt/core.h>

#include <random>

#include "grader/model/scoring.hpp"
#include "grader/problem/test_folder.hpp"

namespace grader {
namespace {

Files with_tests(const Words& names, Files files) {
    for (const std::string& name : names) files[name + ".in"] = files[name + ".out"] = name;
    return files;
}

Files hydro_files(const std::string& config) {
    return with_tests({"1", "2", "3"}, {{"config.yaml", config}});
}

Files dmoj_files(const std::string& init) {
    return with_tests({"1"}, {{"init.yml", "in: 1.in\nout: 1.out\n" + init}});
}

/// The score when the tests marked '-' fail.
double score_with(const Problem& problem, std::string_view marks) {
    std::vector<TestResult> results(problem.tests.size());
    for (std::size_t i = 0; i < results.size(); ++i)
        results[i].verdict = marks.at(i) == '+' ? Verdict::AC : Verdict::WA;
    return standing_of(problem, results, {}).score;
}

const Files testlib_checker = {{"chk.cc", "#include \"testlib.h\"\nregisterTestlibCmd(argc, argv);"},
                               {"testlib.h", ""}};

TEST(Hydro, ReadsLimitsFilesAndLanguages) {
    const Problem problem = TestFolder(hydro_files("time: 1500\nmemory: 64m\nfilename: sum\ndetail: false\n"
                                                   "langs: [cc.cc17o2, cc, py.py3, r]\ntime_limit_rate: {py: 3}"))
                                .load();
    EXPECT_EQ(problem.limits, (Limits{std::chrono::milliseconds(1500), 64 * MiB}));
    EXPECT_EQ((Words{problem.input_file, problem.output_file}), (Words{"sum.in", "sum.out"}));
    EXPECT_EQ(problem.languages, (Words{"cpp", "python3"}));
    EXPECT_EQ(problem.allowances.at("pypy3").time_factor, 3);
    EXPECT_TRUE(warns(problem, "config.yaml:4: the key 'detail' is ignored"));
    EXPECT_EQ(score_with(problem, "-++"), 67);
    EXPECT_EQ(TestFolder(hydro_files("type: default")).load().limits, (Limits{std::chrono::seconds(1), 256 * MiB}));
    EXPECT_TRUE(warns(TestFolder(hydro_files("time: 2")).load(), "taken as 2s"));
}

TEST(Hydro, ScoresSubtasks) {
    const Problem problem = TestFolder(hydro_files(R"(subtasks:
- {id: 7, if: [2], cases: [{input: 3.in, output: 3.out}, {input: 1.in, output: 1.out}], type: sum}
- {id: 2, score: 30, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]})"))
                                .load();
    EXPECT_EQ(test_names(problem), (Words{"1", "2", "3", "1-4"}));
    EXPECT_EQ(score_with(problem, "++++"), 100);
    EXPECT_EQ(score_with(problem, "++-+"), 65);
    EXPECT_EQ(score_with(problem, "+-++"), 0);
    const Problem found =
        TestFolder(with_tests({"a1-1", "a1-2", "a2_1", "spare"}, {{"config.yaml", "time: 1s"}})).load();
    EXPECT_EQ(score_with(found, "+-+"), 50);
    EXPECT_TRUE(warns(found, "spare.in is not a test"));
}

TEST(Hydro, UnstatedScoresAlwaysMakeAHundred) {
    std::mt19937 random(1);
    for (int round = 0; round < 20; ++round) {
        std::string config = "subtasks:\n";
        for (auto subtasks = 1 + random() % 9; subtasks > 0; --subtasks) {
            config += fmt::format("- type: {}\n  cases:\n", Words{"min", "max", "sum"}[random() % 3]);
            for (auto cases = 1 + random() % 15; cases > 0; --cases) config += "  - {input: 1.in, output: 1.out}\n";
        }
        const Problem problem = TestFolder(hydro_files(config)).load();
        EXPECT_EQ(score_with(problem, std::string(problem.tests.size(), '+')), 100) << config;
        EXPECT_EQ(problem.scoring.value().groups[0].max_score, 100) << config;
    }
}

TEST(Hydro, ReadsCheckers) {
    const auto load = [](const std::string& config) {
        return TestFolder(hydro_files(config) + testlib_checker).load();
    };
    EXPECT_EQ(load("checker_type: testlib\nchecker: {file: chk.cc, lang: cc}").checkers.size(), 1);
    EXPECT_TRUE(warns(load("checker: chk.cc"), "taken to be testlib"));
    EXPECT_TRUE(warns(load("checker_type: default\nchecker: chk.cc"), "the checker is not run"));
    EXPECT_EQ(load("checker_type: testlib\nchecker: rcmp4").tests[0].comparison.relative_tolerance, 1e-4);
    EXPECT_TRUE(load("checker_type: strict").tests[0].comparison.space_change_sensitive);
}

TEST(Hydro, RefusesWhatCouldChangeAVerdictUnlessTheUserSettlesIt) {
    const std::string uneven = "cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out, time: 3s}]";
    for (const auto& [config, feature] : Files{{"type: objective", "the problem type 'objective'"},
                                               {"checker_type: lemon", "a checker of the type 'lemon'"},
                                               {"multi_pass: 2\ntime: 1s", "multi_pass"},
                                               {"langs: [r]", "a problem only for 'r'"},
                                               {uneven, "a time limit that differs"}})
        expect_refusal(hydro_files(config), "unsupported_problem: config.yaml:1: " + feature);
    EXPECT_EQ(TestFolder(hydro_files(uneven) + Files{{"grader.yaml", "limits: {time: 4s}"}}).load().limits.cpu,
              std::chrono::seconds(4));
    EXPECT_EQ(TestFolder(hydro_files("checker_type: lemon")).load({.checker = Source{"mine"}}).checkers.size(), 1);
    EXPECT_FALSE(TestFolder(hydro_files(uneven) + Files{{"grader.yaml", "format: plain"}}).load().scoring);
    expect_refusal(hydro_files("time: 1s\n\tmemory: 1g"), "bad_problem: config.yaml:2: not valid YAML");
}

TEST(Hydro, AnotherToolsConfigLeavesAFolderPlain) {
    for (const char* config : {"type: web", "editor: vi\ntheme: dark\ntime: 12:30", "[", ""}) {
        const Problem problem = TestFolder(hydro_files(config)).load();
        EXPECT_EQ(problem.limits, Limits());
        EXPECT_TRUE(warns(problem, "config.yaml is not read"));
    }
}

TEST(Dmoj, ScoresBatchesAndStopsAtACaseWithoutPoints) {
    const Problem problem = TestFolder(dmoj_files(R"(test_cases:
- {points: 0}
- {points: 10, batched: [{}, {}]}
- {points: 20, batched: [{}], dependencies: [1]}
- {}
- {points: 4})"))
                                .load();
    EXPECT_EQ(score_with(problem, "++++++"), 35);
    EXPECT_EQ(score_with(problem, "++-+++"), 5);
    EXPECT_EQ(score_with(problem, "++++-+"), 34);
    EXPECT_EQ(score_with(problem, "-+++++"), 0);
    EXPECT_TRUE(warns(problem, "unless --time and --memory"));
}

TEST(Dmoj, ReadsCheckersByCase) {
    const Problem problem =
        TestFolder(dmoj_files("checker: {name: floatsabs, args: {precision: 2}}\nhints: [x]\n"
                              "test_cases: [{}, {checker: identical}]\nsymlinks: {a.in: /dev/stdin}"))
            .load();
    EXPECT_EQ(problem.tests[0].comparison.absolute_tolerance, 0.01);
    EXPECT_FALSE(problem.tests[0].comparison.relative_tolerance);
    EXPECT_TRUE(problem.tests[1].comparison.space_change_sensitive);
    EXPECT_EQ(problem.input_file, "a.in");
    EXPECT_TRUE(warns(problem, "the key 'hints' is ignored"));
}

TEST(Dmoj, RefusesWhatCouldChangeAVerdict) {
    for (const auto& [line, feature] :
         Files{{"checker: check.py", "the Python checker 'check.py'"},
               {"checker: sorted", "the checker 'sorted'"},
               {"checker: {name: bridged, args: {type: coci}}", "the checker type 'coci'"},
               {"interactive: {files: a.c}", "the interactor type 'default'"},
               {"signature_grader: {entry: a.c}", "signature_grader"},
               {"points+: 1 + 1", "a key that Python computes"}})
        expect_refusal(dmoj_files(line + "\ntest_cases: [{}]"), "unsupported_problem: init.yml:3: " + feature);
    expect_refusal(dmoj_files("test_cases: [{in: ../x}]") + Files{{"../x", ""}},
                   "bad_problem: init.yml:3: '../x' is not in");
}

TEST(OtherJudges, NoCheckerIsDroppedFromAPlainFolder) {
    const Files tests = with_tests({"1"}, {});
    for (const std::string name :
         {"spj.cc", "spj", "spj_cpp.cpp", "chk.cpp", "checker.exe", "tests/checker.py", "checker/a.c"}) {
        const TestFolder folder(tests + Files{{name, "x"}});
        EXPECT_TRUE(folder.refusal().starts_with("unsupported_problem: " + name + " looks like a checker")) << name;
        EXPECT_TRUE(warns(folder.load({.comparison = {.case_sensitive = true}}), name + " may be a checker"));
        EXPECT_EQ(folder.load({.checker = Source{"mine"}}).checkers.size(), 1);
    }
    expect_refusal(tests + Files{{"talk.cpp", "#include <testlib.h>\nregisterInteraction(argc, argv);"}},
                   "unsupported_problem: talk.cpp looks like an interactor");
    EXPECT_TRUE(warns(TestFolder(tests + Files{{"scorer.py", "x"}}).load(), "scorer.py may be a checker"));
    EXPECT_EQ(TestFolder(tests + Files{{"checkers.cpp", "x"}, {"check.sh", "x"}}).load().warnings, Words());
}

TEST(OtherJudges, UojSettingsAreNamed) {
    const auto uoj = [](const std::string& line) {
        return with_tests({"1"}, {{"problem.conf", "time_limit 3\r\nmemory_limit 64\r\n" + line}});
    };
    EXPECT_TRUE(warns(TestFolder(uoj("use_builtin_checker ncmp")).load(), "--time 3s --memory 64MiB"));
    for (const char* line : {"use_builtin_checker rcmp6", "with_implementer on", "interaction_mode on"})
        expect_refusal(uoj(line), "unsupported_problem: problem.conf: ");
}

}  // namespace
}  // namespace grader
