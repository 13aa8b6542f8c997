#pragma once

#include "grader/cli/options.hpp"
#include "grader/cli/store_options.hpp"
#include "grader/queue/settings.hpp"

namespace grader {

/// The flags that `serve` and `worker` share.
class WorkerOptions {
public:
    void declare(Arguments& arguments, int least_jobs);
    [[nodiscard]] WorkerSettings settings() const;

private:
    StoreOptions store_;
    EngineOptions engine_;
    WorkerSettings given_;
};

/// --listen; `address` holds the default.
void declare_listen(Arguments& arguments, http::Address& address);

/// A long-running command logs its main steps, with the time, even without --verbose.
void log_as_a_service(const Invocation& invocation);

}  // namespace grader
