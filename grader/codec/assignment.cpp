// docs/schemas/assignment.schema.json describes this form.
#include <fmt/core.h>

#include <array>
#include <set>

#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"

namespace grader {
namespace {

constexpr std::size_t max_assignment_name_bytes = 200;
constexpr std::size_t max_participant_bytes = 1024;
constexpr std::size_t max_reason_bytes = 2000;
constexpr Form::Range points_range{0, 1'000'000};
constexpr std::array<std::string_view, 3> scoreboard_names{"none", "points", "icpc"};

void describe_words(Form& form, const char* key, std::string& text, std::size_t most_bytes, bool required) {
    required ? form(key, text) : form.optional(key, text);
    if (!form.reads()) return;
    text = std::string(trim(text));
    if (required && text.empty()) form.at(key).refuse("is empty");
    if (text.size() > most_bytes) form.at(key).refuse(fmt::format("is longer than {} bytes", most_bytes));
    if (has_text(text, std::string_view("\0", 1))) form.at(key).refuse("holds a NUL character");
}

void require_order(Form& form, const char* first_key, const std::optional<Instant>& first, const char* second_key,
                   const std::optional<Instant>& second) {
    if (form.reads() && first && second && *second < *first)
        form.at(second_key).refuse(fmt::format("is before '{}'", first_key));
}

void require_at_most(Form& form, const char* key, std::size_t count, std::size_t most) {
    if (count > most) form.at(key).refuse(fmt::format("has more than {} items", most));
}

void describe_late_penalty(Form& form, Assignment& assignment) {
    if (form.reads() ? !form.has("late") : assignment.late_percent_per_day == 0) return;
    form.at("late").number("percent_per_day", assignment.late_percent_per_day, {0, 100}).refuse_others();
}

void describe_scoreboard(Form& form, ScoreboardKind& kind) {
    std::string name(scoreboard_names.at(static_cast<std::size_t>(kind)));
    form.optional("scoreboard", name);
    if (!form.reads()) return;
    const auto* known = std::ranges::find(scoreboard_names, to_lower(name));
    if (known == scoreboard_names.end()) form.at("scoreboard").refuse("must be none, points or icpc");
    kind = static_cast<ScoreboardKind>(known - scoreboard_names.begin());
}

void check_problems(Form& form, const Assignment& assignment) {
    if (assignment.problems.empty()) form.at("problems").refuse("lists no problem");
    require_at_most(form, "problems", assignment.problems.size(), max_assignment_problems);
    for (const Assignment::Problem& problem : assignment.problems) {
        if (assignment.problem(problem.id) != &problem)
            form.at("problems").refuse("lists " + quote(problem.id) + " twice");
    }
    require_at_most(form, "overrides", assignment.overrides.size(), max_grade_overrides);
    for (const GradeOverride& given : assignment.overrides) {
        if (!given.problem.empty() && assignment.problem(given.problem) == nullptr)
            form.at("overrides").refuse("names " + quote(given.problem) + ", which is not one of the problems");
    }
}

void tell_namesakes_apart(Form& form, std::vector<Assignment::Person>& people) {
    require_at_most(form, "participants", people.size(), max_assignment_participants);
    std::map<std::string, std::size_t> uses;
    for (const Assignment::Person& person : people) ++uses[person.name];
    std::set<std::string> names;
    for (Assignment::Person& person : people) {
        if (uses[person.name] > 1 && !person.id.empty())
            person.name = fmt::format("{} ({})", shorten(person.name, 120), shorten(person.id, 60));
        if (!names.insert(person.name).second)
            form.at("participants").refuse("lists " + quote(person.name) + " twice; give namesakes each their 'id'");
    }
}

}  // namespace

std::optional<std::chrono::minutes> describe_time(Form& form, const char* key, std::optional<Instant>& time,
                                                  std::chrono::minutes utc_offset) {
    std::string text = time && !form.reads() ? format_iso_time(*time, utc_offset) : "";
    form.optional(key, text);
    if (!form.reads() || !form.has(key)) return std::nullopt;
    const std::optional<WrittenTime> written = parse_iso_time(trim(text));
    if (!written || !written->utc_offset || written->precision > std::chrono::minutes(1)) {
        form.at(key).refuse("must be a date with its time and zone, such as 2026-12-20T23:59+09:00, not " +
                            quote(text));
    }
    time = written->start;
    return written->utc_offset;
}

static void describe(Form& form, Assignment::Problem& problem) {
    describe_words(form, "id", problem.id, 1000, true);
    if (!form.reads() || form.has("points")) form.number("points", problem.points, points_range);
    form.refuse_others();
}

void describe(Form& form, Assignment::Person& person) {
    describe_words(form, "name", person.name, max_participant_bytes, true);
    describe_words(form, "id", person.id, max_assignment_name_bytes, false);
    describe_time(form, "due", person.due);
    describe_time(form, "closes", person.closes);
    require_order(form, "due", person.due, "closes", person.closes);
    form.refuse_others();
}

void describe(Form& form, GradeOverride& given) {
    describe_words(form, "participant", given.participant, max_participant_bytes, true);
    describe_words(form, "problem", given.problem, 1000, false);
    form.number("grade", given.grade, points_range);
    describe_words(form, "reason", given.reason, max_reason_bytes, true);
    form.refuse_others();
}

void describe(Form& form, Assignment& assignment) {
    describe_words(form, "name", assignment.name, max_assignment_name_bytes, true);
    form("problems", assignment.problems);
    const std::chrono::minutes shown_in = assignment.utc_offset;
    const auto opening_zone = describe_time(form, "opens", assignment.opens, shown_in);
    const auto due_zone = describe_time(form, "due", assignment.due, shown_in);
    const auto closing_zone = describe_time(form, "closes", assignment.closes, shown_in);
    describe_time(form, "freeze", assignment.freeze, shown_in);
    describe_late_penalty(form, assignment);
    form.optional("partial", assignment.partial);
    describe_scoreboard(form, assignment.scoreboard);
    form.optional("participants", assignment.participants).optional("overrides", assignment.overrides);
    if (!form.reads()) return;

    form.refuse_others();
    assignment.utc_offset = due_zone.value_or(closing_zone.value_or(opening_zone.value_or(std::chrono::minutes())));
    require_order(form, "opens", assignment.opens, "due", assignment.due);
    require_order(form, "opens", assignment.opens, "closes", assignment.closes);
    require_order(form, "due", assignment.due, "closes", assignment.closes);
    if (assignment.late_percent_per_day > 0 && !assignment.due) form.at("late").refuse("needs 'due'");
    check_problems(form, assignment);
    tell_namesakes_apart(form, assignment.participants);
}

}  // namespace grader
