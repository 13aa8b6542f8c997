#pragma once

#include <string_view>

/// Names of files and folders that are no person's.
namespace grader::intake {

/// As in "src", "Main" and "submissions".
bool is_common_word(std::string_view name);

/// Also with a number or a letter after it, as in "hw2" and "Section B".
bool is_common_label(std::string_view name);

/// A level of difficulty, by which learners sort their solutions: "Gold".
bool is_tier(std::string_view name);

/// "kim" for "kim (2)", "kim_v2", "kim - Copy", "kim_hw3" and "lab2-kim".
std::string_view without_attempt_mark(std::string_view name);

/// "kim" for "kim-2".
std::string_view without_final_number(std::string_view name);

}  // namespace grader::intake
