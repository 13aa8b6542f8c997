#include <gtest/gtest.h>

#include <regex>

#include "search.hpp"
#include "stream.hpp"

namespace grader::inverse {
namespace {

TEST(InversePattern, WritesOnlyWhatThePatternMatches) {
    std::uint64_t random = 1;
    const auto below = [&](std::size_t count) { return (random = mixed(random, 1)) % count; };
    const auto repeats = [&](long least, long most) {
        return least + static_cast<long>(below(most == Pattern::unbounded ? 9 : most - least + 1));
    };
    for (const char* text :
         {"[a-z]{1,7}", "[1-9][0-9]*", "push|pop", "[+\\-]?[0-9]+|L", "(ab|c){2,}[.#]{3}", "[^a-x]+"}) {
        const Pattern pattern(text);
        const std::regex expected(text);
        for (int round = 0; round < 200; ++round) {
            std::string made;
            pattern.write({repeats, below}, made);
            ASSERT_TRUE(std::regex_match(made, expected)) << text << " gave " << made;
        }
    }
}

}  // namespace
}  // namespace grader::inverse
