#include "grader/store/schema.hpp"

#include "grader/base/parallel.hpp"
#include "grader/store/testing.hpp"

namespace grader {

TEST_P(StoreContract, ManyProcessesMayStartOnAnEmptyStoreAtOnce) {
    for_each_index(8, 8, {},
                   [&](std::size_t, auto&) { Store(location, settings).record(some_report(), some_source()); });
    EXPECT_EQ(ids().size(), 8);
}

TEST_P(StoreContract, AMigrationHappensOnceAndWhollyAndShutsOutOlderReleases) {
    keep(some_report());
    std::vector<std::string_view> later(schema_migrations().begin(), schema_migrations().end());
    later.emplace_back("ALTER TABLE jobs ADD COLUMN extra BIGINT DEFAULT 7");
    later.emplace_back("not a statement");
    Database failing = database();
    EXPECT_EQ(error_code_of([&] { migrate(failing, later, true); }), "store_failed");
    EXPECT_EQ(Store(location).count({}).done, 1);

    later.pop_back();
    for_each_index(4, 4, {}, [&](std::size_t, auto&) {
        Database own = database();
        migrate(own, later, true);
    });
    EXPECT_EQ(run_sql("SELECT extra FROM jobs").at(0).at(0).integer, 7);
    EXPECT_EQ(error_code_of([&] { Store{location}; }), "store_too_new");
}

TEST_P(StoreContract, AStoreOfVersionTwoGainsWhatAssignmentsNeed) {
    Database earlier = database();
    migrate(earlier, schema_migrations().first(2), true);
    run_sql("INSERT INTO batches (id, key, name, manifest, created_at) VALUES ('week1', '', 'Week 1', '', 0)");

    EXPECT_FALSE(store().find_batch("week1").value().online);
    EXPECT_TRUE(store().token_holders("week1").empty());
    EXPECT_FALSE(store().enqueue(some_request()).received_at);
}

TEST(SqliteStore, IsOneFileUnlessItsLogMayStayAndThatStaysShort) {
    const TempDir folder;
    const std::string path = folder.path() / "store";
    std::uintmax_t longest = 0;
    for (int i = 0; i < 80; ++i) {
        Store(path, {.leave_log = true}).record(some_report(), some_source());
        if (fs::exists(path + "-wal")) longest = std::max(longest, fs::file_size(path + "-wal"));
    }
    EXPECT_GT(longest, 0);
    EXPECT_LT(longest, 2 * MiB);
    EXPECT_EQ(Store(path).count({}).done, 80);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_P(StoreContract, AMissingStoreIsMadeOnlyIfWanted) {
    EXPECT_EQ(error_code_of([&] { Store(location, {.create = false}); }), "store_not_found");
    EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_P(StoreContract, AnotherProgramsTablesAreRefused) {
    if (is_postgres_url(location)) run_sql("CREATE SCHEMA grader");
    run_sql("CREATE TABLE recipes (name TEXT)");
    EXPECT_EQ(error_code_of([&] { Store{location}; }), "store_damaged");
}

TEST_P(StoreContract, AStoreOfVersionOneStaysReadable) {
    const std::string old = (folder.path() / "old.db").string();
    sql::sqlite_endpoint(old, {}).connect()->run_script(read_file(GRADER_STORE_SOURCE "/testdata/version1.sql", MiB));
    Store(old).copy_to(store(), {});

    const Ids all = ids();
    ASSERT_EQ(all.size(), 4);
    EXPECT_EQ(report_of(all[0]).verdict, Verdict::AC);
    EXPECT_EQ(store().request_of(all[0]).value().job.source, some_source());
    EXPECT_EQ(ids({.batch = "week1", .current_only = true}), Ids{all[2]});
    EXPECT_EQ(report_of(all[2]).participant, "김민수");
    EXPECT_EQ(store().find_batch("week1").value().name, "1주차.zip");
    EXPECT_EQ(store().enqueue(some_request(), "once").id, all[3]);
    EXPECT_TRUE(store().read_bundle("d1", make_memory_file().get()));
    EXPECT_TRUE(store().finish(store().claim(some_worker()).value().lease, some_report()));
}

}  // namespace grader
