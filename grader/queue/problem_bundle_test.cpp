#include "grader/queue/problem_bundle.hpp"

#include <gtest/gtest.h>

#include <random>

#include "grader/base/files.hpp"
#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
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
/// The digest is written apart from the form, and covers all that can change a verdict.
TEST(ProblemBundle, AnyProblemArrivesWithItsDigest) {
    const TempDir folder;
    Cache cache(folder.path() / "cache", GiB);
    Store store(folder.path() / "store");
    write_file(folder.path() / "1.in", "1 2\n");
    std::mt19937 random(1);
    const auto flag = [&] { return random() % 2 == 0; };
    const auto maybe = [&](auto value) { return flag() ? std::optional(value) : std::nullopt; };
    const auto text = [&] { return std::string(std::array{"", "a", "김", "\xC7\xD5"}[random() % 4]); };
    const auto words = [&] { return std::vector<std::string>(random() % 2, text()); };
    const auto real = [&] { return std::array{0.0, -0.0, 0.1, 1e300, 3.0, HUGE_VAL, -HUGE_VAL}[random() % 7]; };
    const auto source = [&] { return Source{text(), {{"a.c", text()}}, text(), text(), text()}; };

    for (int round = 0; round < 60; ++round) {
        Problem problem{
            .id = "p", .build_limits = {.code = maybe(std::uint64_t{random()})}, .output_limit_stated = flag()};
        problem.tests = {{.name = text(),
                          .input = flag() ? folder.path() / "1.in" : "",
                          .generation = maybe(GeneratorCall{0, words()}),
                          .literal_answer = maybe(text()),
                          .comparison = {flag(), flag(), maybe(real()), maybe(real())},
                          .args = words(),
                          .validator_args = std::vector(random() % 3, words()),
                          .full_feedback = maybe(flag()),
                          .hint = text()}};
        const ScoreGroup group{
            .members = {{}}, .max_score = maybe(real()), .range_top = maybe(real()), .grader_args = maybe(words())};
        problem.scoring = maybe(Scoring{{group}, {{real(), real()}}, flag(), maybe(source())});
        if (flag()) problem.allowances[text()] = {real(), Duration(random())};
        if (flag()) problem.included_files[text()] = std::vector(random() % 2, SourceFile{"a", text()});
        std::tie(problem.input_file, problem.output_file, problem.may_write_files) = std::tuple(text(), text(), flag());
        problem.interactor = maybe(PackageProgram{source(), Protocol::Testlib});
        problem.generators = {source()};
        problem.reference = maybe(source());
        problem.spare_references = std::vector(random() % 2, source());

        const ProblemBundle bundle(problem, cache, {});
        bundle.publish(store);
        const std::shared_ptr<const Problem> fetched = fetch_problem(bundle.key(), store, cache, {});
        ASSERT_EQ(digest_of(*fetched, cache, {}), digest_of(problem, cache, {})) << encode_problem(problem);
        ASSERT_EQ(fetched->spare_references, problem.spare_references);
    }
}

TEST(ProblemBundle, ALaterFormatIsRefused) {
    EXPECT_THROW(decode_problem(replace_all(encode_problem({}), R"("format":3)", R"("format":4)")), Error);
}

}  // namespace grader
