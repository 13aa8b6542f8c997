#include "grader/intake/common_words.hpp"

#include <set>
#include <string>

#include <algorithm>
#include <array>
#include "grader/base/text.hpp"
#include "grader/intake/problem_names.hpp"

namespace grader::intake {
namespace {

std::string_view without_final_digits(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

/// `name` as it is, unless it ends in a separator and `mark` with something before them.
std::string_view without_mark(std::string_view name, std::string_view start, std::string_view mark) {
    if (!to_lower(start).ends_with(mark)) return name;
    start.remove_suffix(mark.size());
    const std::string_view rest = trim_separators(start);
    return rest.empty() || (rest.size() == start.size() && mark != "(") ? name : rest;
}

/// What people put before or after their own name to say what the work is for.
constexpr std::array<std::string_view, 5> assignment_marks{"hw", "homework", "assignment", "lab", "과제"};

std::string_view without_leading_assignment(std::string_view name) {
    for (const std::string_view mark : assignment_marks) {
        if (!to_lower(name).starts_with(mark)) continue;
        const std::string_view numbered = trim_separators(name.substr(mark.size()));
        const std::size_t digits = std::min(numbered.find_first_not_of("0123456789"), numbered.size());
        const std::string_view rest = trim_separators(numbered.substr(digits));
        if ((digits == 1 || digits == 2) && !rest.empty() && digits + rest.size() < numbered.size()) return rest;
    }
    return name;
}

}  // namespace

bool is_common_word(std::string_view name) {
    static const std::vector<std::string> list = split_words(
        "main solution solutions sol answer program source sources src code submission submissions readme input output "
        "expected notes template attempt try v version final hw homework assignment lab week class section "
        "c cpp c++ java python baekjoon boj 백준 과제 소스 제출 분반");
    static const std::set<std::string> words(list.begin(), list.end());
    return words.contains(to_lower(name));
}

bool is_common_label(std::string_view name) {
    const std::string lower = to_lower(name);
    for (const std::string_view group : {"class", "section"}) {
        if (lower.starts_with(group) && trim_separators(lower.substr(group.size())).size() == 1) return true;
    }
    return lower.ends_with("분반") || is_common_word(trim_separators(without_final_digits(name)));
}

bool is_tier(std::string_view name) {
    static const std::set<std::string> tiers{"unrated", "bronze", "silver", "gold", "platinum", "diamond", "ruby"};
    const std::vector<std::string> words = split_words(to_lower(trim_separators(without_final_digits(name))));
    const bool graded = words.size() == 2 && words[1].find_first_not_of("iv") == std::string::npos;
    return (words.size() == 1 || graded) && tiers.contains(words[0]);
}

std::string_view without_attempt_mark(std::string_view name) {
    for (std::size_t size = 0; size != name.size();) {
        size = name.size();
        if (name.ends_with(')')) {
            const std::string_view start = without_final_digits(name.substr(0, size - 1));
            const std::size_t digits = size - 1 - start.size();
            if (digits == 1 || digits == 2) name = without_mark(name, start, "(");
        } else if (const std::string_view start = without_final_digits(name); start.size() < size) {
            for (const char* mark : {"v", "try", "attempt", "final", "최종"}) {
                if (name.size() == size) name = without_mark(name, start, mark);
            }
            for (const std::string_view mark : assignment_marks) {
                if (name.size() == size && size - start.size() <= 2)
                    name = without_mark(name, trim_separators(start), mark);
            }
        }
        for (const char* mark : {"copy", "복사본", "final", "최종", "homework", "과제"})
            name = without_mark(name, name, mark);
    }
    return without_leading_assignment(name);
}

std::string_view without_final_number(std::string_view name) {
    const std::string_view start = without_final_digits(name);
    const std::size_t digits = name.size() - start.size();
    return digits == 1 || digits == 2 ? without_mark(name, start, "") : name;
}

}  // namespace grader::intake
