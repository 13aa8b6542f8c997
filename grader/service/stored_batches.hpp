#pragma once

#include "grader/service/judge_service.hpp"
#include "grader/store/store.hpp"

namespace grader {

/// Both throw InputError("unknown_batch"). The gradebook is the batch as it stands; `store` must outlive it.
BatchRecord require_batch(Store& store, const std::string& id);
Gradebook load_gradebook(Store& store, const std::string& id);

/// Has `change` edit a batch's manifest, with no other change in between. It may be called again.
void update_manifest(Store& store, const std::string& id, const std::function<void(BatchManifest&)>& change);

/// The files of a job that must be there.
Source stored_source(Store& store, const std::string& job);

/// The batch operations of a service that has the store at hand.
class StoredBatches : public JudgeService {
public:
    OpenedBatch open_batch(BatchRequest request) override;
    void skip_in_batch(const std::string& id, const std::vector<SkippedFile>& refused) override;
    std::size_t unfinished_in_batch(const std::string& id) override;
    void cancel_batch(const std::string& id) override;
    Gradebook gradebook(const OpenedBatch& batch) override { return load_gradebook(store(), batch.id); }

protected:
    virtual Store& store() = 0;

    /// The one that the problem has now.
    virtual std::string problem_digest(const std::string& id) = 0;
};

}  // namespace grader
