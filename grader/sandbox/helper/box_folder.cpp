#include "grader/sandbox/helper/box_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <ctime>

#include "grader/base/files.hpp"
#include "grader/base/identifiers.hpp"
#include "grader/sandbox/helper/kernel_text.hpp"

namespace grader::helper {
namespace {

constexpr std::string_view box_folder_prefix = "grader-box-";

bool anyone_can_reach(const fs::path& folder) {
    struct stat status {};
    if (stat(folder.c_str(), &status) != 0 || (status.st_mode & S_IXOTH) == 0) return false;
    return !folder.has_relative_path() || anyone_can_reach(folder.parent_path());
}

void link_or_copy(const fs::path& source, const fs::path& target) {
    std::error_code error;
    fs::copy(source, target, fs::copy_options::recursive | fs::copy_options::create_hard_links, error);
    if (!error) return;
    remove_tree(target);
    fs::copy(source, target, fs::copy_options::recursive);
}

bool exhausts(int folder, int depth, std::uint64_t& bytes, std::uint64_t& entries) {
    if (depth > 64) return true;
    for (const std::string& name : entries_starting(folder, ".", "")) {
        struct stat status {};
        if (fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        const std::uint64_t size = S_ISREG(status.st_mode) ? status.st_blocks * 512 / status.st_nlink : 0;
        if (size > bytes || --entries == 0) return true;
        bytes -= size;
        if (!S_ISDIR(status.st_mode)) continue;
        if ((status.st_mode & (S_IRUSR | S_IWUSR)) == S_IWUSR) return true;
        const Fd inner(openat(folder, name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        if (inner && exhausts(inner.get(), depth + 1, bytes, entries)) return true;
    }
    return false;
}

}  // namespace

BoxFolder::BoxFolder(const fs::path& parent, const View& view, const Identity& identity)
    : path_(parent / (std::string(box_folder_prefix) + random_hex(8))) {
    if (identity.differs_from_ours() && !anyone_can_reach(parent)) path_ = "/tmp" / path_.filename();
    if (mkdir(path_.c_str(), identity.differs_from_ours() ? 0711 : 0700) != 0) throw_errno("make the folder", path_);
    try {
        fill(view, identity);
    } catch (...) {
        remove_tree(path_);
        throw;
    }
}

void BoxFolder::fill(const View& view, const Identity& identity) {
    lock_ = open_file(path_, O_RDONLY | O_DIRECTORY);
    flock(lock_.get(), LOCK_SH);
    if (mkdir(scratch().c_str(), 0700) != 0 || chown(scratch().c_str(), identity.user(), identity.group()) != 0) {
        throw_errno("make the folder", scratch());
    }
    for (const fs::path& toolchain : view.toolchains) {
        has_closed_toolchain_ |= identity.differs_from_ours() && !anyone_can_reach(toolchain.parent_path());
    }
    for (const View::Share& share : view.shares) {
        if (share.folder.empty()) {
            make_directories(share_paths_.emplace_back(path_ / ("shared-" + share.name)));
            continue;
        }
        const bool reachable = !identity.differs_from_ours() || anyone_can_reach(fs::canonical(share.folder));
        share_paths_.push_back(reachable ? fs::canonical(share.folder) : path_ / ("shared-" + share.name));
        if (!reachable) link_or_copy(share.folder, share_paths_.back());
    }
}

BoxFolder::~BoxFolder() {
    remove_tree(path_);
}

void BoxFolder::remove_abandoned(const fs::path& parent) {
    for (const std::string& name : entries_starting(AT_FDCWD, parent.c_str(), box_folder_prefix)) {
        const Fd folder(open((parent / name).c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        struct stat status {};
        // A young one may belong to a helper that is about to lock it.
        if (folder && fstat(folder.get(), &status) == 0 && status.st_uid == geteuid() &&
            std::time(nullptr) - status.st_mtime > 60 && flock(folder.get(), LOCK_EX | LOCK_NB) == 0) {
            remove_tree(parent / name);
        }
    }
}

bool holds_more_than(int folder, std::uint64_t bytes) {
    std::uint64_t entries = max_scratch_entries;
    return exhausts(folder, 0, bytes, entries);
}

}  // namespace grader::helper
