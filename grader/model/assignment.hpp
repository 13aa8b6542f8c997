#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/instant.hpp"

namespace grader {

/// A grade that the teacher gives in place of the one that was earned.
struct GradeOverride {
    std::string participant;
    std::string problem;  ///< Empty for the total.
    double grade = 0;
    std::string reason;

    bool operator==(const GradeOverride&) const = default;
};

enum class ScoreboardKind { None, Points, Icpc };

/// How a course grades a set of problems. docs/schemas/assignment.schema.json describes it as JSON.
struct Assignment {
    struct Problem {
        std::string id;
        double points = 100;

        bool operator==(const Problem&) const = default;
    };
    struct Person {
        std::string name;  ///< No two have the same: reading gives namesakes their id after it.
        std::string id;
        std::optional<Instant> due;  ///< These two hold if they are later than the assignment's.
        std::optional<Instant> closes;

        bool operator==(const Person&) const = default;
    };

    std::string name;
    std::vector<Problem> problems;
    std::optional<Instant> opens;
    std::optional<Instant> due;
    std::optional<Instant> closes;
    std::optional<Instant> freeze;      ///< The scoreboard shows participants nothing that came later.
    std::chrono::minutes utc_offset{};  ///< The zone that `due` was written in. Times are shown in it.
    double late_percent_per_day = 0;
    bool partial = false;
    ScoreboardKind scoreboard = ScoreboardKind::None;
    std::vector<Person> participants;
    std::vector<GradeOverride> overrides;

    /// Both are null if there is none.
    [[nodiscard]] const Problem* problem(std::string_view id) const;
    [[nodiscard]] const Person* person(std::string_view participant) const;

    bool operator==(const Assignment&) const = default;
};

inline constexpr std::size_t max_assignment_problems = 200;
inline constexpr std::size_t max_assignment_participants = 10'000;
inline constexpr std::size_t max_grade_overrides = 20'000;

/// The times that hold for one person. Work is late after `due`, and does not count after `closes`.
struct Deadline {
    std::optional<Instant> due;
    std::optional<Instant> closes;
    double late_percent_per_day = 0;

    [[nodiscard]] bool closed_at(Instant time) const { return closes && time > *closes; }

    /// Each day that has begun counts.
    [[nodiscard]] int days_late(Instant handed_in) const;

    /// The share of its credit that work keeps: from 1 down to 0, which is also what it keeps after the close.
    [[nodiscard]] double late_factor(Instant handed_in) const;
};

/// An extension past the close moves that person's close to it. `person` is null for one who is not listed.
Deadline deadline_for(const Assignment& assignment, const Assignment::Person* person);

}  // namespace grader
