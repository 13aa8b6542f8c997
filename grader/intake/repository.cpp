#include "grader/intake/repository.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/model/solution_path.hpp"

namespace grader::intake {
namespace {

bool is_readme(const FoundFile& file) {
    return to_lower(name_of(file.path)) == "readme.md";
}

}  // namespace

void refuse_by_site(std::vector<FoundFile>& files, const LayoutRules& rules) {
    for (FoundFile& file : files) {
        const std::string whole = path_in(rules.location, file.path);
        const bool filed = filed_solution(whole).has_value();
        if (filed ? is_readme(file) : file.family.empty()) continue;
        const std::string_view site = other_site_in(filed ? whole : path_in(rules.batch_name, file.path));
        if (!site.empty() && (file.problem.empty() ? filed : is_baekjoon_id(file.problem))) {
            file.problem.clear();
            file.refusal = fmt::format("is for {}, whose numbers are not Baekjoon's", site);
        } else if (filed && file.problem.empty() && file.refusal.empty()) {
            file.refusal = "its problem is not on the problem path";
        }
    }
}

bool read_as_own_repository(Collection& collection, const LayoutRules& rules) {
    std::set<std::string> owners;
    std::size_t filed = 0;
    std::size_t others = 0;
    for (const FoundFile& file : collection.files) {
        if (file.family.empty()) continue;
        const std::string whole = path_in(rules.location, file.path);
        const std::optional<FiledSolution> solution = filed_solution(whole);
        if (solution) owners.emplace(solution->owner);
        ++(solution ? filed : others);
    }
    if (owners.size() != 1 || filed <= others) return false;
    const std::string& owner = *owners.begin();
    const auto is_outside = [&](const FoundFile& file) {
        return !file.family.empty() && !owner.empty() && !path_in(rules.location, file.path).starts_with(owner + "/");
    };
    if (std::ranges::any_of(collection.files, is_outside)) return false;
    collection.ignored += std::erase_if(collection.files, is_readme);
    for (FoundFile& file : collection.files) file.participant = owner.empty() ? rules.batch_name : name_of(owner);
    return true;
}

}  // namespace grader::intake
