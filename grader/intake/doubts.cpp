#include "grader/intake/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"
#include "grader/intake/common_words.hpp"

namespace grader::intake {
namespace {

/// A path without what one person's attempts differ in: common words, numbers at the end and the extension.
std::string telling_names(const std::string& path) {
    std::string names;
    for (const std::string_view folder : split(folder_of(path), '/')) {
        if (!is_common_label(folder)) names += fold_name(without_attempt_mark(folder)) + "/";
    }
    const std::string_view stem = without_final_number(without_attempt_mark(stem_of(path)));
    return is_common_label(stem) ? names : names + fold_name(stem);
}

/// Only what is said of the first few is kept, so that a large class does not bury the other warnings.
void add_first_few(std::vector<std::string>& warnings, const std::vector<std::string>& found) {
    constexpr std::size_t most = 5;
    warnings.insert(warnings.end(), found.begin(),
                    found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), most)));
    if (found.size() > most) warnings.push_back(fmt::format("the same holds for {} more", found.size() - most));
}

}  // namespace

void refuse_files_without_owner(std::vector<FoundFile>& files, std::vector<std::string>& warnings) {
    std::vector<const FoundFile*> ownerless;
    for (FoundFile& file : files) {
        if (!file.unnamed || !file.participant.empty()) continue;
        if (file.refusal.empty()) file.refuse_unread("has no owner: its path does not say whose it is");
        ownerless.push_back(&file);
    }
    if (ownerless.empty()) return;
    warnings.push_back(
        fmt::format("{} without an owner cannot be graded, such as {}; to say whose each is, give --owner",
                    count_in_words(ownerless.size(), "source"), quote(ownerless[0]->path)));
}

void warn_of_roster_matches(const ClassList& list, const Roster& roster, std::string_view platform,
                            std::vector<std::string>& warnings) {
    if (roster.lines.empty()) return;
    std::vector<std::string> strangers;
    std::vector<std::string> several;
    std::vector<std::string> uncertain;
    std::vector<std::string> shared;
    std::map<std::size_t, std::string> holders;
    std::size_t absent = 0;
    for (const ClassList::Member& member : list.members) {
        const Participant& person = member.participant;
        const std::string name = quote(person.name);
        absent += person.absent ? 1 : 0;
        if (person.absent) continue;
        if (person.roster_name.empty()) strangers.push_back(name);
        if (member.lines_fitted > 1) {
            several.push_back(fmt::format("{} fits {} lines of the roster, so none of them is counted as absent", name,
                                          member.lines_fitted));
        }
        // Moodle's numbers belong to the assignment, and may equal somebody's id by chance.
        if (member.by_number_alone) {
            uncertain.push_back(
                fmt::format("{} was taken for {} of the roster by the number {} alone{}", name,
                            quote(person.roster_name), printable_line(person.platform_id),
                            platform == "canvas" ? "; if it is a group, give a roster with a column Group" : ""));
        }
        if (member.by_name_alone) {
            uncertain.push_back(
                fmt::format("{} was taken for {} of the roster, who has another id or address; if that is "
                            "somebody else, give --owner",
                            name, quote(person.roster_name)));
        }
        if (member.line && !holders.emplace(*member.line, name).second) {
            shared.push_back(fmt::format("{} and {} fit the same line of the roster, and have a row each",
                                         holders[*member.line], name));
        }
    }
    if (!strangers.empty() && strangers.size() + absent == list.members.size()) {
        warnings.push_back(
            fmt::format("the roster matches nobody: it starts with {}, and the files are from {}; check that it is "
                        "this class's, or give --name-column",
                        quote(roster.lines[0].name), first_few(strangers)));
    } else if (!strangers.empty() && absent > 0) {
        warnings.push_back(fmt::format("not on the roster: {}; for one who is there under another name, give --owner",
                                       first_few(strangers)));
    }
    for (const auto* found : {&several, &uncertain, &shared}) add_first_few(warnings, *found);
}

void warn_of_crowded_participants(const std::vector<FoundProgram>& programs, std::vector<std::string>& warnings) {
    struct Cell {
        std::map<std::string, std::string> paths;  ///< By their telling names.
        std::size_t attempts = 0;
    };
    std::map<std::pair<std::string, std::string>, Cell> cells;
    std::set<std::string> people;
    for (const FoundProgram& program : programs) {
        const FoundFile& main = *program.main;
        people.insert(main.participant);
        if (main.hand_in) continue;
        Cell& cell = cells[{main.participant, main.problem}];
        cell.paths.emplace(telling_names(main.path), main.path);
        ++cell.attempts;
    }
    std::vector<std::string> found;
    for (const auto& [key, cell] : cells) {
        const auto& [participant, problem] = key;
        if (cell.paths.size() > 1) {
            found.push_back(fmt::format(
                "{} and {} were both taken for attempts by {} at {}; if they are different people's, give --pattern",
                quote(cell.paths.begin()->second), quote(cell.paths.rbegin()->second), quote(participant), problem));
        } else if (cell.attempts >= (people.size() == 1 ? 3 : 10)) {
            found.push_back(
                fmt::format("{} files were all taken for attempts by {} at {}; if they are different people's, give "
                            "--pattern or --owner",
                            cell.attempts, quote(participant), problem));
        }
    }
    add_first_few(warnings, found);
}

}  // namespace grader::intake
