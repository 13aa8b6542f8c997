// What a box and its fork server say to each other.
#pragma once

#include <linux/filter.h>

#include <climits>
#include <cstdint>

namespace grader::fork_server {

/// A server is started on its script's path with this ending, which names no file. So where the library cannot take
/// over, the interpreter fails without running anything.
inline constexpr char script_ending[] = ".fork-server";

/// Holds the numbers of two inherited descriptors: the channel, and the library itself.
inline constexpr char descriptors_variable[] = "GRADER_DESCRIPTORS";

/// Holds Command::fork_server.
inline constexpr char preparation_variable[] = "GRADER_PREPARATION";

/// From the server, once.
struct Ready {
    std::int64_t cpu_microseconds;
    std::uint64_t resident_kib;
};

/// To the server, with the three standard streams and, for Landlock, a ruleset. The new process answers with its pid
/// once it is confined.
struct Request {
    char directory[PATH_MAX];
    bool own_group;
    std::uint16_t filter_size;
    sock_filter filter[512];
};

}  // namespace grader::fork_server
