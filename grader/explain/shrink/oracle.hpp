#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace grader::explaining {

enum class Finding { Unusable, Passes, Fails };

struct Observation {
    Observation(Finding found = Finding::Unusable, std::size_t answer_hash = 0) : finding(found), answer(answer_hash) {}

    Finding finding;
    std::size_t answer;  ///< A hash of the right answer.
};

/// Tries one input. Calls that overlap have different `worker` numbers, each below the number of workers.
using Oracle = std::function<Observation(const std::string& input, std::size_t worker, const std::stop_token& stop)>;

/// Calls `fails(index, worker, stop)` for the indexes below `count`, in order on `workers` threads, and returns the
/// lowest for which it is true. All lower ones have been tried; some higher ones may have been.
std::optional<std::size_t> lowest_index_where(
    std::size_t count, std::size_t workers, const std::stop_token& stop,
    const std::function<bool(std::size_t, std::size_t, const std::stop_token&)>& fails);

/// Asks an oracle about lists of candidates, and about each input only once. Its answers and its count do not depend on
/// the number of workers. Throws Interrupted on `stop`.
class CachedOracle {
public:
    /// Makes the candidate with an index, if there is one. Called from several threads at once.
    using Candidates = std::function<std::optional<std::string>(std::size_t)>;

    struct Hit {
        std::size_t index = 0;
        std::string input;
    };

    CachedOracle(Oracle oracle, std::size_t workers, std::stop_token stop)
        : uncached_(std::move(oracle)), workers_(workers), stop_(std::move(stop)) {}

    std::optional<Hit> first_failing(std::size_t count, const Candidates& candidates);
    Observation ask(const std::string& input);

    /// The different inputs that a single worker would have tried.
    [[nodiscard]] std::size_t tries() const { return counted_.size(); }

private:
    Observation lookup_or_run(const std::string& input, std::size_t key, std::size_t worker,
                              const std::stop_token& stop);

    Oracle uncached_;
    std::size_t workers_;
    std::stop_token stop_;
    std::mutex mutex_;
    std::unordered_map<std::size_t, Observation> cache_;
    std::unordered_set<std::size_t> counted_;
};

}  // namespace grader::explaining
