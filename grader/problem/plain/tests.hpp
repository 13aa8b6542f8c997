#pragma once

#include <string>
#include <vector>

#include "grader/problem/package.hpp"

namespace grader {

/// A test of a plain folder. One of its paths may be empty.
struct PlainTest {
    std::string name;
    std::string input;
    std::string answer;
};

struct PlainFiles {
    std::vector<PlainTest> tests;     ///< Samples first, then in natural order.
    std::vector<std::string> others;  ///< The files among them that are not named as tests usually are.
};

/// Pairs the inputs beneath `folder` with answers, in every spelling that we know.
PlainFiles find_plain_tests(Package& package, const std::string& folder);

/// In lower case. Digits, punctuation and a capital after a small letter divide them.
std::vector<std::string> words_of_name(std::string_view name);

/// Whether a whole word of a test's name says that it is a sample, and no other says that it is not.
bool is_sample_name(std::string_view name);

}  // namespace grader
