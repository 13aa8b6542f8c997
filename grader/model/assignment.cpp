#include "grader/model/assignment.hpp"

#include <algorithm>

namespace grader {

const Assignment::Problem* Assignment::problem(std::string_view id) const {
    const auto found = std::ranges::find(problems, id, &Problem::id);
    return found == problems.end() ? nullptr : &*found;
}

const Assignment::Person* Assignment::person(std::string_view participant) const {
    const auto found = std::ranges::find(participants, participant, &Person::name);
    return found == participants.end() ? nullptr : &*found;
}

int Deadline::days_late(Instant handed_in) const {
    if (!due || handed_in <= *due) return 0;
    return static_cast<int>(std::chrono::ceil<std::chrono::days>(handed_in - *due).count());
}

double Deadline::late_factor(Instant handed_in) const {
    return closed_at(handed_in) ? 0 : std::max(0.0, 100 - late_percent_per_day * days_late(handed_in)) / 100;
}

Deadline deadline_for(const Assignment& assignment, const Assignment::Person* person) {
    Deadline deadline{assignment.due, assignment.closes, assignment.late_percent_per_day};
    if (person == nullptr) return deadline;
    deadline.due = std::max(deadline.due, person->due);
    if (deadline.closes) deadline.closes = std::max(deadline.closes, person->due);
    deadline.closes = std::max(deadline.closes, person->closes);
    return deadline;
}

}  // namespace grader
