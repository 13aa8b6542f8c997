// "USERID-FOLDERID - First Last - Dec 20, 2026 905 PM", as a folder or with " - FILE" after it, and an index.html.
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/local_time.hpp"
#include "grader/intake/platforms/readers.hpp"

namespace grader::intake {

static std::optional<HandIn> read_brightspace_name(const PathPart& part) {
    constexpr std::string_view dash = " - ";
    std::vector<std::string> pieces;
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + dash.size()) {
        end = part.name.find(dash, start);
        pieces.emplace_back(part.name.substr(start, end - start));
    }
    const std::vector<std::string_view> ids = split(pieces[0], '-');
    if (pieces.size() < 3 || ids.size() != 2 || !is_number(ids[0]) || !is_number(ids[1])) return std::nullopt;

    // Some schools put a student's number before the name, so the date is looked for.
    const std::size_t end = pieces.size() - (part.is_file ? 1 : 0);
    std::size_t date = 2;
    while (date < end && !read_local_time(pieces[date])) ++date;
    if (date == end) date = 2;
    if (date >= end || std::ranges::none_of(pieces[date], is_digit)) return std::nullopt;
    const std::span<const std::string> all(pieces);
    HandIn hand_in{.id = std::string(ids[0]),
                   .name = std::string(trim(join(all.subspan(1, date - 1), " "))),
                   .own_name = join(all.subspan(date + 1), dash),
                   .attempt = pieces[date],
                   .time = read_local_time(pieces[date])};
    return hand_in.name.empty() ? std::nullopt : std::optional(hand_in);
}

Reading read_brightspace(const Collection& collection, const LayoutRules& /*rules*/) {
    Reading reading = read_names(collection, read_brightspace_name);
    reading.unmistakable =
        std::ranges::any_of(reading.hand_ins, [](const auto& pair) { return pair.second.time.has_value(); });
    for (std::size_t i = 0; !reading.hand_ins.empty() && i < collection.files.size(); ++i) {
        if (name_of(collection.files[i].path) == "index.html")
            reading.hand_ins.emplace(i, HandIn{.kind = HandIn::Kind::Record});
    }
    return reading;
}

}  // namespace grader::intake
