#pragma once

#include <string>
#include <vector>

#include "grader/model/report.hpp"
#include "grader/model/solution.hpp"

namespace grader {

/// Whether a solution that does as it is declared must still be run on the tests after its first failure.
bool needs_every_test(const Solution& solution);

struct Assessment {
    std::vector<std::string> faults;  ///< Each goes on from the solution's name, as in "got WA on test 3, ...".
    bool undecided = false;           ///< No fault so far, but the tests that were skipped could show one.
};

/// Holds a report to what is declared. CE and JE are faults unless they are what is declared.
Assessment assess(const Solution& solution, const Report& report);

/// Whether a timeout on the test with this index would break a declaration.
bool must_finish_in_time(const Solution& solution, std::size_t test);

/// Whether nothing but a timeout meets one of its declarations.
bool must_time_out(const Solution& solution);

}  // namespace grader
