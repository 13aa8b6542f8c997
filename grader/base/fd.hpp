#pragma once

#include <sys/types.h>

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "grader/base/error.hpp"

namespace grader {

/// Owns a file descriptor. Every descriptor that we make is close-on-exec.
class Fd {
public:
    Fd() = default;
    explicit Fd(int fd) : fd_(fd) {}
    Fd(Fd&& other) noexcept : fd_(other.release()) {}
    Fd& operator=(Fd&& other) noexcept {
        reset(other.release());
        return *this;
    }
    ~Fd() { reset(); }

    [[nodiscard]] int get() const { return fd_; }
    explicit operator bool() const { return fd_ >= 0; }
    int release() { return std::exchange(fd_, -1); }
    void reset(int fd = -1);

private:
    int fd_ = -1;
};

struct Pipe {
    Fd read;
    Fd write;
};

Fd open_file(const fs::path& path, int flags, mode_t mode = 0644);

/// Its ends can be reopened by any user, as a confined program does through /dev/stdin.
Pipe make_pipe();

/// An empty anonymous file in memory.
Fd make_memory_file();

/// Anonymous files that nobody can change, positioned at their start: what a program gets as its input.
Fd sealed_file(std::string_view content);
Fd sealed_copy(int source);

std::uint64_t size_of(int fd);

/// `path` names the file in an error.
void write_all(int fd, std::string_view bytes, const fs::path& path = {});

/// Appends all of the file `source` to `target`, leaving the position of `source` alone.
void copy_contents(int source, int target, const fs::path& target_path = {});

/// Reads until `size` bytes or the end of the file, leaving its position alone.
std::size_t read_at(int fd, char* buffer, std::size_t size, std::uint64_t offset);

/// The first `limit` bytes of a file, leaving its position alone.
std::string read_start(int fd, std::size_t limit = std::numeric_limits<std::size_t>::max());

}  // namespace grader
