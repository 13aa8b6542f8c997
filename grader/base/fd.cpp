#include "grader/base/fd.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace grader {
namespace {

Fd seal(Fd file) {
    if (fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) != 0) {
        throw_errno("seal a file in memory");
    }
    lseek(file.get(), 0, SEEK_SET);
    return file;
}

}  // namespace

void Fd::reset(int fd) {
    if (fd_ >= 0) close(fd_);
    fd_ = fd;
}

Fd open_file(const fs::path& path, int flags, mode_t mode) {
    Fd file(open(path.c_str(), flags | O_CLOEXEC, mode));
    if (!file) throw_errno("open", path);
    return file;
}

Pipe make_pipe() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw_errno("make a pipe");
    fchmod(ends[0], 0666);
    return {Fd(ends[0]), Fd(ends[1])};
}

Fd make_memory_file() {
    Fd file(memfd_create("grader", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (!file) throw_errno("make a file in memory");
    return file;
}

Fd sealed_file(std::string_view content) {
    Fd file = make_memory_file();
    write_all(file.get(), content);
    return seal(std::move(file));
}

Fd sealed_copy(int source) {
    Fd file = make_memory_file();
    copy_contents(source, file.get());
    return seal(std::move(file));
}

std::uint64_t size_of(int fd) {
    struct stat status {};
    if (fstat(fd, &status) != 0) throw_errno("read a file's size");
    return static_cast<std::uint64_t>(status.st_size);
}

void write_all(int fd, std::string_view bytes, const fs::path& path) {
    while (!bytes.empty()) {
        const ssize_t written = write(fd, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) throw_errno("write", path);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void copy_contents(int source, int target, const fs::path& target_path) {
    constexpr std::size_t step = std::size_t{1} << 30;
    char buffer[1 << 14];
    // A short file is quicker to read and write than to splice, and some file systems cannot splice at all.
    bool can_splice = true;
    for (off_t offset = 0;;) {
        const std::size_t count = read_at(source, buffer, sizeof buffer, static_cast<std::uint64_t>(offset));
        write_all(target, {buffer, count}, target_path);
        if (count < sizeof buffer) return;
        offset += static_cast<off_t>(count);
        while (can_splice) can_splice = sendfile(target, source, &offset, step) > 0;
    }
}

std::size_t read_at(int fd, char* buffer, std::size_t size, std::uint64_t offset) {
    std::size_t done = 0;
    while (done < size) {
        const ssize_t count = pread(fd, buffer + done, size - done, static_cast<off_t>(offset + done));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) throw_errno("read a file");
        if (count > 0) done += static_cast<std::size_t>(count);
    }
    return done;
}

std::string read_start(int fd, std::size_t limit) {
    std::string content;
    // Files under /proc and /sys do not know their size, so reading goes on until it falls short.
    for (std::size_t step = std::max<std::size_t>(size_of(fd) + 1, 4096); content.size() < limit;) {
        const std::size_t before = content.size();
        const std::size_t wanted = std::min(step, limit - before);
        content.resize(before + wanted);
        const std::size_t count = read_at(fd, content.data() + before, wanted, before);
        content.resize(before + count);
        if (count < wanted) break;
    }
    return content;
}

}  // namespace grader
