// Layout: ROOT/v1/KEY/{files/, manifest}. An entry is filled in ROOT/v1/KEY.draft under an exclusive flock on that
// folder and published by a rename. Readers hold a shared flock on the entry; eviction needs the exclusive one.
// The manifest holds the entry's size and a digest of its files' names, sizes and times.
#include "grader/base/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <thread>
#include <vector>

#include "grader/base/files.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/host.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/base/units.hpp"

namespace grader {
namespace {

constexpr const char* cache_layout = "v1";

std::vector<fs::path> files_beneath(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        paths.push_back(at->path());
    }
    return paths;
}

std::string describe_files(const fs::path& folder) {
    std::vector<fs::path> paths = files_beneath(folder);
    std::sort(paths.begin(), paths.end(), [](const auto& a, const auto& b) { return a.native() < b.native(); });
    paths.push_back(folder);
    Hasher hasher("cache manifest 1");
    std::uint64_t bytes = 4 * KiB;
    for (const fs::path& path : paths) {
        struct stat status {};
        if (lstat(path.c_str(), &status) != 0) return "";
        bytes += std::max<std::uint64_t>(status.st_size, 4 * KiB);
        hasher.add("name", path.native().substr(folder.native().size())).add_number("mode", status.st_mode & 0170555);
        if (S_ISDIR(status.st_mode)) continue;
        hasher.add_number("size", status.st_size);
        hasher.add_number("time", status.st_mtim.tv_sec * 1'000'000'000ULL + status.st_mtim.tv_nsec);
    }
    return std::to_string(bytes) + " " + hasher.hex() + "\n";
}

std::uint64_t leading_number(const fs::path& file) {
    return std::strtoull(try_read_file(file, 32).value_or("").c_str(), nullptr, 10);
}

/// Root's programs run as another user, who must be able to read them whatever the umask.
void open_to_all_users(const fs::path& folder) {
    chmod(folder.c_str(), 0755);
    for (const fs::path& path : files_beneath(folder)) {
        struct stat status {};
        if (lstat(path.c_str(), &status) != 0 || S_ISLNK(status.st_mode)) continue;
        chmod(path.c_str(), (status.st_mode & S_IXUSR) != 0 ? 0755 : 0644);
    }
}

/// Empty if the lock is taken, or the folder was moved away before we had it.
Fd try_lock_folder(const fs::path& path, int kind) {
    Fd folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    struct stat held {};
    struct stat named {};
    const bool locked = folder && flock(folder.get(), kind | LOCK_NB) == 0 && fstat(folder.get(), &held) == 0 &&
                        stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino;
    return locked ? std::move(folder) : Fd();
}

/// Frees the name at once, so that nobody finds a half-removed entry.
void discard(const fs::path& path) {
    const fs::path doomed = path.parent_path() / (random_hex(8) + ".old");
    if (rename(path.c_str(), doomed.c_str()) == 0) remove_tree(doomed);
}

struct StoredEntry {
    fs::path path;
    fs::file_time_type used;
    std::uint64_t bytes;
};

/// Drafts and half-removed entries are listed too, with no size.
std::vector<StoredEntry> stored_entries(const fs::path& folder) {
    std::vector<StoredEntry> entries;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        std::error_code ignored;
        if (!at->is_directory(ignored)) continue;
        entries.push_back({at->path(), at->last_write_time(ignored), leading_number(at->path() / "manifest")});
    }
    return entries;
}

std::uint64_t configured_capacity() {
    const std::string chosen = environment_value("GRADER_CACHE_SIZE");
    return chosen.empty() ? 4 * GiB : parse_size(chosen, "GRADER_CACHE_SIZE");
}

}  // namespace

CacheEntry::CacheEntry(fs::path root, Fd pin, bool fresh)
    : files_(std::move(root /= "files")), pin_(std::move(pin)), fresh_(fresh) {}

bool CacheEntry::intact() const {
    const std::string recorded = try_read_file(files_.parent_path() / "manifest", 256).value_or("");
    return !recorded.empty() && recorded == describe_files(files_);
}

Cache::Cache() : Cache(cache_directory(), configured_capacity()) {}

Cache::Cache(fs::path root, std::uint64_t capacity) : root_(std::move(root)), capacity_(capacity) {}

std::shared_ptr<const CacheEntry> Cache::find(std::string_view key) const {
    const fs::path path = root_ / cache_layout / key;
    Fd pin = try_lock_folder(path, LOCK_SH);
    if (!pin) return nullptr;
    futimens(pin.get(), nullptr);
    auto entry = std::make_shared<const CacheEntry>(path, std::move(pin), false);
    return entry->intact() ? entry : nullptr;
}

std::shared_ptr<const CacheEntry> Cache::obtain(std::string_view key, const std::stop_token& stop,
                                                const std::function<void(const fs::path&)>& fill) {
    for (const std::uint64_t percent_kept : {50, 0}) {
        try {
            return find_or_fill(key, stop, fill);
        } catch (const DiskFull&) {
            shrink_to(usage().bytes / 100 * percent_kept);
        }
    }
    return find_or_fill(key, stop, fill);
}

std::shared_ptr<const CacheEntry> Cache::find_or_fill(std::string_view key, const std::stop_token& stop,
                                                      const std::function<void(const fs::path&)>& fill) {
    const fs::path path = root_ / cache_layout / key;
    const fs::path draft = path.native() + ".draft";
    Fd lock;
    while (true) {
        if (auto entry = find(key)) return entry;
        throw_if_stopped(stop);
        make_directories(root_, 0700);
        make_directories(draft);
        lock = try_lock_folder(draft, LOCK_EX);
        if (lock) break;
        if (errno == ENOTDIR) unlink(draft.c_str());
        if (errno == EACCES || errno == ENOLCK || errno == EMFILE) throw_errno("lock", draft);
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
    std::string manifest;
    try {
        if (auto entry = find(key)) {
            discard(draft);
            return entry;
        }
        empty_directory(lock.get());
        make_directories(draft / "files");
        fill(draft / "files");
        open_to_all_users(draft / "files");
        manifest = describe_files(draft / "files");
        write_file(draft / "manifest", manifest);
        flock(lock.get(), LOCK_SH);
        discard(path);
        struct stat status {};
        if (fstat(lock.get(), &status) == 0 && status.st_nlink == 0) {
            throw Error("cache_deleted", "the cache " + root_.string() + " was deleted while it was being written");
        }
        if (rename(draft.c_str(), path.c_str()) != 0) throw_errno("publish", path);
    } catch (...) {
        discard(draft);
        throw;
    }
    count_added(std::strtoull(manifest.c_str(), nullptr, 10));
    return std::make_shared<const CacheEntry>(path, std::move(lock), true);
}

/// A running total spares a scan of the whole cache for each new entry; a scan corrects it.
void Cache::count_added(std::uint64_t bytes) {
    const fs::path path = root_ / cache_layout / "total";
    const Fd file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644));
    if (!file || flock(file.get(), LOCK_EX) != 0) return;
    const std::uint64_t before = leading_number(path);
    std::uint64_t total = before == 0 ? usage().bytes : before + bytes;
    if (total > capacity_) {
        shrink_to(capacity_ / 5 * 4);
        total = usage().bytes;
    }
    // Without a total, the next new entry causes a scan.
    const std::string line = std::to_string(total) + "\n";
    if (write(file.get(), line.data(), line.size()) < 0) unlink(path.c_str());
}

Cache::Usage Cache::usage() const {
    Usage usage;
    for (const StoredEntry& entry : stored_entries(root_ / cache_layout)) {
        usage.entries += entry.bytes > 0;
        usage.bytes += entry.bytes;
    }
    return usage;
}

void Cache::shrink_to(std::uint64_t bytes) {
    std::vector<StoredEntry> entries = stored_entries(root_ / cache_layout);
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.used < b.used; });
    std::uint64_t total = 0;
    for (const StoredEntry& entry : entries) total += entry.bytes;
    for (const StoredEntry& entry : entries) {
        if (total <= bytes && entry.bytes > 0) continue;
        const Fd lock = try_lock_folder(entry.path, LOCK_EX);
        if (!lock) continue;
        discard(entry.path);
        total -= entry.bytes;
    }
}

}  // namespace grader
