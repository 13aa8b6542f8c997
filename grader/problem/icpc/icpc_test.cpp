#include <algorithm>

#include "grader/model/scoring.hpp"
#include "grader/problem/test_folder.hpp"

namespace grader {
namespace {

using enum Verdict;

constexpr const char* current_format = "problem_format_version: 2025-09\n";

Files current_files(const std::string& more = "") {
    return icpc_files(current_format + more);
}

Standing standing_with(const Problem& problem, const std::vector<Verdict>& verdicts) {
    std::vector<TestResult> results;
    for (const Verdict verdict : verdicts) results.push_back({.verdict = verdict});
    return standing_of(problem, results, {});
}

TEST(Icpc, LegacyDefaults) {
    const Problem problem =
        TestFolder(icpc_files("") + Files{{"problem_statement/problem.tex", "\\problemname{A $+$ B}\n"}}).load();
    EXPECT_EQ(problem.name, "A $+$ B");
    EXPECT_EQ(problem.limits.memory, 2 * GiB);
    EXPECT_EQ(problem.derived_time_limit.value().factor, 5);
    EXPECT_FALSE(problem.tests[0].comparison.case_sensitive);
    EXPECT_TRUE(problem.tests[0].sample);
    EXPECT_EQ(problem.reference.value().name, "a.c");
}

TEST(Icpc, OrdersByNameWithGroupsKeptTogether) {
    Files files = current_files();
    for (const std::string name : {"10", "2", "a/z", "a-b", "a.b"})
        files["data/secret/" + name + ".in"] = files["data/secret/" + name + ".ans"] = "";
    EXPECT_EQ(test_names(TestFolder(files).load()),
              (Words{"sample/1", "secret/1", "secret/10", "secret/2", "secret/a/z", "secret/a-b", "secret/a.b"}));
}

TEST(Icpc, TakesDomjudgeTimeLimits) {
    const auto load = [](const Files& more) { return TestFolder(icpc_files("") + more).load(); };
    EXPECT_EQ(load({{".timelimit", "2.5\r\n"}}).limits.cpu, std::chrono::milliseconds(2500));
    const Problem problem = load({{"domjudge-problem.ini", "name = \"A; B\"\ntimelimit='3'\n"}, {".timelimit", "4"}});
    EXPECT_EQ(problem.name, "A; B");
    EXPECT_EQ(problem.limits.cpu, std::chrono::seconds(3));
    EXPECT_FALSE(problem.derived_time_limit);
    EXPECT_EQ(problem.warnings.size(), 1);
}

TEST(Icpc, SettingsAreInheritedAndOverridden) {
    const Problem problem =
        TestFolder(current_files("constants: {eps: 1e-3, n: {value: 5, tex: five}}\n") +
                   Files{{"data/test_group.yaml",
                          "output_validator_args: [float_tolerance, '{{eps}}']\ninput_validator_args: {v: [big]}\n"},
                         {"data/secret/1.yaml", "args: [x y]\noutput_validator_args: [case_sensitive]\n"},
                         {"data/secret/1.files/d/f.txt", "f"},
                         {"input_validators/v.py", "{{n}} {{n.tex}} {{other}}"},
                         {"include/cpp/lib.h", "{{n.value}}"}})
            .load();
    EXPECT_EQ(problem.tests[0].comparison.absolute_tolerance, 1e-3);
    EXPECT_FALSE(problem.tests[1].comparison.absolute_tolerance);
    EXPECT_EQ(problem.tests[1].args, Words{"x y"});
    EXPECT_EQ(problem.tests[1].validator_args.at(0), (Words{"big", "x y"}));
    EXPECT_EQ(problem.tests[1].files.at(0).path, "d/f.txt");
    EXPECT_EQ(problem.validators.at(0).source.files[0].content, "5 five {{other}}");
    EXPECT_EQ(problem.included_files.at("cpp").at(0).content, "5");
}

TEST(Icpc, ALegacyValidatorIsUsedOnlyIfAskedFor) {
    const Files validator = {{"output_validators/v/main.cpp", "x"},
                             {"data/testdata.yaml", "output_validator_flags: case_sensitive"}};
    EXPECT_TRUE(TestFolder(icpc_files("") + validator).load().checkers.empty());
    const Problem custom = TestFolder(icpc_files("validation: custom\nvalidator_flags: a b") + validator).load();
    EXPECT_EQ(custom.checkers.size(), 1);
    EXPECT_EQ(custom.tests[0].checker_args, (Words{"a", "b", "case_sensitive"}));
    EXPECT_TRUE(TestFolder(icpc_files("validation: custom interactive") + validator).load().interactor);
}

TEST(Icpc, AnUnknownKeyIsAWarning) {
    const Problem problem = TestFolder(current_files("limits:\n  time_limt: 3\n")).load();
    EXPECT_NE(problem.warnings.at(0).find("problem.yaml:3: unknown key 'time_limt' (did you mean time_limit?)"),
              std::string::npos);
}

TEST(Icpc, DomjudgeKeysAreReadInAnyCaseAndUnknownOnesAreWarnings) {
    const Files files = icpc_files("") + Files{{"domjudge-problem.ini", "TimeLimit = 3\ntime_limit = 4\n"}};
    const Problem problem = TestFolder(files).load();
    EXPECT_EQ(problem.limits.cpu, std::chrono::seconds(3));
    ASSERT_EQ(problem.warnings.size(), 1);
    EXPECT_TRUE(
        problem.warnings[0].ends_with(".ini:2: unknown key 'time_limit' (did you mean timelimit?); it is ignored"));
    expect_refusal(files + Files{{"domjudge-problem.ini", "timelimit\u00a0= 3"}},
                   "bad_problem: domjudge-problem.ini:1: there is a no-break space");
}

TEST(Icpc, APlanWarnsOfWhatMakesNoTest) {
    const Problem problem =
        TestFolder(current_files() + Files{{"generators/g.py", "x"}, {"generators/generators.yaml", R"(
data:
  sample:
  secret:
    data:
      '1':
      a: {genrate: g.py}
      b: {generate: g.py, cuont: 5}
      c:
)"}}).load();
    ASSERT_EQ(problem.warnings.size(), 3);
    EXPECT_TRUE(problem.warnings[0].ends_with(":7: unknown key 'genrate' (did you mean generate?); it is ignored"));
    EXPECT_NE(problem.warnings[1].find(":8: unknown key 'cuont'"), std::string::npos);
    EXPECT_TRUE(problem.warnings[2].ends_with(":9: 'c' is empty, and makes no test"));
}

bool mentions(const Words& notes, std::string_view text) {
    return std::ranges::any_of(notes, [&](const std::string& note) { return note.find(text) != std::string::npos; });
}

TEST(Icpc, NamesThatTheFormatForbidsCountAsAbsent) {
    const Files odd = {{"data/secret/1 copy.in", ""},         {"data/secret/1 copy.ans", ""},
                       {"data/secret/-old/1.in", ""},         {"data/secret/-old/1.ans", ""},
                       {"submissions/accepted/a (1).c", "x"}, {"submissions/accepted/b.c++", "x"},
                       {"input_validators/v copy.py", "x"},   {"include/c/lib.h", "x"},
                       {"include/c/lib copy.h", "x"}};
    for (const Files& files : {current_files(), icpc_files("")}) {
        const Problem problem = TestFolder(files + odd).load();
        EXPECT_EQ(test_names(problem), (Words{"sample/1", "secret/1"}));
        EXPECT_EQ(problem.solutions.size(), 2);
        EXPECT_TRUE(problem.validators.empty());
        EXPECT_EQ(problem.included_files.at("c").size(), 1);
        EXPECT_TRUE(mentions(problem.warnings, "1 copy.in is ignored") &&
                    mentions(problem.warnings, "-old is ignored"));
        EXPECT_TRUE(mentions(problem.remarks, "a (1).c is ignored"));
    }
    EXPECT_EQ(TestFolder(icpc_files("") + odd + Files{{"domjudge-problem.ini", ""}}).load().tests.size(), 4);
    const Files checker = {{"output_validator/v.cpp", "x"}, {"output_validator/v - Copy.cpp", "x"}};
    EXPECT_EQ(TestFolder(current_files() + checker).load().checkers.at(0).source.files.size(), 1);
}

TEST(Icpc, LanguageCodesNameOurFamilies) {
    const Problem problem = TestFolder(current_files("languages: [python3numpy, cppgmp, cpp, javaalgs4, c++]\n") +
                                       Files{{"include/python3numpy/lib.py", "x"}})
                                .load();
    EXPECT_EQ(problem.languages, (Words{"python3", "cpp", "java", "c++", "pypy3"}));
    EXPECT_TRUE(problem.included_files.contains("python3") && problem.included_files.contains("pypy3"));
    EXPECT_TRUE(mentions(problem.warnings, "'c++' is not one of the format's language codes"));
    EXPECT_TRUE(TestFolder(current_files("languages: [all]\n")).load().languages.empty());
}

TEST(Icpc, FilesMayBeWrittenUnlessTheVersionSaysOtherwise) {
    EXPECT_TRUE(TestFolder(icpc_files("")).load().may_write_files);
    EXPECT_FALSE(TestFolder(current_files()).load().may_write_files);
    EXPECT_TRUE(TestFolder(current_files("allow_file_writing: true\n")).load().may_write_files);
}

TEST(Icpc, OldGradingKeysHoldForEveryGroup) {
    const Problem problem =
        TestFolder(icpc_files("type: scoring\ngrading: {on_reject: grade, accept_score: 50, range: 0 100}\n") +
                   Files{{"data/testdata.yaml", "grader_flags: no_errors accept_if_any_accepted\n"}})
            .load();
    EXPECT_EQ(standing_with(problem, {AC, AC}).score, 100);
    EXPECT_EQ(standing_with(problem, {WA, AC}).score, 50);
    EXPECT_EQ(problem.warnings, Words{});
}

TEST(Icpc, AKeyThatIsNotActedOnIsMentioned) {
    const auto notes = [](const Files& files) {
        Problem problem = TestFolder(files).load();
        problem.warnings.insert(problem.warnings.end(), problem.remarks.begin(), problem.remarks.end());
        return problem.warnings;
    };
    const Files legacy = icpc_files("type: scoring\n");
    const Files scored = current_files("type: scoring\n");
    const std::vector<std::pair<Files, std::string>> cases = {
        {icpc_files("type: scoring\ngrading: {objectve: min}"), "unknown key 'objectve'"},
        {icpc_files("type: scoring\ngrading: {on_reject: worst_error}"), "on_reject is ignored"},
        {icpc_files("type: scoring\ngrading: {show_test_data_groups: false}"), "show_test_data_groups is ignored"},
        {icpc_files("") + Files{{"data/testdata.yaml", "grader_flags: always_accept"}}, "grader_flags is ignored"},
        {legacy + Files{{"data/secret/testdata.yaml", "max_score: 5"}}, "max_score is ignored"},
        {legacy + Files{{"data/secret/1.yaml", "args: [x]"}}, "1.yaml is ignored"},
        {scored + Files{{"data/sample/test_group.yaml", "max_score: 5"}}, "max_score is ignored"},
        {scored + Files{{"data/secret/1.yaml", "max_score: 5"}}, "unknown key 'max_score'"},
        {scored + Files{{"data/test_group.yaml", ""}, {"data/testdata.yaml", ""}}, "testdata.yaml is ignored"},
        {current_files() + Files{{"data/secret/test_group.yaml", "max_score: 5"}}, "max_score is ignored"},
        {current_files("embargo_until: 2099-01-01"), "embargo_until is ignored"},
        {current_files("limits: {validation_passes: 3}"), "validation_passes is ignored"},
        {current_files() + Files{{"submissions/submissions.yaml", "accepted/b.c: {score: 1}"}},
         "matches no submission"},
        {current_files() + Files{{"submissions/submissions.yaml", "accepted: {secret: {permited: [AC]}}"}},
         "'permited'"}};
    EXPECT_EQ(notes(legacy), Words{});
    EXPECT_EQ(notes(scored), Words{});
    for (const auto& [files, text] : cases) EXPECT_TRUE(mentions(notes(files), text)) << text;
}

TEST(Icpc, FeedbackAndHintsBelongToTests) {
    const Problem problem = TestFolder(current_files() + Files{{"data/secret/test_group.yaml", "full_feedback: true"},
                                                               {"data/secret/1.yaml", "hint: Mind the zero."}})
                                .load();
    EXPECT_FALSE(problem.tests[0].full_feedback.has_value());
    EXPECT_EQ(problem.tests[1].full_feedback, true);
    EXPECT_EQ(problem.tests[1].hint, "Mind the zero.");
    EXPECT_EQ(TestFolder(icpc_files("") + Files{{"data/secret/1.hint", "\xEF\xBB\xBFZero?\r\n"}}).load().tests[1].hint,
              "Zero?");
}

TEST(Icpc, ASecondYamlDocumentIsNotPassedOver) {
    expect_refusal(icpc_files("name: a\n---\nvalidation: custom\n"),
                   "bad_problem: problem.yaml:3: a second YAML document");
    EXPECT_EQ(TestFolder(icpc_files("---\nname: a\n---\n")).load().name, "a");
}

TEST(Icpc, FaultsNameTheFileLineAndCause) {
    expect_refusal(icpc_files("name: a\nlimits: [1\n"), "bad_problem: problem.yaml:3: not valid YAML");
    expect_refusal(icpc_files("name:\n\ten: a\n"),
                   "bad_problem: problem.yaml:2: not valid YAML: line 2 is indented with a tab");
    expect_refusal(icpc_files("name: a\nname: b\n"), "bad_problem: problem.yaml:2: 'name' was already given on line 1");
    expect_refusal(icpc_files("\nlimits: 3\n"), "bad_problem: problem.yaml:2: limits must be a map");
    expect_refusal(icpc_files("limits:\n  memory: -1\n"), "bad_problem: problem.yaml:2: memory");
    expect_refusal(icpc_files("validator_flags: float_tolerance"),
                   "bad_problem: problem.yaml:1: float_tolerance needs a number");
    expect_refusal(icpc_files("validation: custom"), "bad_problem: output_validators: problem.yaml asks for");
    expect_refusal(icpc_files("") + Files{{"data/secret/2.in", ""}},
                   "bad_problem: data/secret/2.in: this input has no .ans");
    expect_refusal(icpc_files("") + Files{{"data/secret/2.ans", ""}},
                   "bad_problem: data/secret/2.ans: this answer has no .in");
    expect_refusal({{"problem.yaml", ""}}, "bad_problem: data: has no tests");
}

TEST(Icpc, WhatIsNotSupportedIsRefusedByName) {
    expect_refusal(current_files("type: submit-answer"),
                   "unsupported_problem: problem.yaml:2: the problem type 'submit-answer'");
    expect_refusal(icpc_files("problem_format_version: 2031-01"),
                   "unsupported_problem: problem.yaml:1: problem_format_version");
    expect_refusal(current_files() + Files{{"static_validator/a.py", "x"}},
                   "unsupported_problem: static_validator: static validation");
    expect_refusal(icpc_files("") + Files{{"domjudge-problem.ini", "special_compare=float"}},
                   "unsupported_problem: domjudge-problem.ini:1: special_compare");
}

TEST(Icpc, PlannedTestsHaveTheSeedsOfBapctools) {
    const Files files = current_files() + Files{{"generators/g.py", "x"}, {"generators/generators.yaml", R"(
solution: /submissions/accepted/a.c
data:
  secret:
    data:
      '1': g.py shipped
      r: {generate: "g.py 'a b' {seed}", count: 2}
      z: {in: "7", ans: "8"}
)"}};
    const Problem problem = TestFolder(files).load();
    EXPECT_EQ(test_names(problem), (Words{"sample/1", "secret/1", "secret/r-1", "secret/r-2", "secret/z"}));
    EXPECT_FALSE(problem.tests[1].generation);
    EXPECT_EQ(problem.tests[2].generation.value().args, (Words{"a b", "1579630934"}));
    EXPECT_EQ(problem.tests[3].generation.value().args, (Words{"a b", "748685944"}));
    EXPECT_EQ(problem.tests[4].literal_input, "7\n");
    ASSERT_EQ(problem.random_calls.size(), 1);
    EXPECT_EQ(problem.random_calls[0].args, (Words{"a b", "{seed}"}));
}

TEST(Icpc, EachCountedCaseOfAListTakesItsOwnNumber) {
    const Problem problem =
        TestFolder(current_files() + Files{{"generators/g.py", "x"}, {"generators/generators.yaml", R"(
random_salt: s
data:
  secret:
    data:
      - range: {generate: "g.py {seed:1} {count}", count: -1..=0}
      - list: {generate: "g.py {count}", count: [7, 10]}
      - once: {generate: g.py, count: 1}
)"}}).load();
    EXPECT_EQ(test_names(problem), (Words{"sample/1", "secret/1", "secret/1-range--1", "secret/2-range-00",
                                          "secret/3-list-7", "secret/4-list-10", "secret/5-once-1"}));
    EXPECT_EQ(problem.tests[3].generation.value().args, (Words{"1555427861", "0"}));
}

TEST(Icpc, ABrokenPlanIsAFaultOnlyInAPackageWrittenForUs) {
    const Files files =
        current_files() + Files{{"generators/generators.yaml", "data: {secret: {data: {x: absent.py}}}"}};
    EXPECT_EQ(TestFolder(files).load().warnings.size(), 1);
    expect_refusal(files + Files{{"grader.yaml", ""}},
                   "bad_problem: generators/generators.yaml:1: there is no generator 'absent.py'");
}

TEST(Icpc, OnlyItsOwnFolderOfSolutionsMayLieOutside) {
    const TestFolder folder(current_files() + Files{{"grader.yaml", "solutions: ../../solutions/p"},
                                                    {"../../solutions/p/accepted/b.c", "x"}});
    EXPECT_EQ(folder.load().solutions.at(0).name, "accepted/b.c");
    for (const std::string path : {"../../solutions/q", "..", "/etc"}) {
        expect_refusal(
            current_files() + Files{{"grader.yaml", "solutions: " + path}, {"../../solutions/q/accepted/b.c", "x"}},
            "bad_problem: grader.yaml:1: solutions must be");
    }
}

TEST(Icpc, LegacySubtasks) {
    const Problem problem =
        TestFolder(grouped_files("type: scoring", "testdata.yaml",
                                 {{"", "on_reject: continue\ngrader_flags: ignore_sample"},
                                  {"secret/", "grader_flags: accept_if_any_accepted"},
                                  {"secret/g1/", "on_reject: break\ngrader_flags: min\naccept_score: 40"},
                                  {"secret/g2/", "grader_flags: avg\naccept_score: 60"}}))
            .load();
    EXPECT_EQ(standing_with(problem, {AC, AC, AC, AC, AC}).max_score, 100);
    const Standing partial = standing_with(problem, {WA, AC, AC, TLE, AC});
    EXPECT_EQ(partial.verdict, AC);
    EXPECT_EQ(partial.score, 70);
    const Standing none = standing_with(problem, {AC, WA, Skipped, TLE, AC});
    EXPECT_EQ(none.verdict, TLE);
    EXPECT_EQ(none.score, 0);
    EXPECT_EQ(problem.solutions.at(0).expectations.at(0).score, std::pair(100.0, 100.0));
}

TEST(Icpc, TestsBesideGroupsAreRefusedWhicheverComeFirst) {
    for (const std::string group : {"secret/g1/", "secret/g2/"}) {
        expect_refusal(grouped_files("problem_format_version: 2025-09\ntype: scoring", "test_group.yaml",
                                     {{group, "max_score: 60"}}),
                       "bad_problem: data/secret: holds both groups and tests outside them");
    }
}

TEST(Icpc, AnAcceptedScoreOutsideItsRangeIsAJudgeError) {
    const auto files = [](const std::string& range) {
        return grouped_files("type: scoring", "testdata.yaml",
                             {{"", "on_reject: continue\ngrader_flags: ignore_sample"},
                              {"sample/", "range: 0 0"},
                              {"secret/g2/", "accept_score: 10\nrange: " + range}});
    };
    const auto standing = [&](const std::string& range, Verdict last) {
        return standing_with(TestFolder(files(range)).load(), {AC, AC, AC, AC, last});
    };
    EXPECT_EQ(standing("20 20", AC).score, 22);
    EXPECT_EQ(standing("20 20", WA).verdict, WA);
    EXPECT_EQ(standing("21 +inf", AC).verdict, JE);
    EXPECT_EQ(standing("0 15", AC).error, "the score of group secret/g2 is 20, outside its range of 0 to 15");
    expect_refusal(files("9 1"), "bad_problem: data/secret/g2/testdata.yaml:2: range must give its lower end first");
}

TEST(Icpc, CurrentGroups) {
    const auto files = [](const std::string& second) {
        return grouped_files(std::string(current_format) + "type: scoring", "test_group.yaml",
                             {{"secret/g1/", "max_score: 20"}, {"secret/g2/", second}});
    };
    const Problem problem = TestFolder(files("max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/g1")).load();
    EXPECT_EQ(standing_with(problem, {AC, AC, AC, AC, AC}).score, 100);
    EXPECT_EQ(standing_with(problem, {WA, AC, AC, WA, AC}).score, 60);
    EXPECT_EQ(standing_with(problem, {AC, AC, WA, AC, AC}).score, 0);
    expect_refusal(files("max_score: 81"), "bad_problem: data/secret: the groups are worth 101");
    expect_refusal(files("require_pass: secret/g2"),
                   "bad_problem: data/secret/g2/test_group.yaml:1: require_pass must name");
}

TEST(Icpc, ExpectedResultsCountOutsideTheStandardFolders) {
    const Problem problem =
        TestFolder(icpc_files("") + Files{{"submissions/mixed/a.c", "/* @Expected_Results@: CORRECT, TIMELIMIT */"},
                                          {"submissions/wrong_answer/b.c", "// @EXPECTED_RESULTS@: CORRECT"},
                                          {"submissions/other/c.c", "x"}})
            .load();
    ASSERT_EQ(problem.solutions.size(), 3);
    EXPECT_EQ(problem.solutions[1].declared, "AC or TLE");
    EXPECT_EQ(problem.solutions[2].declared, "WA");
    EXPECT_EQ(problem.remarks.size(), 1);
}

TEST(Icpc, APython2SolutionIsNamedSoAndIsNoReference) {
    Files files = icpc_files("") + Files{{"submissions/accepted/a.py", "#!/usr/bin/env python2\n"},
                                         {"submissions/accepted/b.py", "#!/bin/python3\n# python2\n"}};
    files.erase("submissions/accepted/a.c");
    const Problem problem = TestFolder(files).load();
    EXPECT_EQ(problem.solutions.at(0).language, "python2");
    EXPECT_EQ(problem.reference.value().name, "b.py");
}

TEST(Icpc, SubmissionRulesAddUpAndBareFoldersReplaceDefaults) {
    const Problem problem = TestFolder(current_files() + Files{{"submissions/time_limit_exceeded/s.py", "x"},
                                                               {"submissions/submissions.yaml", R"(
accepted: {use_for_time_limit: false}
time_limit_exceeded: {permitted: [AC, WA, TLE]}
'*/{s,t}.*':
  language: pypy3
  sam*: {permitted: [AC]}
)"}}).load();
    EXPECT_FALSE(problem.solutions.at(0).sets_time_limit);
    const Solution& slow = problem.solutions.at(1);
    EXPECT_EQ(slow.language, "pypy3");
    ASSERT_EQ(slow.expectations.size(), 2);
    EXPECT_EQ(slow.expectations[0].permitted, (std::vector{AC, WA, TLE, OLE}));
    EXPECT_EQ(slow.expectations[0].required, std::vector{TLE});
    EXPECT_EQ(slow.expectations[1].tests, std::vector<std::size_t>{0});
    EXPECT_EQ(slow.timed_tests, std::vector<std::size_t>{0});
}

}  // namespace
}  // namespace grader
