#pragma once

#include "grader/api/router.hpp"

/// What the routes that make or change an assignment share.
namespace grader {

/// The request's JSON object.
Json read_assignment_body(const Request& request);

/// Gives each of a description's `problems` the id that its results will have. Throws if one cannot be read.
void name_problems_in_full(const Api& api, Json& problems);

/// By name or id. Throws InputError("unknown_participant").
Assignment::Person& require_person(Assignment& assignment, const std::string& name);

/// Stores what `change` makes of an assignment's description, with the tokens that it returns, in one step. It may be
/// called again. With `is_new`, a batch that has no manifest yet becomes the assignment.
void update_assignment(const Request& request, const std::string& id,
                       const std::function<std::vector<ParticipantToken>(Assignment&)>& change, bool is_new = false);

}  // namespace grader
