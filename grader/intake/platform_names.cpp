#include "grader/intake/platform_names.hpp"

#include <vector>

#include "grader/base/text.hpp"

namespace grader::intake {

std::optional<PlatformName> parse_moodle_name(std::string_view name) {
    constexpr std::string_view marker = "_assignsubmission_";
    const std::size_t at = to_lower(name).find(marker);
    if (at == std::string::npos) return std::nullopt;
    const std::size_t id_at = name.substr(0, at).rfind('_');
    if (id_at == std::string_view::npos) return std::nullopt;

    PlatformName parsed{std::string(trim(name.substr(0, id_at))), std::string(name.substr(id_at + 1, at - id_at - 1))};
    if (!is_number(parsed.id)) return std::nullopt;
    if (parsed.participant.empty() || parsed.participant == "Participant") {
        parsed.participant = "Participant " + parsed.id;
    }
    const std::size_t plugin_end = name.find('_', at + marker.size());
    if (plugin_end != std::string_view::npos) parsed.rest = name.substr(plugin_end + 1);
    return parsed;
}

std::optional<PlatformName> parse_canvas_name(std::string_view name) {
    std::vector<std::string_view> words = split(name, '_');
    PlatformName parsed;
    for (const std::ptrdiff_t at : {0, 1}) {
        if (parsed.late || at >= std::ssize(words) || words[static_cast<std::size_t>(at)] != "LATE") continue;
        parsed.late = true;
        words.erase(words.begin() + at);
    }
    if (words.size() < 4 || words[0].empty() || to_lower(words[0]) != words[0]) return std::nullopt;
    const bool anonymous = words[0] == "anon";
    if (!(anonymous || is_number(words[1])) || !is_number(words[2]) || words[2].size() > 18) return std::nullopt;

    parsed.id = words[1];
    parsed.upload = words[2];
    parsed.participant = anonymous ? "anon " + parsed.id : std::string(words[0]);
    parsed.rest = name.substr(static_cast<std::size_t>(words[3].data() - name.data()));
    if (parsed.rest.empty()) return std::nullopt;
    return parsed;
}

}  // namespace grader::intake
