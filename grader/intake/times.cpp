#include "grader/intake/times.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/intake/local_time.hpp"

namespace grader::intake {
namespace {

bool has_deadline(const std::optional<Assignment>& assignment) {
    return assignment && (assignment->due || assignment->closes);
}

void warn_of_unknown_times(BatchManifest& manifest) {
    std::set<std::string> people;
    bool any_known = false;
    for (const BatchEntry& entry : manifest.entries) {
        if (!entry.handed_in) people.insert(entry.participant);
        any_known = any_known || entry.handed_in;
    }
    if (people.empty()) return;
    const std::string whose = printable_line(first_few(std::vector(people.begin(), people.end())));
    manifest.warnings.push_back(
        fmt::format("{}, so lateness is unknown and nothing is taken off{}",
                    any_known ? "there is no time that can be read for " + whose : "the download holds no times",
                    manifest.platform == "moodle" ? "; Moodle's grading worksheet has them, as it is downloaded" : ""));
}

}  // namespace

void take_times_from_worksheet(std::vector<FoundFile>& files, const ClassList& list, const Roster& roster) {
    std::map<std::string_view, const RosterLine*> lines;
    for (const ClassList::Member& member : list.members) {
        if (!member.line) continue;
        const RosterLine& line = roster.lines[*member.line];
        const Participant& person = member.participant;
        // Another assignment's worksheet has other numbers, and other times.
        if (line.platform_id != person.platform_id) continue;
        lines.emplace(person.name, &line);
        if (!person.group.empty()) lines.emplace(person.group, &line);
    }
    for (FoundFile& file : files) {
        if (!file.hand_in || !lines.contains(file.participant)) continue;
        const RosterLine& line = *lines[file.participant];
        file.hand_in->time = read_local_time(roster.cell(line, Heading::Submitted));
        file.hand_in->late = has_text(roster.cell(line, Heading::Status), " late");
    }
}

std::optional<Instant> time_handed_in(const FoundFile& file, const std::optional<Assignment>& assignment) {
    if (!file.hand_in || !file.hand_in->time) return std::nullopt;
    if (!file.hand_in->time_is_local) return file.hand_in->time;
    if (!assignment || !has_deadline(assignment)) return std::nullopt;
    return *file.hand_in->time - assignment->utc_offset;
}

void warn_of_times(BatchManifest& manifest, const std::vector<FoundFile>& files, const ClassList& list,
                   const Roster& roster) {
    if (!manifest.assignment || !has_deadline(manifest.assignment)) return;
    const Assignment& assignment = *manifest.assignment;
    const auto is_local = [](const FoundFile& file) {
        return file.hand_in && file.hand_in->time && file.hand_in->time_is_local;
    };
    if (std::ranges::any_of(files, is_local)) {
        const std::string zone = format_iso_time({}, assignment.utc_offset).substr(19);
        manifest.warnings.push_back(fmt::format(
            "the platform's times have no zone, and were read in the deadline's, UTC{}; write the deadline in the zone "
            "that the platform shows",
            zone == "Z" ? "" : zone));
    }
    warn_of_unknown_times(manifest);

    std::vector<std::string> extended;
    for (const ClassList::Member& member : list.members) {
        if (member.line && has_text(roster.cell(roster.lines[*member.line], Heading::Status), "Extension granted") &&
            assignment.person(member.participant.name) == nullptr) {
            extended.push_back(member.participant.name);
        }
    }
    if (!extended.empty()) {
        manifest.warnings.push_back("the worksheet shows an extension that the assignment does not, for " +
                                    printable_line(first_few(extended)));
    }
}

}  // namespace grader::intake
