#include <algorithm>
#include <atomic>
#include <random>

#include "grader/base/parallel.hpp"
#include "grader/store/process_mark.hpp"
#include "grader/store/testing.hpp"

namespace grader {

TEST_P(StoreContract, AJobGoesFromQueuedToDone) {
    Source source = some_source();
    source.encoding = "CP1251";
    const LimitOverrides limits{std::chrono::hours(2), GiB, MiB};
    const JobRequest request{
        {"sum", source, true, limits, ExplainTask{Duration(1500), 7}, "b", "김", "김/a.c"}, "c", {"d1", "", {"%2Fp"}}};
    const std::string id = store().enqueue(request).id;
    EXPECT_EQ(status_of(id), JobStatus::Queued);

    const Claim claim = store().claim(some_worker()).value();
    EXPECT_EQ(claim.lease.attempt, 1);
    EXPECT_EQ(claim.request, request);
    EXPECT_EQ(status_of(id), JobStatus::Running);
    EXPECT_FALSE(store().claim(some_worker()));

    EXPECT_TRUE(store().finish(claim.lease, some_report(Verdict::WA), "why"));
    EXPECT_TRUE(store().finish(claim.lease, some_report(Verdict::AC)));
    EXPECT_EQ(store().cancel(id), JobStatus::Done);
    const Report report = report_of(id);
    EXPECT_EQ(report.id, id);
    EXPECT_EQ(report.verdict, Verdict::WA);
    EXPECT_EQ(report.worker, "one");
    EXPECT_EQ(report.path, "김/a.c");
    EXPECT_EQ(store().find(id)->explanation, "why");
}

TEST_P(StoreContract, SinglesGoFirstAndBatchesTakeTurns) {
    const Ids big = enqueue_copies(4, some_request("big"));
    const auto next = [&] { return store().claim(some_worker()).value().lease.job; };
    EXPECT_EQ(next(), big[0]);
    const Ids small = enqueue_copies(2, some_request("small"));
    const std::string single = store().enqueue(some_request()).id;
    for (const std::string& id : {single, big[1], big[2], small[0], big[3], small[1]}) EXPECT_EQ(next(), id);
}

TEST_P(StoreContract, TheQueueHasALimitAndKnowsRepeats) {
    enqueue_copies(2, some_request("b"));
    EXPECT_THROW(store().enqueue(some_request("b"), "", {2}), QueueFull);

    std::vector<Receipt> receipts(6);
    for_each_index(6, 6, {}, [&](std::size_t i, auto&) { receipts[i] = store().enqueue(some_request(), "key", {1}); });
    for (const Receipt& receipt : receipts) EXPECT_EQ(receipt.id, receipts[0].id);
    EXPECT_THROW(store().enqueue(some_request(), "other", {1}), QueueFull);
    EXPECT_EQ(ids().size(), 3);

    for_each_index(6, 6, {}, [&](std::size_t, auto&) { store().enqueue(some_request(), "with room to spare"); });
    EXPECT_EQ(ids().size(), 4);

    std::mt19937 random(1);
    std::string longest;
    while (longest.size() < max_label_bytes) longest += static_cast<char>('!' + random() % 90);
    JobRequest request = some_request(longest);
    request.job.problem = request.job.participant = request.job.path = longest;
    EXPECT_EQ(store().find(store().enqueue(request, longest).id).value().summary.path, longest);
}

TEST_P(StoreContract, AWorkerClaimsOnlyItsLanguages) {
    JobRequest request = some_request();
    request.language = "rust";
    const std::string rust = store().enqueue(request).id;
    const std::string c = store().enqueue(some_request()).id;
    const WorkerInfo worker = some_worker();
    store().heartbeat(worker, {});
    store().heartbeat(late_worker(), {});
    EXPECT_TRUE(store().find(rust)->unclaimable);
    EXPECT_TRUE(store().progress(rust)->unclaimable);
    EXPECT_FALSE(store().find(c)->unclaimable);
    EXPECT_FALSE(store().claim({.id = "none"}));
    EXPECT_EQ(store().claim(worker).value().lease.job, c);
    EXPECT_FALSE(store().claim(worker));

    run_sql("UPDATE jobs SET submitted_at = submitted_at - 60000");
    const QueueStatus status = store().queue_status();
    EXPECT_EQ(status.queued, 1);
    EXPECT_EQ(status.running, 1);
    EXPECT_EQ(status.unclaimable, (std::map<std::string, std::uint64_t>{{"rust", 1}}));
    EXPECT_GE(status.longest_wait, std::chrono::minutes(1));
    ASSERT_EQ(status.workers.size(), 1);
    EXPECT_EQ(status.workers[0].info.languages, worker.languages);
    EXPECT_EQ(status.workers[0].running, 1);

    store().finish({c, 1, worker.id}, some_report());
    EXPECT_GE(store().queue_status().recent_wait, std::chrono::minutes(1));
}

TEST_P(StoreContract, ALateWorkerIsRefused) {
    const std::string id = store().enqueue(some_request()).id;
    const WorkerInfo late = late_worker();
    const Lease stale = store().claim(late).value().lease;
    EXPECT_EQ(store().recover(), 1);
    EXPECT_FALSE(store().finish(stale, some_report()));

    // The same worker's next attempt does not revive its first.
    const Lease fresh = store().claim(late).value().lease;
    WorkerInfo awake = late;
    awake.lease = std::chrono::hours(1);
    EXPECT_EQ(store().heartbeat(awake, std::vector{stale, fresh}), std::vector{stale});
    EXPECT_EQ(store().recover(), 0);
    EXPECT_FALSE(store().add_events(stale, std::vector<JobEvent>(1)));
    EXPECT_FALSE(store().release(stale));
    EXPECT_TRUE(store().finish(fresh, some_report(Verdict::WA)));
    EXPECT_FALSE(store().finish(stale, some_report()));
    EXPECT_EQ(report_of(id).verdict, Verdict::WA);
}

TEST_P(StoreContract, AJobThatKeepsFailingEndsAsJudgeError) {
    const std::string id = store().enqueue(some_request("b")).id;
    const WorkerInfo worker = some_worker();
    for (int i = 0; i < 4; ++i) EXPECT_TRUE(store().release(store().claim(worker).value().lease));
    store().claim(worker);
    store().retire(worker.id);
    for (int i = 0; i < 2; ++i) EXPECT_TRUE(store().release(store().claim(worker).value().lease, "broke"));
    const WorkerInfo late = late_worker();
    store().heartbeat(late, {});
    const Lease last = store().claim(late).value().lease;
    EXPECT_EQ(store().recover(), 1);
    EXPECT_FALSE(store().finish(last, some_report()));

    const Report report = report_of(id);
    EXPECT_EQ(report.verdict, Verdict::JE);
    EXPECT_EQ(report.message, "given up after 3 failed attempts: the worker 'late' died or stopped answering");
    EXPECT_EQ(report.isolation, "landlock");
    EXPECT_EQ(report.batch, "b");
}

TEST_P(StoreContract, ADeadProcessLosesItsJobsAtOnce) {
    const std::string id = store().enqueue(some_request()).id;
    const WorkerInfo worker = some_worker();
    store().heartbeat(worker, {});
    store().claim(worker);
    EXPECT_EQ(store().recover(), 0);
    run_sql("UPDATE workers SET process = 'elsewhere' || process || '0'");
    EXPECT_EQ(store().recover(), 0);
    // Another start time: our PID once belonged to it.
    run_sql("UPDATE workers SET process = '" + process_mark() + "0'");
    EXPECT_EQ(store().recover(), 1);
    EXPECT_EQ(status_of(id), JobStatus::Queued);
    EXPECT_TRUE(store().queue_status().workers.empty());
}

TEST(ProcessMark, TellsWhenAProcessHasEnded) {
    const Fd mark = make_memory_file();
    const pid_t child = fork();
    if (child == 0) {
        write_all(mark.get(), process_mark());
        _exit(0);
    }
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOWAIT);
    EXPECT_TRUE(has_ended(read_start(mark.get())));
    waitpid(child, nullptr, 0);
    EXPECT_TRUE(has_ended(read_start(mark.get())));
    EXPECT_FALSE(has_ended(process_mark()));
    EXPECT_FALSE(has_ended(""));
}

TEST_P(StoreContract, ACancelledJobGetsNoResult) {
    const Ids batch = enqueue_copies(3, some_request("b"));
    const WorkerInfo worker = some_worker();
    const Lease lease = store().claim(worker).value().lease;
    store().add_events(lease, std::vector<JobEvent>(1));
    EXPECT_EQ(store().cancel(lease.job), JobStatus::Cancelled);
    EXPECT_EQ(store().heartbeat(worker, std::vector{lease}), std::vector{lease});
    EXPECT_FALSE(store().finish(lease, some_report()));
    EXPECT_EQ(store().cancel_batch("b"), 2);
    EXPECT_FALSE(store().claim(worker));
    EXPECT_EQ(store().cancel("unknown"), std::nullopt);
    EXPECT_EQ(store().count({}).cancelled, 3);
    EXPECT_EQ(rows_in("events"), 0);
}

TEST_P(StoreContract, AnyProcessFollowsAJob) {
    Store other(location, settings);
    const std::string id = store().enqueue(some_request()).id;
    const Lease first = store().claim(some_worker()).value().lease;
    store().add_events(first, std::vector<JobEvent>{{"compile", "{}"}, {"test", "1"}});
    store().add_events(first, std::vector<JobEvent>{{"test", "2"}});
    EXPECT_EQ(other.progress(id)->events.size(), 3);
    EXPECT_EQ(other.progress(id, 1, 2)->events.at(0).data, "2");

    store().release(first);
    const Lease second = store().claim(some_worker()).value().lease;
    store().add_events(second, std::vector<JobEvent>{{"compile", "again"}});
    EXPECT_EQ(other.progress(id, 1, 3)->events.at(0).data, "again");
    store().finish(second, some_report());
    EXPECT_EQ(other.progress(id)->status, JobStatus::Done);
    EXPECT_EQ(rows_in("events"), 0);
    EXPECT_FALSE(other.progress("unknown"));
}

TEST_P(StoreContract, WatchersHearOfTheirOwnChanges) {
    const std::string id = store().enqueue(some_request()).id;
    std::array<std::atomic<int>, 4> of_queue{};
    std::array<std::atomic<int>, 4> of_job{};
    const auto queue_watcher = store().watch("", [&](StoreChange::Kind kind) { ++of_queue[static_cast<int>(kind)]; });
    const auto job_watcher = store().watch(id, [&](StoreChange::Kind kind) { ++of_job[static_cast<int>(kind)]; });
    const auto& [queued, progress, finished, polls] = of_job;
    ASSERT_TRUE(eventually([&] { return of_job.back() > 0; }));
    store().cancel(store().enqueue(some_request()).id);
    store().cancel(id);
    EXPECT_TRUE(eventually([&] { return of_queue.front() == 1 && of_job[2] > 0 && of_queue.back() > 1; }));
    EXPECT_EQ(queued + progress, 0);
    EXPECT_EQ(finished, 1);
}

TEST_P(StoreContract, UnreliableWorkersGiveEachJobExactlyOneResult) {
    constexpr std::size_t count = 150;
    enqueue_copies(count, some_request());
    std::mutex mutex;
    std::multimap<std::string, std::string> accepted;
    for_each_index(4, 4, {}, [&](std::size_t seed, auto&) {
        Store own(location, {.max_failures = 1000, .timeout = settings.timeout});
        std::mt19937 random(seed);
        while (own.count({}).done < count) {
            own.recover();
            const auto claim = own.claim(random() % 3 == 0 ? late_worker() : some_worker());
            if (!claim) continue;
            Report report = some_report();
            report.message = new_id();
            if (random() % 2 == 0) own.recover();
            if (random() % 5 == 0) {
                own.release(claim->lease, "broke");
            } else if (own.finish(claim->lease, report)) {
                const std::lock_guard lock(mutex);
                accepted.emplace(claim->lease.job, report.message);
            }
        }
    });
    EXPECT_EQ(accepted.size(), count);
    for (const auto& [id, message] : accepted) EXPECT_EQ(report_of(id).message, message);
}

TEST(PostgresStore, SaysWhenItIsUnreachableAndReconnects) {
    TestPostgres& server = TestPostgres::shared();
    const std::string url = server.ask("new");
    if (url == "absent") GTEST_SKIP() << "PostgreSQL's server is not installed";
    Store store(url, {.timeout = std::chrono::seconds(120)});
    std::atomic<bool> heard = false;
    const auto watcher = store.watch("", [&](StoreChange::Kind kind) {
        if (kind == StoreChange::Kind::Queued) heard = true;
    });
    const std::string id = store.enqueue(some_request()).id;

    server.ask("stop");
    EXPECT_THROW(store.enqueue(some_request()), StoreUnavailable);
    EXPECT_THROW(store.check_writable(), StoreUnavailable);
    server.ask("start");
    EXPECT_EQ(store.count({}).queued, 1);

    // A restart between two calls goes unnoticed.
    server.ask("stop");
    server.ask("start");
    EXPECT_EQ(store.claim(some_worker()).value().lease.job, id);
    heard = false;
    EXPECT_TRUE(eventually([&] {
        store.enqueue(some_request());
        return heard.load();
    }));
}

}  // namespace grader
