#include "grader/compile/cpp/leading_includes.hpp"

#include <gtest/gtest.h>

#include <random>

#include "grader/base/text.hpp"
#include "grader/compile/cpp/dialects.hpp"

namespace grader {
namespace {

Layout layout_of(const std::string& code) {
    return {.files = {{"a.cpp", code}}, .sources = {"a.cpp"}, .main = "a.cpp"};
}

Words directives_in(const std::string& code) {
    return leading_includes_of(layout_of(code)).directives;
}

TEST(LeadingIncludes, IgnoreStyleAndStopAtTheWholeLibrary) {
    EXPECT_EQ(directives_in("/* a\n b */\n  #  include<bits/stdc++.h> // c\n#include <ext/rope>\n"),
              Words{"#include <bits/stdc++.h>"});
    EXPECT_EQ(directives_in("#define N 1\n#include <map>\n#define M 2\nint x;\n#include <set>\n"),
              (Words{"#define N 1", "#include <map>"}));
}

TEST(LeadingIncludes, TakeNothingThatTheyDoNotUnderstand) {
    for (const std::string before :
         {"#if 0", "#pragma GCC optimize(3)", "#pragma pack(1)", "// \\", "/*", "int x;", "#define S \"/*\"",
          "#include \"mine.h\"", "#define A /*\n*/ 1", "#include_next <set>"}) {
        EXPECT_EQ(directives_in(before + "\n#include <map>\n"), Words{}) << before;
    }
}

TEST(LeadingIncludes, KeepEveryOtherLineWhereItWas) {
    const Words pieces = {
        "#include <map>", "#include <set> /* x */", "#define A 1", "", "// c", "/*", "*/", "int x;", "\\"};
    std::mt19937 random(1);
    std::size_t taken = 0;
    for (int round = 0; round < 2000; ++round) {
        Words lines(1 + random() % 7);
        for (std::string& line : lines) line = pieces[random() % pieces.size()];
        const LeadingIncludes leading = leading_includes_of(layout_of(join(lines, "\n")));
        for (std::size_t i = 0; i < leading.lines.size(); ++i, ++taken) {
            ASSERT_TRUE(lines[leading.lines[i] - 1].starts_with(leading.directives[i]));
            lines[leading.lines[i] - 1].clear();
        }
        ASSERT_EQ(leading.rest, join(lines, "\n"));
    }
    EXPECT_GT(taken, 500U);
}

TEST(MayAlterLibrary, SeesAdditionsSpecialisationsAndPragmas) {
    for (const char* code :
         {"namespace /**/ std {}", "template<> void f<int>();", "template <class T> struct hash<T*> {};",
          "template <class T> struct std::less<T*>;", "#pragma pack(1)", "void* operator new(size_t);"}) {
        EXPECT_TRUE(may_alter_library(layout_of(code))) << code;
    }
    EXPECT_FALSE(may_alter_library(layout_of("using namespace std; template <class T> struct Tree { T x; };")));
}

TEST(NewerDialect, IsRuledOutOnlyByPlainMistakes) {
    const auto prospect = [](const std::string& code, const std::string& error) {
        return newer_dialect_prospect({.files = {{"a.cpp", code}}}, "a.cpp:1:1: error: " + error + "\n");
    };
    EXPECT_EQ(prospect("", "expected ‘;’ before ‘}’ token"), NewerDialect::CannotHelp);
    EXPECT_EQ(prospect("", "‘cnt’ was not declared in this scope"), NewerDialect::CannotHelp);
    EXPECT_EQ(prospect("", "‘midpoint’ was not declared in this scope"), NewerDialect::MayHelp);
    EXPECT_EQ(prospect("auto operator<=>(A);", "expected ‘;’ before ‘>’ token"), NewerDialect::Likely);
}

}  // namespace
}  // namespace grader
