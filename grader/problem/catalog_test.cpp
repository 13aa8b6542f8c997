#include "grader/problem/catalog.hpp"

#include "grader/problem/test_folder.hpp"

namespace grader {
namespace {

std::string catalog_refusal(const Catalog& catalog, const std::string& id) {
    try {
        return "loaded " + catalog.load(id)->id;
    } catch (const InputError& error) {
        return error.what();
    }
}

Files checkout_files() {
    return {{"testcase/boj/1260/metadata.yaml",
             "title: \"DFS와 BFS\"\ntimeLimitMs: 500\nmemoryLimitMb: 128\ncodes: {correct_a.py: pypy3}\n"},
            {"testcase/boj/1260/correct_a.py", "x"},
            {"testcase/boj/1260/correct_b.cpp", "x"},
            {"testcase/boj/1260/rejected.cpp", "x"},
            {"testcase/boj/1260/generator_r.py", "x"},
            {"testcase/boj/1260/singlegen_big.py", "x"},
            {"testcase/boj/1260/singlegen_big.py.out", "x"},
            {"testcase/boj/1260/additional_1.in", ""},
            {"testcase/boj/1260/sample_1.in", ""},
            {"testcase/boj/1260/sample_1.out", ""},
            {"testcase/boj/1260/testcase_1.in.txt", ""},
            {"testcase/boj/1260/testcase_1.out.txt", ""},
            {"testcase/boj/7/metadata.yaml", "outputOnly: true\ntimeLimitMs: 0\ntitle: 'It''s'\n"},
            {"testcase/boj/7/correct.py", "x"},
            {"testcase/boj/8/metadata.yaml", "title: Eight\nisSpecialJudge: true\n"},
            {"testcase/other/7/correct.py", "x"},
            {"testcase/koi/2019/1/correct.py", "x"},
            {"testcase/koi/2019/1/1.in", ""}};
}

TEST(Catalog, TheFirstFolderWinsAndIdsStayInside) {
    const TestFolder folder({{"one/sum/1.in", ""},
                             {"one/sum/1.ans", ""},
                             {"one/notes/a.txt", ""},
                             {"two/sum/grader.yaml", ""},
                             {"two/broken/problem.yaml", "["},
                             {"secret/1.in", ""},
                             {"secret/1.ans", ""}});
    const Catalog catalog({folder.path() / "one", folder.path() / "two"});
    EXPECT_EQ(catalog.load("sum")->tests.size(), 1);
    const std::vector<ProblemSummary> list = catalog.list();
    EXPECT_EQ(list.at(0).id, "sum");
    EXPECT_NE(list.at(1).fault.find("not valid YAML"), std::string::npos);
    EXPECT_EQ(catalog_refusal(catalog, "sun"), "unknown problem 'sun'; did you mean sum?");
    for (const std::string& id :
         Words{"notes", "../secret", "sum/../../secret", folder.path() / "secret", "", ".", std::string("sum\0x", 5)}) {
        EXPECT_TRUE(catalog_refusal(catalog, id).starts_with("unknown problem")) << id;
    }
    EXPECT_EQ(catalog.load_id_or_path(folder.path() / "secret/")->id, "secret");
}

TEST(Catalog, AProblemsOwnFolderHoldsThatProblem) {
    const Files pair = {{"1.in", ""}, {"1.ans", ""}};
    for (const Files& files :
         {icpc_files("name: P"), pair, pair + Files{{"config.yaml", "time: 1s"}},
          Files{{"tests/1.in", ""}, {"tests/1.ans", ""}}, Files{{"01/P.INP", ""}, {"01/P.OUT", ""}}}) {
        const TestFolder folder(files);
        const Catalog catalog({folder.path() / ""});
        EXPECT_EQ(catalog_refusal(catalog, "p"), "loaded p");
        EXPECT_EQ(std::ranges::count(catalog.list(), "p", &ProblemSummary::id), 1);
        EXPECT_EQ(std::ranges::count(catalog.list(), "data", &ProblemSummary::id), 0);
    }
    const TestFolder contest({{"A/1.in", ""}, {"A/1.ans", ""}, {"B/1.in", ""}, {"B/1.ans", ""}});
    EXPECT_FALSE(Catalog({contest.path()}).contains("p"));
}

TEST(Catalog, ReadsAnIdFromASubmissionsPath) {
    const TestFolder folder({{"4242/1.in", ""}, {"2/1.in", ""}, {"sum/1.in", ""}, {"A/1.in", ""}});
    const Catalog catalog({folder.path()});
    for (const char* path : {"4242.cpp", "p4242/Main.java", "boj_4242_v2.py", "sum/4242 (2).c", "x/4242/src/"}) {
        EXPECT_EQ(catalog.id_in_path(path), "4242") << path;
    }
    EXPECT_EQ(catalog.id_in_path("Sum.java"), "sum");
    EXPECT_EQ(catalog.id_in_path("a.cpp"), "A");
    EXPECT_EQ(catalog.id_in_path("42420.cpp"), std::nullopt);
    EXPECT_EQ(catalog.id_in_path("백준/Gold/4242. 1103/1103.cc"), "4242");
    EXPECT_EQ(catalog.id_in_path("백준/Gold/77777. 4242/4242.cc"), std::nullopt);
    EXPECT_EQ(catalog.id_in_path("try_2.cpp"), std::nullopt);
}

TEST(Catalog, FindsProblemsInATestcaseAcCheckout) {
    const TestFolder folder(checkout_files());
    for (const fs::path& root : {folder.path(), folder.path() / "testcase"}) {
        const Catalog catalog({root});
        EXPECT_EQ(catalog_refusal(catalog, "1260"), "loaded boj/1260");
        EXPECT_EQ(catalog_refusal(catalog, "koi/2019/1"), "loaded koi/2019/1");
        EXPECT_EQ(catalog_refusal(catalog, "7"), "'7' could be boj/7 or other/7");
        EXPECT_EQ(catalog_refusal(catalog, "1261"), "unknown problem '1261'; did you mean 1260?");
        EXPECT_TRUE(catalog_refusal(catalog, "8")
                        .ends_with(":2: a special-judge problem without checker.cpp is not supported"));
        Words names;
        for (const ProblemSummary& problem : catalog.list()) names.push_back(problem.name);
        names.resize(5);
        EXPECT_EQ(names, (Words{"It's", "Eight", "DFS와 BFS", "koi/2019/1", "other/7"}));
    }
}

TEST(Catalog, ListsALinkToACheckoutsProblemButFollowsNoLoop) {
    const TestFolder folder(checkout_files());
    fs::create_directory_symlink("1", folder.path() / "testcase/koi/2019/2");
    fs::create_directory_symlink("..", folder.path() / "testcase/koi/2019/up");
    Words ids;
    for (const ProblemSummary& problem : Catalog({folder.path()}).list()) {
        if (problem.id.starts_with("koi/")) ids.push_back(problem.id);
    }
    EXPECT_EQ(ids, (Words{"koi/2019/1", "koi/2019/2"}));
}

TEST(TestcaseAc, SaysWhatAProblemWithoutTestsLacks) {
    const std::string refusal = TestFolder({{"metadata.yaml", ""}, {"correct.py", "x"}}).refusal();
    EXPECT_TRUE(refusal.ends_with("it has no input file and no generator")) << refusal;
}

TEST(TestcaseAc, UsesSavedAnswersAndNamesWhatItLeaves) {
    const Files files = {{"metadata.yaml", "timeLimitMs: 700\nmemoryLimitMb: 64"},
                         {"correct.py", "x"},
                         {"samplers.in", ""},
                         {"samplers.ans", ""},
                         {"testcase_1", ""},
                         {"testcase_1.ans", ""},
                         {"lost.out", ""}};
    const Problem problem = TestFolder(files).load();
    EXPECT_EQ(test_names(problem), (Words{"samplers", "testcase_1"}));
    EXPECT_EQ(problem.limits.cpu, std::chrono::milliseconds(700));
    EXPECT_FALSE(problem.tests[0].sample);
    for (const TestCase& test : problem.tests) EXPECT_EQ(test.answer.filename(), test.name + ".ans");
    EXPECT_TRUE(warns(problem, "lost.out is not used"));
    expect_refusal(files + Files{{"checker.py", "x"}}, "unsupported_problem: checker.py looks like a checker");
}

TEST(TestcaseAc, ARuntimeGetsRoomToStartUnderATinyLimit) {
    const Problem problem =
        TestFolder({{"metadata.yaml", "memoryLimitMb: 4"}, {"correct.py", "x"}, {"1.in", ""}}).load();
    EXPECT_EQ(problem.allowances.at("java").applied_to(problem.limits).memory, 128 * MiB);
    EXPECT_EQ(problem.allowances.at("python3").applied_to(problem.limits).memory, 40 * MiB);
}

TEST(TestcaseAc, HasFixedThenSeededThenSingleTests) {
    const TestFolder folder(checkout_files());
    const auto problem = load_problem(folder.path() / "testcase/boj/1260");
    const Words names = test_names(*problem);
    EXPECT_EQ(Words(names.begin(), names.begin() + 4),
              (Words{"sample_1", "additional_1", "testcase_1.in.txt", "generator_r.py/1"}));
    EXPECT_EQ(problem->tests[2].answer.filename(), "testcase_1.out.txt");
    EXPECT_EQ(problem->tests.back().answer.filename(), "singlegen_big.py.out");
    EXPECT_EQ(problem->limits.cpu, std::chrono::milliseconds(500));
    EXPECT_EQ(problem->reference.value().name, "correct_b.cpp");
    EXPECT_EQ(problem->solutions.at(0).language, "pypy3");
    EXPECT_EQ(problem->solutions.at(2).declared, "WA or TLE or RTE");
    EXPECT_TRUE(problem->grows_tests);
    EXPECT_EQ(load_problem(folder.path() / "testcase/boj/7")->tests.size(), 1);
}

TEST(TestcaseAc, WithoutASolutionOnlyAnsweredInputsAreJudged) {
    const Files files = {{"metadata.yaml", ""}, {"generator.py", "x"}, {"sample_1.in", ""}};
    const Problem problem = TestFolder(files + Files{{"sample_1.out", ""}}).load();
    EXPECT_EQ(test_names(problem), Words{"sample_1"});
    EXPECT_TRUE(warns(problem, "only the 1 of its 31 inputs"));
    expect_refusal(files, "bad_problem:  cannot be judged");
}

}  // namespace
}  // namespace grader
