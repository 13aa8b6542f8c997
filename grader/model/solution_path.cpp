#include "grader/model/solution_path.hpp"

#include <array>
#include <vector>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

constexpr std::string_view baekjoon = "Baekjoon";

/// The site that the name of a file or folder starts with; else empty.
std::string_view site_starting(std::string_view name) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 12> sites{
        {{"백준", baekjoon},
         {"baekjoon", baekjoon},
         {"boj", baekjoon},
         {"swea", "SWEA"},
         {"프로그래머스", "Programmers"},
         {"programmers", "Programmers"},
         {"goormlevel", "goormlevel"},
         {"leetcode", "LeetCode"},
         {"codeforces", "Codeforces"},
         {"codeup", "CodeUp"},
         {"jungol", "JUNGOL"},
         {"정올", "JUNGOL"}}};
    const std::string lower = to_lower(name);
    for (const auto& [spelling, site] : sites) {
        if (lower.starts_with(spelling) && !is_letter(lower[spelling.size()])) return site;
    }
    return {};
}

/// As in "C++17" and "PyPy3": the extension can sort by language first.
bool is_language_folder(std::string_view name) {
    const std::string word = to_lower(name.substr(0, name.find_first_of("0123456789 (")));
    return has_text(
        " c c++ c# python pypy java kotlin node.js javascript typescript go rust ruby swift text mysql oracle ",
        " " + word + " ");
}

/// As in "Gold", "D3", "lv2" and "4". In a class's folder a person's name stands here.
bool is_level_folder(std::string_view name) {
    const std::string word = to_lower(name.substr(0, name.find_first_of("0123456789 \xE2")));
    if (word.empty()) return name.size() == 1;
    return has_text(" bronze silver gold platinum diamond ruby unrated d lv level ", " " + word + " ");
}

}  // namespace

std::string_view number_of_titled_folder(std::string_view name) {
    const std::string_view number = name.substr(0, name.find('.'));
    const std::string_view rest = name.substr(number.size());
    return is_number(number) && (rest.starts_with(". ") || rest.starts_with(".\u2005")) ? number : std::string_view();
}

std::optional<FiledSolution> filed_solution(std::string_view path) {
    const std::string_view folder = folder_of(path);
    const std::string_view site = folder_of(folder_of(folder));
    const std::string_view number = number_of_titled_folder(name_of(folder));
    if (number.empty() || !is_level_folder(name_of(folder_of(folder))) || site_starting(name_of(site)).empty())
        return std::nullopt;
    const std::string_view above = folder_of(site);
    return FiledSolution{is_language_folder(name_of(above)) ? folder_of(above) : above, number};
}

std::string_view other_site_in(std::string_view path) {
    // A filed solution's own name is its title, which may be any word.
    if (filed_solution(path)) path = folder_of(folder_of(folder_of(path)));
    const std::vector<std::string_view> names = split(path, '/');
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        if (const std::string_view site = site_starting(*name); !site.empty()) return site == baekjoon ? "" : site;
    }
    return {};
}

bool is_baekjoon_id(std::string_view id) {
    return id.starts_with("boj/") || is_number(id);
}

}  // namespace grader
