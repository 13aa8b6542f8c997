#include "grader/check/excerpt.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "grader/base/fd.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

TEST(Excerpt, HoldsTheDifferenceAndKnowsWhereItStarts) {
    std::mt19937 random(18);
    for (int round = 0; round < 200; ++round) {
        std::string before;
        const std::size_t line_length = round % 2 == 0 ? 10 : 3000;
        for (std::size_t count = random() % 8000; count > 0; --count)
            before += random() % line_length == 0 ? "\n" : random() % 2 == 0 ? "가" : "7";
        const std::string after = round % 5 == 0 ? "" : "!" + std::string(random() % 6000, 'x');
        const Excerpt excerpt = excerpt_around(sealed_file(before + after).get(), before.size());

        ASSERT_LE(excerpt.difference.value(), excerpt.text.size());
        const std::string skipped = before.substr(0, before.size() - *excerpt.difference);
        EXPECT_TRUE((before + after).starts_with(skipped + excerpt.text));
        EXPECT_EQ(excerpt.text.substr(*excerpt.difference, 1), after.substr(0, 1));
        EXPECT_EQ(excerpt.truncated, skipped + excerpt.text != before + after);
        EXPECT_TRUE(is_utf8(excerpt.text));
        ASSERT_EQ(excerpt.start.has_value(), !skipped.empty());
        if (!excerpt.start) continue;
        EXPECT_EQ(excerpt.start->line, 1 + static_cast<std::uint64_t>(std::ranges::count(skipped, '\n')));
        EXPECT_EQ(excerpt.start->inside_line, !skipped.ends_with('\n'));
    }
}

}  // namespace
}  // namespace grader
