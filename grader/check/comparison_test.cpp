#include "grader/check/comparison.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <regex>

#include "grader/base/fd.hpp"
#include "grader/base/text.hpp"
#include "grader/check/decimal.hpp"

namespace grader {
namespace {

using namespace std::string_literals;

const Comparison caseless{.case_sensitive = false};
const Comparison spaced{.space_change_sensitive = true};
const Comparison absolute{.absolute_tolerance = 0.1};
const Comparison relative{.relative_tolerance = 0.1};

std::string verdict_on(const std::string& answer, const std::string& output, const Comparison& rules = {}) {
    const auto difference = first_difference(sealed_file(answer).get(), sealed_file(output).get(), rules);
    return difference ? difference->message : "same";
}

TEST(Comparison, IgnoresWhiteSpace) {
    EXPECT_EQ(verdict_on("1 2\n3\n", "\n 1\t2\r\n\v\f3"), "same");
    EXPECT_EQ(verdict_on("", " \n"), "same");
    EXPECT_EQ(verdict_on("12\n", "1 2\n"), "line 1: expected 12, got 1");
}

TEST(Comparison, NamesTheLineAndToken) {
    EXPECT_EQ(verdict_on("8\n", "-1\n"), "line 1: expected 8, got -1");
    EXPECT_EQ(verdict_on("1\n2 3 4\n", "1\n\n2 3 44\n"), "line 3, token 3: expected 4, got 44");
    EXPECT_EQ(verdict_on("1\n2\n", "1"), "line 2: expected 2, but the output ended");
    EXPECT_EQ(verdict_on("1\n", "\n"), "line 1: expected 1, but there is no output");
    EXPECT_EQ(verdict_on("1", "1\n7\n"), "line 2: expected the end of the output, got 7");
}

TEST(Comparison, ShowsWhatCannotBeSeen) {
    EXPECT_EQ(verdict_on("8\n", "8\0\n"s), R"(line 1: expected 8, got 8\x00)");
    EXPECT_EQ(verdict_on("8\n", "\u200b8\n"), R"(line 1: expected 8, got \u200b8)");
    EXPECT_EQ(verdict_on("8\n", "8\u00a0\n"), R"(line 1: expected 8, got 8\u00a0)");
    EXPECT_EQ(verdict_on("\xfe", "\xff"), R"(line 1: expected \xfe, got \xff)");
    EXPECT_EQ(verdict_on("YES", "Yes"), "line 1: expected YES, got Yes (letter case matters)");
}

TEST(Comparison, FoldsOnlyAsciiLetters) {
    EXPECT_EQ(verdict_on("YES az", "yes AZ", caseless), "same");
    EXPECT_NE(verdict_on("É", "é", caseless), "same");
    EXPECT_NE(verdict_on(std::string(40, '['), std::string(40, '{'), caseless), "same");
    EXPECT_NE(verdict_on(std::string(40, '@'), std::string(40, '`'), caseless), "same");
}

TEST(Comparison, CanHoldWhiteSpaceToTheAnswer) {
    EXPECT_EQ(verdict_on("1 2\n", "1  2\n", spaced),
              "line 1, after token 1: expected ' ', got '  ' (white space matters)");
    EXPECT_EQ(verdict_on("1\n", "1", spaced),
              R"(line 1, after token 1: expected '\n', got no white space (white space matters))");
    EXPECT_NE(verdict_on("1", " 1", spaced), "same");
}

TEST(Comparison, AppliesEitherTolerance) {
    EXPECT_EQ(verdict_on("1.0 0", "1.1 -1e-1", absolute), "same");
    EXPECT_EQ(verdict_on("1", "1.11", absolute),
              "line 1: expected 1, got 1.11 (off by 0.11; the tolerance is 0.1 absolute)");
    EXPECT_EQ(verdict_on("-100", "-110", relative), "same");
    EXPECT_NE(verdict_on("100", "111", relative), "same");
    EXPECT_NE(verdict_on("0", "1e-9", relative), "same");
    EXPECT_EQ(verdict_on("0 100", ".05 109.", {true, false, 0.1, 0.1}), "same");
    EXPECT_NE(verdict_on("1e15", "1000000000000001", absolute), "same");
    EXPECT_NE(verdict_on("1", "1.0"), "same");
}

TEST(Comparison, MatchesNothingButANumberToANumber) {
    for (const char* output : {"nan", "-nan", "inf", "1e999", "0x1", "1x", "1e", ".", "+-1", "1,0"}) {
        EXPECT_NE(verdict_on("1", output, {.absolute_tolerance = 1e308}), "same") << output;
    }
    EXPECT_EQ(verdict_on("inf nan", "inf nan", absolute), "same");
    EXPECT_NE(verdict_on("inf", "1e308", relative), "same");
}

TEST(Comparison, TakesTokensLongerThanItsBuffer) {
    const std::string run(3 * Window::capacity, '0');
    EXPECT_EQ(verdict_on(run + "1\n", "  " + run + "1"), "same");
    EXPECT_EQ(verdict_on("1", run + "1." + run + "9", absolute), "same");
    EXPECT_EQ(verdict_on("1", "1" + run + "e-" + std::to_string(run.size()), absolute), "same");
    EXPECT_EQ(verdict_on(run + "1", run + "2"),
              "line 1: expected …00000000000000001, got …00000000000000002 (they differ at byte 196609 of the token)");
}

TEST(Decimal, AgreesWithTheGrammarAndTheCLibrary) {
    const std::regex grammar(R"([+-]?(\d*\.\d+|\d+\.?)([eE][+-]?\d+)?)");
    std::mt19937 random(1);
    for (int round = 0; round < 20000; ++round) {
        std::string text(random() % 8, ' ');
        for (char& c : text) c = "0001379.+-eE"[random() % 12];
        const double value = std::strtod(text.c_str(), nullptr);
        const bool number = std::regex_match(text, grammar) && std::isfinite(value);
        ASSERT_EQ(parse_decimal(text).has_value(), number) << text;
        ASSERT_NEAR(parse_decimal(text).value_or(0), number ? value : 0, 1e-307) << text;
    }
}

/// White space and tokens in turn, starting and ending with white space that may be empty.
std::vector<std::string> runs_of(const std::string& text) {
    std::vector<std::string> runs(1);
    for (const char c : text) {
        if (is_space(c) != (runs.size() % 2 == 1)) runs.emplace_back();
        runs.back() += c;
    }
    if (runs.size() % 2 == 0) runs.emplace_back();
    return runs;
}

/// The offset in the output of the first run that is wrong.
std::optional<std::size_t> naive_difference(const std::string& answer, const std::string& output,
                                            const Comparison& rules) {
    const auto expected = runs_of(rules.case_sensitive ? answer : to_lower(answer));
    const auto got = runs_of(rules.case_sensitive ? output : to_lower(output));
    for (std::size_t i = 0, offset = 0;; i += 2) {
        const bool answer_ends = i + 1 == expected.size();
        const bool output_ends = i + 1 == got.size();
        if (answer_ends != output_ends) return offset + got[i].size();
        if (rules.space_change_sensitive && expected[i] != got[i]) return offset;
        if (answer_ends) return std::nullopt;
        offset += got[i].size();
        if (expected[i + 1] != got[i + 1]) {
            const auto a = parse_decimal(expected[i + 1]);
            const auto b = parse_decimal(got[i + 1]);
            if (!rules.absolute_tolerance || !a || !b || std::abs(*a - *b) > *rules.absolute_tolerance) return offset;
        }
        offset += got[i + 1].size();
    }
}

TEST(Comparison, AgreesWithANaiveOne) {
    const std::string letters = "  \n\r\t11122.aAzZ\x08\x0e\x89\0"s;
    std::mt19937 random(2);
    int accepted = 0;
    for (int round = 0; round < 6000; ++round) {
        std::string answer(random() % 70, ' ');
        for (char& c : answer) c = letters[random() % letters.size()];
        std::string output = answer;
        for (unsigned edits = random() % 4; edits > 0; --edits) {
            const std::size_t at = random() % (output.size() + 1);
            const bool gentle = random() % 3 != 0;
            if (gentle) output.insert(std::min(output.find(' ', at), output.size()), 1 + random() % 3, '\n');
            if (!gentle) output.replace(at, random() % 2, random() % 2, letters[random() % letters.size()]);
        }
        if (random() % 4 == 0) output = to_lower(output);
        if (round % 25 == 0) {
            // Puts the ends of the buffers inside the part that varies, at different places in the two texts.
            const std::string padding(Window::capacity - random() % 70, random() % 2 == 0 ? ' ' : 'x');
            answer.insert(0, padding);
            output.insert(0, std::string(random() % 3, ' ') + padding);
        }
        Comparison rules{random() % 2 == 0, random() % 4 == 0};
        if (random() % 3 == 0) rules.absolute_tolerance = 1.4567;

        const auto wanted = naive_difference(answer, output, rules);
        const auto in_files = first_difference(sealed_file(answer).get(), sealed_file(output).get(), rules);
        const auto in_memory = first_difference(answer, output, rules);
        ASSERT_EQ(in_files ? std::optional(in_files->output.begin) : std::nullopt, wanted) << "round " << round;
        ASSERT_EQ(in_memory ? in_memory->message : "", in_files ? in_files->message : "") << "round " << round;
        accepted += wanted ? 0 : 1;
    }
    EXPECT_GT(accepted, 1500);
    EXPECT_LT(accepted, 4500);
}

}  // namespace
}  // namespace grader
