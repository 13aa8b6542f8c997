#include "grader/explain/diagnose/growth.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "grader/explain/deadline.hpp"
#include "grader/explain/diagnose/diagnosis.hpp"
#include "grader/explain/shrink/oracle.hpp"
#include "grader/explain/shrink/shrinker.hpp"

namespace grader::explaining {
namespace {

/// Sizes that grow by a constant factor, so that each order of magnitude is seen.
std::vector<std::size_t> tests_to_time(const Harness& harness) {
    constexpr double steps = 12;
    const auto size_of_test = [&](std::size_t test) { return static_cast<double>(harness.input_sizes[test] + 1); };
    const double factor = std::pow(size_of_test(harness.by_size.back()) / size_of_test(harness.by_size[0]), 1 / steps);
    std::vector<std::size_t> tests;
    for (const std::size_t test : harness.by_size) {
        const bool larger = tests.empty() || size_of_test(test) > size_of_test(tests.back()) * factor;
        if (larger || harness.by_size.size() <= std::size_t{12}) tests.push_back(test);
    }
    return tests;
}

}  // namespace

std::vector<TimedTest> measure_growth(Pool& pool, const Harness& harness, const Report& report, Duration budget,
                                      const std::stop_token& stop) {
    const auto timed = [&](std::size_t test, const TestResult& result) {
        return TimedTest{harness.problem().tests[test].name, harness.input_sizes[test], result.cpu, result.verdict};
    };
    const auto failed = static_cast<std::size_t>(report.first_failure() - report.tests.data());
    std::vector<std::size_t> tests = tests_to_time(harness);
    if (std::ranges::find(tests, failed) == tests.end()) tests.push_back(failed);
    std::ranges::stable_sort(tests, {}, [&](std::size_t test) { return harness.input_sizes[test]; });

    std::vector<TimedTest> growth;
    for (const std::size_t test : tests) growth.push_back(timed(test, report.tests[test]));
    const auto testers = make_testers(pool, harness, harness.limits);
    for_at_most(budget, stop, [&](const std::stop_token& deadline) {
        lowest_index_where(
            tests.size(), pool.slots(), deadline, [&](std::size_t i, std::size_t worker, const std::stop_token& token) {
                if (growth[i].verdict == Verdict::Skipped) {
                    growth[i] = timed(tests[i], testers[worker]->run_stored(tests[i], token).outcome.result);
                }
                return growth[i].verdict == Verdict::TLE;
            });
    });
    std::erase_if(growth, [](const TimedTest& test) { return test.verdict == Verdict::Skipped; });
    return growth;
}

std::string describe_growth(const std::vector<TimedTest>& growth, const TimedTest& timeout, Duration limit) {
    if (timeout.cpu < limit / 2)
        return "The program spends its time waiting, not computing: it sleeps, or waits for input that never comes.";
    const auto first_timeout = std::ranges::find(growth, Verdict::TLE, &TimedTest::verdict);
    const std::uint64_t smallest = first_timeout == growth.end() ? timeout.input_bytes : first_timeout->input_bytes;
    const std::string where = "The program runs out of time on an input of " + format_size(smallest);

    // Below some milliseconds above the start-up time, the figures are noise.
    Duration start_up = limit;
    for (const TimedTest& test : growth) start_up = std::min(start_up, test.cpu);
    std::vector<TimedTest> slow;
    std::ranges::copy_if(growth, std::back_inserter(slow), [&](const TimedTest& test) {
        return test.verdict != Verdict::TLE && test.cpu > 2 * start_up + std::chrono::milliseconds(5);
    });
    if (slow.size() >= 2 && slow.back().input_bytes >= 2 * slow[0].input_bytes && slow[0].input_bytes > 0) {
        const double times = std::chrono::duration<double>(slow.back().cpu - start_up) / (slow[0].cpu - start_up);
        const double sizes = static_cast<double>(slow.back().input_bytes) / static_cast<double>(slow[0].input_bytes);
        const double doubling = std::pow(times, 1 / std::log2(sizes));
        if (doubling >= 1.5)
            return fmt::format("{}. Twice the input takes about {:.1f} times as long.", where, doubling);
    }
    if (smallest > 16 * KiB) return where + ": it does too much work for an input of that size.";
    return where +
           ". With so little input, either a loop never ends, or the work grows with the values in the input, or "
           "exponentially with its length.";
}

std::vector<HotLine> measure_hot_lines(mutating::VariantRunner& runner, const mutating::EditableSource& source,
                                       const Failure& failure, Duration limit, const std::stop_token& stop) {
    constexpr std::size_t most_lines = 3;
    constexpr double least_share = 0.1;
    if (!runner.uses_schemata() || failure.input.size() > max_shrinkable_bytes) return {};
    const mutating::RunCap cap{
        .cpu = std::clamp<Duration>(limit, std::chrono::milliseconds(300), std::chrono::seconds(2)), .profile = true};
    const mutating::Profile profile = runner.run({}, {failure.input, "", failure.test}, cap, 0, stop).profile;
    const double total = std::accumulate(profile.time.begin(), profile.time.end(), 1e-9);
    std::vector<HotLine> lines;
    for (std::size_t line = 1; line < profile.time.size(); ++line) {
        if (profile.time[line] < least_share * total) continue;
        lines.push_back({source.file().path, line, source_line_of(source.file(), source.source().encoding, line),
                         profile.time[line] / total, static_cast<std::uint32_t>(profile.hits[line])});
    }
    std::ranges::stable_sort(lines, std::greater<>(), &HotLine::share);
    lines.resize(std::min(lines.size(), most_lines));
    return lines;
}

}  // namespace grader::explaining
