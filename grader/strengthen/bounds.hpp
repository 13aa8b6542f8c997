#pragma once

#include "grader/explain/harness.hpp"

namespace grader::strengthening {

/// A valid input at the edge of what the validators allow.
struct BoundaryInput {
    std::string input;
    std::string
        reason;  ///< The bound, and how far the tests go. Empty for those that are as large as can be in all ways.
};

/// Learns the least and greatest of each size and value by asking the harness's validators about changed copies of the
/// tests. Gives an input for each bound that no test reaches. Empty if the tests do not share a layout.
std::vector<BoundaryInput> inputs_at_unreached_bounds(Pool& pool, const explaining::Harness& harness,
                                                      const std::stop_token& stop);

/// The same as warnings, found within a few seconds.
std::vector<std::string> warnings_of_unreached_bounds(Engine& engine, const std::shared_ptr<const Problem>& problem,
                                                      const LimitOverrides& limits, const std::stop_token& stop);

}  // namespace grader::strengthening
