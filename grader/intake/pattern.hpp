#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/intake/problem_names.hpp"

namespace grader::intake {

/// A user's description of a layout. {participant}, {problem} and * stand for text inside one name, ** for any text.
/// It is matched, in any letter case, against the whole path or else the end of it.
class Pattern {
public:
    struct Match {
        std::string participant;  ///< Empty if the pattern has no such field; likewise the problem.
        std::string problem;
        std::size_t fields_end = 0;  ///< Where in the path the last field ends.
    };

    /// Throws InputError("bad_pattern").
    explicit Pattern(std::string_view text);

    [[nodiscard]] bool has_problem() const;
    [[nodiscard]] std::optional<Match> match(std::string_view path, const ProblemNames& problems) const;

private:
    struct Step {
        enum class Kind { Text, Participant, Problem, InName, Folders, Anything };
        Kind kind = Kind::Text;
        std::string text;
    };
    class Search;

    std::vector<Step> steps_;
};

}  // namespace grader::intake
