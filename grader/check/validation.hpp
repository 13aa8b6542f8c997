#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/model/problem.hpp"
#include "grader/run/runner.hpp"
#include "grader/sandbox/pool.hpp"

namespace grader {

/// Runs a problem's input validators. For one thread at a time; the caller holds a slot. `problem` must outlive it.
class InputValidation {
public:
    /// `programs` are in the order of Problem::validators; a null one is passed over.
    InputValidation(Pool& pool, const Problem& problem, const std::vector<std::shared_ptr<const Program>>& programs);
    ~InputValidation();

    /// Nothing if all accept the file `input`; else which one did not, and why. `test` gives their arguments.
    std::optional<std::string> objection(const TestCase& test, int input, const std::stop_token& stop);

private:
    const Problem& problem_;
    std::vector<std::unique_ptr<Runner>> validators_;
};

}  // namespace grader
