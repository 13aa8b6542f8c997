#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/process.hpp"
#include "grader/codec/json.hpp"
#include "grader/store/database.hpp"

/// What the store's tests share.
namespace grader {

/// A real server, run by e2e/postgres.py for as long as this lives.
class TestPostgres {
public:
    static TestPostgres& shared() {
        static TestPostgres server;
        return server;
    }

    /// "new" (empties it), "stop" or "start". Answers with a URL, or "absent" if no server is installed.
    std::string ask(const std::string& command) {
        if (absent_) return "absent";
        write_all(commands_.write.get(), command + "\n");
        std::string line;
        for (char c = 0; read(answers_.read.get(), &c, 1) == 1 && c != '\n';) line += c;
        if (line.empty()) throw std::runtime_error("PostgreSQL could not be run");
        absent_ = line == "absent";
        return line;
    }

    ~TestPostgres() { commands_.write.reset(); }

private:
    TestPostgres() { answers_.write.reset(); }

    Pipe commands_ = make_pipe();
    Pipe answers_ = make_pipe();
    Process server_{{"/usr/bin/python3", GRADER_STORE_SOURCE "/../e2e/postgres.py"},
                    {commands_.read.get(), answers_.write.get(), STDERR_FILENO}};
    bool absent_ = false;
};

inline Source some_source(const std::string& content = "int main() {}\n") {
    return {"a.c", {{"a.c", content}}};
}

inline Report some_report(Verdict verdict = Verdict::AC, const std::string& problem = "sum") {
    return {.id = new_id(),
            .judged_at = utc_timestamp(),
            .problem = {problem, "합", "d1"},
            .submission = {"a.c", "c", digest_of(some_source())},
            .verdict = verdict,
            .score = 12.5,
            .passed = 1,
            .total = 2,
            .cpu = Duration(1500),
            .memory = 5 * GiB,
            .isolation = "namespaces",
            .accounting = "process"};
}

inline Report batch_report(const std::string& batch, const std::string& participant, Verdict verdict) {
    Report report = some_report(verdict);
    report.batch = batch;
    report.participant = participant;
    report.path = participant + "/a.c";
    return report;
}

inline JobRequest some_request(const std::string& batch = "") {
    return {{.problem = "sum", .source = some_source(), .batch = batch}, "c"};
}

inline WorkerInfo some_worker(const std::string& name = "one", Duration lease = std::chrono::hours(1)) {
    return {new_id(), name, {"c", "cpp"}, 2, lease, "landlock", "cgroup2"};
}

/// A worker whose lease has run out as soon as it is granted.
inline WorkerInfo late_worker() {
    return some_worker("late", std::chrono::seconds(-1));
}

/// The code of the Error that `work` throws.
inline std::string error_code_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.code();
    }
    return "no error";
}

inline bool eventually(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 6000; ++tries) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

using Ids = std::vector<std::string>;

/// Each of its tests runs on an empty store of each kind.
class StoreContract : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        location =
            GetParam() == "SQLite" ? (folder.path() / "a store?#%.db").string() : TestPostgres::shared().ask("new");
        if (location == "absent") GTEST_SKIP() << "PostgreSQL's server is not installed";
    }

    Store& store() {
        if (!store_) store_.emplace(location, settings);
        return *store_;
    }

    /// The same database, beneath the store.
    Database database() const {
        return {is_postgres_url(location) ? sql::postgres_endpoint(location, settings)
                                          : sql::sqlite_endpoint(location, settings),
                settings.timeout};
    }

    sql::Rows run_sql(const std::string& statement) const {
        return database().transact(sql::Access::Write, [&](Transaction& work) { return work.query(statement); });
    }

    std::int64_t rows_in(const std::string& table) const {
        return run_sql("SELECT count(*) FROM " + table)[0][0].integer;
    }

    std::string keep(const Report& report, const Source& source = some_source()) {
        store().record(report, source);
        return report.id;
    }

    Ids enqueue_copies(std::size_t count, const JobRequest& request) {
        Ids queued;
        while (queued.size() < count) queued.push_back(store().enqueue(request).id);
        return queued;
    }

    /// Oldest first.
    Ids ids(const JobFilter& filter = {}) {
        Ids found;
        for (const JobSummary& job : store().list(filter, "", 10'000).jobs) found.insert(found.begin(), job.id);
        return found;
    }

    Report report_of(const std::string& id) { return report_from_text(store().find(id).value().report); }
    JobStatus status_of(const std::string& id) { return store().find(id).value().summary.status; }

    const StoreSettings settings{.max_failures = 3, .timeout = std::chrono::seconds(120)};
    TempDir folder;
    std::string location;

private:
    std::optional<Store> store_;
};

}  // namespace grader
