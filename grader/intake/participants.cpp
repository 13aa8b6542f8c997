#include "grader/intake/participants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/archive/names.hpp"
#include "grader/base/paths.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {
namespace {

/// "Kim Minsu" and "20260042_minsu_kim" are one person if both fit the same line of the roster, and not by a number
/// alone. A platform knows better who is who.
void merge_by_roster(std::vector<FoundFile>& files, const RosterIndex& index, std::vector<std::string>& warnings) {
    std::map<std::size_t, std::string> first_names;
    std::set<std::string> told;
    for (FoundFile& file : files) {
        if (file.participant.empty() || file.hand_in) continue;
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

/// A person or a group under whose name files came.
struct Sender {
    Identity identity;
    std::vector<FoundFile*> files;
};

/// A platform's id makes one sender whatever the name. Without one, a name does in any letter case, and joins the
/// platform's person of that name if there is just one.
std::vector<Sender> find_senders(std::vector<FoundFile>& files, std::vector<std::string>& warnings) {
    std::vector<Sender> senders;
    std::map<std::string, std::size_t> by_id;
    std::map<std::string, std::set<std::size_t>> by_name;
    std::set<std::string> told;
    for (FoundFile& file : files) {
        if (!file.hand_in || file.participant.empty()) continue;
        const auto [at, fresh] = by_id.emplace(file.hand_in->id, senders.size());
        if (fresh) senders.push_back({{file.participant, file.hand_in->id}});
        Sender& sender = senders[at->second];
        sender.files.push_back(&file);
        by_name[fold_name(sender.identity.name)].insert(at->second);
        if (fold_name(file.participant) != fold_name(sender.identity.name) && told.insert(at->first).second) {
            warnings.push_back(fmt::format("{} and {} have the same id, {}, and are counted as one",
                                           quote(sender.identity.name), quote(file.participant), quote(at->first)));
        }
    }
    std::erase_if(by_name, [](const auto& named) { return named.second.size() > 1; });
    for (FoundFile& file : files) {
        if (file.hand_in || file.participant.empty()) continue;
        const auto [at, fresh] = by_name.try_emplace(fold_name(file.participant), std::set{senders.size()});
        if (fresh) senders.push_back({{file.participant}});
        senders[*at->second.begin()].files.push_back(&file);
    }
    return senders;
}

class ClassBuilder {
public:
    ClassBuilder(const Download& download, const Roster& roster, const RosterIndex& index)
        : download_(download), roster_(roster), index_(index) {
        for (std::size_t line = 0; line < roster.lines.size(); ++line) {
            const std::string_view cell = roster.cell(roster.lines[line], Heading::Group);
            groups_[title_key(cell)].insert(line);
            for (const std::string_view name : split(cell, ',')) groups_[title_key(name)].insert(line);
        }
        groups_.erase("");
    }

    ClassList build(const std::vector<Sender>& senders) {
        for (const Sender& sender : senders) ++uses_[fold_name(sender.identity.name)];
        for (const Sender& sender : senders) {
            if (sender.identity.platform_id.empty()) taken_.insert(sender.identity.name);
        }
        for (const Sender& sender : senders) add_sender(sender);
        match_to_roster();
        add_rest_of_roster();
        std::ranges::stable_sort(list_.members, natural_less,
                                 [](const ClassList::Member& member) { return to_lower(member.participant.name); });
        return std::move(list_);
    }

private:
    /// `name`, with `id` after it if it is shared or taken.
    std::string unique_name(const std::string& name, const std::string& id, bool shared) {
        std::string chosen = shared && !id.empty() ? fmt::format("{} ({})", name, id) : name;
        for (int copy = id.empty() ? 2 : 1; !taken_.insert(chosen).second; ++copy)
            chosen = fmt::format("{} ({})", name, copy == 1 ? id : std::to_string(copy));
        return chosen;
    }

    /// A platform may drop the signs between a name's digits, so a name without them fits the one group that has them.
    auto group_called(const std::string& name) {
        if (const auto found = groups_.find(title_key(name)); found != groups_.end()) return found;
        const auto is_alike = [key = name_key(name)](const auto& group) { return name_key(group.first) == key; };
        const bool may_be_one = std::ranges::any_of(name, is_digit) && std::ranges::count_if(groups_, is_alike) == 1;
        return may_be_one ? std::ranges::find_if(groups_, is_alike) : groups_.end();
    }

    void add_sender(const Sender& sender) {
        const auto& [name, id, aliases] = sender.identity;
        const std::string shown = id.empty() ? name : unique_name(name, id, uses_[fold_name(name)] > 1);
        for (FoundFile* file : sender.files) file->participant = shown;
        const auto authors = download_.authors.find(id);
        const auto group = id.empty() || !index_.called(name).empty() ? groups_.end() : group_called(name);
        if (authors != download_.authors.end() && authors->second.size() > 1) {
            for (const Identity& author : authors->second)
                group_authors_.emplace_back(author, Participant{.group = shown, .group_id = id});
        } else if (group != groups_.end()) {
            for (const std::size_t line : group->second) group_of_line_.emplace(line, std::pair(shown, id));
        } else {
            add_person(shown, authors == download_.authors.end() ? sender.identity : authors->second.at(0));
        }
    }

    void add_person(const std::string& shown, const Identity& identity) {
        member_with_id_.emplace(identity.platform_id, list_.members.size());
        list_.members.push_back(
            {.participant = {.name = shown, .platform_id = identity.platform_id}, .aliases = identity.aliases});
        identities_.push_back(identity);
    }

    void match_to_roster() {
        for (const auto& [author, group] : group_authors_) {
            if (!member_with_id_.contains(author.platform_id))
                add_person(unique_name(author.name, author.platform_id, false), author);
            Participant& person = list_.members[member_with_id_.at(author.platform_id)].participant;
            person.group = group.group;
            person.group_id = group.group_id;
        }
        const std::vector<RosterMatch> matches = match_people(identities_, download_.platform, roster_);
        for (std::size_t i = 0; i < matches.size(); ++i) {
            ClassList::Member& member = list_.members[i];
            const RosterIndex::Lines& lines = matches[i].lines;
            seen_.insert(lines.begin(), lines.end());
            member.lines_fitted = lines.size();
            member.by_number_alone = matches[i].by_number_alone;
            member.by_name_alone = matches[i].by_name_alone;
            if (lines.size() == 1) give_line(member, *lines.begin());
            if (lines.size() > 1) member.participant.roster_name = roster_.lines[*lines.begin()].name;
        }
    }

    void give_line(ClassList::Member& member, std::size_t index) {
        const RosterLine& line = roster_.lines[index];
        Participant& person = member.participant;
        member.line = index;
        member.aliases.insert(member.aliases.end(), line.aliases.begin(), line.aliases.end());
        person.roster_name = line.name;
        person.roster_id = line.id;
        if (person.platform_id.empty() && roster_.platform == download_.platform) person.platform_id = line.platform_id;
        if (group_of_line_.contains(index)) std::tie(person.group, person.group_id) = group_of_line_[index];
    }

    void add_rest_of_roster() {
        for (std::size_t index = 0; index < roster_.lines.size(); ++index) {
            if (seen_.contains(index)) continue;
            const RosterLine& line = roster_.lines[index];
            ClassList::Member& member = list_.members.emplace_back();
            member.participant.name = unique_name(line.name, line.id, false);
            give_line(member, index);
            member.participant.absent = member.participant.group.empty();
        }
    }

    const Download& download_;
    const Roster& roster_;
    const RosterIndex& index_;
    ClassList list_;
    std::vector<Identity> identities_;  ///< Of the members who handed in.
    std::map<std::string, std::size_t> member_with_id_;
    std::map<std::string, std::size_t> uses_;  ///< Of each folded name.
    std::set<std::string> taken_;
    std::set<std::size_t> seen_;
    std::map<std::string, RosterIndex::Lines> groups_;  ///< The roster's, by their names' keys.
    std::map<std::size_t, std::pair<std::string, std::string>> group_of_line_;
    std::vector<std::pair<Identity, Participant>> group_authors_;
};

}  // namespace

ClassList settle_participants(std::vector<FoundFile>& files, const Download& download, const Roster& roster,
                              std::vector<std::string>& warnings) {
    const RosterIndex index(roster.lines);
    for (FoundFile& file : files) {
        // In a class, the name of a folder around all the files is nobody's.
        const bool is_class = roster.lines.size() > 1 || download.platform == "google";
        if (file.unnamed && is_class && index.find(file.participant, "").empty()) file.participant.clear();
        // Someone who handed in only "kim.hwp" is not absent.
        const std::string stem(stem_of(file.path));
        if (file.participant.empty() && index.find(stem, "").size() == 1) file.participant = stem;
    }
    merge_by_roster(files, index, warnings);
    return ClassBuilder(download, roster, index).build(find_senders(files, warnings));
}

}  // namespace grader::intake
