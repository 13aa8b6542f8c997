#pragma once

#include "grader/explain/harness.hpp"

namespace grader::strengthening {

/// A valid input at the edge of what the validators allow.
struct BoundaryInput {
    std::string input;
    std::string reason;  ///< The bound, and how far the tests go. Empty for one that is worth only what it catches.
};

/// Learns the least and greatest of each size and value by asking the harness's validators about changed copies of the
/// tests. Gives an input for each bound that no test reaches. Empty if the tests do not share a layout. Without a
/// validator, a value or a line of text is taken to go up to the next round number.
std::vector<BoundaryInput> inputs_at_unreached_bounds(Pool& pool, const explaining::Harness& harness,
                                                      const std::stop_token& stop);

/// The same as warnings, found within a few seconds.
std::vector<std::string> warnings_of_unreached_bounds(Engine& engine,
                                                      const std::shared_ptr<const PreparedProblem>& prepared,
                                                      const LimitOverrides& limits, const std::stop_token& stop);

}  // namespace grader::strengthening
