#include "grader/sandbox/kept_boxes.hpp"

#include <poll.h>

#include <algorithm>

namespace grader {
namespace {

/// An older box might have an interpreter that has since been upgraded.
constexpr std::chrono::seconds longest_kept(30);

std::string key_of(const View& view, const std::string& purpose) {
    std::string key = purpose + '\0' + std::to_string(view.scratch_bytes);
    for (const View::Share& share : view.shares) key += '\0' + share.name + '\0' + share.folder.native();
    for (const fs::path& path : view.toolchains) key += '\0' + path.native();
    return key;
}

}  // namespace

BoxLease KeptBoxes::lease(const View& view, const std::string& purpose) {
    if (purpose.empty()) return {new Box(pool_, view), std::default_delete<Box>()};
    Kept kept{key_of(view, purpose), Clock::now()};
    {
        const std::lock_guard lock(mutex_);
        idle_.remove_if([&](const Kept& idle) { return kept.opened - idle.opened > longest_kept; });
        if (const auto found = std::ranges::find(idle_, kept.key, &Kept::key); found != idle_.end()) {
            // The channel of an idle box has something to read only if the box has died.
            pollfd event{found->box->finished_signal(), POLLIN, 0};
            if (poll(&event, 1, 0) == 0) kept = std::move(*found);
            idle_.erase(found);
        }
    }
    if (!kept.box) kept.box = std::make_unique<Box>(pool_, view);
    return {kept.box.release(), [this, key = std::move(kept.key), opened = kept.opened](Box* box) {
                keep({key, opened, std::unique_ptr<Box>(box)});
            }};
}

void KeptBoxes::keep(Kept kept) noexcept try {
    if (!kept.box->is_idle()) return;
    kept.box->clear();
    if (kept.box->view().has_replaceable_share()) kept.box->replace_share({}, {});
    const std::lock_guard lock(mutex_);
    idle_.push_front(std::move(kept));
    if (idle_.size() > most_) idle_.pop_back();
} catch (const std::exception&) {
    return;  // A box that cannot be emptied is closed.
}

}  // namespace grader
