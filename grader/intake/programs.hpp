#pragma once

#include <vector>

#include "grader/intake/collect.hpp"

namespace grader::intake {

/// The files of one submission.
struct FoundProgram {
    const FoundFile* main = nullptr;
    std::vector<const FoundFile*> companions;
};

/// Each source that can start a program is one, with the sources and headers of its scope that it needs. Afterwards
/// every file is in a program or has a refusal.
std::vector<FoundProgram> find_programs(Collection& collection, const std::stop_token& stop);

}  // namespace grader::intake
