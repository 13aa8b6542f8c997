#include <gtest/gtest.h>

#include "grader/base/text.hpp"
#include "grader/codec/form.hpp"

namespace grader {
namespace {

Assignment assignment_with(const std::string& members) {
    Json json = Json::parse(R"({"name": "Homework", "problems": [{"id": "a", "points": 40}, {"id": "b"}]})");
    json.update(Json::parse("{" + members + "}"));
    return json.get<Assignment>();
}

TEST(AssignmentForm, ReadsWhatItWrites) {
    const Assignment assignment = assignment_with(R"("due": "2026-12-20T23:59-03:30", "late": {"percent_per_day": 2.5},
        "freeze": "2026-12-20 20:00:00.25Z", "scoreboard": "icpc", "partial": true,
        "participants": [{"name": "Kim", "id": "1", "due": "2026-12-22T00:00Z"}, {"name": "Kim", "id": "2"}],
        "overrides": [{"participant": "Lee", "problem": "a", "grade": 3, "reason": "oral exam"}])");
    EXPECT_EQ(format_iso_time(assignment.due.value()), "2026-12-21T03:29:00Z");
    EXPECT_EQ(Json(assignment)["freeze"], "2026-12-20T16:30:00.250-03:30");
    EXPECT_EQ(assignment.participants.at(1).name, "Kim (2)");
    EXPECT_EQ(assignment.problems.at(1).points, 100);
    EXPECT_TRUE(Json(assignment).get<Assignment>() == assignment);
}

TEST(AssignmentForm, NamesTheFieldThatIsWrong) {
    const std::pair<const char*, const char*> cases[] = {
        {R"("due": "2026-12-20T23:59")", "'due' must be a date with its time and zone"},
        {R"("due": "2026-02-30T23:59Z")", "'due' must be"},
        {R"("due": "2026-12-20T23:59Z", "closes": "2026-12-20T23:59+09:00")", "'closes' is before 'due'"},
        {R"("late": {"percent_per_day": 10})", "'late' needs 'due'"},
        {R"("late": {"percent_per_day": 101})", "'late.percent_per_day' must be a number from 0 to 100"},
        {R"("problems": [])", "lists no problem"},
        {R"("problems": [{"id": "a"}, {"id": "a"}])", "lists 'a' twice"},
        {R"("problems": [{"id": "a", "point": 1}])", "did you mean 'points'?"},
        {R"("participants": [{"name": "Kim"}, {"name": "Kim "}])", "lists 'Kim' twice"},
        {R"("overrides": [{"participant": "Kim", "grade": 1}])", "'overrides[0].reason' is missing"},
        {R"("scoreboard": "ioi")", "must be none, points or icpc"}};
    for (const auto& [members, words] : cases) {
        try {
            assignment_with(members);
            ADD_FAILURE() << members;
        } catch (const InputError& error) {
            EXPECT_TRUE(has_text(error.what(), words)) << error.what();
        }
    }
}

}  // namespace
}  // namespace grader
