#include "grader/batch/run_batch.hpp"

#include <gtest/gtest.h>

#include <map>

namespace grader {
namespace {

using Paths = std::vector<std::string>;

/// Takes every job but those that `errors` has by path or problem, and does none.
struct ScriptedService : JudgeService {
    std::vector<std::string> problem_ids() override { return {}; }
    std::string find_problem(const std::string& name) override {
        ++lookups;
        if (errors.contains(name)) throw Error(errors.at(name));
        return name;
    }
    std::string submit(const Job& job, const Scheduling& scheduling) override {
        if (errors.contains(job.path)) throw Error(errors.at(job.path));
        submitted.push_back(job.path);
        to_come.push_back(scheduling.sources_to_come);
        return job.path;
    }
    JobResult follow(const std::string&, const EventListener&) override { throw std::logic_error("it has workers"); }
    void cancel(const std::string&) override {}
    OpenedBatch open_batch(BatchRequest request) override { return {"b", wanted, request.manifest}; }
    void skip_in_batch(const std::string&, const std::vector<SkippedFile>& refused) override { skipped = refused; }
    std::size_t unfinished_in_batch(const std::string&) override { return unfinished == 0 ? 0 : unfinished--; }
    void cancel_batch(const std::string&) override { cancelled = true; }
    Gradebook gradebook(const OpenedBatch& batch) override { return {.manifest = batch.manifest}; }

    std::map<std::string, Error> errors;
    std::vector<std::size_t> wanted{0, 1, 2, 3};
    std::size_t unfinished = 0;
    Paths submitted;
    std::vector<std::size_t> to_come;
    std::vector<SkippedFile> skipped;
    int lookups = 0;
    bool cancelled = false;
};

BatchManifest four_entries() {
    return {.entries = {{.problem = "p", .path = "a.c", .digest = "1"},
                        {.problem = "p", .path = "copy.c", .digest = "1"},
                        {.problem = "q", .path = "b.py", .digest = "2"},
                        {.problem = "q", .path = "c.c", .digest = "3"}}};
}

Gradebook run_four(ScriptedService& service, const BatchListener& listener = {}, const std::stop_token& stop = {}) {
    return run_batch(
        service, {.manifest = four_entries()}, [](const BatchEntry&) { return Source(); }, listener, stop);
}

}  // namespace

TEST(RunBatch, CopiesGoLastAndEachSourceKnowsHowManyOfItsKindFollow) {
    ScriptedService service;
    run_four(service);
    EXPECT_EQ(service.submitted, (Paths{"a.c", "b.py", "c.c", "copy.c"}));
    EXPECT_EQ(service.to_come, (std::vector<std::size_t>{2, 1, 1, 1}));
}

TEST(RunBatch, AnErrorAboutASubmissionOrItsProblemSkipsOnlyThat) {
    ScriptedService service;
    service.errors.emplace("a.c", InputError("any", "too long", Scope::Submission));
    service.errors.emplace("b.py", InputError("any", "no tests", Scope::Problem));
    const BatchManifest manifest = run_four(service).manifest;
    EXPECT_EQ(service.submitted, (Paths{"c.c", "copy.c"}));
    EXPECT_EQ(service.skipped.size(), 2);
    EXPECT_EQ(manifest.skipped.at(0).reason, "too long");
    EXPECT_EQ(manifest.skipped.at(1).reason, "problem q cannot be read: no tests");
    EXPECT_FALSE(service.cancelled);
}

TEST(RunBatch, AnyOtherErrorCancelsTheBatch) {
    for (const Error& error : {Error("any", "disk full"), static_cast<Error>(InputError("any", "wrong token"))}) {
        ScriptedService service;
        service.errors.emplace("b.py", error);
        EXPECT_THROW(run_four(service), Error);
        EXPECT_EQ(service.submitted, Paths{"a.c"});
        EXPECT_TRUE(service.cancelled);
    }
}

TEST(RunBatch, ProgressStartsAtWhatIsKeptAndEndsWhole) {
    ScriptedService service;
    service.wanted = {2, 3};
    service.unfinished = 2;
    std::vector<std::size_t> done;
    run_four(service, [&](const BatchProgress& progress) {
        EXPECT_EQ(progress.kept, 2);
        if (done.empty() || done.back() != progress.done) done.push_back(progress.done);
    });
    EXPECT_EQ(done, (std::vector<std::size_t>{2, 3, 4}));
}

TEST(RunBatch, AnInterruptionWhileItWaitsCancelsTheBatch) {
    ScriptedService service;
    service.unfinished = 3;
    std::stop_source stop;
    const auto stop_after_one = [&](const BatchProgress& progress) {
        if (progress.done == 1) stop.request_stop();
    };
    EXPECT_THROW(run_four(service, stop_after_one, stop.get_token()), Interrupted);
    EXPECT_TRUE(service.cancelled);
}

TEST(RunBatch, EachProblemIsLookedUpOnce) {
    ScriptedService service;
    service.errors.emplace("p", InputError("any", "no tests", Scope::Problem));
    BatchManifest manifest = four_entries();
    skip_unreadable_problems(service, manifest);
    EXPECT_EQ(std::tuple(service.lookups, manifest.entries.size(), manifest.skipped.size()), std::tuple(2, 2, 2));
}

}  // namespace grader
