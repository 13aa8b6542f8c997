#pragma once

#include <string>
#include <vector>

#include "grader/intake/collect.hpp"
#include "grader/intake/roster.hpp"
#include "grader/model/batch.hpp"

namespace grader::intake {

/// Gives each person one name in all their files, and namesakes that a platform tells apart their number too. Returns
/// them with those on the roster who handed in nothing, in natural order.
std::vector<Participant> settle_participants(std::vector<FoundFile>& files, const std::vector<RosterLine>& roster,
                                             std::vector<std::string>& warnings);

}  // namespace grader::intake
