#pragma once

#include <string>
#include <vector>

#include "grader/model/report.hpp"
#include "grader/model/source.hpp"

namespace grader {

/// Likely causes of a report's failure that show in the source, the compiler's log or the first failure's detail.
std::vector<std::string> hints_for(const Source& source, const Report& report);

}  // namespace grader
