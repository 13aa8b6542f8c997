// Loads a store for the benchmarks in grader/bench, with no judging. Each mode prints one JSON object.
//
//   store_bench fill STORE RESULTS TESTS    adds finished results, each of that many tests
//   store_bench queue STORE JOBS THREADS    queues, claims and finishes jobs from that many clients and workers
//   store_bench latency STORE JOBS          times claims and pages one at a time
//   store_bench record STORE RESULTS        times what `grader judge` adds: open, record and close

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <semaphore>

#include "grader/base/identifiers.hpp"
#include "grader/base/parallel.hpp"
#include "grader/store/store.hpp"

namespace grader {
namespace {

constexpr std::size_t usual_tests = 40;

Source numbered_source(std::size_t number) {
    return {"main.c", {{"main.c", fmt::format("// {}\n{}", number, std::string(1000, ' '))}}};
}

Report numbered_report(std::size_t number, std::size_t tests) {
    const bool wrong = number % 3 == 0;
    Report report{.id = new_id(),
                  .judged_at = utc_timestamp(),
                  .problem = {std::to_string(1000 + number % 50), "동전 게임", std::string(64, 'a')},
                  .submission = {"main.c", "c", std::string(64, 'b')},
                  .verdict = wrong ? Verdict::WA : Verdict::AC,
                  .score = wrong ? 0.0 : 100.0,
                  .passed = tests - wrong,
                  .total = tests,
                  .isolation = "namespaces",
                  .accounting = "process"};
    for (std::size_t test = 0; test < tests; ++test) {
        report.tests.push_back({fmt::format("secret/{}", test), false, Verdict::AC, Duration(612), Duration(840), MiB});
    }
    if (wrong) {
        report.tests.back().verdict = Verdict::WA;
        report.tests.back().message = "line 1: expected 8, got -1";
        report.tests.back().detail = {{"3 7\n3942178\n1234567\n9123532\n"}, {"8\n"}, {"-1\n"}, {}};
    }
    return report;
}

JobRequest numbered_request(std::size_t number) {
    return {{"1000", numbered_source(number)}, "c"};
}

double milliseconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median_of(std::size_t count, const std::function<double(std::size_t)>& measure) {
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = measure(i);
    std::ranges::sort(values);
    return values.at(count / 2);
}

void fill(const std::string& location, std::size_t results, std::size_t tests) {
    Store store(location);
    for_each_index(results, 2, {}, [&](std::size_t number, const std::stop_token&) {
        store.record(numbered_report(number, tests), numbered_source(number));
    });
    fmt::print("{{\"results\": {}}}\n", store.count({}).done);
}

void run_queue(const std::string& location, std::size_t jobs, std::size_t threads) {
    Store daemon(location);
    Store workers(location);
    const Report report = numbered_report(1, usual_tests);
    const std::uint64_t before = daemon.count({}).done;
    std::counting_semaphore<> queued(0);
    const double elapsed = milliseconds_of([&] {
        const std::jthread clients([&] {
            for_each_index(jobs, threads, {}, [&](std::size_t number, const std::stop_token&) {
                daemon.enqueue(numbered_request(number), new_id());
                queued.release();
            });
        });
        for_each_index(jobs, threads, {}, [&](std::size_t, const std::stop_token&) {
            while (!queued.try_acquire_for(std::chrono::milliseconds(5))) continue;
            std::optional<Claim> claim;
            while (!claim) claim = workers.claim({"bench", "bench", {"c"}});
            workers.add_events(claim->lease, std::vector<JobEvent>{{"compile", "{}"}});
            workers.finish(claim->lease, report);
        });
    });
    fmt::print("{{\"done\": {}, \"jobs_per_second\": {:.0f}}}\n", daemon.count({}).done - before,
               static_cast<double>(jobs) * 1000 / elapsed);
}

void time_latency(const std::string& location, std::size_t jobs) {
    Store store(location);
    for (std::size_t i = 0; i < jobs; ++i) store.enqueue(numbered_request(0));
    const Report report = numbered_report(1, usual_tests);
    const double claim_ms = median_of(jobs, [&](std::size_t) {
        std::optional<Claim> claim;
        const double elapsed = milliseconds_of([&] { claim = store.claim({"bench", "bench", {"c"}}); });
        store.finish(claim.value().lease, report);
        return elapsed;
    });
    const auto page_ms = [&](const JobFilter& filter) {
        return median_of(9, [&](std::size_t) { return milliseconds_of([&] { store.list(filter, "", 50); }); });
    };
    // No job is MLE, so that page takes a look at them all.
    fmt::print("{{\"claim_ms\": {:.3f}, \"page_ms\": {:.3f}, \"scan_ms\": {:.3f}}}\n", claim_ms,
               page_ms({.problems = {"1000"}}), page_ms({.verdicts = {Verdict::MLE}}));
}

void time_record(const std::string& location, std::size_t results) {
    const double record_ms = median_of(results, [&](std::size_t number) {
        const Report report = numbered_report(number, usual_tests);
        return milliseconds_of([&] {
            Store(location, {.checked_bytes = MiB, .leave_log = true}).record(report, numbered_source(number));
        });
    });
    fmt::print("{{\"record_ms\": {:.3f}}}\n", record_ms);
}

void run_mode(const std::vector<std::string>& words) {
    const std::string& mode = words.at(0);
    const auto number = [&](std::size_t index) { return std::stoul(words.at(index)); };
    if (mode == "fill") return fill(words.at(1), number(2), number(3));
    if (mode == "queue") return run_queue(words.at(1), number(2), number(3));
    if (mode == "latency") return time_latency(words.at(1), number(2));
    if (mode == "record") return time_record(words.at(1), number(2));
    throw InputError("usage", "the modes are fill, queue, latency and record");
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
    try {
        grader::run_mode({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "store_bench: %s\n", error.what());
        return 1;
    }
}
