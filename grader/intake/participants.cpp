#include "grader/intake/participants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/archive/names.hpp"
#include "grader/base/paths.hpp"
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

/// Finds the lines of a roster that a name may stand for.
class RosterIndex {
public:
    explicit RosterIndex(const std::vector<RosterLine>& roster) {
        for (std::size_t line = 0; line < roster.size(); ++line) {
            for (const std::string& alias : roster[line].aliases) {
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

    /// By the whole name or, failing that, by what is left of it without a number or the name of the work.
    [[nodiscard]] std::set<std::size_t> by_name(const std::string& name) const {
        const std::string rest = split_off_number(name).second;
        std::vector<std::string> words = words_of_name(rest);
        // A word as short as "Sol" may well be part of a name.
        std::erase_if(words, [](const std::string& word) { return word.size() > 3 && is_common_label(word); });
        // Google's forms put " - Full Name" after a file's own.
        const std::size_t dash = name.rfind(" - ");
        for (const std::string& part :
             {name, rest, join(words, " "), dash == std::string::npos ? "" : name.substr(dash)}) {
            if (std::set<std::size_t> lines = called(part); !lines.empty()) return lines;
        }
        return {};
    }

    /// By its name and its number, as in "20260042_kim". If those two disagree, it fits the lines of both.
    [[nodiscard]] std::set<std::size_t> find(const std::string& name, const std::string& platform_id) const {
        if (std::set<std::size_t> whole = called(name); whole.size() == 1) return whole;
        std::set<std::size_t> lines = by_name(name);
        for (const std::string& number : {split_off_number(name).first, platform_id}) {
            const std::set<std::size_t> by_number = number.empty() ? std::set<std::size_t>() : called(number);
            if (by_number.size() != 1) continue;
            if (lines.empty() || lines.contains(*by_number.begin())) return by_number;
            lines.insert(*by_number.begin());
        }
        return lines;
    }

private:
    [[nodiscard]] std::set<std::size_t> called(const std::string& name) const {
        const std::string key = name_key(name);
        for (const Lines* lines : {&exact_, &reordered_, &unaccented_}) {
            const auto found = lines->find(lines == &unaccented_ ? without_accents(key) : key);
            if (!key.empty() && found != lines->end()) return found->second;
        }
        return {};
    }

    using Lines = std::map<std::string, std::set<std::size_t>>;
    Lines exact_;
    Lines reordered_;
    Lines unaccented_;
};

/// Returns each participant's platform id.
std::map<std::string, std::string> unify_names(std::vector<FoundFile>& files) {
    struct Spelling {
        std::string name;
        std::set<std::string> platform_ids;
    };
    std::map<std::string, Spelling> spellings;
    for (const FoundFile& file : files) {
        if (file.participant.empty()) continue;
        Spelling& spelling =
            spellings.try_emplace(fold_name(file.participant), Spelling{file.participant}).first->second;
        if (!file.platform_id.empty()) spelling.platform_ids.insert(file.platform_id);
    }
    std::map<std::string, std::string> people;
    for (FoundFile& file : files) {
        if (file.participant.empty()) continue;
        const Spelling& spelling = spellings.at(fold_name(file.participant));
        const bool has_namesake = spelling.platform_ids.size() > 1 && !file.platform_id.empty();
        file.participant = has_namesake ? fmt::format("{} ({})", spelling.name, file.platform_id) : spelling.name;
        people.emplace(file.participant, file.platform_id);
    }
    return people;
}

/// "Kim Minsu" and "20260042_minsu_kim" are one person if both fit the same line of the roster, and not by a number
/// alone. A platform knows better who is who.
void merge_by_roster(std::vector<FoundFile>& files, const RosterIndex& index, std::vector<std::string>& warnings) {
    std::map<std::size_t, std::string> first_names;
    std::set<std::string> told;
    for (FoundFile& file : files) {
        if (file.participant.empty() || !file.platform_id.empty()) continue;
        const std::set<std::size_t> lines = index.find(file.participant, "");
        if (lines.size() != 1 || index.by_name(file.participant).empty()) continue;
        const std::string& name = first_names.try_emplace(*lines.begin(), file.participant).first->second;
        if (fold_name(name) != fold_name(file.participant) && told.insert(file.participant).second) {
            warnings.push_back(fmt::format("{} and {} fit the same line of the roster, and are counted as one",
                                           quote(name), quote(file.participant)));
        }
        file.participant = name;
    }
}

void add_absent(std::vector<Participant>& participants, const std::vector<RosterLine>& roster,
                const std::vector<bool>& seen) {
    std::map<std::string, std::size_t> uses;
    for (const Participant& participant : participants) ++uses[participant.name];
    for (std::size_t line = 0; line < roster.size(); ++line) {
        if (seen[line]) continue;
        const RosterLine& person = roster[line];
        std::string name = person.name;
        if (const std::size_t count = ++uses[name]; count > 1) {
            name += fmt::format(" ({})", person.id.empty() ? std::to_string(count) : person.id);
        }
        participants.push_back({name, person.name, person.id, true});
    }
}

}  // namespace

std::vector<Participant> settle_participants(std::vector<FoundFile>& files, const std::vector<RosterLine>& roster,
                                             std::vector<std::string>& warnings) {
    const RosterIndex index(roster);
    // Someone who handed in only "kim.hwp" is not absent.
    for (FoundFile& file : files) {
        const std::string stem(stem_of(file.path));
        if (file.participant.empty() && index.find(stem, "").size() == 1) file.participant = stem;
    }
    merge_by_roster(files, index, warnings);
    std::vector<Participant> participants;
    std::vector<bool> seen(roster.size());
    std::map<std::size_t, std::string> holders;
    for (const auto& [name, platform_id] : unify_names(files)) {
        Participant& participant = participants.emplace_back(Participant{name});
        const std::string suffix = " (" + platform_id + ")";
        const std::string bare = name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : name;
        const std::set<std::size_t> lines = index.find(bare, platform_id);
        for (const std::size_t line : lines) seen[line] = true;
        if (lines.empty()) continue;
        participant.roster_name = roster[*lines.begin()].name;
        if (lines.size() > 1) {
            warnings.push_back(fmt::format("{} fits {} lines of the roster, so none of them is counted as absent",
                                           quote(name), lines.size()));
            continue;
        }
        participant.roster_id = roster[*lines.begin()].id;
        // Moodle's numbers belong to the assignment, and may equal somebody's id by chance.
        if (index.find(bare, "").empty()) {
            warnings.push_back(fmt::format("{} was taken for {} of the roster by the number {} alone", quote(name),
                                           quote(participant.roster_name), platform_id));
        }
        if (const auto [holder, first] = holders.emplace(*lines.begin(), name); !first) {
            warnings.push_back(fmt::format("{} and {} fit the same line of the roster, and have a row each",
                                           quote(holder->second), quote(name)));
        }
    }
    add_absent(participants, roster, seen);
    std::ranges::stable_sort(participants, [](const Participant& a, const Participant& b) {
        return natural_less(to_lower(a.name), to_lower(b.name));
    });
    return participants;
}

}  // namespace grader::intake
