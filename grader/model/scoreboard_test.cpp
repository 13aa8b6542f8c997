#include "grader/model/scoreboard.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace grader {
namespace {

struct TimedAttempt {
    std::string participant;
    std::string problem;
    int seconds = 0;
    std::optional<Verdict> verdict;
};

/// As in "1 Ann 2 45": rank, name, total and penalty. The assignment is due after an hour.
std::vector<std::string> standings(ScoreboardKind kind, const std::vector<TimedAttempt>& attempts) {
    const Instant start(std::chrono::hours(500'000));
    BatchManifest manifest;
    manifest.assignment = Assignment{.problems = {{"a", 40}, {"b", 60}},
                                     .due = start + std::chrono::hours(1),
                                     .late_percent_per_day = 10,
                                     .scoreboard = kind,
                                     .participants = {{"Ann"}, {"Bo"}, {"Cy"}, {"Di"}}};
    std::vector<Report> reports;
    for (const auto& [participant, problem, seconds, verdict] : attempts) {
        const std::string path = std::to_string(manifest.entries.size());
        manifest.entries.push_back({.participant = participant,
                                    .problem = problem,
                                    .path = path,
                                    .handed_in = start + std::chrono::seconds(seconds)});
        if (!verdict) continue;
        reports.push_back({.problem = {problem},
                           .verdict = *verdict,
                           .score = verdict == Verdict::AC ? 100.0 : 0.0,
                           .participant = participant,
                           .path = path});
    }
    const Gradebook book = make_gradebook(manifest, [&](const auto& visit) { std::ranges::for_each(reports, visit); });
    std::vector<std::string> lines;
    for (const Scoreboard::Row& row : make_scoreboard(book, start).rows)
        lines.push_back(fmt::format("{} {} {} {}", row.rank, row.participant, row.total, row.penalty_minutes));
    return lines;
}

using Standings = std::vector<std::string>;

}  // namespace

TEST(Scoreboard, ByPointsEqualTotalsShareARank) {
    const Standings found = standings(ScoreboardKind::Points, {{"Di", "b", 1, Verdict::AC},
                                                               {"Bo", "b", 2, Verdict::WA},
                                                               {"Bo", "b", 3, Verdict::AC},
                                                               {"Cy", "b", 3601, Verdict::AC}});
    EXPECT_EQ(found, (Standings{"1 Bo 60 0", "1 Di 60 0", "3 Cy 54 0", "4 Ann 0 0"}));
}

TEST(Scoreboard, ByIcpcRulesOnlyRejectionsBeforeTheSolutionCost) {
    const Standings found = standings(ScoreboardKind::Icpc, {{"Ann", "a", 10, Verdict::CE},
                                                             {"Ann", "a", 20, Verdict::JE},
                                                             {"Ann", "a", 30, Verdict::TLE},
                                                             {"Ann", "a", 40, std::nullopt},
                                                             {"Ann", "a", 359, Verdict::AC},
                                                             {"Ann", "a", 400, Verdict::WA},
                                                             {"Ann", "b", 500, Verdict::WA},
                                                             {"Bo", "a", 1500, Verdict::AC},
                                                             {"Cy", "a", 3601, Verdict::AC},
                                                             {"Di", "a", 3000, Verdict::AC},
                                                             {"Di", "b", 3600, Verdict::AC}});
    EXPECT_EQ(found, (Standings{"1 Di 2 110", "2 Ann 1 25", "3 Bo 1 25", "4 Cy 0 0"}));
}

}  // namespace grader
