// What every JudgeService must do, on each of the three and on both databases, with real compilers and sandboxes.
#include <future>

#include "grader/base/text.hpp"
#include "grader/batch/run_batch.hpp"
#include "grader/client/remote_service.hpp"
#include "grader/codec/run.hpp"
#include "grader/daemon/daemon.hpp"
#include "grader/queue/queued_service.hpp"
#include "grader/queue/worker.hpp"
#include "grader/service/local_service.hpp"
#include "grader/store/testing.hpp"

namespace grader {
namespace {

Source sum_in_c(const std::string& result = "a + b", const std::string& before = "") {
    return {"sum.c",
            {{"sum.c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) { long a, b; " + before +
                           " scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", " + result + "); }\n"}}};
}

const Source two_programs{"two", {{"a.py", "print(1)\n"}, {"b.py", "print(2)\n"}}};

using Fault = std::pair<std::string, Scope>;

}  // namespace

class ServiceContract : public testing::TestWithParam<std::tuple<std::string, std::string>> {
protected:
    void SetUp() override {
        const auto& [kind, database] = GetParam();
        const std::string location =
            database == "SQLite" ? (folder_.path() / "store").string() : TestPostgres::shared().ask("new");
        if (location == "absent") GTEST_SKIP() << "PostgreSQL's server is not installed";
        write_problem("sum", "", "");
        write_file(folder_.path() / "token", "secret");
        settings_ = {.worker = {.store = location, .slots = 2, .languages = {"c", "python3"}, .drain = {}},
                     .listen = {"127.0.0.1", 0},
                     .token_file = folder_.path() / "token",
                     .problem_folders = {folder_.path() / "problems"},
                     .problems_to_warm = 0};
        store.emplace(location);
        if (kind == "InProcess") {
            const LocalSettings local{.problem_folders = settings_.problem_folders, .slots = 2, .store = location};
            service = std::make_unique<LocalService>(local, std::stop_token());
        } else if (kind == "Queued") {
            worker_.emplace(*store, engine_.emplace(2), settings_.worker);
            service =
                std::make_unique<QueuedService>(*store, catalog_.emplace(settings_.problem_folders),
                                                engine_->languages(), settings_, std::stop_token(), std::stop_token());
        } else {
            daemon_ = std::jthread([this](const std::stop_token& stop) {
                run_daemon(
                    settings_, [&](const DaemonAddress& address) { url_.set_value(address.url); }, stop);
            });
            service = std::make_unique<RemoteService>(
                client_.emplace(url_.get_future().get(), settings_.token_file, std::stop_token()));
        }
    }

    void write(const std::string& name, const std::string& text) {
        write_file(folder_.path() / "problems" / name, text);
    }

    /// An ICPC package of two tests.
    void write_problem(const std::string& id, const std::string& settings, const std::string& data_settings) {
        write(id + "/problem.yaml", "name: Sum\n" + settings);
        write(id + "/.timelimit", "2\n");
        if (!data_settings.empty()) write(id + "/data/testdata.yaml", data_settings);
        for (const auto& [name, text] :
             {std::pair("1.in", "1 0\n"), {"1.ans", "1\n"}, {"2.in", "20 22\n"}, {"2.ans", "42\n"}}) {
            write(id + "/data/secret/" + name, text);
        }
    }

    /// With files of its own, a problem's submissions can be refused only by trying them.
    void write_problem_with_included_files() {
        write_problem("included", "", "");
        write("included/include/c/extra.h", "\n");
    }

    Fault fault_of(const Job& job) {
        try {
            return {std::string(to_string(service->run(job).report.verdict)), Scope::Host};
        } catch (const Error& error) {
            return {error.code(), error.scope()};
        }
    }

    /// By path, which starts with the problem.
    Gradebook judge_class(const std::map<std::string, Source>& sources) {
        BatchRequest request{.key = "class"};
        for (const auto& [path, source] : sources) {
            request.manifest.entries.push_back({.participant = "kim",
                                                .problem = path.substr(0, path.find('/')),
                                                .path = path,
                                                .digest = digest_of(source)});
        }
        return run_batch(*service, request, [&](const BatchEntry& entry) { return sources.at(entry.path); }, {}, {});
    }

    // The daemon and the worker must stop before the folder goes.
    void TearDown() override {
        service.reset();
        daemon_ = {};
        worker_.reset();
        store.reset();
    }

    std::optional<Store> store;
    std::unique_ptr<JudgeService> service;

private:
    TempDir folder_;
    DaemonSettings settings_;
    std::optional<Catalog> catalog_;
    std::optional<Engine> engine_;
    std::optional<Worker> worker_;
    std::promise<std::string> url_;
    std::jthread daemon_;
    std::optional<DaemonClient> client_;
};

TEST_P(ServiceContract, ARunNeedsNoProblemAndIsNotListed) {
    const Job job{.source = sum_in_c("a + b"), .task = RunTask{{{"1 2", "3"}, {"20 22 \xFF", "\xFF"}}}};
    const RunReport run = run_from_text(service->run(job).run);
    ASSERT_EQ(run.tests.size(), 2);
    EXPECT_EQ(std::pair(run.tests[0].verdict, run.tests[1].verdict), std::pair(Verdict::AC, Verdict::WA));
    EXPECT_EQ(trim(run.tests[1].output.text), "42");
    EXPECT_EQ(store->count({}).done, 0);
}

TEST_P(ServiceContract, AJobIsJudgedWithItsOptionsToldOfAndStored) {
    Job job{"sum", sum_in_c("a - b + (sizeof u8\"\xE4\" != 3)"), true, {std::chrono::milliseconds(1500), 64 * MiB}};
    job.source.encoding = "CP1251";
    std::string steps;
    const Report report = service
                              ->run(job,
                                    [&](const JobEvent& event) {
                                        if (event.name == "compile" || event.name == "test") steps += event.name + " ";
                                    })
                              .report;
    EXPECT_EQ(std::tuple(report.verdict, report.passed, report.total), std::tuple(Verdict::WA, 1, 2));
    EXPECT_EQ(std::pair(report.limits.cpu, report.limits.memory), std::pair(*job.limits.cpu, *job.limits.memory));
    EXPECT_EQ(report.warnings, std::vector<std::string>());  // A guessed encoding would be announced.
    EXPECT_EQ(steps, "compile test test ");
    EXPECT_EQ(store->find(report.id).value().report, report_to_text(report));
    EXPECT_EQ(store->request_of(report.id).value().job.source, job.source);
}

TEST_P(ServiceContract, AnExplainJobGivesItsExplanation) {
    write("sum/submissions/accepted/sum.c", sum_in_c().files[0].content);
    const ExplainTask task{.budget = std::chrono::milliseconds(200), .seed = 1};
    const JobResult result = service->run({.problem = "sum", .source = sum_in_c("a - b"), .task = task});
    const Json explanation = Json::parse(result.explanation);
    EXPECT_EQ(explanation.at("counterexample").at("verdict"), "WA");
    EXPECT_EQ(explanation.at("report").at("id"), result.report.id);
}

TEST_P(ServiceContract, AProblemsOwnGraderScoresAndItsLimitIsDerived) {
    write_problem("scored", "type: scoring\n", "grading: custom\n");
    write("scored/graders/grade.c", "#include <stdio.h>\nint main(void) { puts(\"AC 7.5\"); }\n");
    EXPECT_EQ(service->run({"scored", sum_in_c()}).report.score, 7.5);

    write("derived/problem.yaml", "name: Derived\n");
    write("derived/data/secret/1.in", "1 2\n");
    write("derived/data/secret/1.ans", "3\n");
    write("derived/submissions/accepted/sum.c", "not C");
    EXPECT_EQ(fault_of({"derived", sum_in_c()}).first, "JE");
    write("derived/submissions/accepted/sum.c", sum_in_c().files[0].content);
    const Report report = service->run({"derived", sum_in_c()}).report;
    EXPECT_EQ(report.limits.cpu, std::chrono::seconds(1));
    EXPECT_EQ(std::ranges::count_if(report.warnings,
                                    [](auto& text) { return text.starts_with("the problem states no time"); }),
              1);
}

TEST_P(ServiceContract, WhatCannotBeJudgedIsAnErrorWithItsScope) {
    write_problem_with_included_files();
    write_problem("broken", "limits: [", "");
    EXPECT_EQ(fault_of({"sum", two_programs}), Fault("no_entry_point", Scope::Submission));
    EXPECT_EQ(fault_of({"included", two_programs}), Fault("no_entry_point", Scope::Submission));
    EXPECT_EQ(fault_of({"sum", {"a.xyz", {{"a.xyz", "x"}}}}), Fault("unknown_language", Scope::Submission));
    EXPECT_EQ(fault_of({"sum", {"a.c", {{"a.c", " "}}}}), Fault("empty_source", Scope::Submission));
    EXPECT_EQ(fault_of({"broken", sum_in_c()}), Fault("bad_problem", Scope::Problem));
    EXPECT_EQ(fault_of({"nonesuch", sum_in_c()}), Fault("unknown_problem", Scope::Problem));
    for (const JobSummary& job : store->list({}, "", 10).jobs) EXPECT_EQ(job.attempt, 1) << "a refusal was tried again";
}

TEST_P(ServiceContract, ACancelledJobEndsWithoutAResult) {
    const std::string id =
        service->submit({"sum", sum_in_c("a + b", "sleep(100);"), false, {std::chrono::seconds(60)}}, {});
    std::jthread canceller;
    const auto cancel_once_it_runs = [&](const JobEvent& event) {
        if (event.name == "compile") canceller = std::jthread([&] { service->cancel(id); });
    };
    EXPECT_EQ(error_code_of([&] { service->follow(id, cancel_once_it_runs); }), "cancelled");
    EXPECT_EQ(store->count({}).done, 0);
}

TEST_P(ServiceContract, ABatchSkipsWhatCannotBeJudgedAndKeepsWhatHasNotChanged) {
    write_problem_with_included_files();
    write_problem("broken", "limits: [", "");
    std::map<std::string, Source> sources{{"broken/a.c", sum_in_c()},
                                          {"included/two", two_programs},
                                          {"sum/a.c", sum_in_c()},
                                          {"sum/b.c", sum_in_c("a - b")},
                                          {"sum/two", two_programs}};
    const Gradebook first = judge_class(sources);
    EXPECT_EQ(first.verdicts, (std::map<Verdict, std::uint64_t>{{Verdict::AC, 1}, {Verdict::WA, 1}}));
    EXPECT_EQ(first.submissions, 2);
    for (const Gradebook& book : {first, load_gradebook(*store, first.id)}) {
        std::map<std::string, std::string> reasons;
        for (const SkippedFile& file : book.manifest.skipped) reasons[file.path] = file.reason.substr(0, 19);
        EXPECT_EQ(reasons, (std::map<std::string, std::string>{{"broken/a.c", "problem broken cann"},
                                                               {"included/two", "cannot tell whether"},
                                                               {"sum/two", "cannot tell whether"}}));
    }

    sources["sum/b.c"] = sum_in_c("b + a");
    sources["included/two"] = sum_in_c();
    const Gradebook second = judge_class(sources);
    const std::vector<Gradebook::Attempt>& attempts = second.rows.at(0).cells.at(1).attempts;
    EXPECT_EQ(attempts.at(0).report_id, first.rows.at(0).cells.at(0).attempts.at(0).report_id);
    EXPECT_TRUE(attempts.at(1).changed());
    EXPECT_FALSE(second.rows[0].cells[0].attempts.at(0).changed());
    EXPECT_EQ(report_from_text(second.report_text(attempts[1].report_id)).path, "sum/b.c");
}

INSTANTIATE_TEST_SUITE_P(Every, ServiceContract,
                         testing::Combine(testing::Values("InProcess", "Queued", "Remote"),
                                          testing::Values("SQLite", "PostgreSQL")),
                         [](const auto& tested) {
                             return std::get<0>(tested.param) + "On" + std::get<1>(tested.param);
                         });

}  // namespace grader
