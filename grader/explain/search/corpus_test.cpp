#include "grader/explain/search/corpus.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "grader/explain/input/inference.hpp"

namespace grader::explaining {
namespace {

Layout likeliest_layout(const std::string& input, const std::vector<std::string>& others = {}) {
    return infer_layouts(Outline(input), std::vector<Outline>(others.begin(), others.end())).front();
}

std::set<std::string> mutants_of(const std::string& input, bool validated) {
    const std::vector<TestInput> seeds = {{input}};
    const Corpus corpus(likeliest_layout(input), seeds, validated);
    std::set<std::string> mutants;
    for (std::uint64_t number = 0; number < 250; ++number) {
        Random random(1, number);
        if (const auto mutant = corpus.mutant(random)) mutants.insert(mutant->input);
    }
    return mutants;
}

TEST(Inference, OtherInputsTellWhichOfTwoEqualNumbersCountsTheRows) {
    const std::string square = "2 2\n.#\n#.\n";
    EXPECT_EQ(likeliest_layout(square).parts.at(1).rows.count.column, 0U);
    EXPECT_EQ(likeliest_layout(square, {"3 2\n.#.\n#..\n"}).parts.at(1).rows.count.column, 1U);
}

TEST(Inference, RecognisesEachWayOfHoldingSeveralCases) {
    EXPECT_EQ(likeliest_layout("3\n2\n5 6\n3\n7 8 9\n5\n1 1 2 3 5\n").cases, Layout::Cases::Counted);
    EXPECT_EQ(likeliest_layout("2\n5 6\n3\n7 8 9\n5\n1 1 2 3 5\n0\n").cases, Layout::Cases::ToLastLine);
    EXPECT_EQ(likeliest_layout("3\n5 6\n7 8\n9 9\n").cases, Layout::Cases::One);
}

TEST(Inference, WritesBackWhatItRead) {
    for (const std::string input :
         {"", "\n", "3 2\n10 -20 30\n1 2\n2 3\n", "2\npush 007\npop\n", "2\n3 1 2 3\n1 9\n", " a  b\n"}) {
        const Layout layout = likeliest_layout(input);
        EXPECT_EQ(write_tables(layout, read_tables(layout, Outline(input)).value()), input);
    }
}

TEST(Corpus, MutantsKeepTheLayout) {
    for (const std::string input : {"3 4 7\n.#..\n....\n##.#\n", "5 3\n1 2 40\n2 5 7\n4 3 19\n",
                                    "2\n3\n7 8 9\n5\n1 1 2 3 5\n", "6\n1 2\n1 3\n3 4\n3 5\n5 6\n"}) {
        const Layout layout = likeliest_layout(input);
        const std::set<std::string> mutants = mutants_of(input, true);
        EXPECT_GT(mutants.size(), 100U);
        for (const std::string& mutant : mutants) EXPECT_TRUE(Outline(mutant).locate(layout)) << mutant;
    }
}

TEST(Corpus, WithoutAValidatorMutantsKeepTheRangeAndTheOrder) {
    const std::string input = "6\n3 5 8 8 13 21\n";
    const std::set<std::string> mutants = mutants_of(input, false);
    EXPECT_GT(mutants.size(), 40U);
    for (const std::string& mutant : mutants) {
        const Tables::Row numbers = read_tables(likeliest_layout(input), Outline(mutant)).value().cases[0][1][0];
        EXPECT_TRUE(std::ranges::is_sorted(numbers) && numbers.size() <= 6 && numbers[0] >= 1 && numbers.back() <= 21)
            << mutant;
    }
}

}  // namespace
}  // namespace grader::explaining
