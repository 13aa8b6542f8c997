#pragma once

#include <string_view>

#include "grader/model/source.hpp"

namespace grader {

enum class NewerDialect { CannotHelp, MayHelp, Likely };

/// What a newer C++ standard would do for a source that failed with `log`. CannotHelp only for the plainest mistakes:
/// a wrong guess that way is a wrong verdict.
NewerDialect newer_dialect_prospect(const Source& source, std::string_view log);

/// Its whole line; empty if there is none.
std::string_view first_error(std::string_view log);

std::size_t count_errors(std::string_view log);

}  // namespace grader
