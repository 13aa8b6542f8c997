#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "grader/sandbox/box.hpp"

namespace grader {

/// A box, and what becomes of it when its user is done.
using BoxLease = std::unique_ptr<Box, std::function<void(Box*)>>;

/// Boxes that wait, emptied, for the next program, so that it finds their fork servers started. Such a server has seen
/// no test and no source, and a box passes no more from one program to the next than from one run to the next.
/// Thread-safe; it must outlive its leases.
class KeptBoxes {
public:
    KeptBoxes(Pool& pool, std::size_t most) : pool_(pool), most_(most) {}

    /// A box that was last leased with this view and `purpose`, or else a new one. `purpose` must hold all that its
    /// fork server is started with. With an empty one the box is new, and is not kept.
    BoxLease lease(const View& view, const std::string& purpose);

private:
    using Clock = std::chrono::steady_clock;

    struct Kept {
        std::string key;
        Clock::time_point opened;
        std::unique_ptr<Box> box;
    };

    void keep(Kept kept) noexcept;

    Pool& pool_;
    const std::size_t most_;
    std::mutex mutex_;
    std::list<Kept> idle_;  ///< The last used comes first.
};

}  // namespace grader
