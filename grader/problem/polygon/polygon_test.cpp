#include "grader/base/text.hpp"
#include "grader/model/scoring.hpp"
#include "grader/problem/test_folder.hpp"

namespace grader {
namespace {

constexpr const char* three_polygon_tests = R"(<test sample="true"/><test/><test cmd="gen 5 x" method="generated"/>)";

TEST(Polygon, GeneratesAndAnswersWhatIsNotShipped) {
    const Problem problem = TestFolder(polygon_files(three_polygon_tests)).load();
    EXPECT_EQ(problem.name, "Sum");
    EXPECT_EQ(problem.limits.cpu, std::chrono::milliseconds(1500));
    EXPECT_EQ(problem.limits.memory, 256 * MiB);
    EXPECT_EQ(test_names(problem), (Words{"01", "02", "03"}));
    EXPECT_TRUE(problem.tests[0].sample);
    EXPECT_EQ(problem.tests[2].generation.value().args, (Words{"5", "x"}));
    EXPECT_EQ(problem.generators.at(0).files.size(), 3);
    EXPECT_EQ(problem.checkers.at(0).protocol, Protocol::Testlib);
    EXPECT_EQ(problem.reference.value().name, "main.cpp");
    EXPECT_EQ(problem.solutions.at(0).declared, "AC or TLE");
    EXPECT_EQ(problem.solutions.at(0).language, "pypy3");
    EXPECT_FALSE(problem.scoring);
}

TEST(Polygon, PointsGroupsAndDependencies) {
    const Problem problem =
        TestFolder(
            polygon_files(
                R"(<test group="b" points="25"/><test group="a" points="70"/><test group="a" points="5" cmd="gen"/>)",
                R"(<group name="a" points-policy="complete-group"/>
           <group name="b" points-policy="each-test"><dependencies><dependency group="a"/></dependencies></group>)"))
            .load();
    std::vector<TestResult> results(3, {.verdict = Verdict::AC});
    EXPECT_EQ(standing_of(problem, results, {}).score, 100);
    results[0].score = 10;
    EXPECT_EQ(standing_of(problem, results, {}).score, 85);
    results[2].verdict = Verdict::WA;
    EXPECT_EQ(standing_of(problem, results, {}).score, 0);
}

TEST(Polygon, ReadsTheNamesOfItsFiles) {
    Files files = polygon_files(three_polygon_tests);
    files["problem.xml"] = replace_all(files["problem.xml"], R"(input-file="" output-file="")",
                                       R"(input-file="stdin" output-file="a.out")");
    const Problem problem = TestFolder(files).load();
    EXPECT_EQ(problem.input_file, "");
    EXPECT_EQ(problem.output_file, "a.out");
}

TEST(Polygon, FaultsNameTheLine) {
    const auto changed = [](std::string_view from, std::string_view to) {
        Files files = polygon_files(three_polygon_tests);
        files["problem.xml"] = replace_all(files["problem.xml"], from, to);
        return files;
    };
    expect_refusal(changed("</names>", "</nams>"), "bad_problem: problem.xml:2: not valid XML");
    expect_refusal(changed("1500", "soon"), "bad_problem: problem.xml:4: time-limit must be a number");
    expect_refusal(changed(">3<", ">4<"), "bad_problem: problem.xml:4: test-count is 4, but 3");
    expect_refusal(changed("%02d<", "%s<"), "bad_problem: problem.xml:5: 'tests/%s' is not a pattern");
    expect_refusal(changed("files/check.cpp", "../p/files/check.cpp"),
                   "bad_problem: problem.xml:9: '../p/files/check.cpp' is not in the package");
    expect_refusal(changed("input-file=\"\"", "input-file=\"../in.txt\""),
                   "bad_problem: problem.xml:3: input-file must be a plain file name");
    expect_refusal(changed("<judging ", "<judging run-count=\"2\" "),
                   "unsupported_problem: problem.xml:3: running a solution twice");
    expect_refusal(polygon_files(R"(<test group="a"/><test/><test cmd="gen"/>)",
                                 R"(<group name="a"><dependencies><dependency group="a"/></dependencies></group>)"),
                   "bad_problem: problem.xml:7: the group 'a' depends on itself");
}

}  // namespace
}  // namespace grader
