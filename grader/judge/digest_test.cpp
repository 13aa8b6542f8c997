#include "grader/judge/digest.hpp"

#include <gtest/gtest.h>

#include <set>

#include "grader/base/files.hpp"

namespace grader {
namespace {

Problem one_test_problem(const fs::path& folder) {
    write_file(folder / "1.in", "1\n");
    write_file(folder / "1.ans", "2\n");
    return {.directory = folder, .tests = {{.name = "1", .input = folder / "1.in", .answer = folder / "1.ans"}}};
}

TEST(ProblemDigest, FollowsTheDataNotItsPlaceOrTime) {
    const TempDir folder;
    Cache cache(folder.path() / "cache", GiB);
    const Problem problem = one_test_problem(folder.path() / "a");
    const std::string before = digest_of(problem, cache, {});
    EXPECT_EQ(digest_of(one_test_problem(folder.path() / "b"), cache, {}), before);
    const auto written = fs::last_write_time(problem.tests[0].answer);
    write_file(problem.tests[0].answer, "3\n");
    fs::last_write_time(problem.tests[0].answer, written);
    EXPECT_NE(digest_of(problem, cache, {}), before);
}

TEST(ProblemDigest, IsRememberedOnlyForFilesThatHaveSettled) {
    const TempDir folder;
    Cache cache(folder.path() / "cache", GiB);
    const Problem problem{.tests = {{.name = "1", .input = "/bin/sh"}}};
    const std::string first = digest_of(problem, cache, {});
    EXPECT_EQ(cache.usage().entries, 1);
    EXPECT_EQ(digest_of(problem, cache, {}), first);
    EXPECT_EQ(cache.usage().entries, 1);
}

TEST(ProblemDigest, CoversWhatCanChangeAVerdict) {
    const TempDir folder;
    Cache cache(folder.path() / "cache", GiB);
    Problem problem = one_test_problem(folder.path());
    std::set<std::string> digests;
    const auto is_new = [&] { return digests.insert(digest_of(problem, cache, {})).second; };
    EXPECT_TRUE(is_new());
    problem.name = "renamed";
    EXPECT_FALSE(is_new());
    problem.limits.memory += 1;
    EXPECT_TRUE(is_new());
    problem.tests[0].comparison.relative_tolerance = 0;
    EXPECT_TRUE(is_new());
    problem.input_file = "a";
    EXPECT_TRUE(is_new());
    problem.output_file = "a";
    EXPECT_TRUE(is_new());
    problem.may_write_files = false;
    EXPECT_TRUE(is_new());
    problem.tests[0].full_feedback = false;
    EXPECT_TRUE(is_new());
    problem.tests[0].hint = "a";
    EXPECT_TRUE(is_new());
    problem.tests[0].args = {""};
    EXPECT_TRUE(is_new());
    problem.checkers = {{Source{"c", {{"c.c", "x"}}}}};
    EXPECT_TRUE(is_new());
    problem.checkers[0].protocol = Protocol::Testlib;
    EXPECT_TRUE(is_new());
    problem.scoring = Scoring{.groups = {{}}, .tests = {{}}};
    EXPECT_TRUE(is_new());
    problem.scoring->tests[0].accepted = 2;
    EXPECT_TRUE(is_new());
}

}  // namespace
}  // namespace grader
