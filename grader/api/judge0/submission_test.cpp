#include "grader/api/judge0/submission.hpp"

#include <gtest/gtest.h>

#include <random>

#include "grader/api/judge0/result.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/text.hpp"

namespace grader::judge0 {

TEST(Judge0Words, WhatIsQuotedForAShellComesBackWhole) {
    constexpr std::string_view alphabet = "a -'\"\\$`*;";
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::vector<std::string> words(random() % 4);
        std::string line;
        for (std::string& word : words) {
            while (random() % 5 != 0) word += alphabet[random() % alphabet.size()];
            line += shell_word(word) + std::string(1 + random() % 2, ' ');
        }
        ASSERT_EQ(split_quoted(line), words) << line;
    }
    EXPECT_EQ(split_quoted("a \"b"), std::nullopt);
}

TEST(Judge0Token, NamesOneJob) {
    const std::string id = new_id();
    std::string token = token_of(id);
    EXPECT_EQ(id_of(token), id);
    token[15] = '1';
    EXPECT_EQ(id_of(token), "");
    EXPECT_EQ(id_of(id), "");
}

}  // namespace grader::judge0
