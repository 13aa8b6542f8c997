#include "grader/store/records.hpp"

namespace grader {

std::string_view to_string(JobKind kind) {
    static constexpr std::string_view names[] = {"judge", "explain", "run"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view to_string(JobStatus status) {
    static constexpr std::string_view names[] = {"queued", "running", "done", "cancelled"};
    return names[static_cast<std::size_t>(status)];
}

std::optional<JobKind> parse_job_kind(std::string_view text) {
    for (const JobKind kind : {JobKind::Judge, JobKind::Explain, JobKind::Run}) {
        if (text == to_string(kind)) return kind;
    }
    return std::nullopt;
}

std::optional<JobStatus> parse_job_status(std::string_view text) {
    for (const JobStatus status : {JobStatus::Queued, JobStatus::Running, JobStatus::Done, JobStatus::Cancelled}) {
        if (text == to_string(status)) return status;
    }
    return std::nullopt;
}

}  // namespace grader
