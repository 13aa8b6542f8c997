#include <algorithm>
#include <atomic>
#include <random>
#include <set>

#include "grader/base/parallel.hpp"
#include "grader/store/testing.hpp"

namespace grader {
namespace {

JobRequest own_request(const std::string& participant, int second = 0) {
    JobRequest request = some_request("class");
    request.job.participant = participant;
    request.job.path = new_id();
    request.received_at = Instant(std::chrono::seconds(1'800'000'000 + second));
    request.from_participant = true;
    return request;
}

void open_class(Store& store, const std::vector<ParticipantToken>& tokens) {
    store.save_batch("class", "Class", "");
    store.update_batch("class", [&](BatchRecord& record) {
        record.online = true;
        return tokens;
    });
}

}  // namespace

TEST_P(StoreContract, ParticipantsTakeTurnsWithOneJobEach) {
    const Ids loops = enqueue_copies(3, own_request("Ann"));
    const WorkerInfo worker = some_worker();
    const Claim first = store().claim(worker).value();
    EXPECT_EQ(first.lease.job, loops[0]);
    EXPECT_TRUE(first.request.from_participant);
    EXPECT_FALSE(store().claim(worker));

    const Ids others = enqueue_copies(2, own_request("Bo"));
    const std::string batched = store().enqueue(some_request("other")).id;
    store().finish(first.lease, some_report());
    for (const std::string& id : {others[0], loops[1], others[1], loops[2], batched}) {
        const Lease lease = store().claim(worker).value().lease;
        EXPECT_EQ(lease.job, id);
        store().finish(lease, some_report());
    }
}

TEST_P(StoreContract, NoParticipantHasTwoTurnsWhileAnotherWaits) {
    std::mt19937 random(22);
    std::map<std::string, std::size_t> waiting;
    std::map<std::string, std::set<std::string>> served_ahead_of;
    for (int step = 0; step < 200; ++step) {
        if (const std::string name(1, static_cast<char>('a' + random() % 4)); random() % 5 < 3) {
            store().enqueue(own_request(name), "", {1000, 1000, 1000});
            ++waiting[name];
        } else if (const std::optional<Claim> claim = store().claim(some_worker())) {
            const std::string& served = claim->request.job.participant;
            for (const auto& [other, count] : waiting) {
                EXPECT_TRUE(other == served || count == 0 || served_ahead_of[other].insert(served).second) << step;
            }
            --waiting[served];
            served_ahead_of.erase(served);
            store().finish(claim->lease, some_report());
        }
    }
}

TEST_P(StoreContract, AJobThatNoWorkerCanRunHoldsUpNoneOfItsSenders) {
    JobRequest rare = own_request("Ann");
    rare.language = "rust";
    store().enqueue(rare);
    const std::string next = store().enqueue(own_request("Ann")).id;
    EXPECT_EQ(store().claim(some_worker()).value().lease.job, next);
}

TEST_P(StoreContract, EachParticipantHasARateLimit) {
    open_class(store(), {{"Ann", "digest"}});
    const QueueLimits limits{.unfinished_a_person = 2, .a_person_a_minute = 3};
    const auto send = [&](const JobRequest& request, const std::string& key = "") {
        return error_code_of([&] { store().enqueue(request, key, limits); });
    };
    EXPECT_EQ(send(own_request("Ann"), "key"), "no error");
    std::atomic<int> taken = 0;
    for_each_index(6, 6, {}, [&](std::size_t, auto&) { taken += send(own_request("Ann", 10)) == "no error" ? 1 : 0; });
    EXPECT_EQ(taken, 1);
    EXPECT_EQ(send(own_request("Ann"), "key"), "no error");
    EXPECT_EQ(send(own_request("Bo")), "no error");
    EXPECT_EQ(send(some_request("class")), "bad_field");

    store().cancel_batch("class");
    EXPECT_EQ(send(own_request("Ann", 20)), "no error");
    EXPECT_EQ(send(own_request("Ann", 59)), "rate_limited");
    EXPECT_EQ(send(own_request("Ann", 60)), "no error");
}

TEST_P(StoreContract, TokensAreReplacedRevokedAndCopied) {
    open_class(store(), {{"Ann", "a1"}, {"Bo", "b1"}, {"Cy", "c1"}});
    const std::int64_t revision = store().find_token("a1").value().revision;
    open_class(store(), {{"Ann", "a2"}, {"Bo", ""}});
    EXPECT_FALSE(store().find_token("a1") || store().find_token("b1") || store().find_token(""));
    EXPECT_GT(store().find_token("c1").value().revision, revision);
    EXPECT_EQ(store().token_holders("class").size(), 2);

    const JobRequest request = own_request("Ann");
    const std::string id = store().enqueue(request).id;
    Store copy((folder.path() / "copy.db").string());
    store().copy_to(copy, {});
    EXPECT_EQ(copy.find_token("a2").value().participant, "Ann");
    EXPECT_EQ(copy.list_batches(9, "", true).size(), 1);
    EXPECT_EQ(copy.request_of(id), request);
}

TEST_P(StoreContract, PruningSparesAnAssignmentUnlessItIsNamed) {
    open_class(store(), {{"Ann", "a1"}});
    JobRequest run = own_request("Ann");
    run.job.task = RunTask{.tests = {{}}};
    store().enqueue(run);
    store().enqueue(own_request("Ann"));
    store().cancel_batch("class");
    keep(some_report());
    EXPECT_EQ(store().expire_runs(std::chrono::seconds(-60), {}), 1);
    EXPECT_EQ(store().prunable({}, 0), 1);
    EXPECT_EQ(store().prune({}, 0, {}), 1);
    EXPECT_FALSE(store().delete_empty_batch("class"));

    EXPECT_EQ(store().prune({.batch = "class"}, 0, {}), 1);
    EXPECT_TRUE(store().find_token("a1"));
    EXPECT_TRUE(store().delete_empty_batch("class"));
    EXPECT_EQ(rows_in("tokens"), 0);
}

}  // namespace grader
