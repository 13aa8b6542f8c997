#include "grader/intake/download.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/platforms/readers.hpp"
#include "grader/model/platform.hpp"

namespace grader::intake {
namespace {

constexpr std::pair<std::string_view, Reading (*)(const Collection&, const LayoutRules&)> platform_readers[] = {
    {"moodle", read_moodle},         {"blackboard", read_blackboard}, {"brightspace", read_brightspace},
    {"gradescope", read_gradescope}, {"github", read_github},         {"autolab", read_autolab},
    {"canvas", read_canvas}};

/// The sources that a reading leaves to be placed by their paths.
std::vector<std::string> strays_of(const Reading& reading, const Collection& collection) {
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < collection.files.size(); ++i) {
        if (collection.files[i].is_program_source() && !reading.hand_ins.contains(i))
            paths.push_back(collection.files[i].path);
    }
    return paths;
}

std::pair<std::string_view, Reading> recognise(const Collection& collection, const LayoutRules& rules) {
    std::pair<std::string_view, Reading> best;
    for (const auto& [platform, read] : platform_readers) {
        Reading reading = read(collection, rules);
        const std::size_t against = reading.doubtful + strays_of(reading, collection).size();
        const bool holds = reading.unmistakable || reading.hand_ins.size() - reading.doubtful >= against;
        if (holds && reading.hand_ins.size() > best.second.hand_ins.size()) best = {platform, std::move(reading)};
    }
    // Google Drive names a folder's download so, and leaves the files' own names.
    constexpr std::string_view drive_suffix = "-00000000T000000Z-";
    const std::string_view name = rules.batch_name;
    for (std::size_t at = 0; best.first.empty() && at < name.size(); ++at) {
        if (has_shape(name.substr(at, drive_suffix.size()), drive_suffix)) best.first = "google";
    }
    return best;
}

Reading read_as(std::string_view platform, const Collection& collection, const LayoutRules& rules) {
    const auto* reader = std::ranges::find(platform_readers, platform, [](const auto& row) { return row.first; });
    if (reader == std::end(platform_readers)) return {};
    Reading reading = reader->second(collection, rules);
    if (reading.hand_ins.empty() && platform == "github") reading = read_github_clones(collection);
    if (reading.hand_ins.empty()) {
        throw InputError("wrong_platform", fmt::format("no file is named as {} names them", platform_title(platform)));
    }
    return reading;
}

}  // namespace

bool has_shape(std::string_view text, std::string_view pattern) {
    return std::ranges::equal(text, pattern, [](char c, char sign) { return sign == '0' ? is_digit(c) : c == sign; });
}

Reading read_names(const Collection& collection, const std::function<std::optional<HandIn>(const PathPart&)>& read) {
    Reading reading;
    for (std::size_t i = 0; i < collection.files.size(); ++i) {
        const std::string_view path = collection.files[i].path;
        const std::vector<std::string_view> names = split(path, '/');
        for (std::size_t level = 0, start = 0; level < names.size(); start += names[level++].size() + 1) {
            const bool is_file = level + 1 == names.size() || is_archive_name(names[level]);
            std::optional<HandIn> hand_in = read({names[level], path.substr(0, start - (level > 0 ? 1 : 0)), is_file});
            if (!hand_in) continue;
            hand_in->level = level;
            reading.hand_ins.emplace(i, std::move(*hand_in));
            break;
        }
    }
    return reading;
}

bool is_platform_record(std::string_view name) {
    return name == gradescope_metadata_name || is_blackboard_receipt(name);
}

Download read_download(Collection& collection, const LayoutRules& rules, const std::string& stated,
                       std::vector<std::string>& warnings) {
    if (stated == "none") return {};
    if (!stated.empty() && platform_title(stated).empty()) {
        std::vector<std::string> ids;
        for (const Platform& platform : platforms) ids.emplace_back(platform.id);
        throw InputError("unknown_platform",
                         fmt::format("a platform is one of {} and none, not {}", join(ids, ", "), quote(stated)));
    }
    auto [platform, reading] = stated.empty()
                                   ? recognise(collection, rules)
                                   : std::pair<std::string_view, Reading>(stated, read_as(stated, collection, rules));
    warnings.insert(warnings.end(), reading.warnings.begin(), reading.warnings.end());
    if (const auto strays = strays_of(reading, collection); !strays.empty() && !reading.hand_ins.empty()) {
        warnings.push_back(fmt::format("{} not named as {} names them, and placed by the path alone, such as {}",
                                       count_in_words(strays.size(), "source") + (strays.size() == 1 ? " is" : " are"),
                                       platform_title(platform), quote(strays[0])));
    }
    for (auto& [index, hand_in] : reading.hand_ins) {
        FoundFile& file = collection.files[index];
        if (hand_in.kind == HandIn::Kind::TypedText) file.refusal = "is a typed-in text or a link, not a file";
        file.hand_in = std::move(hand_in);
    }
    collection.ignored += std::erase_if(collection.files, [](const FoundFile& file) {
        return file.hand_in && file.hand_in->kind == HandIn::Kind::Record;
    });
    for (const auto& [folder, names] : reading.missing) {
        collection.files.push_back({.path = folder});
        collection.files.back().refuse_unread("is not in the download, though " + printable_line(first_few(names)) +
                                              " handed it in");
    }
    return {std::string(platform), std::move(reading.authors)};
}

}  // namespace grader::intake
