#pragma once

#include <optional>
#include <string>
#include <string_view>

/// What the headings of a roster or a grade sheet mean.
namespace grader::intake {

enum class Heading { Name, Given, Family, Id, Login, Group, Status, Submitted, Due, Grade, MaxGrade, Scale, Other };

Heading heading_called(std::string_view text);

/// Whether its column says who a row is about.
constexpr bool identifies(Heading heading) {
    return heading <= Heading::Login;
}

/// The heading of one assignment's grades.
struct GradeHeading {
    std::string title;
    std::string maximum;  ///< As it is written; empty if the heading does not tell.
};

/// As Canvas, Blackboard, Brightspace and Moodle's gradebook write it. Totals that they calculate are none.
std::optional<GradeHeading> read_grade_heading(std::string_view heading_text);

/// "5100" for "Participant 5100", in any language that is known here; else empty.
std::string_view moodle_participant_number(std::string_view identifier);

/// With ASCII in place of the full-width digits, letters and signs of East Asian keyboards.
std::string narrowed(std::string_view text);

/// Equal for names that differ only in letter case, width, spaces and punctuation.
std::string name_key(std::string_view name);

/// The same, but "Lab 1.1" is not "Lab 11".
std::string title_key(std::string_view title);

}  // namespace grader::intake
