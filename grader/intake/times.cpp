#include "grader/intake/times.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/intake/local_time.hpp"
#include "grader/intake/platforms/readers.hpp"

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

/// By the participants' numbers. Another assignment's worksheet has other numbers, and other times.
std::vector<std::pair<const Participant*, const RosterLine*>> lines_of(const ClassList& list, const Roster& worksheet) {
    std::map<std::string_view, const RosterLine*> with_id;
    for (const RosterLine& line : worksheet.lines) with_id.emplace(line.platform_id, &line);
    with_id.erase("");
    std::vector<std::pair<const Participant*, const RosterLine*>> lines;
    for (const ClassList::Member& member : list.members) {
        if (const auto line = with_id.find(member.participant.platform_id); line != with_id.end())
            lines.emplace_back(&member.participant, line->second);
    }
    return lines;
}

/// In any language, a status names a year only in an extension.
bool shows_later_deadline(const Roster& worksheet, const RosterLine& line, const Assignment& assignment) {
    const std::string_view status = worksheet.cell(line, Heading::Status);
    for (std::size_t at = status.find("20"); at != std::string_view::npos; at = status.find("20", at + 1)) {
        if (has_shape(status.substr(at, 4), "0000")) return true;
    }
    const std::optional<Instant> due = read_local_time(worksheet.cell(line, Heading::Due));
    return due && assignment.due && *due - assignment.utc_offset > *assignment.due;
}

}  // namespace

void take_times_from_worksheet(std::vector<FoundFile>& files, const ClassList& list, const Roster& roster) {
    std::map<std::string_view, const RosterLine*> lines;
    for (const auto& [person, line] : lines_of(list, roster)) {
        lines.emplace(person->name, line);
        if (!person->group.empty()) lines.emplace(person->group, line);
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

void warn_of_times(BatchManifest& manifest, const std::vector<FoundFile>& files) {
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
}

void warn_of_worksheet(BatchManifest& manifest, const ClassList& list, const Roster& worksheet) {
    const std::optional<Assignment>& assignment = manifest.assignment;
    std::vector<std::string> extended;
    std::vector<std::string> drafts;
    for (const auto& [person, line] : lines_of(list, worksheet)) {
        if (!person->absent && worksheet.cell(*line, Heading::Status).starts_with("Draft"))
            drafts.push_back(person->name);
        if (assignment && has_deadline(assignment) && assignment->person(person->name) == nullptr &&
            shows_later_deadline(worksheet, *line, *assignment)) {
            extended.push_back(person->name);
        }
    }
    const auto warn = [&](const std::string& words, const std::vector<std::string>& names) {
        if (!names.empty()) manifest.warnings.push_back(words + printable_line(first_few(names)));
    };
    warn("the worksheet shows an extension that the assignment does not, for ", extended);
    warn("a draft that was not submitted is graded like any other work, for ", drafts);
}

}  // namespace grader::intake
