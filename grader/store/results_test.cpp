#include "grader/base/parallel.hpp"
#include "grader/store/testing.hpp"

namespace grader {

INSTANTIATE_TEST_SUITE_P(On, StoreContract, testing::Values("SQLite", "PostgreSQL"),
                         [](const auto& test) { return test.param; });

TEST_P(StoreContract, KeepsAResultWithItsSource) {
    const Source source{"풀이", {{"b/\xFF.c", std::string("\0\xFF\r\n", 4)}, {"a.h", ""}}, "cpp20", "Main"};
    Report report = some_report(Verdict::WA);
    report.max_score.reset();
    store().record(report, source);
    store().record(report, some_source());

    Store other(location);
    const StoredJob job = other.find(report.id).value();
    EXPECT_EQ(job.report, report_to_text(report));
    EXPECT_EQ(other.request_of(report.id).value().job.source, source);
    EXPECT_EQ(job.summary.status, JobStatus::Done);
    EXPECT_EQ(job.summary.verdict, Verdict::WA);
    EXPECT_EQ(job.summary.problem.name, "합");
    EXPECT_EQ(job.summary.score, 12.5);
    EXPECT_EQ(job.summary.max_score, std::nullopt);
    EXPECT_EQ(job.summary.cpu, report.cpu);
    EXPECT_EQ(job.summary.memory, 5 * GiB);
    EXPECT_EQ(utc_timestamp(job.summary.finished_at.value()), report.judged_at);
    EXPECT_EQ(ids(), Ids{report.id});
    EXPECT_FALSE(other.find(std::string("x\0\xFF' OR 1=1", 11)));
    EXPECT_FALSE(other.request_of("unknown"));
}

TEST_P(StoreContract, FiltersAndCounts) {
    const auto at = [&](const char* time, Report report) {
        report.judged_at = time;
        return keep(report);
    };
    Report dialect = some_report(Verdict::TLE, "'; DROP TABLE jobs; --$1");
    dialect.submission.language = "cpp17";
    const std::string a = at("2026-03-01T23:59:59Z", some_report());
    const std::string b = at("2026-03-02T00:00:00Z", batch_report("week1", "김\xFF", Verdict::WA));
    const std::string c = at("2026-03-03T00:00:00Z", dialect);
    const std::string d = store().enqueue({{.problem = "other", .source = some_source(), .task = ExplainTask()}}).id;
    const auto matching = [&](std::string_view name, std::string_view value) {
        JobFilter filter;
        filter.add(name, value);
        return ids(filter);
    };
    EXPECT_EQ(matching("problem", "sum"), (Ids{a, b}));
    EXPECT_EQ(matching("problem", dialect.problem.id), Ids{c});
    EXPECT_EQ(matching("verdict", "wa,TLE"), (Ids{b, c}));
    EXPECT_EQ(matching("status", "queued"), Ids{d});
    EXPECT_EQ(matching("kind", "explain"), Ids{d});
    EXPECT_EQ(matching("language", "cpp"), Ids{c});
    EXPECT_EQ(matching("language", "c"), (Ids{a, b}));
    EXPECT_EQ(matching("participant", "김\xFF"), Ids{b});
    EXPECT_EQ(matching("search", "SU 김"), Ids{b});
    EXPECT_EQ(matching("search", "$1 drop"), Ids{c});
    EXPECT_EQ(matching("search", "s_m"), Ids{});
    EXPECT_EQ(matching("batch", "week1"), Ids{b});
    EXPECT_EQ(matching("until", "2026-03-01"), Ids{a});
    EXPECT_EQ(ids({.verdicts = {Verdict::AC, Verdict::WA}, .since = parse_time("2026-03-02", "").start}), Ids{b});

    const JobCounts counts = store().count({});
    EXPECT_EQ(counts.done, 3);
    EXPECT_EQ(counts.queued, 1);
}

TEST_P(StoreContract, PagesGiveEachJobOnceWhileMoreArrive) {
    Ids all;
    for (int i = 0; i < 64; ++i) all.push_back(keep(some_report()));
    store().enqueue(some_request());
    Ids streamed;
    store().for_each_report({}, [&](const std::string& json) { streamed.push_back(report_from_text(json).id); });
    EXPECT_EQ(streamed, all);

    Ids listed;
    JobPage page;
    do {
        page = store().list({.statuses = {JobStatus::Done}}, page.next, 16);
        EXPECT_EQ(page.jobs.size(), 16);
        for (const JobSummary& job : page.jobs) listed.insert(listed.begin(), job.id);
        keep(some_report());
    } while (!page.next.empty());
    EXPECT_EQ(listed, all);
    EXPECT_EQ(error_code_of([&] { store().list({}, "1 OR 1", 5); }), "bad_cursor");
}

TEST_P(StoreContract, ABatchIsFoundAgainByItsKey) {
    const BatchRecord first = store().open_batch("key", "1주차.zip");
    store().save_batch(first.id, "renamed", R"({"skipped":[]})");
    const BatchRecord again = Store(location).open_batch("key", "ignored");
    EXPECT_EQ(again.id, first.id);
    EXPECT_EQ(again.name, "renamed");
    EXPECT_EQ(again.manifest, R"({"skipped":[]})");
    EXPECT_NE(store().open_batch("", "a").id, store().open_batch("", "a").id);
    EXPECT_FALSE(store().find_batch("named"));
    store().enqueue(some_request("named"));
    EXPECT_TRUE(store().find_batch("named"));

    const std::vector<BatchRecord> newest = store().list_batches(3);
    ASSERT_EQ(newest.size(), 3);
    const std::vector<BatchRecord> rest = store().list_batches(3, newest.back().id);
    ASSERT_EQ(rest.size(), 1);
    EXPECT_EQ(rest[0].id, first.id);
}

TEST_P(StoreContract, ARejudgedResultSupersedesTheOldOneOnceItIsDone) {
    const JobFilter current{.batch = "b", .current_only = true};
    keep(batch_report("b", "kim", Verdict::WA));
    const std::string lee = keep(batch_report("b", "lee", Verdict::WA));
    const std::string kim = keep(batch_report("b", "kim", Verdict::AC));
    keep(batch_report("another", "lee", Verdict::AC));
    EXPECT_EQ(ids(current), (Ids{lee, kim}));

    JobRequest again = some_request("b");
    again.job.participant = "lee";
    again.job.path = "lee/a.c";
    const std::string queued = store().enqueue(again).id;
    EXPECT_EQ(ids(current), (Ids{lee, kim, queued}));
    store().finish(store().claim(some_worker()).value().lease, some_report());
    EXPECT_EQ(ids(current), (Ids{kim, queued}));

    store().withdraw(Ids{kim});
    EXPECT_EQ(ids(current), Ids{queued});
    EXPECT_EQ(ids({.batch = "b"}).size(), 4);
    store().prune({.verdicts = {Verdict::AC}}, 0, {});
    EXPECT_EQ(ids(current), Ids{});
}

TEST_P(StoreContract, PruningSparesUnfinishedJobsAndSharedSources) {
    const std::string waiting = store().enqueue(some_request()).id;
    keep(batch_report("old", "kim", Verdict::AC), some_source("only here"));
    for (int i = 0; i < 210; ++i) keep(some_report());
    const std::string newest = keep(some_report());
    EXPECT_EQ(rows_in("contents"), 2);
    EXPECT_EQ(store().prunable({}, 1), 211);

    EXPECT_EQ(store().prune({}, 1, {}), 211);
    EXPECT_EQ(rows_in("contents"), 1);
    EXPECT_EQ(rows_in("batches"), 0);
    EXPECT_EQ(ids(), (Ids{waiting, newest}));
    EXPECT_EQ(store().request_of(waiting).value().job.source, some_source());
    EXPECT_EQ(rows_in("reports"), 1);
    EXPECT_EQ(store().prune({}, 5, {}), 0);
}

TEST_P(StoreContract, BundlesArriveWholeAndAreVerified) {
    std::string content(2 * MiB + 3, 'x');
    content[MiB] = '\0';
    JobRequest request = some_request();
    request.problem.bundle = "used";
    EXPECT_EQ(error_code_of([&] { store().enqueue(request); }), "bundle_missing");
    for (const char* key : {"used", "used", "unused"}) store().put_bundle(key, sealed_file(content).get());
    EXPECT_EQ(rows_in("bundle_pieces"), 6);
    store().enqueue(request);

    store().prune({}, 0, {});
    EXPECT_EQ(rows_in("bundles"), 2);
    run_sql("UPDATE bundles SET stored_at = 0");
    run_sql("UPDATE bundle_pieces SET stored_at = 0");
    store().prune({}, 0, {});
    EXPECT_EQ(rows_in("bundles"), 1);
    EXPECT_EQ(rows_in("bundle_pieces"), 3);

    const Fd file = make_memory_file();
    EXPECT_FALSE(store().read_bundle("unused", file.get()));
    EXPECT_TRUE(store().read_bundle("used", file.get()));
    EXPECT_TRUE(read_start(file.get()) == content);
    run_sql("UPDATE bundle_pieces SET bytes = 'changed' WHERE number = 1");
    EXPECT_EQ(error_code_of([&] { store().read_bundle("used", file.get()); }), "store_damaged");
    EXPECT_FALSE(store().has_bundle("used"));
}

TEST_P(StoreContract, ACopyIsWholeAndCanBeRepeated) {
    Store source((folder.path() / "source.db").string());
    Ids all{keep(some_report())};
    for (int i = 0; i < 70; ++i) {
        const Report report = batch_report("b", std::to_string(i), Verdict::WA);
        source.record(report, some_source(std::string(1, '\0') + std::to_string(i)));
        all.push_back(report.id);
    }
    source.save_batch("b", "name", "{}");
    source.put_bundle("key", sealed_file("bundle").get());
    all.push_back(source.enqueue(some_request(), "once").id);
    source.claim(some_worker());

    std::stop_source stopped;
    stopped.request_stop();
    EXPECT_THROW(source.copy_to(store(), stopped.get_token()), Interrupted);
    EXPECT_EQ(source.copy_to(store(), {}).jobs, 71);
    EXPECT_EQ(source.copy_to(store(), {}).already_there, 71);
    EXPECT_EQ(ids(), all);
    for (const std::string& id : std::span(all).subspan(1)) {
        EXPECT_EQ(store().find(id)->report, source.find(id)->report);
        EXPECT_EQ(store().request_of(id).value().job.source, source.request_of(id).value().job.source);
    }
    EXPECT_EQ(store().find_batch("b").value().manifest, "{}");
    EXPECT_TRUE(store().read_bundle("key", make_memory_file().get()));
    EXPECT_EQ(store().enqueue(some_request(), "once").id, all.back());
    EXPECT_EQ(store().claim(some_worker()).value().lease.job, all.back());

    Store back((folder.path() / "back.db").string());
    EXPECT_EQ(store().copy_to(back, {}).jobs, 72);
}

TEST_P(StoreContract, ResultsAreCountedByVerdictAndLanguage) {
    for (const Verdict verdict : {Verdict::AC, Verdict::WA, Verdict::AC}) keep(some_report(verdict));
    store().enqueue(some_request());
    std::map<std::string, std::uint64_t> counts;
    for (const auto& [verdict, language, count] : store().count_results()) counts[verdict + " " + language] = count;
    EXPECT_EQ(counts, (std::map<std::string, std::uint64_t>{{"AC c", 2}, {"WA c", 1}}));
}

TEST_P(StoreContract, TheFirstTimeLimitThatIsOfferedHoldsAndIsCopied) {
    EXPECT_FALSE(store().find_time_limit("d1"));
    std::vector<Duration> agreed(6);
    for_each_index(6, 6, {}, [&](std::size_t i, auto&) {
        agreed[i] = store().agree_on_time_limit("d1", {Duration(i + 1), "why"}).cpu;
    });
    EXPECT_EQ(std::ranges::count(agreed, agreed[0]), 6);
    Store copy(folder.path() / "copy");
    store().copy_to(copy, {});
    EXPECT_EQ(copy.find_time_limit("d1").value().cpu, agreed[0]);
}

}  // namespace grader
