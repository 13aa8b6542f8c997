#include "grader/batch/resume_batch.hpp"

#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/service/stored_batches.hpp"

namespace grader {

void resume_batch(JudgeService& service, Store& store, const std::string& id, bool again, const std::stop_token& stop) {
    BatchManifest manifest = manifest_from_text(require_batch(store, id).manifest);
    std::map<std::string, JobSummary> latest;
    JobPage page;
    do {
        page = store.list({.kind = JobKind::Judge, .batch = id}, page.next, 2000);
        for (const JobSummary& job : page.jobs) latest.emplace(job.path, job);
    } while (!page.next.empty());

    if (manifest.entries.empty())
        throw InputError("cannot_resume", "this batch has no list of submissions to go on with");
    for (const BatchEntry& entry : manifest.entries) {
        const auto job = latest.find(entry.path);
        // A command that judged in its own process may have had problems and flags that the daemon has not.
        if (job == latest.end() ||
            (job->second.verdict && job->second.verdict != Verdict::JE && job->second.worker.empty())) {
            throw InputError("cannot_resume", quote(entry.path) +
                                                  " was never sent to the daemon, so the batch goes on only by "
                                                  "the command or the upload that began it");
        }
    }
    std::set<std::string> problems;
    for (const BatchEntry& entry : manifest.entries) {
        if (problems.insert(entry.problem).second) service.find_problem(entry.problem);
    }
    const auto read = [&](const BatchEntry& entry) { return stored_source(store, latest.at(entry.path).id); };
    start_batch(service, {.again = again, .manifest = std::move(manifest), .id = id}, read, {}, stop);
}

}  // namespace grader
