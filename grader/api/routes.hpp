#pragma once

#include "grader/api/router.hpp"
#include "grader/judge/engine.hpp"
#include "grader/queue/admission.hpp"
#include "grader/queue/changes.hpp"

/// The daemon's routes, a file a group; docs/openapi.json describes them. What they are given must outlive the router.
/// `closing` ends the requests that wait.
namespace grader {

inline constexpr std::uint64_t max_body_bytes = 16 * MiB;

void add_submit_routes(Router& router, Admission& admission, Store& store, ChangeFeed& changes,
                       const std::stop_token& closing);
void add_result_routes(Router& router, Store& store);
void add_event_route(Router& router, Store& store, ChangeFeed& changes, const std::stop_token& closing);
void add_batch_routes(Router& router, Admission& admission, Store& store, const Catalog& catalog,
                      const Languages& languages, const std::stop_token& closing);
void add_problem_routes(Router& router, const Catalog& catalog, const Admission& admission);

/// `engine` is null if the daemon judges nothing itself.
void add_language_route(Router& router, const Languages& languages, Store& store, Engine* engine,
                        const std::stop_token& closing);
void add_status_routes(Router& router, Store& store, const std::stop_token& draining);
void add_file_routes(Router& router);

/// Needs no store.
void show_health(const RoutedRequest& request);

/// Throws InputError("unknown_submission").
StoredJob require_job(Store& store, const std::string& id);

}  // namespace grader
