#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/report/gradebook.hpp"
#include "grader/store/store.hpp"

/// A batch in the store. Nothing here needs an engine.
namespace grader {

/// The batch as it stands, finished or not; `store` must outlive it. Throws InputError("unknown_batch").
Gradebook load_gradebook(Store& store, const std::string& id);

/// The id of the batch that `key` stands for, which is made if need be. A new download often takes an old one's name,
/// so an earlier batch that has no submission in common with `manifest` is left alone.
std::string open_batch_for(Store& store, const std::string& key, const BatchManifest& manifest);

/// The digest that a problem has now, by its id. Empty has all its submissions judged again.
using ProblemDigests = std::function<std::string(const std::string& problem)>;

/// Makes `manifest` that of the batch `id`, and returns the indexes of the entries that must now be judged or queued.
/// Those are left out that are queued already, or have a result other than JE for the same source, tests and settings.
/// Every other result is withdrawn, and noted in the manifest so that a changed verdict can be told.
std::vector<std::size_t> begin_batch(Store& store, const std::string& id, BatchManifest& manifest,
                                     const ProblemDigests& digest_of_problem);

/// An entry that turned out not to be judgeable.
struct Refusal {
    std::string path;
    std::string reason;
};

/// Moves entries of a stored batch to its skipped files.
void skip_entries(Store& store, const std::string& id, const std::vector<Refusal>& refusals);
void skip_entries(BatchManifest& manifest, const std::vector<Refusal>& refusals);

}  // namespace grader
