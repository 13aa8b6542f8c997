#pragma once

#include <nlohmann/json.hpp>

#include "grader/codec/json.hpp"
#include "grader/model/job.hpp"
#include "grader/queue/settings.hpp"

/// Judge0's submissions as Run jobs. docs/judge0.md lists the fields.
namespace grader::judge0 {

inline constexpr std::size_t max_batch_size = 20;

/// A submission that gets 422, with the reason under the field's name.
class InvalidField : public InputError {
public:
    InvalidField(std::string field, const std::string& reason) : InputError(std::move(field), reason) {}

    [[nodiscard]] Json json() const { return {{code(), Json::array({what()})}}; }
};

/// Throws InvalidField.
Job job_of(const Json& submission, bool base64, const DaemonSettings& settings);

/// The defaults and limits that job_of() applies.
Json config_info(const DaemonSettings& settings);

/// Splits as a shell does, by white space, quotes and backslashes, and expands nothing. Nothing if a quote is left
/// open.
std::optional<std::vector<std::string>> split_quoted(std::string_view text);

}  // namespace grader::judge0
