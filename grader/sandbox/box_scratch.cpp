// A box's scratch folder, handled from outside while nothing runs in it. Whatever is in it may have been made by a
// submission, so no link is followed and only regular files are opened.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "grader/base/files.hpp"
#include "grader/sandbox/box.hpp"

namespace grader {
namespace {

constexpr int scratch_folder_flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
constexpr int deepest_collected = 64;

/// Root's programs run as another user, who owns the scratch folder and must own what is put there.
void give_to_owner_of(int folder, int file) {
    struct stat status {};
    if (geteuid() == 0 && (fstat(folder, &status) != 0 || fchown(file, status.st_uid, status.st_gid) != 0)) {
        throw_errno("hand a file to the sandbox");
    }
}

Fd open_regular_at(int folder, const char* name) {
    struct stat status {};
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode)) return {};
    return Fd(openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

/// Under Landlock a program cannot change a file's mode, so the content speaks too.
bool is_meant_to_run(int file) {
    struct stat status {};
    const std::string start = read_start(file, 4);
    return (fstat(file, &status) == 0 && (status.st_mode & S_IXUSR) != 0) || start == "\177ELF" ||
           start.starts_with("#!");
}

std::vector<std::string> names_in(int folder) {
    std::vector<std::string> names;
    DIR* listing = fdopendir(openat(folder, ".", scratch_folder_flags));
    if (listing == nullptr) return names;
    while (const dirent* entry = readdir(listing)) {
        if (const std::string name = entry->d_name; name != "." && name != "..") names.push_back(name);
    }
    closedir(listing);
    return names;
}

/// `room` stops sparse files and hard links from growing past the scratch folder's size as they are copied.
bool collect_at(int folder, const char* name, const fs::path& target, int depth, std::uint64_t& room) {
    if (const Fd file = open_regular_at(folder, name)) {
        const std::uint64_t size = size_of(file.get());
        if (size > room) throw Error("output_too_large", "a program left more files than its scratch folder holds");
        room -= size;
        make_directories(target.parent_path());
        const Fd copy = open_file(target, O_WRONLY | O_CREAT | O_TRUNC, is_meant_to_run(file.get()) ? 0755 : 0644);
        copy_contents(file.get(), copy.get(), target);
        return true;
    }
    const Fd inner(openat(folder, name, scratch_folder_flags));
    if (!inner || depth > deepest_collected) return false;
    make_directories(target);
    for (const std::string& entry : names_in(inner.get())) {
        collect_at(inner.get(), entry.c_str(), target / entry, depth + 1, room);
    }
    return true;
}

}  // namespace

/// With a modification time long past, any new entry shows in the folder's own status.
void Box::mark_clean() {
    const timespec long_past[2] = {{1'000'000'000, 0}, {1'000'000'000, 0}};
    if (futimens(scratch_.get(), long_past) != 0) throw_errno("reset", scratch_path_);
    clean_state_ = protocol::scratch_state_of(scratch_.get());
}

void Box::clear() {
    if (protocol::scratch_state_of(scratch_.get()) == clean_state_) return;
    if (!empty_directory(scratch_.get())) throw_errno("empty", scratch_path_);
    mark_clean();
}

void Box::replace_share(const std::vector<fs::path>& folders,
                        const std::vector<std::pair<fs::path, std::string>>& files) {
    const Fd share(openat(replaceable_.get(), ".", scratch_folder_flags));
    // Modes are set apart from the umask, since root's programs run as another user.
    const auto require = [&](bool done) {
        if (!done) throw_errno("fill", share_paths_.at(0));
    };
    require(share && empty_directory(share.get()) && fchmod(share.get(), 0755) == 0);
    for (const fs::path& folder : folders)
        require(mkdirat(share.get(), folder.c_str(), 0755) == 0 && fchmodat(share.get(), folder.c_str(), 0755, 0) == 0);
    for (const auto& [path, content] : files) {
        const Fd file(openat(share.get(), path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644));
        require(file && fchmod(file.get(), 0644) == 0);
        write_all(file.get(), content, share_paths_.at(0) / path);
    }
}

Fd Box::open_folder(const fs::path& path, bool make) const {
    Fd folder(fcntl(scratch_.get(), F_DUPFD_CLOEXEC, 0));
    for (const fs::path& part : path) {
        if (part == ".." || part == "/") throw Error("internal_error", path.string() + " leaves the scratch folder");
        if (part.empty()) continue;
        const bool made = make && mkdirat(folder.get(), part.c_str(), 0755) == 0;
        Fd inner(openat(folder.get(), part.c_str(), scratch_folder_flags));
        if (!inner && make) throw_errno("make the folder", scratch_path_ / path);
        if (made) give_to_owner_of(folder.get(), inner.get());
        folder = std::move(inner);
    }
    return folder;
}

Fd Box::create(const fs::path& path, mode_t mode) {
    const Fd folder = open_folder(path.parent_path(), true);
    unlinkat(folder.get(), path.filename().c_str(), 0);
    Fd file(openat(folder.get(), path.filename().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (!file) throw_errno("write", scratch_path_ / path);
    give_to_owner_of(folder.get(), file.get());
    return file;
}

void Box::put(const fs::path& path, std::string_view content, bool executable) {
    write_all(create(path, executable ? 0755 : 0644).get(), content, scratch_path_ / path);
}

void Box::put_copy(const fs::path& path, int source) {
    copy_contents(source, create(path, 0644).get(), scratch_path_ / path);
}

void Box::make_folder(const fs::path& path) {
    static_cast<void>(open_folder(path, true));
}

void Box::put_link(const fs::path& path, const fs::path& target) {
    const Fd folder = open_folder(path.parent_path(), true);
    if (symlinkat(target.c_str(), folder.get(), path.filename().c_str()) != 0 && errno != EEXIST) {
        throw_errno("link", scratch_path_ / path);
    }
}

void Box::make_read_only(const fs::path& folder) {
    const Fd opened = open_folder(folder, true);
    for (const std::string& name : names_in(opened.get())) {
        if (const Fd file = open_regular_at(opened.get(), name.c_str())) {
            fchmod(file.get(), is_meant_to_run(file.get()) ? 0555 : 0444);
        } else if (open_folder(folder / name, false)) {
            make_read_only(folder / name);
        }
    }
    fchmod(opened.get(), 0555);
}

void Box::remove(const fs::path& path) {
    if (const Fd folder = open_folder(path.parent_path(), false)) {
        remove_tree(fs::path("/proc/self/fd") / std::to_string(folder.get()) / path.filename());
    }
}

Fd Box::open(const fs::path& path) const {
    return open_regular_at(open_folder(path.parent_path(), false).get(), path.filename().c_str());
}

bool Box::collect(const fs::path& path, const fs::path& target) const {
    const fs::path name = path.has_filename() ? path.filename() : ".";
    std::uint64_t room = view_.scratch_bytes;
    return collect_at(open_folder(path.parent_path(), false).get(), name.c_str(), target, 0, room);
}

}  // namespace grader
