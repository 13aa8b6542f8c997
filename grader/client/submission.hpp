#pragma once

#include <string>

#include "grader/model/limits.hpp"
#include "grader/model/source.hpp"

namespace grader {

/// What POST /api/v1/submissions carries.
struct Submission {
    std::string problem;  ///< An id that the daemon knows.
    Source source;
    bool all = false;
    LimitOverrides limits;
    std::string batch;  ///< These three may be empty.
    std::string participant;
    std::string path;
};

}  // namespace grader
