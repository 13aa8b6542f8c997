#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/base/error.hpp"
#include "grader/base/units.hpp"

namespace grader {

enum class Isolation { Namespaces, Landlock, None };
enum class Accounting { Cgroup2, Cgroup1, Process };

std::string_view to_string(Isolation isolation);
std::string_view to_string(Accounting accounting);

/// What the programs in a box can see, besides their scratch folder and the system's programs and libraries
/// (helper/system_view.cpp lists those). All of it is read-only.
struct View {
    struct Share {
        std::string name;  ///< Box::path_of(name) is where it appears.
        fs::path folder;   ///< Must be readable by all users, as cache entries are.
    };

    std::vector<Share> shares;
    std::vector<fs::path> toolchains;        ///< Files and folders that appear under their own paths.
    std::uint64_t scratch_bytes = 16 * MiB;  ///< A run that fills the scratch folder has exceeded its output.

    /// Whether the first share has no folder of the host, and holds what Box::replace_share puts there.
    [[nodiscard]] bool has_replaceable_share() const { return !shares.empty() && shares[0].folder.empty(); }
};

struct RunLimits {
    Duration cpu = std::chrono::seconds(10);   ///< Of all threads and children.
    Duration wall = std::chrono::seconds(21);  ///< Time spent waiting for a busy CPU extends it, up to five times.
    std::uint64_t memory = 512 * MiB;          ///< Resident; also the stack's size, unless `stack` is set.
    std::uint64_t output = 8 * MiB;            ///< Of standard output, if it is a file, and of each file written.
    std::uint64_t stack = 0;
    std::uint32_t tasks = 256;  ///< Processes and threads at once; one more fails, or ends the run.
    /// A run past `cpu` that uses little memory goes on until no other run can have been the cause: see
    /// RunResult::timeout_certain. Its figures stay those at the limit.
    bool overtime = false;
};

/// A program to run in a box. The scratch folder is its HOME and TMPDIR.
struct Command {
    std::vector<std::string> argv;         ///< argv[0] is a path as the box sees it; PATH is not searched.
    std::vector<std::string> environment;  ///< NAME=VALUE; may replace PATH=/usr/local/bin:/usr/bin:/bin, LANG=C.UTF-8.
    int input = -1;                        ///< A sealed file, a pipe or a pseudo-terminal; -1 for an empty input.
    int output = -1;                       ///< A memory file or a pipe; -1 to mix it into `error_output`.
    RunLimits limits;
    std::uint32_t error_output_kept = 8 * KiB;  ///< At most 64 KiB.
    bool ignore_sigpipe = false;
    bool merge_error_output = false;  ///< Standard error goes to `output` too.
    fs::path directory;               ///< Where it starts, as the box sees it; empty for the scratch folder.
    /// If not empty, `argv` is CPython and ends with its script, and the run may be a fork of one that has started
    /// already. This is Python code to prepare that one: see fork_server/python.cpp.
    std::string fork_server;
};

enum class Limit { None, Cpu, Wall, Memory, Output };

/// The facts of a run. No process of it is left.
struct RunResult {
    int exit_code = 0;
    int signal = 0;                ///< The signal that ended it, or 0.
    Limit exceeded = Limit::None;  ///< Set however the program ended.
    bool cancelled = false;
    Duration cpu{};
    Duration wall{};
    std::uint64_t memory = 0;  ///< Peak resident bytes.
    std::string error_output;  ///< Its start.
    std::string error_tail;    ///< Its last bytes, up to 2 KiB, that `error_output` had no room for.
    bool error_output_truncated = false;
    std::string denied_call;          ///< The first forbidden system call that it tried; such calls fail with EPERM.
    bool allocation_refused = false;  ///< It asked at once for more memory than the machine has.
    bool task_limit_reached = false;
    /// It would have timed out with the machine to itself too: it slept, or it outlasted its overtime.
    bool timeout_certain = false;

    [[nodiscard]] bool succeeded() const {
        return exit_code == 0 && signal == 0 && exceeded == Limit::None && !cancelled;
    }
};

/// How a run ended, in plain words, as in "exited with code 3" or "was killed by SIGSEGV (...)".
std::string describe_ending(const RunResult& result, const RunLimits& limits);

}  // namespace grader
