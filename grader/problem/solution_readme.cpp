#include "grader/problem/solution_readme.hpp"

#include "grader/base/files.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/model/solution_path.hpp"
#include "grader/problem/catalog.hpp"

namespace grader {
namespace {

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::error_code error;
    return {fs::directory_iterator(folder, error), fs::directory_iterator()};
}

std::optional<Statement> readme_in(const fs::path& folder, std::string_view number) {
    const fs::path file = folder / "README.md";
    if (number_of_titled_folder(folder.filename().native()) != number) return std::nullopt;
    if (!other_site_in(whole_path_of(file)).empty()) return std::nullopt;
    if (!has_text(try_read_file(file).value_or(""), "### 문제 설명")) return std::nullopt;
    return Statement{"ko", "md", file};
}

}  // namespace

std::optional<Statement> statement_beside_solution(const std::string& id, const fs::path& near) {
    if (!is_baekjoon_id(id)) return std::nullopt;
    fs::path folder = (fs::absolute(near) / "").lexically_normal().parent_path();
    if (auto here = readme_in(folder, name_of(id))) return here;
    for (int depth = 0; depth < 4; ++depth, folder = folder.parent_path()) {
        for (const fs::path& level : entries_of(folder / "백준")) {
            for (const fs::path& solution : entries_of(level)) {
                if (auto found = readme_in(solution, name_of(id))) return found;
            }
        }
    }
    return std::nullopt;
}

}  // namespace grader
