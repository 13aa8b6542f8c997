#pragma once

#include "grader/verify/verification.hpp"

namespace grader {

/// How close the solutions come to the time limit from either side.
class TimeMargin {
public:
    /// Not thread-safe.
    void add(const Solution& solution, const Report& report, const std::optional<Timing>& overrun);

    /// Sets the verification's timings, and warns of a limit that a somewhat slower or faster machine would upset.
    void conclude(const TimeMargins& margins, Verification& verification) const;

private:
    std::optional<Timing> slowest_in_time_;
    std::optional<Timing> fastest_timeout_;
};

/// For a solution that must time out and did: its longest run on those tests when it is given more time. It stops at
/// the first that is safely too slow.
std::optional<Timing> measure_overrun(Pool& pool, const PreparedProblem& prepared, const Solution& solution,
                                      const std::shared_ptr<const Program>& program, const Report& report,
                                      const std::stop_token& stop);

}  // namespace grader
