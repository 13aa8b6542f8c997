#include "grader/sandbox/helper/mount_view.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "grader/base/files.hpp"
#include "grader/sandbox/helper/box_folder.hpp"
#include "grader/sandbox/helper/system_view.hpp"

namespace grader::helper {
namespace {

/// A detached copy of a host's file or folder, and where it goes, relative to the new root.
struct Graft {
    Fd tree;
    fs::path target;
};

Graft detach_copy(const fs::path& source, const fs::path& target) {
    Fd tree(open_tree(AT_FDCWD, source.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE));
    if (!tree) throw_errno("show the sandbox", source);
    return {std::move(tree), target.relative_path()};
}

void attach(const Graft& graft) {
    struct stat status {};
    fstat(graft.tree.get(), &status);
    if (S_ISDIR(status.st_mode)) {
        make_directories(graft.target);
    } else {
        write_file(graft.target, "");
    }
    if (move_mount(graft.tree.get(), "", AT_FDCWD, graft.target.c_str(), MOVE_MOUNT_F_EMPTY_PATH) != 0) {
        throw_errno("mount", "/" / graft.target);
    }
}

void mount_new(const char* type, const fs::path& target, unsigned long flags, const std::string& options) {
    if (mount(type, target.c_str(), type, MS_NOSUID | MS_NODEV | flags, options.c_str()) != 0) {
        throw_errno(std::string("mount ") + type + " on", "/" / target);
    }
}

void make_links(const std::vector<std::pair<fs::path, fs::path>>& links) {
    for (const auto& [name, target] : links) {
        // A toolchain that lives under /tmp keeps that name.
        if (symlink(target.c_str(), name.relative_path().c_str()) != 0 && errno != EEXIST) throw_errno("link", name);
    }
}

}  // namespace

Fd enter_mounted_view(const View& view, const Identity& identity) {
    if (mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) throw_errno("make mounts private");

    std::vector<Graft> grafts;
    std::vector<std::pair<fs::path, fs::path>> links = {
        {"/dev/fd", "/proc/self/fd"},       {"/dev/stdin", "/proc/self/fd/0"}, {"/dev/stdout", "/proc/self/fd/1"},
        {"/dev/stderr", "/proc/self/fd/2"}, {"/dev/shm", mounted_scratch},     {"/tmp", mounted_scratch}};
    for (const fs::path& path : visible_paths(view)) {
        std::error_code no_link;
        const fs::path target = path.parent_path() == "/" ? fs::read_symlink(path, no_link) : fs::path();
        if (target.native().starts_with("usr/")) {
            links.emplace_back(path, target);
        } else {
            grafts.push_back(detach_copy(path, path));
        }
    }
    for (const char* device : harmless_devices) grafts.push_back(detach_copy(device, device));
    for (const View::Share& share : view.shares) {
        if (!share.folder.empty()) grafts.push_back(detach_copy(share.folder, fs::path(mounted_shares) / share.name));
    }

    // Any folder will do to build the new root on, now that all that is wanted from the old one is in hand.
    mount_new("tmpfs", "/dev", MS_NOATIME, "mode=755,size=1m");
    if (chdir("/dev") != 0) throw_errno("enter the new root");
    for (const Graft& graft : grafts) attach(graft);
    make_links(links);
    const fs::path scratch = fs::path(mounted_scratch).relative_path();
    make_directories(scratch);
    make_directories("proc");
    mount_new("proc", "proc", MS_NOEXEC, "");
    // A detached copy of a mount stays writable when the original is made read-only.
    Fd replaceable;
    if (view.has_replaceable_share()) {
        const fs::path folder = fs::path(mounted_shares).relative_path() / view.shares[0].name;
        make_directories(folder);
        mount_new("tmpfs", folder, MS_NOATIME, "mode=755");
        replaceable = detach_copy(folder, folder).tree;
    }

    mount_attr read_only{.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID};
    if (mount_setattr(AT_FDCWD, ".", AT_RECURSIVE, &read_only, sizeof read_only) != 0)
        throw_errno("make mounts read-only");
    mount_new("tmpfs", scratch, MS_NOATIME,
              "mode=700,size=" + std::to_string(view.scratch_bytes + 4 * KiB) +
                  ",nr_inodes=" + std::to_string(max_scratch_entries) + ",uid=" + std::to_string(identity.user()) +
                  ",gid=" + std::to_string(identity.group()));

    if (syscall(SYS_pivot_root, ".", ".") != 0 || umount2(".", MNT_DETACH) != 0) throw_errno("leave the host's root");
    std::ignore = sethostname("sandbox", 7);
    return replaceable;
}

}  // namespace grader::helper
