// A repository for each login: "SLUG-submissions/SLUG-LOGIN" from `gh classroom clone`, or
// "SLUG-12-20-2026-10-00-11/LOGIN" from Classroom Assistant.
#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/platforms/readers.hpp"

namespace grader::intake {
namespace {

std::optional<HandIn> repository_called(const PathPart& part, std::string_view start) {
    if (part.is_file || !part.name.starts_with(start) || part.name.size() == start.size()) return std::nullopt;
    const std::string login(part.name.substr(start.size()));
    return HandIn{.id = to_lower(login), .name = login};
}

}  // namespace

Reading read_github(const Collection& collection, const LayoutRules& rules) {
    return read_names(collection, [&](const PathPart& part) -> std::optional<HandIn> {
        constexpr std::string_view stamp = "-00-00-0000-00-00-00";
        const std::string_view above = part.folder.empty() ? rules.batch_name : name_of(part.folder);
        if (above.ends_with("-submissions")) return repository_called(part, above.substr(0, above.rfind('-') + 1));
        const bool stamped = above.size() > stamp.size() && has_shape(above.substr(above.size() - stamp.size()), stamp);
        return stamped ? repository_called(part, "") : std::nullopt;
    });
}

Reading read_github_clones(const Collection& collection) {
    std::optional<std::string_view> shared;
    for (const FoundFile& file : collection.files) {
        const std::string_view folder = folder_of(file.path);
        if (!file.is_program_source() || folder.empty()) continue;
        if (!shared) shared = folder;
        shared = {shared->begin(), std::ranges::mismatch(*shared, folder).in1};
    }
    if (!shared) return {};
    const std::string_view start = name_of(*shared).substr(0, name_of(*shared).rfind('-') + 1);
    return read_names(collection, [&](const PathPart& part) {
        return part.folder == folder_of(*shared) ? repository_called(part, start) : std::nullopt;
    });
}

}  // namespace grader::intake
