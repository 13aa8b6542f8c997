#include "grader/codec/json.hpp"

#include <gtest/gtest.h>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/judge/digest.hpp"

namespace grader {
namespace {

/// As the release before format 3 wrote it.
constexpr std::string_view format_2_description = R"json(
{"format":2,"id":"sum","name":"sum","constants":null,"warnings":null,"limits":{"cpu":2000000,"memory":536870912,
"output":8388608},"build_limits":{"code":null,"compile_time":null,"compile_memory":null},
"output_limit_stated":false,"derived_time_limit":null,"allowances":null,"languages":null,"included_files":null,
"tests":[{"name":"1","sample":false,"comparison":{"case_sensitive":true,"space_change_sensitive":false,
"absolute_tolerance":null,"relative_tolerance":null},"files":null,"input":"data/0","generation":null,
"literal_input":"","answer":"data/1","literal_answer":null,"args":null,"checker_args":null,
"validator_args":null}],"binary_data":false,"scoring":null,"checkers":null,"interactor":null,"max_passes":1,
"checker_limits":{"cpu":60000000,"memory":2147483648,"output":8388608},"validators":null,"generators":null,
"random_calls":null,"reference":{"name":"reference.py","files":[{"path":"reference.py","content":"print(3)\n"}],
"language":"","entry_point":""},"solutions":null})json";

TEST(ProblemCodec, Format2KeepsItsDigest) {
    const TempDir folder;
    Cache cache(folder.path(), GiB);
    const std::string text = replace_all(format_2_description, "\n", "");
    Problem problem = decode_problem(text);
    problem.tests.at(0).input = folder.path() / "1.in";
    problem.tests[0].answer = folder.path() / "1.ans";
    write_file(problem.tests[0].input, "1 2\n");
    write_file(problem.tests[0].answer, "3\n");
    EXPECT_EQ(digest_of(problem, cache, {}), "3615722086ca34be9ae5af1908fd361ab122afa001812b3e17ff58c3d8bc8a28");
}

}  // namespace
}  // namespace grader
