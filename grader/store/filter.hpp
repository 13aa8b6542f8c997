#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/store/records.hpp"

namespace grader {

/// Which jobs. A job must meet every field that is set, and any one value of a list.
struct JobFilter {
    std::vector<std::string> problems;
    std::vector<Verdict> verdicts;
    std::vector<JobStatus> statuses;
    std::vector<std::string> languages;
    std::vector<std::string> participants;
    std::optional<JobKind> kind;  ///< Without it, all but runs, which are no part of the record.
    std::string batch;
    std::vector<std::string>
        words;  ///< Each is part of the participant's, file's or problem's name or id, in any case.
    std::string source_digest;
    std::optional<Instant> since;   ///< Finished, or else submitted, at or after it.
    std::optional<Instant> before;  ///< Likewise, strictly before it.

    /// Leaves out a batch's results that were withdrawn, or superseded by a later result of the same participant and
    /// path.
    bool current_only = false;

    /// The names of the command line's flags and of the daemon's query parameters alike.
    static constexpr std::array<std::string_view, 10> names{"problem", "verdict", "status", "language", "participant",
                                                            "kind",    "batch",   "since",  "until",    "search"};

    /// Applies one of `names` as a user typed it; "batch" also sets `current_only`. Throws InputError("bad_filter").
    void add(std::string_view name, std::string_view value);

    bool operator==(const JobFilter&) const = default;
};

/// The times that a user's text stands for: `end` is just past the day or second that it names.
struct TimeSpan {
    Instant start{};
    Instant end{};
};

/// "2026-12-25", "2026-12-25T09:00", "2026-12-25T09:00:00+09:00" (UTC without an offset), or an age such as "90m",
/// "12h", "30d" or "4w". Throws InputError("bad_filter"), naming `what`.
TimeSpan parse_time(std::string_view text, std::string_view what);

}  // namespace grader
