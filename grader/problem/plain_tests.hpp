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

/// Pairs inputs with answers in every spelling that we know: samples first, then in natural order.
std::vector<PlainTest> find_plain_tests(Package& package);

bool is_sample_name(std::string_view name);

}  // namespace grader
