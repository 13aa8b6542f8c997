#pragma once

#include <optional>
#include <vector>

#include "grader/model/source.hpp"

namespace grader {

/// How a scored problem turns its tests' results into groups' results and a total.
struct Scoring {
    std::optional<Source> custom_grader;
};

}  // namespace grader
