#include "grader/problem/skeleton.hpp"

#include <fmt/core.h>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"
#include "grader/problem/package.hpp"

namespace grader {
namespace {

constexpr const char* skeleton_statement = R"(Add up a list of integers.

## Input

The first line has the integer $N$ ($1 \le N \le 100\,000$). The second has $N$ integers from $0$ to $10^9$.

## Output

Print their sum.
)";

constexpr const char* skeleton_plan =
    R"(# Each entry is a test: a call of a generator in this folder, which prints the input.
# {seed} becomes a number that depends only on the call. The solution below makes the answers.
solution: /submissions/accepted/sum.cpp
data:
  secret:
    data:
      random-small: {generate: "generate.cpp 10 100 {seed}", count: 5}
      random-large: {generate: "generate.cpp 100000 1000000000 {seed}", count: 2}
)";

constexpr const char* skeleton_generator = R"(// Usage: generate COUNT GREATEST SEED
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char** argv) {
    if (argc != 4) return 1;
    const long count = std::atol(argv[1]);
    const unsigned long greatest = std::atol(argv[2]);
    std::mt19937_64 random(std::atol(argv[3]));  // Unlike the distributions, the same in every library.
    std::printf("%ld\n", count);
    for (long i = 1; i <= count; ++i) {
        std::printf("%lu%c", static_cast<unsigned long>(random() % (greatest + 1)), i < count ? ' ' : '\n');
    }
}
)";

constexpr const char* skeleton_validator =
    R"(// Exits with 42 if the input is valid to the byte, else with 43 and the reason on stderr.
#include <cstdio>
#include <cstdlib>

void require(bool holds, const char* expected) {
    if (holds) return;
    std::fprintf(stderr, "expected %s\n", expected);
    std::exit(43);
}

long read_number(long least, long most, char terminator) {
    long value = 0;
    int digits = 0;
    int next = std::getchar();
    for (; next >= '0' && next <= '9'; next = std::getchar()) {
        require(digits++ == 0 || value > 0, "no leading zero");
        value = value * 10 + (next - '0');
        require(value <= most, "a smaller number");
    }
    require(digits > 0 && value >= least, "a number within its bounds");
    require(next == terminator, terminator == ' ' ? "a space" : "a line feed");
    return value;
}

int main() {
    const long count = read_number(1, 100000, '\n');
    for (long i = 1; i <= count; ++i) read_number(0, 1000000000, i < count ? ' ' : '\n');
    require(std::getchar() == EOF, "the end of the input");
    return 42;
}
)";

std::string skeleton_solution(const char* type, const char* conversion) {
    return fmt::format(R"(#include <cstdio>

int main() {{
    {0} sum = 0;
    {0} value = 0;
    int count = 0;
    if (std::scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && std::scanf("{1}", &value) == 1) sum += value;
    std::printf("{1}\n", sum);
}}
)",
                       type, conversion);
}

constexpr const char* skeleton_checker =
    R"(// Called as: check INPUT ANSWER FEEDBACK_FOLDER/ < OUTPUT. Exits with 42 to accept and with 43 to reject.
#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
    if (argc < 4) return 1;
    const auto reject = [&](const char* reason) {
        std::ofstream(std::string(argv[3]) + "judgemessage.txt") << reason << '\n';
        return 43;
    };
    long long first = 0;
    long long second = 0;
    std::ifstream(argv[2]) >> first >> second;
    const long long sum = first + second;
    std::string extra;
    if (!(std::cin >> first >> second) || std::cin >> extra) return reject("expected two integers");
    return first >= 0 && first <= sum && second == sum - first ? 42 : reject("they are no parts of the sum");
}
)";

constexpr const char* skeleton_interactor =
    R"(// Called as: interact INPUT ANSWER FEEDBACK_FOLDER/, with its standard streams joined to the submission's.
// Exits with 42 to accept and with 43 to reject.
#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
    if (argc < 4) return 1;
    std::ifstream input(argv[1]);
    int count = 0;
    input >> count;
    std::cout << count << std::endl;  // Flush after every line.
    long long sum = 0;
    long long said = 0;
    for (long long value = 0; input >> value;) {
        sum += value;
        std::cout << value << std::endl;
        if (std::cin >> said && said == sum) continue;
        std::ofstream(std::string(argv[3]) + "judgemessage.txt") << "expected the sum " << sum << '\n';
        return 43;
    }
    return 42;
}
)";

/// Changes the plain problem into one of another kind.
void apply_template(std::vector<SourceFile>& files, std::string_view kind) {
    const auto change = [&](std::string_view path_start, std::string_view from, std::string_view to) {
        for (SourceFile& file : files) {
            if (file.path.starts_with(path_start)) file.content = replace_all(file.content, from, to);
        }
    };
    if (kind == "checker") {
        change("statement/", "Print their sum.", "Print any two integers, neither below 0, that add up to their sum.");
        change("submissions/", "\\n\", sum)", " 0\\n\", sum)");
        for (SourceFile& file : files) {
            if (file.path.ends_with(".ans")) file.content.insert(0, "0 ");
        }
        files.push_back({"output_validator/check.cpp", skeleton_checker});
    } else if (kind == "interactive") {
        change("problem.yaml", "limits:", "type: interactive\nlimits:");
        change("statement/", "100\\,000$). The second has $N$ integers from $0$ to $10^9$.",
               "1000$). Then come $N$ lines with an integer from $0$ to $10^9$, each only once you have answered the "
               "one before.");
        change("statement/", "Print their sum.", "After each integer, print the sum so far and flush your output.");
        change("generators/generators.yaml", "100000 ", "1000 ");
        change("input_validators/", "(1, 100000,", "(1, 1000,");
        change("submissions/", ") sum += value;\n", ") {\n        sum += value;\n    ");
        change("submissions/", "sum);\n", "sum);\n        std::fflush(stdout);\n    }\n");
        files.push_back({"output_validator/interact.cpp", skeleton_interactor});
    } else if (kind == "subtasks") {
        change("problem.yaml", "limits:", "type: scoring\nlimits:");
        change("statement/", "Print their sum.",
               "Print their sum.\n\n## Scoring\n\n30 points if $N \\le 10$ and no integer is over $100$; 70 more for "
               "the rest.");
        change("generators/generators.yaml", "      random-small:", "      1-small:\n        data:\n          random:");
        change("generators/generators.yaml", "      random-large:", "      2-large:\n        data:\n          random:");
        for (SourceFile& file : files) {
            file.path =
                replace_all(replace_all(file.path, "secret/", "secret/1-small/"), "wrong_answer", "partially_accepted");
        }
        files.push_back({"data/secret/1-small/test_group.yaml", "max_score: 30\n"});
        files.push_back({"data/secret/2-large/test_group.yaml", "max_score: 70\n"});
    }
}

std::string random_uuid() {
    const std::string hex = random_hex(16);
    return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3), hex.substr(17, 3),
                       hex.substr(20));
}

std::vector<SourceFile> skeleton_files(const std::string& name) {
    return {
        {"problem.yaml",
         fmt::format("problem_format_version: 2025-09\nname: '{}'\nuuid: {}\nlimits:\n  time_limit: 1\n  memory: 256\n",
                     replace_all(name, "'", "''"), random_uuid())},
        {"grader.yaml",
         "# What the ICPC format has no key for.\nversion: 1\nallowances:\n  java: {time_factor: 2}\n  python3: "
         "{time_factor: 3}\n"},
        {"statement/problem.en.md", skeleton_statement},
        {"data/sample/1.in", "3\n1 2 4\n"},
        {"data/sample/1.ans", "7\n"},
        {"data/secret/only-zero.in", "1\n0\n"},
        {"data/secret/only-zero.ans", "0\n"},
        {"data/invalid_input/too-few.in", "2\n1\n"},
        {"generators/generators.yaml", skeleton_plan},
        {"generators/generate.cpp", skeleton_generator},
        {"input_validators/validate.cpp", skeleton_validator},
        {"submissions/accepted/sum.cpp", skeleton_solution("long long", "%lld")},
        {"submissions/wrong_answer/overflows.cpp", skeleton_solution("unsigned", "%u")}};
}

}  // namespace

ProblemSummary write_skeleton(const fs::path& folder, std::string_view kind) {
    std::error_code error;
    const fs::path target = (fs::absolute(folder, error) / "").lexically_normal().parent_path();
    const std::string name = target.filename();
    if (folder.empty() || name.empty() || is_litter(name) || printable_line(name) != name) {
        throw InputError("usage",
                         quote(folder.string()) + " cannot name a problem; use letters and digits, as in 'treepaths'");
    }
    if (fs::exists(target, error) && !(fs::is_directory(target, error) && fs::is_empty(target, error))) {
        throw InputError("already_exists", printable_line(folder.string()) + " already exists, and is left as it is");
    }
    try {
        make_directories(target.parent_path());
        const TempDir draft(target.parent_path());
        const fs::path made = draft.path() / "problem";
        std::vector<SourceFile> files = skeleton_files(name);
        apply_template(files, kind);
        for (const SourceFile& file : files) write_file(made / file.path, file.content);
        if (!fs::exists(target)) {
            fs::rename(made, target);
        } else {
            // It may be someone's working folder, and so must stay the same folder.
            fs::copy(made, target, fs::copy_options::recursive);
        }
    } catch (const std::runtime_error& failure) {
        throw InputError("unwritable_file", "cannot make " + printable_line(folder.string()) + ": " + failure.what());
    }
    return {name, name, "icpc", target};
}

}  // namespace grader
