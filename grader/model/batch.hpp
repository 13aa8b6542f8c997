#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/model/assignment.hpp"
#include "grader/model/limits.hpp"
#include "grader/model/verdict.hpp"

namespace grader {

/// One submission of a batch. No two have the same path.
struct BatchEntry {
    struct Outcome {
        Verdict verdict = Verdict::JE;
        double score = 0;
    };

    std::string participant;  ///< A person, or the `group` of some.
    std::string problem;
    std::string path;                     ///< Of its main file; an archive on the way counts as a folder.
    std::vector<std::string> companions;  ///< The paths of its other files.
    std::string language;                 ///< Empty to go by the files.
    std::string digest;                   ///< Of its source.
    std::size_t attempt = 1;              ///< Among this participant's at this problem, the oldest first.
    bool late = false;
    std::optional<Outcome> previous;   ///< What it earned before the tests, the limits or the file changed.
    std::optional<Instant> handed_in;  ///< Absent if the download does not tell.
};

struct SkippedFile {
    std::string path;
    std::string participant;  ///< Empty if it is not known.
    std::string reason;
    std::string problem;  ///< Empty if it is not known.
    bool unread = false;  ///< It may hold a program that could not be judged, so it is not worth zero.
};

struct Participant {
    std::string name;
    std::string roster_name;  ///< Empty unless a line of the roster is theirs.
    std::string roster_id;
    bool absent = false;      ///< On the roster, and handed in nothing.
    std::string platform_id;  ///< What the names in the download know them by.
    std::string group;        ///< What is handed in under this name counts for them too.
    std::string group_id;     ///< The platform's.
};

struct BatchSettings {
    LimitOverrides limits;
    bool all = false;      ///< Every test is run.
    bool partial = false;  ///< A pass-fail problem credits the share of tests passed. Needs `all`.
    bool latest = false;   ///< The latest attempt counts, not the best.
    std::string encoding;  ///< As in Source.
};

/// Who handed in what: all that a gradebook needs besides the reports.
struct BatchManifest {
    std::string name;
    BatchSettings settings;
    bool has_roster = false;
    bool own_repository = false;  ///< It is one learner's solutions, as BaekjoonHub files them.
    std::vector<Participant> participants;
    std::vector<BatchEntry> entries;
    std::vector<SkippedFile> skipped;
    std::size_t ignored = 0;  ///< Files and folders that systems and editors leave behind.
    std::vector<std::string> warnings;
    std::string platform;  ///< Whose download it is, as in "canvas"; empty if it is none.
    std::optional<Assignment> assignment;
    std::vector<GradeOverride> overrides;  ///< Given since it was stored. They come after the assignment's own.
    bool online = false;  ///< Its participants submit for themselves, so its entries are the store's jobs.
};

/// Asks for a batch to be opened, or to be taken up where an earlier run left it.
struct BatchRequest {
    std::string key;     ///< The same whenever the same command is given; empty for a new batch.
    bool again = false;  ///< Keep no earlier result.
    BatchManifest manifest;
    std::string id;  ///< Of a stored batch to take up, in place of `key`.
};

struct OpenedBatch {
    std::string id;
    std::vector<std::size_t> wanted;  ///< The indexes of the entries that must be judged.
    BatchManifest manifest;           ///< With what each of those earned before.
};

/// Why an entry is skipped after an error about it or its problem.
std::string skip_reason(std::string_view problem, Scope scope, const std::string& message);

/// The start of such a reason if it blames the problem, and so may name a secret test; else empty.
std::string problem_blamed_in(const std::string& reason);

/// Lists an entry's files as skipped.
void add_skipped(BatchManifest& manifest, const BatchEntry& entry, const std::string& reason);

/// Moves the entries with the paths of `refused` to the skipped files.
void skip_entries(BatchManifest& manifest, const std::vector<SkippedFile>& refused);

}  // namespace grader
