#include "grader/base/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <vector>

#include "grader/base/identifiers.hpp"
#include "grader/base/units.hpp"

namespace grader {
namespace {

/// Unlinks the files in a folder and returns the names of the folders in it that are not empty.
std::optional<std::vector<std::string>> remove_leaves(int directory) {
    DIR* listing = fdopendir(openat(directory, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (listing == nullptr) return std::nullopt;
    std::vector<std::string> folders;
    bool failed = false;
    while (const dirent* entry = readdir(listing)) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == ".." || unlinkat(directory, entry->d_name, 0) == 0 || errno == ENOENT) continue;
        if (errno != EISDIR) {
            failed = true;
        } else if (unlinkat(directory, entry->d_name, AT_REMOVEDIR) != 0) {
            folders.emplace_back(name);
        }
    }
    closedir(listing);
    if (failed) return std::nullopt;
    return folders;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit) {
    const Fd file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0) {
        const int cause = errno;
        throw InputError(cause == ENOENT ? "file_not_found" : "unreadable_file",
                         "cannot read " + path.string() + ": " + std::generic_category().message(cause));
    }
    if (!S_ISREG(status.st_mode)) throw InputError("unreadable_file", path.string() + " is not a regular file");
    const auto size = static_cast<std::uint64_t>(status.st_size);
    if (size > limit) {
        throw InputError("file_too_large",
                         path.string() + " is " + format_size(size) + ", over the limit of " + format_size(limit));
    }
    return read_start(file.get(), limit);
}

std::optional<std::string> try_read_file(const fs::path& path, std::size_t limit) {
    const Fd file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (!file) return std::nullopt;
    try {
        return read_start(file.get(), limit);
    } catch (const Error&) {
        return std::nullopt;
    }
}

void write_file(const fs::path& path, std::string_view content, mode_t mode) {
    if (path.has_parent_path()) make_directories(path.parent_path());
    write_all(open_file(path, O_WRONLY | O_CREAT | O_TRUNC, mode).get(), content, path);
}

void make_directories(const fs::path& path, mode_t mode) {
    if (mkdir(path.c_str(), mode) == 0 || errno == EEXIST) return;
    if (errno == ENOENT && path.has_relative_path() && path.has_parent_path()) {
        make_directories(path.parent_path());
        if (mkdir(path.c_str(), mode) == 0 || errno == EEXIST) return;
    }
    throw_errno("make the folder", path);
}

bool empty_directory(int directory) noexcept {
    // One descriptor walks down and back up, so that no depth exhausts descriptors or the stack.
    fchmod(directory, 0700);
    Fd current(fcntl(directory, F_DUPFD_CLOEXEC, 0));
    std::vector<std::vector<std::string>> pending;
    while (current) {
        auto folders = remove_leaves(current.get());
        if (!folders) return false;
        pending.push_back(std::move(*folders));
        while (pending.back().empty()) {
            pending.pop_back();
            if (pending.empty()) return true;
            current = Fd(openat(current.get(), "..", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
            if (unlinkat(current.get(), pending.back().back().c_str(), AT_REMOVEDIR) != 0) return false;
            pending.back().pop_back();
        }
        const char* next = pending.back().back().c_str();
        std::ignore = fchmodat(current.get(), next, 0700, 0);
        current = Fd(openat(current.get(), next, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    }
    return false;
}

bool remove_tree(const fs::path& path) noexcept {
    if (unlink(path.c_str()) == 0 || errno == ENOENT) return true;
    if (errno != EISDIR) return false;
    chmod(path.c_str(), 0700);
    const Fd directory(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    return directory && empty_directory(directory.get()) && rmdir(path.c_str()) == 0;
}

AtomicFile::AtomicFile(fs::path path, mode_t mode) : path_(std::move(path)) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path_, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        file_ = open_file(path_, O_WRONLY);
        return;
    }
    if (fs::exists(status)) path_ = fs::canonical(path_);
    const fs::path draft = path_.parent_path() / (".grader-" + random_hex(8));
    file_ = Fd(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (!file_) throw_errno("write", path_);
    draft_ = draft;
}

AtomicFile::~AtomicFile() {
    if (!draft_.empty()) unlink(draft_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
    pending_ += bytes;
    if (pending_.size() < 64 * KiB) return;
    write_all(file_.get(), pending_, path_);
    pending_.clear();
}

void AtomicFile::commit() {
    write_all(file_.get(), std::exchange(pending_, {}), path_);
    if (draft_.empty()) return;
    if (fdatasync(file_.get()) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) throw_errno("write", path_);
    draft_.clear();
}

TempDir::TempDir(const fs::path& parent) {
    const fs::path above = parent.empty() ? temp_directory() : parent;
    std::string name = above / "grader-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw_errno("make a temporary folder in", above);
    path_ = name;
}

TempDir::~TempDir() {
    if (!path_.empty()) remove_tree(path_);
}

Fd make_nameless_file() {
    const TempDir folder;
    return open_file(folder.path() / "file", O_RDWR | O_CREAT | O_EXCL, 0600);
}

fs::path temp_directory() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && chosen[0] == '/' ? chosen : "/tmp";
}

}  // namespace grader
