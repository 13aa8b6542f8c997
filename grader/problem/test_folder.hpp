#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>

#include "grader/base/files.hpp"
#include "grader/problem/load.hpp"

namespace grader {

using Files = std::map<std::string, std::string>;

/// `changes` win over `files`.
inline Files operator+(const Files& files, Files changes) {
    changes.insert(files.begin(), files.end());
    return changes;
}

/// For tests: a problem written into a temporary folder.
class TestFolder {
public:
    explicit TestFolder(const Files& files) {
        make_directories(path());
        for (const auto& [name, content] : files) write_file(path() / name, content);
    }

    [[nodiscard]] fs::path path() const { return scratch_.path() / "problems" / "p"; }
    [[nodiscard]] Problem load(const LoadOptions& options = {}) const { return *load_problem(path(), options); }

    /// "code: message" with the folder's path left out, or "loaded".
    [[nodiscard]] std::string refusal() const {
        try {
            load_problem(path());
        } catch (const InputError& error) {
            std::string message = error.what();
            if (message.starts_with(path().native())) message.erase(0, path().native().size() + 1);
            return error.code() + ": " + message;
        }
        return "loaded";
    }

private:
    TempDir scratch_;
};

using Words = std::vector<std::string>;

inline Words test_names(const Problem& problem) {
    Words names;
    for (const TestCase& test : problem.tests) names.push_back(test.name);
    return names;
}

inline bool warns(const Problem& problem, std::string_view part) {
    return std::ranges::any_of(problem.warnings,
                               [&](const std::string& warning) { return warning.find(part) != std::string::npos; });
}

inline void expect_refusal(const Files& files, const std::string& start) {
    EXPECT_EQ(TestFolder(files).refusal().substr(0, start.size()), start);
}

inline Files icpc_files(const std::string& problem_yaml) {
    return {{"problem.yaml", problem_yaml}, {"data/sample/1.in", "1\n"},
            {"data/sample/1.ans", "1\n"},   {"data/secret/1.in", "2\n"},
            {"data/secret/1.ans", "2\n"},   {"submissions/accepted/a.c", "int main() {}\n"}};
}

/// Two groups of two tests, with the given settings in files called `settings_name`.
inline Files grouped_files(const std::string& problem_yaml, const std::string& settings_name, const Files& settings) {
    Files files = icpc_files(problem_yaml);
    files.erase("data/secret/1.in");
    files.erase("data/secret/1.ans");
    for (const std::string name : {"g1/1", "g1/2", "g2/1", "g2/2"})
        files["data/secret/" + name + ".in"] = files["data/secret/" + name + ".ans"] = "1\n";
    for (const auto& [folder, text] : settings) files["data/" + folder + settings_name] = text;
    return files;
}

inline Files polygon_files(const std::string& tests, const std::string& groups = "") {
    return {{"problem.xml", R"(<problem short-name="p">
<names><name language="russian" value="Сумма"/><name language="english" value="Sum"/></names>
<judging input-file="" output-file="">
<testset name="tests"><time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>)" + tests + "</tests>\n<groups>" +
                                groups + R"(</groups></testset></judging>
<files><executables><executable><source path="files/gen.cpp" type="cpp.g++17"/></executable></executables></files>
<assets><checker type="testlib"><source path="files/check.cpp" type="cpp.g++17"/></checker>
<solutions><solution tag="time-limit-exceeded-or-accepted"><source path="solutions/slow.py" type="python.pypy3"/></solution>
<solution tag="main"><source path="solutions/main.cpp"/></solution></solutions></assets></problem>)"},
            {"files/gen.cpp", "#include \"shapes.h\"\n"},
            {"files/shapes.h", "#include <testlib.h>\n"},
            {"files/testlib.h", "// ours\n"},
            {"files/check.cpp", "#include \"testlib.h\"\n"},
            {"solutions/main.cpp", "int main() {}\n"},
            {"solutions/slow.py", "pass\n"},
            {"tests/01", "1\n"},
            {"tests/01.a", "1\n"},
            {"tests/02", "2\n"}};
}

}  // namespace grader
