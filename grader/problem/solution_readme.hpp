#pragma once

#include "grader/model/problem.hpp"

namespace grader {

/// The statement that BaekjoonHub saved beside a solution of the problem `id`, in the folder `near` or elsewhere in the
/// repository that holds that folder.
std::optional<Statement> statement_beside_solution(const std::string& id, const fs::path& near);

}  // namespace grader
