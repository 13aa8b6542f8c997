#include "grader/problem/comparison_flags.hpp"

#include "grader/base/text.hpp"

namespace grader {

Comparison parse_comparison_flags(const std::vector<std::string>& flags, bool strict, const Yaml& where) {
    Comparison comparison{.case_sensitive = false};
    for (std::size_t i = 0; i < flags.size(); ++i) {
        const std::string& flag = flags[i];
        const bool absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
        const bool relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
        if (flag == "case_sensitive") {
            comparison.case_sensitive = true;
        } else if (flag == "space_change_sensitive") {
            comparison.space_change_sensitive = true;
        } else if (absolute || relative) {
            const std::optional<double> tolerance = ++i < flags.size() ? parse_finite_number(flags[i]) : std::nullopt;
            if (!tolerance || *tolerance < 0) where.fail(flag + " needs a number that is not negative");
            if (strict &&
                ((absolute && comparison.absolute_tolerance) || (relative && comparison.relative_tolerance))) {
                where.fail(flag + " sets a tolerance that was already given");
            }
            if (absolute) comparison.absolute_tolerance = tolerance;
            if (relative) comparison.relative_tolerance = tolerance;
        } else {
            where.fail("the default comparison has no flag " + quote(flag));
        }
    }
    return comparison;
}

}  // namespace grader
