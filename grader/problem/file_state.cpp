#include "grader/problem/file_state.hpp"

#include <sys/stat.h>

#include <array>
#include <ctime>

namespace grader {

bool add_file_state(Hasher& hasher, const fs::path& file) {
    constexpr std::time_t settling_seconds = 3;  // The coarsest tick in use, FAT's, is two seconds.
    const std::time_t now = std::time(nullptr);
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) throw_errno("read", file);
    const std::array<std::int64_t, 7> facts = {static_cast<std::int64_t>(status.st_dev),
                                               static_cast<std::int64_t>(status.st_ino),
                                               status.st_size,
                                               status.st_mtim.tv_sec,
                                               status.st_mtim.tv_nsec,
                                               status.st_ctim.tv_sec,
                                               status.st_ctim.tv_nsec};
    hasher.add("state", {reinterpret_cast<const char*>(facts.data()), sizeof facts});
    return status.st_ctim.tv_sec <= now - settling_seconds;
}

}  // namespace grader
