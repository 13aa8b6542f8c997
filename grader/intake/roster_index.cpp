#include "grader/intake/roster_index.hpp"

#include <algorithm>

#include "grader/archive/names.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/common_words.hpp"

namespace grader::intake {
namespace {

std::vector<std::string> words_of_name(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return std::string_view("_-.,()[]").find(c) != std::string::npos; }, ' ');
    return split_words(name);
}

/// The number in a name such as "20260042_kim", if it is long enough for an id, and the name without it.
std::pair<std::string, std::string> split_off_number(const std::string& name) {
    const std::size_t start = std::min(name.find_first_of("0123456789"), name.size());
    const std::size_t end = std::min(name.find_first_not_of("0123456789", start), name.size());
    if (end - start <= 3) return {"", name};
    return {name.substr(start, end - start), name.substr(0, start) + name.substr(end)};
}

/// Whether both have an id or an address, and none in common. The start of an address is no id where both have one.
bool contradicts(const Identity& person, const RosterLine& line) {
    const auto is_address = [](const std::string& alias) { return has_text(alias, "@"); };
    const bool has_address = std::ranges::any_of(line.aliases, is_address);
    const bool both_have_addresses = has_address && std::ranges::any_of(person.aliases, is_address);
    const auto is_shared = [&](const std::string& alias) {
        if (both_have_addresses && !is_address(alias) && !is_number(alias)) return false;
        return std::ranges::count(line.aliases, name_key(alias), name_key) > 0;
    };
    const bool both_have_numbers = is_number(line.id) && std::ranges::any_of(person.aliases, is_number);
    return (both_have_addresses || both_have_numbers) && std::ranges::none_of(person.aliases, is_shared);
}

}  // namespace

RosterIndex::RosterIndex(const std::vector<RosterLine>& roster) {
    for (std::size_t line = 0; line < roster.size(); ++line) {
        for (const std::string& alias : roster[line].aliases) {
            literal_[fold_name(alias)].insert(line);
            // The family name may come first or last.
            std::vector<std::string> words = words_of_name(alias);
            for (std::size_t turn = 0; turn < words.size(); ++turn) {
                const std::string key = name_key(join(words, ""));
                (turn == 0 ? exact_ : reordered_)[key].insert(line);
                unaccented_[without_accents(key)].insert(line);
                std::rotate(words.begin(), words.begin() + 1, words.end());
            }
        }
    }
}

RosterIndex::Lines RosterIndex::called(const std::string& name) const {
    const std::string key = name_key(name);
    if (key.empty()) return {};
    // Logins such as "a.b" and "ab" differ in punctuation alone. Names that do so may be namesakes.
    const auto literal = literal_.find(fold_name(name));
    if (literal != literal_.end() && name.find_first_of(".-_@") != std::string::npos && !has_text(name, " "))
        return literal->second;
    for (const auto* lines : {&exact_, &reordered_, &unaccented_}) {
        const auto found = lines->find(lines == &unaccented_ ? without_accents(key) : key);
        if (found != lines->end()) return found->second;
    }
    return {};
}

RosterIndex::Lines RosterIndex::by_name(const std::string& name) const {
    const std::string rest = split_off_number(name).second;
    std::vector<std::string> words = words_of_name(rest);
    // A word as short as "Sol" may well be part of a name.
    std::erase_if(words, [](const std::string& word) { return word.size() > 3 && is_common_label(word); });
    // Google's forms put " - Full Name" after a file's own.
    const std::size_t dash = name.rfind(" - ");
    for (const std::string& part : {name, rest, join(words, " "), dash == std::string::npos ? "" : name.substr(dash)}) {
        if (Lines lines = called(part); !lines.empty()) return lines;
    }
    return {};
}

RosterIndex::Lines RosterIndex::find(const std::string& name, const std::string& id) const {
    if (Lines whole = called(name); whole.size() == 1) return whole;
    Lines lines = by_name(name);
    for (const std::string& number : {split_off_number(name).first, id}) {
        Lines by_number = called(number);
        if (by_number.size() != 1) continue;
        if (lines.empty() || lines.contains(*by_number.begin())) return by_number;
        lines.insert(*by_number.begin());
    }
    return lines;
}

std::vector<RosterMatch> match_people(const std::vector<Identity>& people, std::string_view platform,
                                      const Roster& roster) {
    const RosterIndex index(roster.lines);
    std::map<std::string, std::size_t> line_with_id;
    for (std::size_t line = 0; platform == roster.platform && line < roster.lines.size(); ++line) {
        if (!roster.lines[line].platform_id.empty()) line_with_id.emplace(roster.lines[line].platform_id, line);
    }
    const auto has_line = [&](const Identity& person) { return line_with_id.contains(to_lower(person.platform_id)); };
    // Moodle's numbers belong to one assignment, so another's worksheet has none of them.
    const bool ids_decide = std::ranges::any_of(people, has_line);

    std::vector<RosterMatch> matches;
    for (const Identity& person : people) {
        RosterMatch& match = matches.emplace_back();
        if (ids_decide && !person.platform_id.empty() && person.aliases.empty()) {
            if (has_line(person)) match.lines = {line_with_id.at(to_lower(person.platform_id))};
            // Canvas files a group's work under the group's name and one member's number.
            match.by_number_alone = has_line(person) && platform == "canvas" && !person.name.starts_with("anon ") &&
                                    !index.by_name(person.name).contains(*match.lines.begin());
            continue;
        }
        if (ids_decide && has_line(person)) match.lines = {line_with_id.at(to_lower(person.platform_id))};
        for (const std::string& alias : person.aliases) {
            if (match.lines.size() != 1) match.lines = index.called(alias);
        }
        if (match.lines.size() != 1 && (!ids_decide || person.platform_id.empty())) {
            match.lines = index.find(person.name, person.platform_id);
            match.by_number_alone = match.lines.size() == 1 && index.find(person.name, "").empty();
        }
        match.by_name_alone = match.lines.size() == 1 && contradicts(person, roster.lines[*match.lines.begin()]);
    }
    return matches;
}

}  // namespace grader::intake
