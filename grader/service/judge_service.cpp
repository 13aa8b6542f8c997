#include "grader/service/judge_service.hpp"

#include "grader/codec/json.hpp"

namespace grader {

JobResult JudgeService::run(const Job& job, const EventListener& listener) {
    const std::string id = submit(job, {});
    try {
        return follow(id, listener);
    } catch (const Interrupted&) {
        cancel(id);
        throw;
    }
}

JobResult JudgeService::stored_result(std::string_view report, std::string explanation, std::string run) {
    if (report.empty()) throw Error("cancelled", "the submission was cancelled");
    JobResult result{report_from_text(report), std::move(explanation), std::move(run)};
    if (const auto& refusal = result.report.refusal)
        throw InputError(refusal->code, result.report.message, refusal->scope);
    return result;
}

}  // namespace grader
