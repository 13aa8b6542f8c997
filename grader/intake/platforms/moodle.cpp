// "Full Name_N_assignsubmission_file", as a folder or with "_FILE" after it. A team has its name and number there.
#include "grader/base/text.hpp"
#include "grader/intake/platforms/readers.hpp"

namespace grader::intake {

static std::optional<HandIn> read_moodle_name(const PathPart& part) {
    constexpr std::string_view marker = "_assignsubmission_";
    const std::string_view name = part.name;
    const std::size_t at = to_lower(name).find(marker);
    const std::size_t id_at = name.substr(0, at).rfind('_');
    if (at == std::string::npos || id_at == std::string_view::npos) return std::nullopt;

    HandIn hand_in{std::string(name.substr(id_at + 1, at - id_at - 1)), std::string(trim(name.substr(0, id_at)))};
    if (!is_number(hand_in.id)) return std::nullopt;
    if (hand_in.name.empty()) hand_in.name = "Participant";
    // Blind marking gives everyone that word for a name.
    if (!moodle_participant_number(hand_in.name + "1").empty()) hand_in.name += " " + hand_in.id;
    const std::string_view plugin = name.substr(at + marker.size());
    if (plugin.starts_with("onlinetext")) hand_in.kind = HandIn::Kind::TypedText;
    if (const std::size_t end = plugin.find('_'); end != std::string_view::npos)
        hand_in.own_name = plugin.substr(end + 1);
    return hand_in;
}

Reading read_moodle(const Collection& collection, const LayoutRules& /*rules*/) {
    Reading reading = read_names(collection, read_moodle_name);
    reading.unmistakable = true;
    return reading;
}

}  // namespace grader::intake
