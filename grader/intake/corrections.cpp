#include "grader/intake/corrections.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"

namespace grader::intake {
namespace {

std::vector<RosterLine> lines_for_members(const ClassList& list) {
    std::vector<RosterLine> lines;
    for (const ClassList::Member& member : list.members) {
        const Participant& person = member.participant;
        const std::string suffix = " (" + person.platform_id + ")";
        RosterLine& line = lines.emplace_back(RosterLine{.aliases = member.aliases});
        line.aliases.insert(line.aliases.end(), {person.name, person.roster_name, person.platform_id});
        if (person.name.ends_with(suffix))
            line.aliases.push_back(person.name.substr(0, person.name.size() - suffix.size()));
    }
    return lines;
}

/// Finds a class's members by the name that the table shows or, failing that, by anything else that they are called.
class MemberFinder {
public:
    explicit MemberFinder(const ClassList& list) : index_(lines_for_members(list)) {
        for (const ClassList::Member& member : list.members) shown_.emplace(member.participant.name, shown_.size());
    }

    [[nodiscard]] RosterIndex::Lines shown_as(const std::string& name) const {
        return shown_.contains(name) ? RosterIndex::Lines{shown_.at(name)} : RosterIndex::Lines();
    }

    [[nodiscard]] RosterIndex::Lines find(const std::string& name, const std::string& id) const {
        if (RosterIndex::Lines by_id = index_.called(id); by_id.size() == 1) return by_id;
        return index_.called(name);
    }

private:
    RosterIndex index_;
    std::map<std::string, std::size_t> shown_;
};

[[noreturn]] void refuse_owner(const std::string& why) {
    throw InputError("bad_owner", why);
}

/// The index of the member that `owner` names, who is added if need be.
std::size_t member_to_own(const std::string& owner, ClassList& list, const MemberFinder& finder, const Roster& roster,
                          const RosterIndex& roster_index) {
    RosterIndex::Lines found = finder.shown_as(owner);
    if (found.empty()) found = finder.find(owner, "");
    if (found.size() == 1) return *found.begin();
    // A line that a namesake fits too has no member yet.
    const RosterIndex::Lines lines = roster_index.called(owner);
    if (found.size() > 1 || lines.size() > 1) refuse_owner(quote(owner) + " fits several people; give their id");
    if (lines.empty() && !roster.lines.empty()) refuse_owner(quote(owner) + " is not on the roster");
    ClassList::Member member{{.name = shorten(owner, 200)}};
    if (!lines.empty()) {
        const RosterLine& line = roster.lines[*lines.begin()];
        member = {{fmt::format("{} ({})", line.name, owner), line.name, line.id}, *lines.begin(), line.aliases};
    }
    const auto known = std::ranges::find(list.members, member.participant.name,
                                         [](const ClassList::Member& other) { return other.participant.name; });
    const auto index = static_cast<std::size_t>(known - list.members.begin());
    if (known == list.members.end()) list.members.push_back(std::move(member));
    return index;
}

}  // namespace

void correct_owners(const std::vector<OwnerCorrection>& corrections, std::vector<FoundFile>& files, ClassList& list,
                    const Roster& roster) {
    if (corrections.empty()) return;
    if (corrections.size() > max_owner_corrections)
        refuse_owner(fmt::format("there are more than {} corrections", max_owner_corrections));
    const MemberFinder finder(list);
    const RosterIndex roster_index(roster.lines);
    std::multimap<std::string, FoundFile*> called;
    for (FoundFile& file : files) called.insert({{file.path, &file}, {file.participant, &file}});
    called.erase("");
    for (const auto& [work, owner] : corrections) {
        const auto [first, last] = called.equal_range(composed(work));
        if (first == last) refuse_owner(quote(work) + " is neither a participant who handed in nor the path of a file");
        if (trim(owner).empty()) refuse_owner("no owner is given for " + quote(work));
        Participant& person =
            list.members[member_to_own(composed(trim(owner)), list, finder, roster, roster_index)].participant;
        for (auto at = first; at != last; ++at) at->second->participant = person.name;
        for (const std::size_t former : finder.shown_as(composed(work))) {
            if (person.platform_id.empty() || (person.absent && !list.members[former].line))
                person.platform_id = list.members[former].participant.platform_id;
        }
    }
    std::set<std::string> owners;
    for (const FoundFile& file : files) owners.insert(file.participant);
    for (ClassList::Member& member : list.members) {
        Participant& person = member.participant;
        person.absent = !owners.contains(person.name) && (person.group.empty() || !owners.contains(person.group));
    }
    std::erase_if(list.members,
                  [](const ClassList::Member& member) { return member.participant.absent && !member.line; });
}

void find_assigned_people(Assignment& assignment, const ClassList& list, bool has_roster,
                          std::vector<std::string>& warnings) {
    const MemberFinder finder(list);
    // Empty if they cannot be found.
    const auto name_in_class = [&](const std::string& name, const std::string& id, std::string_view what) {
        const RosterIndex::Lines found = finder.find(name, id);
        const RosterIndex::Lines by_name = finder.find(name, "");
        if (found.size() == 1 && !by_name.empty() && !by_name.contains(*found.begin()))
            throw InputError("bad_assignment",
                             fmt::format("the {} for {} has the id of somebody else", what, quote(name)));
        if (found.size() == 1) return list.members[*found.begin()].participant.name;
        if (!found.empty()) {
            throw InputError("bad_assignment", fmt::format("the {} for {} fits {} people; name them by their id", what,
                                                           quote(name), found.size()));
        }
        warnings.push_back(fmt::format("the {} for {} is not used: {} is called so", what, quote(name),
                                       has_roster ? "nobody in the class" : "nobody who handed in"));
        return std::string();
    };
    std::vector<Assignment::Person> people;
    std::set<std::string> extended;
    for (Assignment::Person person : assignment.participants) {
        if (!has_roster && finder.find(person.name, person.id).empty()) people.push_back({person.name, person.id});
        if (!person.due && !person.closes) continue;
        person.name = name_in_class(person.name, person.id, "extension");
        if (person.name.empty()) continue;
        if (!extended.insert(person.name).second)
            throw InputError("bad_assignment", quote(person.name) + " has two extensions");
        people.push_back(std::move(person));
    }
    assignment.participants = std::move(people);
    for (GradeOverride& given : assignment.overrides) {
        if (assignment.person(given.participant) == nullptr)
            given.participant = name_in_class(given.participant, "", "override");
    }
    std::erase_if(assignment.overrides, [](const GradeOverride& given) { return given.participant.empty(); });
    std::set<std::pair<std::string, std::string>> overridden;
    for (const GradeOverride& given : assignment.overrides) {
        if (!overridden.emplace(given.participant, given.problem).second)
            throw InputError("bad_assignment", quote(given.participant) + " has two overrides of the same grade");
    }
}

}  // namespace grader::intake
