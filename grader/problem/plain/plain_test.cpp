#include <fmt/core.h>

#include "grader/problem/plain/tests.hpp"
#include "grader/problem/test_folder.hpp"

namespace grader {
namespace {

TEST(Plain, PairsEverySpellingInNaturalOrder) {
    const std::vector<std::pair<std::string, std::string>> spellings = {{"{}.in", "{}.ans"},
                                                                        {"{}.in", "{}.out"},
                                                                        {"{}.in", "{}.sol"},
                                                                        {"{}.in", "{}.ok"},
                                                                        {"T{}.IN", "T{}.OUT"},
                                                                        {"{}", "{}.a"},
                                                                        {"input{}.txt", "output{}.txt"},
                                                                        {"input_{}.txt", "output_{}.txt"},
                                                                        {"in{}", "out{}"},
                                                                        {"input/{}.txt", "output/{}.txt"},
                                                                        {"in/{}", "out/{}"},
                                                                        {"in/{}.in", "out/{}.out"},
                                                                        {"input/input{}.txt", "output/output{}.txt"},
                                                                        {"p.in.{}", "p.out.{}"},
                                                                        {"input{}.in", "output{}.out"},
                                                                        {"{}/input.txt", "{}/output.txt"},
                                                                        {"{}.in.txt", "{}.out.txt"},
                                                                        {"t{}_in.txt", "t{}_out.txt"},
                                                                        {"tests/{}.in", "tests/{}.ans"},
                                                                        {"{}/SUM.INP", "{}/SUM.OUT"},
                                                                        {"{}/SUM.INP", "{}/sum.out"},
                                                                        {"{}/a.inp", "{}/a.out"},
                                                                        {"{}.dat", "{}.ans"},
                                                                        {"{}.dat", "{}.res"},
                                                                        {"{}.in", "{}.res"},
                                                                        {"{}.txt", "{}.ans"},
                                                                        {"I.{}", "O.{}"},
                                                                        {"p.in{}", "p.ou{}"},
                                                                        {"p.i{}", "p.o{}"},
                                                                        {"input{}.dat", "output{}.dat"},
                                                                        {"input/{}.dat", "output/{}.ans"},
                                                                        {"T{}.in", "t{}.out"},
                                                                        {"예제 {}.in", "예제 {}.ans"}};
    for (const auto& [input, answer] : spellings) {
        Files files = {{"my.cpp", "x"},           {"README.txt", "x"}, {"a.out", "\177ELF"}, {".DS_Store", ""},
                       {"output.txt", "scratch"}, {"check.py", "x"},   {"._1.in", ""}};
        for (const std::string number : {"0", "2", "10"}) {
            files[fmt::format(fmt::runtime(input), number)] = "in " + number;
            files[fmt::format(fmt::runtime(answer), number)] = "ans " + number;
        }
        const TestFolder folder(files);
        EXPECT_TRUE(folder.load().checkers.empty());
        Words read;
        for (const TestCase& test : folder.load().tests)
            read.push_back(read_file(test.input, KiB) + read_file(test.answer, KiB));
        EXPECT_EQ(read, (Words{"in 0ans 0", "in 2ans 2", "in 10ans 10"})) << input;
    }
}

TEST(Plain, ATestMayBeCalledA) {
    EXPECT_EQ(test_names(TestFolder({{"a.in", ""}, {"a.out", ""}, {"b.in", ""}, {"b.out", ""}}).load()),
              (Words{"a", "b"}));
    EXPECT_EQ(test_names(TestFolder({{"input_a.txt", ""}, {"output_a.txt", ""}}).load()), Words{"a"});
}

TEST(Plain, OneTestNeedsNoNumber) {
    EXPECT_EQ(test_names(TestFolder({{"input.txt", ""}, {"output.txt", ""}}).load()), Words{"1"});
}

TEST(Plain, AnAnswerWinsOverAProgramsOutput) {
    EXPECT_EQ(TestFolder({{"1.in", ""}, {"1.out", ""}, {"1.sol", ""}}).load().tests.at(0).answer.filename(), "1.sol");
}

TEST(Plain, RefusesUnpairedFilesByName) {
    const Files pair = {{"1.in", ""}, {"1.ans", ""}};
    expect_refusal(pair + Files{{"2.in", ""}}, "bad_problem: 2.in: this input has no answer");
    expect_refusal(pair + Files{{"2.ans", ""}}, "bad_problem: 2.ans: this answer has no input");
    expect_refusal({{"01", ""}, {"01.a", ""}, {"02", ""}}, "bad_problem: 02: this input has no answer");
    expect_refusal(pair + Files{{"input1.txt", ""}}, "bad_problem: input1.txt: belongs to the same test as 1.in");
    expect_refusal({}, "bad_problem:  has no tests");
    expect_refusal({{"a/problem.yaml", ""}}, "bad_problem:  is not a problem, but holds one in 'a'");
    expect_refusal({{"1.dat", ""}, {"1.ans", ""}, {"2.dat", ""}}, "bad_problem: 2.dat: this input has no answer");
    expect_refusal(pair + Files{{"task.yaml", ""}}, "unsupported_problem: task.yaml: the CMS task format is not");
}

TEST(Plain, RareSpellingsBesideWholeTestsAreOtherFiles) {
    const TestFolder folder({{"1.in", ""}, {"1.ans", ""}, {"1.dat", ""}, {"1.res", ""}, {"b.dat", ""}, {"c.inp", ""}});
    EXPECT_EQ(test_names(folder.load()), Words{"1"});
    EXPECT_EQ(folder.load().tests[0].input.filename(), "1.in");
}

TEST(Plain, OnlyAWholeWordMakesASample) {
    for (const char* name : {"sample1", "Example_2", "samples/3", "p.sample.1", "bigSample", "SAMPLE", "00-example"})
        EXPECT_TRUE(is_sample_name(name)) << name;
    for (const char* name :
         {"counterexample1", "counter_example", "CounterExample", "resampled", "sampler", "secret/sample"})
        EXPECT_FALSE(is_sample_name(name)) << name;
}

TEST(Plain, FileNamesAreChecked) {
    const Files pair = {{"1.in", ""}, {"1.ans", ""}};
    const TestFolder folder(pair + Files{{"grader.yaml", "input_file: a.in\noutput_file: a.out"}});
    const Problem problem = folder.load({.output_file = "B.OUT"});
    EXPECT_EQ((Words{problem.input_file, problem.output_file}), (Words{"a.in", "B.OUT"}));
    for (const std::string name : {"../a", "/a", "a\\b", "..", "''", "\"a\\nb\""})
        expect_refusal(pair + Files{{"grader.yaml", "input_file: " + name}},
                       "bad_problem: grader.yaml:1: input_file must");
    expect_refusal(pair + Files{{"grader.yaml", "{input_file: a, output_file: a}"}}, "unsupported_problem:  one file");
}

TEST(Plain, WithAReferenceInputsNeedNoAnswers) {
    EXPECT_EQ(TestFolder({{"1.in", ""}, {"reference.py", "x"}}).load().reference.value().name, "reference.py");
    EXPECT_EQ(TestFolder({{"1.in", ""}, {"s.c", "x"}, {"grader.yaml", "reference: s.c"}}).load().reference.value().name,
              "s.c");
    EXPECT_EQ(TestFolder(Files{{"1.in", ""}}).load({.reference = Source{"given"}}).reference.value().name, "given");
    EXPECT_EQ(test_names(TestFolder({{"01", ""}, {"02", ""}, {"reference.py", "x"}}).load()), (Words{"01", "02"}));
}

TEST(Plain, Settings) {
    const Files files = {{"1.in", ""}, {"1.ans", ""}, {"grader.yaml", R"(
name: Halves
limits: {time: 500ms, memory: 64MiB}
comparison: {case_sensitive: no, float_tolerance: 1e-4}
binary_data: true
allowances: {java: {time_factor: 2, time_extra: 1s, memory_extra: 0}}
)"}};
    const Problem problem = TestFolder(files).load({.comparison = {.relative_tolerance = 0.5}});
    EXPECT_EQ(problem.name, "Halves");
    EXPECT_EQ(problem.allowances.at("java").applied_to(problem.limits), (Limits{std::chrono::seconds(2), 64 * MiB}));
    EXPECT_TRUE(problem.binary_data);
    EXPECT_FALSE(problem.tests[0].comparison.case_sensitive);
    EXPECT_EQ(problem.tests[0].comparison.absolute_tolerance, 1e-4);
    EXPECT_EQ(problem.tests[0].comparison.relative_tolerance, 0.5);
    expect_refusal(files + Files{{"grader.yaml", "\nlimit: 1"}},
                   "bad_problem: grader.yaml:2: unknown key 'limit' (did you mean limits?)");
    expect_refusal(files + Files{{"grader.yaml", "checker: ../x.py"}, {"../x.py", "x"}},
                   "bad_problem: grader.yaml:1: '../x.py' is not in");
}

TEST(Plain, FindsTestlibAboveTheProblem) {
    const Files files = {
        {"1.in", ""}, {"1.ans", ""}, {"checker.cpp", "#include \"../lib/testlib.h\"\n"}, {"../../testlib.h", "above"}};
    const PackageProgram checker = TestFolder(files).load().checkers.at(0);
    EXPECT_EQ(checker.protocol, Protocol::Testlib);
    EXPECT_EQ(checker.source.files.at(1), (SourceFile{"testlib.h", "above"}));
}

}  // namespace
}  // namespace grader
