#include "grader/intake/parsed_path.hpp"

#include <array>

#include "grader/archive/names.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/common_words.hpp"
#include "grader/model/solution_path.hpp"

namespace grader::intake {
namespace {

/// "kim_1103_2_final.cpp" has the shape of a Canvas name, but its numbers are a problem and an attempt; in
/// "sol_12_25_final.cpp" they are a date.
bool is_really_canvas(const PlatformName& name, const LayoutRules& rules) {
    if (is_common_label(name.participant) || rules.problems.find(name.participant) != nullptr) return false;
    if (!rules.problems.mentions_in(stem_of(name.rest)).empty()) return true;
    return std::ranges::none_of(std::array{name.id, name.upload}, [&](const std::string& number) {
        const std::string* problem = rules.problems.find(number);
        return problem != nullptr && (rules.only_problem.empty() || *problem == rules.only_problem);
    });
}

}  // namespace

ParsedPath parse_path(std::string_view path, const LayoutRules& rules) {
    ParsedPath parsed{split(path, '/')};
    for (std::size_t level = 0; level <= parsed.last(); ++level) {
        std::string_view name = parsed.parts[level];
        const bool is_file = level == parsed.last();
        if (!parsed.platform) {
            parsed.platform = parse_moodle_name(name);
            if (!parsed.platform && (is_file || is_archive_name(name))) {
                parsed.platform = parse_canvas_name(name);
                if (parsed.platform && !is_really_canvas(*parsed.platform, rules)) parsed.platform.reset();
            }
            parsed.platform_level = level;
            if (parsed.platform) name = parsed.platform->rest;
        }
        name = is_file && !is_archive_name(name) ? stem_of(name) : without_archive_extension(name);
        // GitHub Classroom: SLUG-submissions/SLUG-LOGIN.
        const std::string_view above = level > 0 ? std::string_view(parsed.names.back()) : rules.batch_name;
        if (above.ends_with("-submissions") && name.starts_with(above.substr(0, above.rfind('-') + 1))) {
            name.remove_prefix(above.rfind('-') + 1);
        }
        parsed.mentions.push_back(rules.problems.mentions_in(name));
        parsed.names.emplace_back(name);
    }
    parsed.filed = filed_solution(path_in(rules.location, path)).has_value();
    for (std::size_t level = 0; parsed.filed && level <= parsed.last(); ++level) {
        std::erase_if(parsed.mentions[level],
                      [&](const Mention& mention) { return level + 1 != parsed.last() || !mention.titled; });
    }
    return parsed;
}

}  // namespace grader::intake
