#pragma once

#include <stop_token>

#include "grader/service/judge_service.hpp"

/// The one way in which a batch is judged, by any service.
namespace grader {

struct BatchProgress {
    std::size_t total = 0;
    std::size_t done = 0;
    std::size_t kept = 0;            ///< Of those done, how many an earlier run did.
    const Report* latest = nullptr;  ///< During the call, the result that has just come in this process.
};

/// May be empty. Called once before any work and again as submissions finish, never twice at once.
using BatchListener = std::function<void(const BatchProgress&)>;

/// Gives the source of one of a manifest's entries.
using SourceReader = std::function<Source(const BatchEntry&)>;

/// Moves the entries whose problem cannot be read to the skipped files.
void skip_unreadable_problems(JudgeService& service, BatchManifest& manifest);

/// Hands the service what it lacks of the batch. An error about one submission or its problem skips that submission.
/// Any other cancels what is unfinished, so that half of a class does not pass for all of it, and is thrown.
OpenedBatch start_batch(JudgeService& service, BatchRequest request, const SourceReader& read,
                        const BatchListener& listener, const std::stop_token& stop);

/// The same, and then waits for the results.
Gradebook run_batch(JudgeService& service, BatchRequest request, const SourceReader& read,
                    const BatchListener& listener, const std::stop_token& stop);

}  // namespace grader
