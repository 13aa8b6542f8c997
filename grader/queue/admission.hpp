#pragma once

#include <map>
#include <mutex>

#include "grader/base/cache.hpp"
#include "grader/client/submission.hpp"
#include "grader/compile/languages.hpp"
#include "grader/problem/catalog.hpp"
#include "grader/queue/job_options.hpp"
#include "grader/queue/problem_bundle.hpp"
#include "grader/queue/settings.hpp"

namespace grader {

/// The one way into the queue: whatever can be refused is refused here, before it is acknowledged. Thread-safe.
class Admission {
public:
    /// A problem as it is now, for any number of jobs.
    struct Target {
        std::shared_ptr<const Problem> problem;
        std::optional<ProblemBundle> bundle;  ///< Where workers may be on other machines.
    };

    /// Once `draining` asks, nothing more is admitted.
    Admission(Store& store, const Catalog& catalog, const Languages& languages, const DaemonSettings& settings,
              std::stop_token draining);

    /// Throws InputError("unknown_problem"), or Error("bad_problem") if it is there and cannot be read.
    [[nodiscard]] std::shared_ptr<const Problem> load(const std::string& id) const;
    Target target(const std::string& id);
    std::string digest(const std::string& id);

    /// Returns once the job is on disk. `options` gives what a submission has no field for. Throws InputError, and as
    /// Store::enqueue does.
    Receipt admit(const Target& target, Submission submission, JobKind kind = JobKind::Judge, JobOptions options = {},
                  std::string_view idempotency_key = {});

    /// Throws QueueFull unless the queue has room for this many more.
    void require_room(std::size_t jobs);

    [[nodiscard]] const Limits& caps() const { return caps_; }
    [[nodiscard]] const std::string& default_encoding() const { return encoding_; }

private:
    Store& store_;
    const Catalog& catalog_;
    const Languages& languages_;
    std::vector<fs::path> problem_folders_;
    const std::size_t max_queued_;
    const Limits caps_;
    std::string encoding_;
    const std::stop_token draining_;
    Cache cache_;
    std::mutex publishing_;
};

}  // namespace grader
