#include "grader/batch/explain_batch.hpp"

#include "grader/base/text.hpp"
#include "grader/report/explanation_json.hpp"

namespace grader {

void explain_batch(JudgeService& service, Gradebook& book, const SourceReader& read, Duration budget,
                   const BatchListener& listener) {
    std::vector<BatchEntry> wrong;
    book.for_each_attempt([&](const Gradebook::Attempt& attempt, bool counted) {
        const bool ran = attempt.verdict && attempt.verdict != Verdict::CE && attempt.verdict != Verdict::JE;
        if (counted && ran && !attempt.solved && !attempt.entry.digest.empty()) wrong.push_back(attempt.entry);
    });
    auto& explanations = book.explanations.emplace();
    BatchProgress progress{wrong.size()};
    for (const BatchEntry& entry : wrong) {
        if (listener) listener(progress);
        try {
            // With one seed for all, the same mistake tends to shrink to the same input.
            const Job job{entry.problem, read(entry), false, book.manifest.settings.limits,
                          ExplainTask{budget, 0, true}};
            const JobResult result = service.run(job);
            if (result.explanation.empty()) throw Error("judge_error", result.report.message);
            explanations[entry.path] = explanation_from_text(result.explanation);
        } catch (const Error& error) {
            book.manifest.warnings.push_back(quote(entry.path) + " was not explained: " + error.what());
        }
        ++progress.done;
    }
}

}  // namespace grader
