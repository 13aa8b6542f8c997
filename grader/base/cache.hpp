#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "grader/base/fd.hpp"

namespace grader {

/// A finished, read-only folder in the cache. It is not evicted while this object lives.
class CacheEntry {
public:
    CacheEntry(fs::path root, Fd pin, bool fresh);

    [[nodiscard]] const fs::path& path() const { return files_; }

    /// True if the call that returned it also made it.
    [[nodiscard]] bool fresh() const { return fresh_; }

    /// False once any of its files was changed or deleted: a long-lived holder asks before each use.
    [[nodiscard]] bool intact() const;

private:
    fs::path files_;
    Fd pin_;
    bool fresh_;
};

/// Folders stored by key, bounded in total size by evicting the least recently used. Safe for concurrent threads and
/// processes; a damaged entry counts as absent, and the whole cache may be deleted at any time.
class Cache {
public:
    struct Usage {
        std::uint64_t entries = 0;
        std::uint64_t bytes = 0;
    };

    /// Under the user's cache folder, with the capacity in GRADER_CACHE_SIZE, by default 4 GiB.
    Cache();
    Cache(fs::path root, std::uint64_t capacity);

    /// `key` is a file name such as "program-<digest>". Null if absent.
    [[nodiscard]] std::shared_ptr<const CacheEntry> find(std::string_view key) const;

    /// Finds the entry, or has `fill` write it into an empty folder. Concurrent callers wait for one filling. If
    /// `fill` throws, nothing is kept. If the disk fills, old entries are evicted and `fill` is called again.
    std::shared_ptr<const CacheEntry> obtain(std::string_view key, const std::stop_token& stop,
                                             const std::function<void(const fs::path& folder)>& fill);

    [[nodiscard]] const fs::path& root() const { return root_; }
    [[nodiscard]] std::uint64_t capacity() const { return capacity_; }
    [[nodiscard]] Usage usage() const;

    /// Evicts entries that nobody is using until at most `bytes` remain.
    void shrink_to(std::uint64_t bytes);

private:
    std::shared_ptr<const CacheEntry> find_or_fill(std::string_view key, const std::stop_token& stop,
                                                   const std::function<void(const fs::path& folder)>& fill);
    void count_added(std::uint64_t bytes);

    fs::path root_;
    std::uint64_t capacity_;
};

}  // namespace grader
