#include "grader/service/online_attempts.hpp"

#include <algorithm>
#include <map>

#include "grader/codec/json.hpp"

namespace grader {

std::vector<OnlineAttempt> online_attempts(Store& store, const std::string& id, const std::string& participant) {
    JobFilter filter{.kind = JobKind::Judge, .batch = id};
    if (!participant.empty()) filter.participants = {participant};
    std::vector<OnlineAttempt> attempts;
    std::map<std::string, std::size_t> index_of_path;
    JobPage page;
    do {
        page = store.list(filter, page.next, 2000);
        for (JobSummary& job : page.jobs) {
            if (!job.received_at) continue;
            const auto [index, fresh] = index_of_path.emplace(job.path, attempts.size());
            if (fresh) {
                attempts.push_back({std::move(job)});
            } else if (OnlineAttempt& attempt = attempts[index->second]; job.verdict && !attempt.job.verdict) {
                attempt.outdated = !attempt.job.finished_at;
                attempt.job = std::move(job);
            } else if (job.verdict && (!attempt.earlier || attempt.earlier->verdict == Verdict::JE)) {
                attempt.earlier = std::move(job);
            }
        }
    } while (!page.next.empty());
    std::ranges::sort(attempts, {},
                      [](const OnlineAttempt& one) { return std::tie(one.job.received_at, one.job.path); });
    return attempts;
}

std::vector<BatchEntry> entries_of(std::span<const OnlineAttempt> attempts) {
    std::vector<BatchEntry> entries;
    for (const auto& [job, earlier, outdated] : attempts) {
        entries.push_back({.participant = job.participant,
                           .problem = job.problem.id,
                           .path = job.path,
                           .digest = job.submission.digest,
                           .attempt = entries.size() + 1,
                           .handed_in = job.received_at});
        if (earlier) entries.back().previous = {earlier->verdict.value(), earlier->score};
    }
    return entries;
}

void for_each_report(Store& store, std::span<const OnlineAttempt> attempts,
                     const std::function<void(const Report&)>& visit) {
    for (const OnlineAttempt& attempt : attempts) {
        if (attempt.job.verdict) visit(report_from_text(store.find(attempt.job.id).value().report));
    }
}

Gradebook quick_gradebook(Store& store, BatchManifest manifest, std::span<const OnlineAttempt> attempts) {
    // Partial credit depends on whether a problem is scored. One report of each of its versions tells.
    std::map<std::string, bool> scored;
    const auto is_scored = [&, partial = manifest.assignment.value().partial](const JobSummary& job) {
        if (!partial || job.verdict == Verdict::CE || job.verdict == Verdict::JE) return false;
        const auto [known, fresh] = scored.try_emplace(job.problem.digest);
        if (fresh) known->second = report_from_text(store.find(job.id).value().report).groups.has_value();
        return known->second;
    };
    manifest.entries = entries_of(attempts);
    return make_gradebook(std::move(manifest), [&](const auto& visit) {
        for (const auto& [job, earlier, outdated] : attempts) {
            if (!job.verdict) continue;
            Report report{.id = job.id,
                          .problem = job.problem,
                          .verdict = *job.verdict,
                          .score = job.score,
                          .max_score = job.max_score,
                          .passed = job.passed,
                          .total = job.total,
                          .participant = job.participant,
                          .path = job.path};
            if (is_scored(job)) report.groups.emplace();
            visit(report);
        }
    });
}

}  // namespace grader
