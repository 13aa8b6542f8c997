#include "grader/intake/parsed_path.hpp"

#include "grader/archive/names.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/renaming.hpp"
#include "grader/model/solution_path.hpp"

namespace grader::intake {

ParsedPath parse_path(const FoundFile& file, const LayoutRules& rules) {
    ParsedPath parsed{.parts = split(file.path, '/'), .hand_in = file.hand_in ? &*file.hand_in : nullptr};
    for (std::size_t level = 0; level <= parsed.last(); ++level) {
        const bool by_platform = parsed.hand_in != nullptr && level == parsed.hand_in->level;
        std::string_view name = by_platform ? parsed.hand_in->own_name : parsed.parts[level];
        name = level == parsed.last() && !is_archive_name(name) ? stem_of(name) : without_archive_extension(name);
        name = without_copy_mark(name, by_platform && rules.platform == "canvas", rules.problems);
        parsed.mentions.push_back(rules.problems.mentions_in(name));
        parsed.names.emplace_back(name);
    }
    parsed.filed = filed_solution(path_in(rules.location, file.path)).has_value();
    for (std::size_t level = 0; parsed.filed && level <= parsed.last(); ++level) {
        std::erase_if(parsed.mentions[level],
                      [&](const Mention& mention) { return level + 1 != parsed.last() || !mention.titled; });
    }
    return parsed;
}

}  // namespace grader::intake
