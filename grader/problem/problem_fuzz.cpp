#include <cmath>

#include "grader/archive/names.hpp"
#include "grader/base/fuzzing.hpp"
#include "grader/base/paths.hpp"
#include "grader/model/scoring.hpp"
#include "grader/problem/load.hpp"

namespace grader {
namespace {

/// A line "@ NAME..." starts the content of those files.
void write_fuzzed_files(const fs::path& folder, std::string_view input) {
    make_directories(folder);
    while (!input.empty()) {
        const std::string names = fuzzing::take_until(input, '\n');
        std::string content;
        while (!input.empty() && !input.starts_with("@ ")) content += fuzzing::take_until(input, '\n') + "\n";
        for (const std::string& name : split_words(names.c_str())) {
            try {
                if (const auto path = contained_path(name); path && name != "@") write_file(folder / *path, content);
            } catch (const Error&) {
                continue;  // The name is too long, or is taken by a folder.
            }
        }
    }
}

void require_sound_problem(const Problem& problem) {
    fuzzing::require(!problem.tests.empty(), "a problem has tests");
    fuzzing::require(problem.limits.cpu > Duration() && problem.limits.memory > 0, "limits are positive");
    for (const TestCase& test : problem.tests) {
        for (const fs::path& file : {test.input, test.answer}) {
            fuzzing::require(file.empty() || is_within(file.lexically_normal(), problem.directory),
                             "test data lies in the package", file.native());
        }
        fuzzing::require(!test.generation || test.generation->generator < problem.generators.size(),
                         "a generator exists", test.name);
    }
    for (const std::string& warning : problem.warnings) fuzzing::require_one_printable_line(warning);
    for (const std::size_t period : {1, 2, 1000}) {
        std::vector<TestResult> results(problem.tests.size(), {.verdict = Verdict::AC});
        for (std::size_t i = period - 1; i < results.size(); i += period) results[i].verdict = Verdict::WA;
        const Standing standing = standing_of(problem, results, [](const auto&, const auto&) { return "AC 1"; });
        fuzzing::require(std::isfinite(standing.score), "a score is a number");
    }
}

void fuzz_problem(std::string_view input) {
    const TempDir scratch;
    write_fuzzed_files(scratch.path() / "problems/p", input);
    try {
        require_sound_problem(*load_problem(scratch.path() / "problems/p"));
    } catch (const InputError& refusal) {
        fuzzing::require_one_printable_line(refusal.what());
    }
}

constexpr const char* icpc_legacy_seed = R"(@ problem.yaml
name: Sum
type: scoring
validation: custom score
validator_flags: float_tolerance 1e-6
limits: {memory: 256, output: 8, time_multiplier: 3, code: 64}
grading: {objective: max}
@ domjudge-problem.ini
timelimit='2.5'
@ data/secret/testdata.yaml
grader_flags: sum first_error
on_reject: continue
range: 0 100
@ data/secret/g1/testdata.yaml
accept_score: 50
grader_flags: min
input_validator_flags: n=5
@ data/sample/1.in data/sample/1.ans data/secret/g1/1.in data/secret/g1/1.ans
@ output_validators/v/a.c submissions/accepted/a.c submissions/other/b.py
// @EXPECTED_RESULTS@: CORRECT, TIMELIMIT
)";

constexpr const char* icpc_seed = R"(@ problem.yaml
problem_format_version: 2025-09
type: [scoring]
name: {en: Sum, ko: 합}
credits: {authors: [A]}
languages: [c, python3]
constants: {n: 5, m: {value: 2}}
limits: {time_resolution: 0.5, time_multipliers: {ac_to_time_limit: 2}}
@ data/secret/a/test_group.yaml
max_score: 40
score_aggregation: sum
args: ["{{n}}"]
output_validator_args: [case_sensitive]
@ data/secret/b/test_group.yaml
max_score: 60
require_pass: [sample, secret/a]
@ submissions/submissions.yaml
"accepted/*.{c,py}": {score: [0, 100], secret/a: {permitted: [AC]}}
@ data/sample/1.in data/sample/1.ans data/secret/a/1.in data/secret/a/1.ans data/secret/b/1.in data/secret/b/1.ans
@ submissions/accepted/a.c statement/problem.en.md data/invalid_input/1.in input_validators/v.c
x
)";

constexpr const char* icpc_generators_seed = R"(@ problem.yaml
name: Sum
@ generators/generators.yaml
solution: /submissions/accepted/a.c
random_salt: s
data:
  sample: {data: [{one: {in: 1 2, ans: "3"}}]}
  secret:
    testdata.yaml: {output_validator_flags: case_sensitive}
    data:
      big: {generate: "g.py {count} 'a b' {seed:1}", count: 2}
      kept: {copy: manual/1}
@ generators/g.py generators/manual/1.in submissions/accepted/a.c
x
)";

constexpr const char* polygon_seed = R"(@ problem.xml
<problem><names><name language="english" value="Sum"/></names>
<judging input-file="a.in" output-file=""><testset name="tests"><time-limit>1500</time-limit>
<memory-limit>268435456</memory-limit><test-count>2</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true" group="a" points="30"/><test cmd="gen 1" group="b" points="70"/></tests>
<groups><group name="a" points-policy="complete-group"/><group name="b" points-policy="each-test">
<dependencies><dependency group="a"/></dependencies></group></groups></testset></judging>
<files><executables><executable><source path="gen.cpp" type="cpp.g++17"/></executable></executables></files>
<assets><checker type="testlib"><source path="check.cpp"/></checker>
<solutions><solution tag="main"><source path="main.cpp"/></solution></solutions></assets></problem>
@ gen.cpp check.cpp main.cpp testlib.h tests/01 tests/01.a
#include "testlib.h"
)";

constexpr const char* hydro_seed = R"(@ config.yaml
type: default
time: 1500ms
memory: 64m
filename: sum
langs: [cc.cc17o2, py.py3]
time_limit_rate: {py: 3}
checker_type: testlib
checker: rcmp4
subtasks:
- {id: 7, if: [2], type: sum, cases: [{input: 1.in, output: 1.out, score: 5}]}
- {id: 2, score: 30, cases: [{input: 2.in, output: 2.out}]}
@ 1.in 1.out 2.in 2.out
)";

constexpr const char* dmoj_seed = R"(@ init.yml
in: 1.in
out: 1.out
output_limit_length: 1000
checker: {name: floatsabs, args: {precision: 2}}
file_io: {input: a.in, output: a.out}
test_cases:
- {points: 0}
- {points: 10, batched: [{in: 2.in}, {checker: identical}]}
- {points: 20, batched: [{}], dependencies: [1]}
@ 1.in 1.out 2.in
)";

constexpr const char* plain_seed = R"(@ grader.yaml
name: Sum
limits: {time: 1.5s, memory: 64MiB}
comparison: {case_sensitive: false, float_tolerance: 1e-6}
allowances: {java: {time_factor: 2, memory_extra: 16MiB}}
reference: solutions/accepted/a.c
@ sample1.in sample1.ans input/2.txt output/2.txt p.in.3 p.out.3 04 04.a 5/input.txt 5/output.txt
@ solutions/accepted/a.c problem.conf
time_limit 3
)";

constexpr const char* testcase_ac_seed = R"(@ metadata.yaml
title: "DFS와 BFS"
timeLimitMs: 500
memoryLimitMb: 128
codes: {correct_a.py: pypy3}
@ correct_a.py rejected.cpp generator_r.py singlegen_big.py sample_1.in sample_1.out testcase_1.in.txt
x
)";

fuzzing::Seeds problem_seeds() {
    return {icpc_legacy_seed, icpc_seed, icpc_generators_seed, polygon_seed,
            hydro_seed,       dmoj_seed, plain_seed,           testcase_ac_seed};
}

}  // namespace

GRADER_FUZZ(Problem, fuzz_problem, problem_seeds, 800)

#ifndef GRADER_LIBFUZZER
TEST(FuzzProblem, EverySeedLoads) {
    for (const std::string& seed : problem_seeds()) {
        const TempDir scratch;
        write_fuzzed_files(scratch.path() / "problems/p", seed);
        EXPECT_NO_THROW(load_problem(scratch.path() / "problems/p")) << seed;
    }
}
#endif

}  // namespace grader
