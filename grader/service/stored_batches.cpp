#include "grader/service/stored_batches.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/text.hpp"
#include "grader/codec/json.hpp"
#include "grader/service/online_attempts.hpp"

namespace grader {
namespace {

using EntryKey = std::pair<std::string, std::string>;  // Participant and path.

JobFilter current_jobs_of(const std::string& batch) {
    return {.kind = JobKind::Judge, .batch = batch, .current_only = true};
}

/// Newest first.
std::vector<JobSummary> list_current_jobs(Store& store, const std::string& batch) {
    std::vector<JobSummary> jobs;
    JobPage page;
    do {
        page = store.list(current_jobs_of(batch), page.next, 500);
        std::ranges::move(page.jobs, std::back_inserter(jobs));
    } while (!page.next.empty());
    return jobs;
}

bool runs_alike(const BatchSettings& a, const BatchSettings& b) {
    return a.all == b.all && a.encoding == b.encoding && a.limits == b.limits;
}

/// The id of the batch that `key` stands for, which is made if need be. A new download often takes an old one's name,
/// so an earlier batch that has no submission in common with `manifest` is left alone.
std::string open_batch_for(Store& store, const std::string& key, const BatchManifest& manifest) {
    std::set<std::pair<std::string_view, std::string_view>> submissions;
    for (const BatchEntry& entry : manifest.entries) submissions.emplace(entry.path, entry.problem);
    const auto is_shared = [&](const BatchEntry& entry) { return submissions.contains({entry.path, entry.problem}); };
    for (std::size_t round = 0;; ++round) {
        const std::string id = store.open_batch(round == 0 ? key : key + " " + std::to_string(round), manifest.name).id;
        const BatchManifest old = manifest_from_text(require_batch(store, id).manifest);
        if (old.entries.empty() || std::ranges::any_of(old.entries, is_shared)) return id;
    }
}

BatchRecord require_download(Store& store, const std::string& id) {
    BatchRecord record = require_batch(store, id);
    if (record.online) throw InputError("bad_batch", quote(id) + " is an assignment that its participants submit to");
    return record;
}

/// Each format shows the warning, so that part of a class does not pass for all of it.
void mark_if_cancelled(Store& store, Gradebook& book) {
    if (book.judged == book.submissions) return;
    const JobCounts counts = store.count(current_jobs_of(book.id));
    book.cancelled = counts.cancelled > 0 && counts.queued + counts.running == 0;
    if (!book.cancelled) return;
    std::vector<std::string>& warnings = book.manifest.warnings;
    warnings.insert(warnings.begin(), "judging was cancelled with " +
                                          count_in_words(book.submissions - book.judged, "submission") +
                                          " not judged, so these grades are not complete");
}

}  // namespace

BatchRecord require_batch(Store& store, const std::string& id) {
    std::optional<BatchRecord> record = store.find_batch(id);
    if (!record) throw InputError("unknown_batch", "there is no batch " + quote(id));
    return std::move(*record);
}

Gradebook load_gradebook(Store& store, const std::string& id) {
    const BatchRecord record = require_batch(store, id);
    BatchManifest manifest = manifest_from_text(record.manifest);
    const auto attempts = record.online ? online_attempts(store, id) : std::vector<OnlineAttempt>();
    if (record.online) manifest.entries = entries_of(attempts);
    if (const auto outdated = std::ranges::count_if(attempts, &OnlineAttempt::outdated); outdated > 0)
        manifest.warnings.push_back("judging again is under way, and these grades still have the earlier results of " +
                                    count_in_words(static_cast<std::size_t>(outdated), "attempt"));
    Gradebook book = make_gradebook(std::move(manifest), [&](const auto& visit) {
        if (record.online) return for_each_report(store, attempts, visit);
        store.for_each_report(current_jobs_of(id), [&](const std::string& text) { visit(report_from_text(text)); });
    });
    book.id = id;
    if (book.manifest.name.empty()) book.manifest.name = record.name;
    book.report_text = [&store](const std::string& report_id) {
        std::optional<StoredJob> job = store.find(report_id);
        if (!job) throw Error("store_failed", "the result " + report_id + " was deleted while the batch was read");
        return std::move(job->report);
    };
    book.source_of = [&store](const Gradebook::Attempt& attempt) { return stored_source(store, attempt.report_id); };
    if (!record.online) mark_if_cancelled(store, book);
    return book;
}

void update_manifest(Store& store, const std::string& id, const std::function<void(BatchManifest&)>& change) {
    const bool found = store.update_batch(id, [&](BatchRecord& record) {
        BatchManifest manifest = manifest_from_text(record.manifest);
        change(manifest);
        record.manifest = manifest_to_text(manifest);
        return std::vector<ParticipantToken>();
    });
    if (!found) throw InputError("unknown_batch", "there is no batch " + quote(id));
}

Source stored_source(Store& store, const std::string& job) {
    std::optional<JobRequest> request = store.request_of(job);
    if (!request) throw Error("store_failed", "the submission " + job + " was deleted while the batch was read");
    return std::move(request->job.source);
}

OpenedBatch StoredBatches::open_batch(BatchRequest request) {
    BatchManifest& manifest = request.manifest;
    const std::string id = request.id.empty() ? open_batch_for(store(), request.key, manifest) : request.id;
    const BatchManifest old = manifest_from_text(require_download(store(), id).manifest);
    manifest.online = false;
    const std::vector<JobSummary> jobs = list_current_jobs(store(), id);
    std::map<EntryKey, const JobSummary*> job_of;
    for (const JobSummary& job : jobs) {
        if (job.status != JobStatus::Cancelled) job_of.emplace(EntryKey(job.participant, job.path), &job);
    }

    // A run that was cut short has not told its changes yet.
    bool unfinished = false;
    std::map<EntryKey, const BatchEntry*> old_entry_of;
    for (const BatchEntry& entry : old.entries) {
        const auto job =
            job_of.find(old_entry_of.emplace(EntryKey(entry.participant, entry.path), &entry).first->first);
        unfinished = unfinished || job == job_of.end() || !job->second->verdict;
    }

    std::map<std::string, std::string> digests;
    const auto still_holds = [&](const JobSummary& job, const BatchEntry& entry, const BatchEntry& before) {
        if (request.again || !runs_alike(old.settings, manifest.settings) || job.problem.id != entry.problem ||
            before.digest != entry.digest || before.language != entry.language) {
            return false;
        }
        const auto [digest, fresh] = digests.try_emplace(entry.problem);
        try {
            if (fresh) digest->second = problem_digest(entry.problem);
        } catch (const Error&) {
            return false;  // Its submissions meet the same fault, one by one.
        }
        if (!job.verdict) return !digest->second.empty();
        return job.verdict != Verdict::JE && job.problem.digest == digest->second;
    };

    std::vector<std::size_t> wanted;
    std::set<std::string> kept;
    for (std::size_t index = 0; index < manifest.entries.size(); ++index) {
        BatchEntry& entry = manifest.entries[index];
        const EntryKey key(entry.participant, entry.path);
        const JobSummary* job = job_of.contains(key) ? job_of[key] : nullptr;
        const BatchEntry* before = old_entry_of.contains(key) ? old_entry_of[key] : nullptr;
        entry.previous = unfinished && before != nullptr ? before->previous : std::nullopt;
        if (job != nullptr && before != nullptr && still_holds(*job, entry, *before)) {
            kept.insert(job->id);
            continue;
        }
        // A job that has no tests to its name was refused or given up, and earned nothing that could change.
        if (!entry.previous && job != nullptr && job->total > 0) entry.previous = {*job->verdict, job->score};
        wanted.push_back(index);
    }

    // Withdrawing comes first: after a crash in between, no old result passes for one under the new settings.
    std::vector<std::string> stale;
    for (const JobSummary& job : jobs) {
        if (kept.contains(job.id)) continue;
        if (!job.finished_at) store().cancel(job.id);
        stale.push_back(job.id);
    }
    if (!stale.empty()) store().withdraw(stale);
    update_manifest(store(), id, [&](BatchManifest& stored) {
        manifest.overrides = stored.overrides;
        stored = manifest;
    });
    return {id, std::move(wanted), std::move(manifest)};
}

void StoredBatches::skip_in_batch(const std::string& id, const std::vector<SkippedFile>& refused) {
    require_download(store(), id);
    update_manifest(store(), id, [&](BatchManifest& manifest) { skip_entries(manifest, refused); });
}

void StoredBatches::cancel_batch(const std::string& id) {
    store().cancel_batch(require_download(store(), id).id);
}

std::size_t StoredBatches::unfinished_in_batch(const std::string& id) {
    const JobCounts counts = store().count(current_jobs_of(id));
    return counts.queued + counts.running;
}

}  // namespace grader
