#include "grader/explain/fix/checks.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "grader/base/text.hpp"
#include "grader/explain/deadline.hpp"
#include "grader/explain/shrink/oracle.hpp"

namespace grader::explaining {
namespace {

using mutating::VariantRun;

std::int64_t steps_of(const VariantRun& run) {
    return std::accumulate(run.profile.hits.begin(), run.profile.hits.end(), std::int64_t{0});
}

std::vector<bool> lines_reached(const Check& check) {
    return {check.original.profile.hits.begin(), check.original.profile.hits.end()};
}

}  // namespace

Check make_check(mutating::VariantRunner& runner, mutating::Example example, mutating::RunCap cap, std::size_t worker,
                 const std::stop_token& stop) {
    using std::chrono::milliseconds;
    Check check{std::move(example)};
    cap.profile = true;
    check.original = runner.run({}, check.example, cap, worker, stop);
    // A run that never ends says nothing of what a right one takes.
    const bool endless = check.original.ending == VariantRun::Ending::TimedOut;
    check.cap = {100'000 + (endless ? 0 : 10 * steps_of(check.original)),
                 milliseconds(8) + (endless ? milliseconds(8) : 3 * check.original.cpu)};
    return check;
}

std::vector<Check> make_checks(mutating::VariantRunner& runner, std::span<const mutating::Example> examples,
                               Duration limit, std::size_t workers, Duration time, const std::stop_token& stop) {
    std::vector<Check> all(examples.size());
    all[0] = make_check(runner, examples[0], {.cpu = limit}, 0, stop);
    const mutating::RunCap quick{2 * all[0].cap.steps,
                                 std::min<Duration>(limit, std::chrono::milliseconds(10) + all[0].cap.cpu)};
    for_at_most(time, stop, [&](const std::stop_token& deadline) {
        lowest_index_where(examples.size() - 1, workers, deadline,
                           [&](std::size_t index, std::size_t worker, const std::stop_token& token) {
                               all[index + 1] = make_check(runner, examples[index + 1], quick, worker, token);
                               return false;
                           });
    });
    // A run that is cut short here is only slow, unless the failure to explain is a timeout.
    const bool timeouts_fail = all[0].original.ending == VariantRun::Ending::TimedOut;
    std::erase_if(all, [&](const Check& check) {
        return check.original.ending == VariantRun::Ending::NotBuilt ||
               (check.original.ending == VariantRun::Ending::TimedOut && !timeouts_fail);
    });
    if (std::ranges::all_of(all, [](const Check& check) { return check.original.passed; })) return {};

    // By outcome: how many checks before this one reach the same lines, and its index.
    std::array<std::vector<std::pair<std::size_t, std::size_t>>, 2> ranked;
    std::array<std::map<std::vector<bool>, std::size_t>, 2> seen;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const bool passed = all[i].original.passed;
        ranked[passed].emplace_back(seen[passed][lines_reached(all[i])]++, i);
    }
    std::vector<Check> checks;
    for (auto& list : ranked) std::ranges::sort(list);
    for (std::size_t place = 0; checks.size() < all.size(); ++place) {
        for (const auto& list : ranked) {
            if (place < list.size()) checks.push_back(std::move(all[list[place].second]));
        }
    }
    return checks;
}

bool reaches(const mutating::Profile& profile, const mutating::Mutation& mutation) {
    if (mutation.first_line == 0 || mutation.last_line >= profile.hits.size()) return true;
    return std::any_of(&profile.hits[mutation.first_line], &profile.hits[mutation.last_line] + 1,
                       [](std::int32_t hits) { return hits != 0; });
}

double distance_of(const VariantRun& run, std::string_view answer) {
    constexpr std::size_t most_compared = 2000;
    if (run.passed) return 0;
    if (run.ending != VariantRun::Ending::Finished) return 1.2;
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(answer, run.output).in1 - answer.begin());
    const std::size_t skipped = common - std::min(common, most_compared / 2);
    std::vector<std::string> expected = split_words(answer.substr(skipped, most_compared));
    std::vector<std::string> output = split_words(std::string_view(run.output).substr(skipped, most_compared));
    const auto total = static_cast<double>(std::max({expected.size(), output.size(), std::size_t{1}}));
    const auto leading = static_cast<double>(std::ranges::mismatch(expected, output).in1 - expected.begin());
    std::ranges::sort(expected);
    std::ranges::sort(output);
    std::vector<std::string> shared;
    std::ranges::set_intersection(expected, output, std::back_inserter(shared));
    return 1 - 0.45 * (leading + static_cast<double>(shared.size())) / total;
}

}  // namespace grader::explaining
