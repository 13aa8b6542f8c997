// "EMAIL_VERSION_FILE".
#include "grader/base/text.hpp"
#include "grader/intake/platforms/readers.hpp"

namespace grader::intake {

static std::optional<HandIn> read_autolab_name(const PathPart& part) {
    const std::string_view name = part.name;
    const std::size_t email_end = name.find('_', name.find('@'));
    if (!part.is_file || email_end == std::string_view::npos) return std::nullopt;
    const std::size_t version_end = name.find('_', email_end + 1);
    if (version_end == std::string_view::npos || version_end + 1 == name.size()) return std::nullopt;
    const std::string version(name.substr(email_end + 1, version_end - email_end - 1));
    // A longer number there is a problem's.
    if (!is_number(version) || version.size() > 3) return std::nullopt;
    const std::string email = to_lower(name.substr(0, email_end));
    return HandIn{.id = email,
                  .name = email,
                  .own_name = std::string(name.substr(version_end + 1)),
                  .attempt = version,
                  .order = std::stoul(version)};
}

Reading read_autolab(const Collection& collection, const LayoutRules& /*rules*/) {
    Reading reading = read_names(collection, read_autolab_name);
    for (const auto& [index, hand_in] : reading.hand_ins) {
        const std::string& email = hand_in.id;
        reading.authors[email] = {{email, email, {email, email.substr(0, email.find('@'))}}};
    }
    return reading;
}

}  // namespace grader::intake
