#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/problem/load.hpp"
#include "grader/problem/package.hpp"

/// What other judges keep in a problem's folder, and what we say of the parts that we do not use.
namespace grader {

inline constexpr std::string_view checker_remedy = "give a testlib checker with --checker instead";

/// Whether the user chose a checker, or a comparison in grader.yaml, in place of the one that a format names.
bool checker_is_replaced(Package& package, const LoadOptions& options);

/// Looks among `files`, which the problem does not use, for a checker or interactor that it lacks. A sure one is
/// refused if `refuse`; any other gets a warning.
void report_unused_checkers(Package& package, const std::vector<std::string>& files, bool refuse, Problem& problem);

/// The same for other judges' settings files, such as UOJ's problem.conf.
void report_unread_settings(Package& package, const std::vector<std::string>& files, bool refuse, Problem& problem);

/// For a judge whose own comparison goes by lines.
void warn_of_token_comparison(std::string_view judge, Problem& problem);

/// Checks the keys of a settings file's maps, warning once of each key that has no effect here.
class KeyCheck {
public:
    explicit KeyCheck(Problem& problem) : problem_(problem) {}

    /// Both lists are space-separated. A key in `refused` is unsupported unless its value is empty or false.
    void operator()(const Yaml& map, std::string_view used, std::string_view refused = "");

private:
    Problem& problem_;
    std::set<std::string> warned_;
};

/// Whether `word` is among the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

}  // namespace grader
