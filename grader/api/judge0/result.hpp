#pragma once

#include <array>

#include "grader/api/judge0/languages.hpp"
#include "grader/codec/json.hpp"
#include "grader/store/store.hpp"

/// Run jobs as Judge0's clients read them.
namespace grader::judge0 {

/// By id, from 1.
inline constexpr std::array status_names{"In Queue",
                                         "Processing",
                                         "Accepted",
                                         "Wrong Answer",
                                         "Time Limit Exceeded",
                                         "Compilation Error",
                                         "Runtime Error (SIGSEGV)",
                                         "Runtime Error (SIGXFSZ)",
                                         "Runtime Error (SIGFPE)",
                                         "Runtime Error (SIGABRT)",
                                         "Runtime Error (NZEC)",
                                         "Runtime Error (Other)",
                                         "Internal Error",
                                         "Exec Format Error"};

Json status_json(std::size_t id);

/// A job's id in the shape of a version 4 UUID, and back; the id is empty if the token cannot be ours.
std::string token_of(const std::string& id);
std::string id_of(const std::string& token);

/// A job that came through Judge0's routes.
struct Submission {
    StoredJob stored;
    Job job;

    /// Nothing if there is no such job, or it is of another kind.
    static std::optional<Submission> find(Store& store, const std::string& id);

    /// Judge0Rules::request.
    [[nodiscard]] Json request() const;

    /// With the fields that chosen_fields() gave. "language" has only its id.
    [[nodiscard]] Json json(const std::vector<std::string>& fields, bool base64) const;
};

/// The fields that a `fields` parameter names. Throws InputError if one is unknown.
std::vector<std::string> chosen_fields(std::string_view parameter);

}  // namespace grader::judge0
