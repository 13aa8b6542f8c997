// "lastfirst[_LATE]_USERID_FILEID_FILE" or "[LATE_]anon_ID_FILEID_FILE", with "text.html" or "link.html" in place of
// the last two for what was typed in.
#include <algorithm>
#include <array>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/common_words.hpp"
#include "grader/intake/platforms/readers.hpp"

namespace grader::intake {
namespace {

std::optional<HandIn> read_canvas_name(const PathPart& part) {
    std::vector<std::string_view> words = split(part.name, '_');
    HandIn hand_in;
    for (const std::ptrdiff_t at : {0, 1}) {
        if (hand_in.late || at >= std::ssize(words) || to_lower(words[static_cast<std::size_t>(at)]) != "late")
            continue;
        hand_in.late = true;
        words.erase(words.begin() + at);
    }
    if (!part.is_file || words.size() < 3 || words[0].empty() || to_lower(words[0]) != words[0]) return std::nullopt;
    const bool anonymous = words[0] == "anon";
    if (words[1].empty() || !(anonymous || is_number(words[1]))) return std::nullopt;
    hand_in.id = words[1];
    hand_in.name = anonymous ? "anon " + hand_in.id : std::string(words[0]);
    if (words.size() == 3 && (words[2] == "text.html" || words[2] == "link.html")) {
        hand_in.kind = HandIn::Kind::TypedText;
        hand_in.own_name = words[2];
        return hand_in;
    }
    const auto file_number = parse_integer<std::uint64_t>(words[2]);
    if (words.size() < 4 || !file_number) return std::nullopt;
    hand_in.order = *file_number;
    hand_in.own_name = part.name.substr(static_cast<std::size_t>(words[3].data() - part.name.data()));
    return hand_in.own_name.empty() ? std::nullopt : std::optional(hand_in);
}

/// "kim_1103_2_final.cpp" has the shape of a Canvas name, but its numbers are a problem and an attempt; in
/// "sol_12_25_final.cpp" they are a date.
bool has_canvas_shape_by_chance(const HandIn& hand_in, const LayoutRules& rules) {
    if (is_common_label(hand_in.name) || rules.problems.find(hand_in.name) != nullptr) return true;
    if (!rules.problems.mentions_in(stem_of(hand_in.own_name)).empty()) return false;
    return std::ranges::any_of(std::array{hand_in.id, std::to_string(hand_in.order)}, [&](const std::string& number) {
        const std::string* problem = rules.problems.find(number);
        return problem != nullptr && (rules.only_problem.empty() || *problem == rules.only_problem);
    });
}

}  // namespace

Reading read_canvas(const Collection& collection, const LayoutRules& rules) {
    Reading reading = read_names(collection, read_canvas_name);
    for (const auto& [index, hand_in] : reading.hand_ins)
        reading.doubtful += has_canvas_shape_by_chance(hand_in, rules) ? 1 : 0;
    return reading;
}

}  // namespace grader::intake
