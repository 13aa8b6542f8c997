#include "grader/queue/worker.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "grader/base/host.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/log.hpp"
#include "grader/base/pause.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

/// Events are written in bunches, so a job that is quicker than this writes none: its report tells the same.
constexpr auto event_delay = std::chrono::milliseconds(50);
/// A worker with several jobs writes no events for one that is younger than this.
constexpr auto busy_event_delay = std::chrono::milliseconds(500);
constexpr auto store_retry_pause = std::chrono::milliseconds(250);
constexpr auto language_recheck_pause = std::chrono::minutes(1);

std::string default_worker_name() {
    return fmt::format("{}:{}", host_name(), getpid());
}

std::vector<std::string> language_ids(const Languages& languages, const std::vector<std::string>& chosen) {
    std::vector<std::string> families;
    for (const std::string& name : chosen) {
        if (languages.by_id(name).family == name) families.push_back(name);
    }
    std::vector<std::string> ids;
    for (const Language& language : languages.all()) {
        if (chosen.empty() || std::ranges::count(chosen, language.id) + std::ranges::count(families, language.family)) {
            ids.push_back(language.id);
        }
    }
    return ids;
}

/// The upkeep thread logs an outage once; the many calls that meet it stay quiet.
template <typename Call>
void tolerating_failure(std::string_view what, const Call& call) {
    try {
        call();
    } catch (const StoreUnavailable& error) {
        log::debug(fmt::format("cannot {}: {}", what, error.what()));
    } catch (const Interrupted&) {
        log::debug(fmt::format("stopped before it could {}", what));
    } catch (const std::exception& error) {
        log::error(fmt::format("cannot {}: {}", what, error.what()));
    }
}

bool succeeds_quickly(const std::function<bool()>& work) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    return work() && std::chrono::steady_clock::now() < deadline;
}

/// Keeps trying while the database is away, so that the work is not lost.
bool deliver(Store& store, const Lease& lease, const JobResult& result, const std::stop_token& stop) {
    while (true) {
        try {
            return store.finish(lease, result.report, result.run.empty() ? result.explanation : result.run);
        } catch (const StoreUnavailable&) {
            if (!pause_for(store_retry_pause, stop)) throw Interrupted();
        }
    }
}

}  // namespace

Worker::Worker(Store& store, Engine& engine, const WorkerSettings& settings)
    : store_(store),
      engine_(engine),
      drain_(settings.drain),
      permitted_languages_(language_ids(engine.languages(), settings.languages)),
      info_{
          new_id(), settings.name.empty() ? default_worker_name() : settings.name, {}, settings.slots, settings.lease} {
    info_.isolation = to_string(engine.pool().isolation());
    info_.accounting = to_string(engine.pool().accounting());
    log::info(fmt::format("worker {} has {} slots, with {} isolation", info_.name, info_.slots, info_.isolation));
    // On one machine nobody else could run a language that is missing, so its job gets a JE that names the package.
    if (!store.networked()) info_.languages = permitted_languages_;
    tolerating_failure("announce the worker", [this] { send_heartbeat(); });
    if (store.networked())
        language_prober_ = std::jthread([this](const std::stop_token& stop) { offer_languages(stop); });
    heartbeat_ = std::jthread([this, pause = settings.lease / 4](const std::stop_token& stop) {
        while (pause_for(pause, stop)) tolerating_failure("renew the leases", [this] { send_heartbeat(); });
    });
    event_sender_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (!events_waiting_.wait(std::chrono::hours(1), stop) || !pause_for(event_delay, stop)) continue;
            tolerating_failure("store progress", [this] { send_events(); });
        }
    });
    for (unsigned i = 0; i < settings.slots; ++i) {
        threads_.emplace_back([this](const std::stop_token& stop) { claim_jobs(stop); });
        if (i % 2 == 0) threads_.emplace_back([this](const std::stop_token& stop) { claim_spare_jobs(stop); });
    }
}

Worker::~Worker() {
    for (std::jthread& thread : threads_) thread.request_stop();
    language_prober_ = {};
    {
        const std::jthread deadline([this](const std::stop_token& drained) {
            if (!pause_for(drain_, drained)) return;
            const std::lock_guard lock(mutex_);
            abandoning_ = true;
            for (Attempt& attempt : attempts_) attempt.stop.request_stop();
        });
        threads_.clear();
    }
    event_sender_ = {};
    heartbeat_ = {};
    tolerating_failure("hand back the unfinished jobs", [this] { store_.retire(info_.id); });
}

WorkerInfo Worker::current_info() {
    const std::lock_guard lock(mutex_);
    return info_;
}

std::optional<Claim> Worker::next_claim() {
    std::optional<Claim> claim;
    if (announced_) tolerating_failure("claim a job", [&] { claim = store_.claim(current_info()); });
    return claim;
}

void Worker::claim_jobs(const std::stop_token& stop) {
    Wakeup queued;
    const auto subscription = store_.watch("", [&](StoreChange::Kind) { queued.notify(); });
    for (bool last_was_quick = false; !stop.stop_requested();) {
        const std::optional<Claim> claim = next_claim();
        if (claim && last_was_quick) backlog_.notify();
        last_was_quick = claim && succeeds_quickly([&] { return run_claim(*claim); });
        if (!claim) queued.wait(std::chrono::seconds(1), stop);
    }
}

/// Between quick jobs a slot would stand idle for the store's writes, so a spare thread has the next one ready. It
/// works only through a backlog of them, and so takes no job that an idle worker could start sooner.
void Worker::claim_spare_jobs(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        if (!backlog_.wait(std::chrono::hours(1), stop)) continue;
        for (std::optional<Claim> claim; !stop.stop_requested() && (claim = next_claim());) {
            if (!succeeds_quickly([&] { return run_claim(*claim); })) break;
        }
        backlog_.wait({}, stop);  // Drops a notification from meanwhile.
    }
}

bool Worker::run_claim(const Claim& claim) {
    std::unique_lock lock(mutex_);
    if (abandoning_) return false;
    const bool alone = attempts_.empty();
    const auto attempt = attempts_.insert(attempts_.end(), {claim.lease});
    if (!alone) attempt->quiet_until = std::chrono::steady_clock::now() + busy_event_delay;
    lock.unlock();
    bool stored = false;
    {
        const auto cancellation = store_.watch(claim.lease.job, [&](StoreChange::Kind kind) {
            if (kind == StoreChange::Kind::Finished) attempt->stop.request_stop();
        });
        // If even this fails, the lease runs out and the job is taken back.
        tolerating_failure("finish job " + claim.lease.job, [&] { stored = run_attempt(claim, *attempt, alone); });
    }
    lock.lock();
    attempts_.erase(attempt);
    return stored;
}

bool Worker::run_attempt(const Claim& claim, Attempt& attempt, bool alone) {
    const auto keep_event = [&](const JobEvent& event) {
        const std::lock_guard lock(mutex_);
        // Only the latest of a run of counts is worth sending.
        const bool counts = event.name == "preparing" || event.name == "explaining";
        if (counts && !attempt.unsent.empty() && attempt.unsent.back().name == event.name) attempt.unsent.pop_back();
        attempt.unsent.push_back(event);
        events_waiting_.notify();
    };
    const std::stop_token stop = attempt.stop.get_token();
    const Lease& lease = claim.lease;
    try {
        const JobResult result = run_claimed_job(claim.request, alone, engine_, store_, keep_event, stop);
        // The fault may be this host's, or this moment's.
        const bool failed = result.report.verdict == Verdict::JE && !result.report.refusal;
        if (failed && lease.attempt == 1) throw Error("je", result.report.message);
        if (deliver(store_, lease, result, stop)) {
            log::debug(fmt::format("job {} is done: {}", lease.job, to_string(result.report.verdict)));
            return true;
        }
        log::warn(fmt::format("job {} is no longer this worker's, so its result is dropped", lease.job));
    } catch (const Interrupted&) {
        log::info(fmt::format("job {} was given up: it is cancelled, or goes to another worker", lease.job));
    } catch (const StoreUnavailable&) {
        store_.release(lease);
    } catch (const std::exception& error) {
        log::warn(fmt::format("attempt {} at job {} failed: {}", lease.attempt, lease.job, error.what()));
        store_.release(lease, "worker " + current_info().name + ": " + error.what());
    }
    return false;
}

void Worker::offer_languages(const std::stop_token& stop) {
    std::vector<std::string> logged;
    do {
        for (const std::string& id : permitted_languages_) {
            tolerating_failure("offer " + id, [&] {
                throw_if_stopped(stop);
                const bool works = engine_.compiler().status_of(engine_.languages().by_id(id), stop).works;
                {
                    const std::lock_guard lock(mutex_);
                    const bool offered = std::erase(info_.languages, id) > 0;
                    if (works) info_.languages.push_back(id);
                    if (works == offered) return;
                }
                send_heartbeat();
            });
        }
        if (const WorkerInfo info = current_info(); info.languages != logged && !stop.stop_requested()) {
            log::info(fmt::format("worker {} runs {}", info.name, join(logged = info.languages, " ")));
        }
    } while (pause_for(language_recheck_pause, stop));
}

void Worker::send_heartbeat() {
    std::vector<Lease> held;
    {
        const std::lock_guard lock(mutex_);
        for (const Attempt& attempt : attempts_) held.push_back(attempt.lease);
    }
    const std::vector<Lease> lost = store_.heartbeat(current_info(), held);
    announced_ = true;
    const std::lock_guard lock(mutex_);
    for (Attempt& attempt : attempts_) {
        if (std::ranges::count(lost, attempt.lease) > 0) attempt.stop.request_stop();
    }
}

void Worker::send_events() {
    std::vector<Attempt> due;
    {
        const std::lock_guard lock(mutex_);
        for (Attempt& attempt : attempts_) {
            if (attempt.unsent.empty()) continue;
            if (std::chrono::steady_clock::now() < attempt.quiet_until) {
                events_waiting_.notify();
            } else {
                due.push_back({attempt.lease, attempt.stop, std::exchange(attempt.unsent, {})});
            }
        }
    }
    for (Attempt& attempt : due) {
        if (!store_.add_events(attempt.lease, attempt.unsent)) attempt.stop.request_stop();
    }
}

}  // namespace grader
