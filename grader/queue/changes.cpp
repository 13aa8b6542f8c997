#include "grader/queue/changes.hpp"

#include <utility>

namespace grader {

void Wakeup::notify() {
    const std::lock_guard lock(mutex_);
    notified_ = true;
    changed_.notify_all();
}

bool Wakeup::wait(Duration time, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, stop, time, [this] { return notified_; });
    return std::exchange(notified_, false);
}

ChangeFeed::Subscription::Subscription(ChangeFeed& feed, const std::string& job, Listener listener) : feed_(feed) {
    const std::lock_guard lock(feed_.mutex_);
    place_ = feed_.listeners_.emplace(job, std::move(listener));
}

ChangeFeed::Subscription::~Subscription() {
    const std::lock_guard lock(feed_.mutex_);
    feed_.listeners_.erase(place_);
}

ChangeFeed::ChangeFeed(Store& store) : watcher_(store.watch([this](const StoreChange& change) { announce(change); })) {}

void ChangeFeed::announce(const StoreChange& change) {
    const std::lock_guard lock(mutex_);
    auto [at, end] = change.kind == StoreChange::Kind::Unknown
                         ? std::pair(listeners_.begin(), listeners_.end())
                         : listeners_.equal_range(change.kind == StoreChange::Kind::Queued ? "" : change.job);
    for (; at != end; ++at) at->second(change.kind);
}

}  // namespace grader
