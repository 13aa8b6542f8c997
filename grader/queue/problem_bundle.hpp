#pragma once

#include <map>
#include <memory>
#include <string>

#include "grader/base/cache.hpp"
#include "grader/model/problem.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// A problem made ready to reach workers through the store: a zip of its description, with its
/// programs inside, and of its test data and solutions.
class ProblemBundle {
public:
    ProblemBundle(const Problem& problem, Cache& cache, const std::stop_token& stop);

    /// A digest of all that it holds; the same on every machine.
    [[nodiscard]] const std::string& key() const { return key_; }

    void publish(Store& store) const;

private:
    std::map<std::string, std::string> texts_;  ///< These two are by path in the zip.
    std::map<std::string, fs::path> files_;
    std::string key_;
};

/// The problem with this key, from the cache or else the store. Throws Error("bad_bundle") unless its content gives the
/// same key again.
std::shared_ptr<const Problem> fetch_problem(const std::string& key, Store& store, Cache& cache,
                                             const std::stop_token& stop);

}  // namespace grader
